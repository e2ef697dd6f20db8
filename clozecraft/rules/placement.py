"""Rules on where a gap stands, and on what the rest of its passage gives away."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from backends.language.interface import Language
from backends.language.sentences import sentences
from backends.language.spelling import fold
from clozecraft.rules import tuning
from clozecraft.rules.context import GapContext
from clozecraft.rules.finding import Finding, Severity, hint
from clozecraft.text import words


def opening_sentence(gap: GapContext) -> Iterator[Finding]:
    spans = sentences(gap.text)
    if gap.span.start < spans[0].end:
        finding = Finding(
            "opening-sentence",
            tuning.LAST_RESORT,
            "It is in the opening words, which should set the scene.",
            "Move it further in.",
        )
        if gap.is_question or len(spans) <= tuning.SHORT_PASSAGE:
            yield finding._replace(severity="hint")
        else:
            is_early = len(gap.text[: gap.span.start].split()) < tuning.OPENING_WORDS
            yield finding if is_early else finding._replace(severity="bar")


def too_close(gap: GapContext) -> Iterator[Finding]:
    if not (before := bisect_left(gap.others, gap.span)):
        return
    first, last = (
        bisect_left(words(gap.text), offset, key=lambda word: word.start)
        for offset in (gap.others[before - 1].end, gap.span.start)
    )
    if last - first + 1 < tuning.MIN_DISTANCE:
        reason = "It is so close to the gap before it that each hides the other's context."
        yield Finding("too-close", tuning.CLASH, reason, "Remove one of them.")


def key_in_sight(gap: GapContext) -> Iterator[Finding]:
    """Find the key elsewhere. That is usual for a subject's terms, and harmless in grammar."""
    if gap.focus == "grammar" or gap.key_kind in ("function", "common"):
        return
    key, penalty = fold(gap.key), tuning.KEY_IN_SIGHT
    places = sorted(_other_places(gap), key=lambda start: not _is_telling(gap, start))
    for start in places if gap.focus != "terms" else ():
        end = start + len(gap.key)
        if fold(gap.text[start:end]) != key or gap.text[end : end + 1].isalpha():
            continue
        if not any(other.start <= start < other.end for other in gap.others):
            reason = f"“{gap.key}” can be read elsewhere in the passage."
            fix = "Test another word, or reword the passage."
            severity: Severity = "warning" if _is_telling(gap, start) else "bar"
            yield Finding("key-visible", penalty, reason, fix, severity=severity)
            return
        if start < gap.span.start:
            reason = "An earlier gap has this key."
            yield Finding("key-repeated", penalty, reason, "Test another word.")
            return
    if places:
        yield hint("key-visible", penalty)


PLACEMENT_RULES = (opening_sentence, too_close, key_in_sight)


def _is_telling(gap: GapContext, start: int) -> bool:
    """Return whether a student would notice the key there. Everyday words recur in any text."""
    is_everyday = (gap.language.commonness(gap.key) or 0) >= tuning.EVERYDAY
    return not is_everyday or abs(start - gap.span.start) <= tuning.NEARBY


def _other_places(gap: GapContext) -> list[int]:
    """Return where forms of the key's first word start, within a student's memory."""
    index, (start, end) = _places(gap.text, gap.language), gap.span
    found: set[int] = set()
    for lemma in gap.language.lemmas(gap.key.split()[0]):
        starts = index.get(lemma, [])
        first, last = (
            bisect_left(starts, at) for at in (start - tuning.MEMORY, end + tuning.MEMORY)
        )
        found.update(starts[first:last])
    return sorted(found - {start})


@lru_cache(maxsize=16)
def _places(text: str, language: Language) -> dict[str, list[int]]:
    places = defaultdict(list)
    for start, end in words(text):
        for lemma in language.lemmas(text[start:end]):
            places[lemma].append(start)
    return dict(places)
