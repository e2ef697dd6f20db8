"""Moves cues between their gaps and the text, where they stand in brackets: "_____ (SCIENCE)"."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate

from backends.interface import Span
from clozecraft.exam.model import Gap, Passage

_BRACKETS = re.compile(r"[ \u00a0]?[(\[（]\s?([^\s()\[\]（）][^()\[\]（）\n]{0,39}?)\s?[)\]）]")
_MOST_WORDS = 4


def with_example_gaps(passage: Passage) -> list[Gap]:
    """Return the gaps and the example, in reading order."""
    return sorted([*passage.gaps, *filter(None, [passage.example])], key=lambda gap: gap.start)


def with_each_gap(passage: Passage, change: Callable[[Gap], Gap]) -> Passage:
    """Change every gap, and the example too."""
    example = passage.example and change(passage.example)
    return replace(passage, gaps=tuple(map(change, passage.gaps)), example=example)


def typed_cue(passage: Passage, gap: Gap) -> re.Match[str] | None:
    """Return the brackets that follow the gap, if they hold a few words."""
    found = _BRACKETS.match(passage.text, gap.end)
    is_cue = found and len(found[1].split()) <= _MOST_WORDS and any(map(str.isalpha, found[1]))
    return found if is_cue else None


def with_cues_lifted(passage: Passage) -> Passage:
    """Take the brackets after each gap out of the text, to be its cue."""
    gaps, cuts, cues = with_example_gaps(passage), [], {}
    for gap, limit in zip(gaps, [*(g.start for g in gaps[1:]), len(passage.text)], strict=False):
        if not gap.cue and (found := typed_cue(passage, gap)) and found.end() <= limit:
            cuts.append((Span(*found.span()), ""))
            cues[gap.start] = found[1]
    cued = with_each_gap(passage, lambda gap: replace(gap, cue=cues.get(gap.start, gap.cue)))
    return spliced(cued, cuts)


def with_cues_shown(passage: Passage) -> Passage:
    """Write each cue into the text. The gaps keep theirs too."""
    cued = (gap for gap in with_example_gaps(passage) if gap.cue)
    return spliced(passage, [(Span(gap.end, gap.end), _shown(gap)) for gap in cued])


def with_cues_hidden(passage: Passage) -> Passage:
    """Undo `with_cues_shown`."""
    shown = (gap for gap in with_example_gaps(passage) if is_cue_shown(passage, gap))
    cuts = [(Span(gap.end, gap.end + len(_shown(gap))), "") for gap in shown]
    return spliced(passage, cuts)


def is_cue_shown(passage: Passage, gap: Gap) -> bool:
    return bool(gap.cue) and passage.text.startswith(_shown(gap), gap.end)


def _shown(gap: Gap) -> str:
    return f" ({gap.cue})"


def spliced(passage: Passage, changes: Sequence[tuple[Span, str]]) -> Passage:
    """Replace stretches of the text, which are in reading order and outside every gap."""
    if not changes:
        return passage
    starts = [span.start for span, _ in changes]
    ends = [0, *(span.end for span, _ in changes)]
    shifts = [0, *accumulate(len(new) - (span.end - span.start) for span, new in changes)]

    def moved(start: int, end: int) -> tuple[int, int]:
        # What is inserted at a stretch's end stays outside it.
        first, last = bisect_right(starts, start), bisect_right(starts, end - 1)
        return max(start, ends[first]) + shifts[first], max(end, ends[last]) + shifts[last]

    def moved_gap(gap: Gap) -> Gap:
        start, end = moved(*gap.span)
        return replace(gap, start=start, end=end)

    text = passage.text
    pieces = (
        text[done : span.start] + new for done, (span, new) in zip(ends, changes, strict=False)
    )
    spans = ((style, *moved(style.start, style.end)) for style in passage.styles)
    return replace(
        with_each_gap(passage, moved_gap),
        text="".join(pieces) + text[ends[-1] :],
        styles=tuple(replace(style, start=a, end=b) for style, a, b in spans if a < b),
    )
