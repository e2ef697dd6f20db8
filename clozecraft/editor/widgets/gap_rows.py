"""What the side panel says about the current gap, as rows of cells."""

import textwrap
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Literal, NamedTuple

from rich.cells import cell_len, set_cell_size

from clozecraft.analysis import figures
from clozecraft.editor.models.notebook import Note
from clozecraft.editor.session import Session
from clozecraft.exam.model import Gap, Results
from clozecraft.settings import NO_RANKER, Settings
from clozecraft.suggestions.assessing import Suggestion
from clozecraft.text import count, one_line

SWAP_KEYS = "1234567890"
REJECT = "×"
_BAR = 5


class Target(NamedTuple):
    kind: Literal["slot", "candidate", "action"]
    text: str
    """The word, or the action's name."""
    slot: int = 0


class Cell(NamedTuple):
    parts: list[tuple[str, str]]
    """Text, and the name of its style."""
    target: Target | None = None


Row = list[Cell]

_NO_GAPS = [
    ("a", "auto_gaps", "Choose gaps for me"),
    ("space", "toggle_gap", "Make this word a gap"),
    ("e", "edit_text", "Edit the text"),
]
_BETWEEN_GAPS = [
    ("space", "toggle_gap", "Make this word a gap"),
    ("n", "jump_gap(1)", "Go to the next gap"),
    ("a", "auto_gaps", "Choose more gaps"),
    ("v", "preview", "Take it as a student"),
    ("^e", "export", "Export the exam"),
]


def rows(session: Session, width: int) -> list[Row]:
    if not (gap := session.gap):
        hints = _BETWEEN_GAPS if session.passage.gaps else _NO_GAPS
        return [
            [],
            *(
                [Cell([(f"{key:>6}  ", "key"), (title, "")], Target("action", action))]
                for key, action, title in hints
            ),
            [],
            *_paragraph("Move with the arrow keys, or click a word. Press ? for help.", width),
        ]
    results = _results(gap.results, width) if gap.results else ()
    return [*_options(session, gap, width), *results, *_candidates(session, width)]


def name_of(settings: Settings) -> str:
    ranked = settings.ranker not in (None, NO_RANKER)
    name = Path(settings.model).name if settings.model else settings.backend
    return f"{name} + {settings.ranker}" if ranked else name


def _options(session: Session, gap: Gap, width: int) -> Iterator[Row]:
    note = session.note()
    key = _fitted(session.passage.key(gap), width - 8)
    yield [Cell([(" ✓ ", "right"), (key, "right"), (" ✎" if gap.feedback else "  ", "quiet")])]
    for slot in range(max(session.exam.options_per_gap - 1, len(gap.distractors))):
        pointer = (" ▸ " if slot == session.slot and not gap.locked else "   ", "key")
        if slot >= len(gap.distractors):
            empty = "…" if session.is_waiting(gap) else "empty: t to type"
            yield [Cell([pointer, (_fitted(empty, width - 3), "quiet")], Target("slot", "", slot))]
            continue
        option = gap.distractors[slot]
        tags = (" you" if option.origin == "teacher" else "") + (" ✎" if option.feedback else "")
        tags += " ✓" * option.right
        word = _word(option.text, tags, note.scored.get(option.text) if note else None, note, width)
        yield [Cell([pointer, *word], Target("slot", option.text, slot))]
    for problem in (problems := session.problems(session.passage, gap)):
        sign = "!" if problem.severity == "error" else "?"
        yield from _paragraph(f"{sign} {problem.message}", width, problem.severity)
    if any(problem.severity == "warning" for problem in problems):
        yield [
            Cell([("   w  ", "key"), ("dismiss or accept", "quiet")], Target("action", "warnings"))
        ]


def _results(results: Results, width: int) -> Iterator[Row]:
    yield [
        Cell(
            [
                (
                    set_cell_size(f"── {count(results.students, 'student')} " + "─" * width, width),
                    "quiet",
                )
            ]
        )
    ]
    yield from _paragraph(f"{figures.headline(results)}: {figures.verdict(results)}", width, "")
    remarks = dict.fromkeys(figures.unchosen(results), "nobody")
    remarks |= dict.fromkeys(figures.drew_the_strongest(results), "strongest")
    for tally in results.tallies:
        bar = "█" * -(-_BAR * tally.students // max(1, results.students))
        yield [
            Cell(
                [
                    (f"   {_fitted(tally.text, width - 23)}", "right" if tally.right else ""),
                    (f" {bar:{_BAR}}", "bar"),
                    (f"{tally.students:>4} ", ""),
                    (remarks.get(tally.text, ""), "warning"),
                ]
            )
        ]


def _candidates(session: Session, width: int) -> Iterator[Row]:
    advisor = session.advisor
    shown = [advisor.settings, *filter(None, [advisor.compared])]
    width //= len(shown)
    titles = map(name_of, shown) if advisor.compared else ["1–0 swaps one in at ▸"]
    yield [
        Cell([(set_cell_size(f"── {title} " + "─" * width, width), "quiet")]) for title in titles
    ]
    columns = []
    for settings in shown:
        note = session.note(settings)
        keys = SWAP_KEYS if settings is advisor.settings else ""
        column = [
            Cell(
                [(f" {keys[n : n + 1]:1} ", "key"), *_word(word.text, "", word, note, width)],
                Target("candidate", word.text),
            )
            for n, word in enumerate(session.candidates(settings))
        ]
        if not note and keys:
            quick = session.first_look() or ()
            column = [Cell([(_fitted(f" … {word}", width), "quiet")]) for word in quick]
        working = advisor.state in ("busy", "ready")
        why = "No candidates." if note else "Looking…" if working else "No model: ^r starts it."
        columns.append(column or [Cell([(_fitted(f"   {why}", width), "quiet")])])
    yield from map(list, zip_longest(*columns, fillvalue=Cell([(" " * width, "")])))


def _word(
    text: str, tags: str, word: Suggestion | None, note: Note | None, width: int
) -> list[tuple[str, str]]:
    """Everything after the three cells of the pointer or key."""
    size = _BAR if width > 28 else 3
    room = width - 3 - size - 5 - cell_len(tags)
    shown = _fitted(text, room).rstrip()
    return [
        (shown, ""),
        (tags + " " * (room - cell_len(shown)), "quiet"),
        (" ? " if word and word.might_be_right else "   ", "warning"),
        (_bar(word, note, size), "bar"),
        (f" {REJECT}", "quiet"),
    ]


def _bar(word: Suggestion | None, note: Note | None, size: int) -> str:
    """Against the gap's most tempting candidate; the root keeps the weaker ones visible."""
    if not word or not note:
        return " " * size
    best = max(word.tempting, 1e-9, *(other.tempting for other in note.candidates))
    halves = max(1, round(2 * size * (max(0, word.tempting) / best) ** 0.5))
    return ("━" * (halves // 2) + "╸" * (halves % 2)).ljust(size)


def _fitted(text: str, width: int) -> str:
    text = text if text.isprintable() else one_line(text)
    width = max(2, width)
    return (
        set_cell_size(text, width)
        if cell_len(text) <= width
        else set_cell_size(text, width - 1) + "…"
    )


def _paragraph(text: str, width: int, style: str = "quiet") -> list[Row]:
    return [[Cell([(f" {line}", style)])] for line in textwrap.wrap(text, max(8, width - 2))]
