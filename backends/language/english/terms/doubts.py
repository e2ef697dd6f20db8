"""What speaks for a term being right too. It goes by the gap's own text alone, as `check` must."""

from functools import lru_cache
from math import log

from backends.interface import Span
from backends.language.english import meanings
from backends.language.english.terms import facts, kinship
from backends.language.english.terms.finding import is_known
from backends.language.english.terms.nouns import entry
from backends.language.english.terms.setting import Setting
from backends.language.english.terms.signs import Signs, from_lists
from backends.language.english.terms.wording import gap_signs
from backends.language.english.words import zipf

_SUREST = 1e-3
"""How near to 0 or 1 a judge is believed."""


def doubt_signs(text: str, span: Span, word: str, judged: float) -> Signs:
    """`judged` is a judge's chance that the word is right. It knows wording better than facts."""
    gap = _setting(text, span)
    own, chance = entry(word), min(max(judged, _SUREST), 1 - _SUREST)
    yield "judge", judged
    yield "judge's odds", log(chance / (1 - chance))
    yield from gap_signs(text, span).items()
    yield from from_lists(gap, own)
    yield from kinship.signs(gap.entry, own)
    yield f"known as {facts.substitute(text, span, word) or 'nothing'}", 1
    yield "similar", meanings.relation(gap.entry, own) in ("same", "similar")
    yield "restates", kinship.restates(gap.entry, own)
    yield "listed with it", own in gap.own.listed_with.get(gap.entry, ())
    yield "in the question", f" {own} " in gap.question
    yield "in the text", own in gap.own.uses
    yield "near it", own in gap.near
    yield "known term", is_known(own)
    yield "common word", zipf(own.lower())


@lru_cache(maxsize=256)
def _setting(text: str, span: Span) -> Setting:
    return Setting(text, span)
