"""Puts together again a passage that an export cut into several questions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from backends.interface import Span
from backends.language.sentences import sentences
from clozecraft.exam.follow import follow, follow_styles
from clozecraft.exam.looks import Style
from clozecraft.exam.model import MAX_PASSAGE, Passage
from clozecraft.exam.stems import BLANK, OTHER_GAP, question_stem, stretches
from clozecraft.exam.tags import distinct_tags

_SUFFIX = re.compile(r" - gap \d+$")


def rejoined(passages: Sequence[Passage]) -> Iterator[Passage]:
    """Questions named "X - gap 1", "X - gap 2" are joined where their texts surely overlap."""

    def name(passage: Passage) -> str | None:
        is_part = passage.question and _SUFFIX.search(passage.title)
        return _SUFFIX.sub("", passage.title) if is_part else None

    for title, group in groupby(passages, name):
        if title is None:
            yield from group
            continue
        for run in _overlapping(list(group)):
            whole = _filled(title, *run)
            asked = [question_stem(part, part.gaps[0]) for part in run[2]]
            each_is_whole = len(asked) > 1 and {len(s) - len(BLANK) for s in asked} == {
                len(run[0]) - 1
            }
            if each_is_whole or asked == [question_stem(whole, gap) for gap in whole.gaps]:
                yield _with_formatting(whole, run[2])
            else:
                yield from (replace(part, title=title) for part in run[2])


def _overlapping(parts: list[Passage]) -> Iterator[tuple[str, list[int], list[Passage]]]:
    """Runs of questions: their text with every gap hidden, the gaps' places, and the questions."""
    text, places, run = "", list[int](), list[Passage]()
    for part in parts:
        stem = OTHER_GAP.join(stretches(part, Span(0, len(part.text))))
        place = part.gaps[0].start
        starts = (
            start
            for start in _starts(text, len(text) - len(stem))
            if start + place > places[-1] and stem.startswith(text[start:])
        )
        if (start := next(starts, None)) is None or len(text) > MAX_PASSAGE / 2:
            if run:
                yield text, places, run
            start, places, run = 0, [], []
        text = text[:start] + stem
        places.append(start + place)
        run.append(part)
    yield text, places, run


def _starts(text: str, earliest: int) -> list[int]:
    """Where a sentence may start. A hidden gap looks like the end of one, and hides a capital."""
    tail = max(0, earliest)
    after_stop = (tail + found.end() for found in re.finditer(r"[.!?…\n]\W*?\s(?=\S)", text[tail:]))
    return sorted({*(tail + start for start, _ in sentences(text[tail:])), *after_stop})


def _filled(title: str, text: str, places: list[int], run: list[Passage]) -> Passage:
    filled, gaps, done = "", [], 0
    for place, part in zip(places, run, strict=True):
        filled += text[done:place]
        key = part.key(gap := part.gaps[0])
        gaps.append(replace(gap, start=len(filled), end=len(filled) + len(key)))
        filled, done = filled + key, place + len(OTHER_GAP)
    tags = distinct_tags(tag for part in run for tag in part.tags)
    return Passage(filled + text[done:], title, tuple(gaps), tags=tags)


def _with_formatting(whole: Passage, parts: list[Passage]) -> Passage:
    styles, example = set[Style](), None
    for part, gap in zip(parts, whole.gaps, strict=True):
        start = max(0, gap.start - 2 * len(part.text))
        near = whole.text[start : gap.end + 2 * len(part.text)]
        for style in follow_styles(part.text, near, part.styles):
            styles.add(Style(start + style.start, start + style.end, style.kind))
        if part.example and (span := follow(part.text, near, [part.example.span])[0]):
            example = replace(part.example, start=start + span.start, end=start + span.end)
    if example and whole.has_gap_in(example.span):
        example = None
    return replace(
        whole,
        task=parts[0].task,
        instructions=parts[0].instructions,
        example=example,
        styles=tuple(sorted(styles)),
        pictures=tuple(dict.fromkeys(picture for part in parts for picture in part.pictures)),
        formulas=any(part.formulas for part in parts),
    )
