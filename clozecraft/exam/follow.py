"""Finds where spans of a text have gone after it was edited."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import regex

from backends.interface import Span
from backends.language.sentences import sentences
from clozecraft.exam.looks import Style

_TOKEN = regex.compile(r"\w+|\S")
"""Spaces match everywhere, and would pair up words that have nothing to do with each other."""
_EXACT_DIFF_UP_TO = 2000
"""Tokens. Past this the commonest ones are not used as anchors, which keeps the diff quick."""


class _Stretch(NamedTuple):
    """Old text from `start` to `end` became the new text from `new_start` to `new_end`."""

    start: int
    end: int
    new_start: int
    new_end: int
    same: bool


def follow(old: str, new: str, spans: Sequence[Span]) -> list[Span | None]:
    """Each span's new place, or None if its words are gone. The results never overlap."""
    stretches = sorted(part for part in _align(old, new) if part.start < part.end)
    starts = [part.start for part in stretches]
    found: list[Span | None] = []
    for start, end in spans:
        first, last = (stretches[bisect_right(starts, at) - 1] for at in (start, end - 1))
        # An end that lies in rewritten text is known only if the rewriting stopped there too.
        if (first.same or first.start == start) and (last.same or last.end == end):
            span = Span(first.new_start + start - first.start, last.new_end - (last.end - end))
            key = new[span.start : span.end]
            span = Span(span.end - len(key.lstrip()), span.start + len(key.rstrip()))
            found.append(span if span.start < span.end else None)
        else:
            found.append(None)
    end = 0
    for span, index in sorted((span, index) for index, span in enumerate(found) if span):
        if span.start < end:
            found[index] = None
        else:
            end = span.end
    return found


def follow_styles(old: str, new: str, styles: Sequence[Style]) -> tuple[Style, ...]:
    """Each word keeps its styles, and new words take those that are on both sides of them."""
    if not styles or old == new:
        return tuple(styles)
    kept = sorted(
        part
        for part in _align(old, new)
        if part.new_start < part.new_end and old[part.start : part.end].strip()
    )
    ends, new_starts = [part.end for part in kept], sorted(part.new_start for part in kept)
    found = []
    for style in styles:
        places = []
        for at in range(bisect_right(ends, style.start), len(kept)):
            if (part := kept[at]).start >= style.end:
                break
            cut = max(0, style.start - part.start), max(0, part.end - style.end)
            places.append(
                Span(part.new_start + cut[0] * part.same, part.new_end - cut[1] * part.same)
            )
        found += [Style(*span, style.kind) for span in _joined(sorted(places), new_starts)]
    return tuple(sorted(set(found)))


def _joined(places: list[Span], kept_starts: list[int]) -> list[Span]:
    """Joins those that have no other old word between them."""
    joined = places[:1]
    for place in places[1:]:
        last = joined[-1]
        if bisect_left(kept_starts, last.end) >= bisect_left(kept_starts, place.start):
            joined[-1] = Span(last.start, max(last.end, place.end))
        else:
            joined.append(place)
    return joined


def _align(old: str, new: str) -> Iterator[_Stretch]:
    """Whole sentences first, so that one that was moved takes its gaps along; then words."""
    old_spans, new_spans = sentences(old), sentences(new)
    before = [old[start:end].rstrip() for start, end in old_spans]
    after = [new[start:end].rstrip() for start, end in new_spans]
    pairs = {
        a + step: b + step
        for a, b, size in SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()
        for step in range(size)
    }
    taken = set(pairs.values())
    free = {sentence: b for b, sentence in enumerate(after) if b not in taken}
    for a, sentence in enumerate(before):
        if a not in pairs and sentence in free:
            pairs[a] = free.pop(sentence)
    for a, b in pairs.items():
        start, new_start, size = old_spans[a].start, new_spans[b].start, len(before[a])
        yield _Stretch(start, start + size, new_start, new_start + size, same=True)

    taken = set(pairs.values())
    old_tokens = _tokens(old, [span for a, span in enumerate(old_spans) if a not in pairs])
    new_tokens = _tokens(new, [span for b, span in enumerate(new_spans) if b not in taken])
    yield from _align_words(old_tokens, new_tokens)


def _tokens(text: str, spans: Sequence[Span]) -> list[regex.Match[str]]:
    return [token for span in spans for token in _TOKEN.finditer(text, *span)]


def _align_words(old: list[regex.Match[str]], new: list[regex.Match[str]]) -> Iterator[_Stretch]:
    before, after = [token[0] for token in old], [token[0] for token in new]
    matcher = SequenceMatcher(None, before, after, len(after) > _EXACT_DIFF_UP_TO)
    for kind, a, a_end, b, b_end in matcher.get_opcodes():
        if kind == "equal":
            for was, now in zip(old[a:a_end], new[b:b_end], strict=True):
                yield _Stretch(*was.span(), *now.span(), same=True)
        elif kind == "replace":
            yield from _rewritten(old[a:a_end], new[b:b_end])
        else:
            yield from (_Stretch(*was.span(), 0, 0, same=False) for was in old[a:a_end])


def _rewritten(old: list[regex.Match[str]], new: list[regex.Match[str]]) -> Iterator[_Stretch]:
    """A word that was changed keeps its gap. In a longer rewrite, only one that is still alike."""
    for was in old:
        is_swapped = len(old) == len(new) == 1
        places = new if is_swapped else [now for now in new[:12] if _alike(was[0], now[0])]
        yield _Stretch(*was.span(), *(places[0].span() if places else (0, 0)), same=False)


def _alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, one[:40].lower(), other[:40].lower()).ratio() >= 0.75
