"""Options that must keep their places, such as "none of the above" and "both A and B"."""

import re
from collections.abc import Sequence

from clozecraft.exam.model import Gap, Passage

_THE_OTHERS = re.compile(
    r"(?:(?P<all>all|both|any|either)|none|neither)"
    r"(?:(?: one| three| four)?(?: of)?(?: the| these)?(?: answers| options| choices)?"
    r" (?:above|previous|preceding|foregoing|listed)"
    r"| of (?:these|the (?:other )?(?:answers|options|choices)))"
    r"(?: answers| options| choices)?(?: (?:is|are) (?:correct|right|true))?"
    r"|(?:(?P<all_abroad>tod[ao]s|toutes|tutte|alle)|ningun[ao]|nenhuma|aucune|nessuna|keine)"
    r" .{0,25}(?:anteriores|acima|ci-dessus|ces réponses|precedenti|genannten|obigen).{0,20}",
    re.IGNORECASE,
)
_BY_LETTER = re.compile(
    r"(?i:(?:both|neither|either|only|options|answers) )?"
    r"(?P<letters>\(?[A-Fa-f]\)?(?:(?:, ?|,? (?i:and|or|nor|&) )\(?[A-Fa-f]\)?)+)"
    r"(?i: only| (?:is|are) (?:both |all )?(?:correct|right|true))?"
)


def keeps_order(passage: Passage, gap: Gap) -> bool:
    """Whether a platform must be told not to shuffle the gap's options."""
    return gap.key_place is not None or any(names_others(o.text) for o in passage.options(gap))


def names_others(text: str) -> bool:
    return bool(_THE_OTHERS.fullmatch(_bare(text))) or names_letters(text)


def names_letters(text: str) -> bool:
    return bool(_BY_LETTER.fullmatch(_bare(text)))


def arranged(passage: Passage, gap: Gap, shuffled: Sequence[int]) -> list[int]:
    """The order `shuffled`, as far as the gap allows. 0 is the key, and 1 the first distractor."""
    texts = [_bare(option.text) for option in passage.options(gap)]
    if gap.key_place is not None:
        order = list(range(1, len(texts)))
        order.insert(gap.key_place, 0)
        return order
    ranks = [_rank(text, place) for place, text in enumerate(texts)]
    # Letters mean the order in which the teacher typed the options.
    is_lettered = any(map(_BY_LETTER.fullmatch, texts))
    return sorted(range(len(texts)) if is_lettered else shuffled, key=ranks.__getitem__)


def _rank(text: str, place: int) -> int:
    """0 for an option that can stay where it is. The others go to the end, "none" last of all."""
    if found := _THE_OTHERS.fullmatch(text):
        return 2 if found["all"] or found["all_abroad"] else 3
    if found := _BY_LETTER.fullmatch(text):
        last_named = max(re.findall(r"\b[A-F]\b", found["letters"].upper()))
        return int(place <= ord(last_named) - ord("A"))
    return 0


def _bare(text: str) -> str:
    return " ".join(text.split()).rstrip(".")
