"""Finds where spans of a text have gone after it was edited."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from backends.english.sentences import sentences
from backends.interface import Span

_TOKEN = re.compile(r"\w+|\W")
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


def _tokens(text: str, spans: Sequence[Span]) -> list[re.Match[str]]:
    return [token for span in spans for token in _TOKEN.finditer(text, *span)]


def _align_words(old: list[re.Match[str]], new: list[re.Match[str]]) -> Iterator[_Stretch]:
    before, after = [token[0] for token in old], [token[0] for token in new]
    # Spaces match everywhere, and would pair up words that have nothing to do with each other.
    matcher = SequenceMatcher(str.isspace, before, after, len(after) > _EXACT_DIFF_UP_TO)
    for kind, a, a_end, b, b_end in matcher.get_opcodes():
        if kind == "equal":
            for was, now in zip(old[a:a_end], new[b:b_end], strict=True):
                yield _Stretch(*was.span(), *now.span(), same=True)
        elif kind == "replace":
            yield from _rewritten(old[a:a_end], new[b:b_end])
        else:
            yield from (_Stretch(*was.span(), 0, 0, same=False) for was in old[a:a_end])


def _rewritten(old: list[re.Match[str]], new: list[re.Match[str]]) -> Iterator[_Stretch]:
    """A word that was changed keeps its gap. In a longer rewrite, only one that is still alike."""
    words = [token for token in new if not token[0].isspace()]
    single = sum(not token[0].isspace() for token in old) == 1
    for was in old:
        if was[0].isspace() or not words:
            places = []
        elif single and len(words) == 1:
            places = words
        else:
            places = [now for now in words[:12] if _alike(was[0], now[0])][:1]
        yield _Stretch(*was.span(), *(places[0].span() if places else (0, 0)), same=False)


def _alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, one[:40].lower(), other[:40].lower()).ratio() >= 0.75
