"""What the side panel says about the current gap, as rows of cells."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Literal, NamedTuple

from rich.cells import cell_len, set_cell_size

from clozecraft.analysis import figures
from clozecraft.editor.models.advice_cache import Note
from clozecraft.editor.session import Session
from clozecraft.editor.widgets.fitting import fitted, told_apart
from clozecraft.exam.model import Gap
from clozecraft.exam.records import Results
from clozecraft.settings import NO_RANKER, Settings
from clozecraft.tasks.task import Suggestion
from clozecraft.text import count

SWAP_KEYS = "1234567890"
REJECT = "×"
_BAR = 5
_LEAST_CANDIDATES = 5
"""So many stay on the screen, however much there is to say about the gap."""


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
    ("T", "task", "Change the task"),
]
_BETWEEN_GAPS = [
    ("space", "toggle_gap", "Make this word a gap"),
    ("n", "jump_gap(1)", "Go to the next gap"),
    ("a", "auto_gaps", "Choose more gaps"),
    ("o", "overview", "See all the gaps"),
    ("v", "preview", "Take it as a student"),
    ("^e", "export", "Export the exam"),
]


def rows(session: Session, width: int, height: int) -> list[Row]:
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
    options, candidates = [*_options(session, gap, width)], [*_candidates(session, width)]
    results = [*result_rows(gap.results, width)] if gap.results else []
    room = height - len(options) - min(len(candidates), 1 + _LEAST_CANDIDATES)
    if gap.results and len(results) + 3 * bool(session.problems(gap)) > room:
        del results[-len(gap.results.tallies) :]
    return [
        *options,
        *warning_rows(session, gap, width, room - len(results)),
        *results,
        *candidates,
    ]


def name_of(settings: Settings) -> str:
    ranked = settings.ranker not in (None, NO_RANKER)
    name = Path(settings.model).name if settings.model else settings.backend
    return f"{name} + {settings.ranker}" if ranked else name


def _options(session: Session, gap: Gap, width: int) -> Iterator[Row]:
    note = session.note()
    texts = [option.text for option in session.passage.options(gap)]
    key = fitted(told_apart(texts[0], texts, width - 8), width - 8)
    yield [Cell([(" ✓ ", "right"), (key, "right"), (" ✎" if gap.feedback else "  ", "quiet")])]
    for slot in range(max(session.exam.options_per_gap - 1, len(gap.distractors))):
        pointer = (" ▸ " if slot == session.slot and not gap.locked else "   ", "key")
        if slot >= len(gap.distractors):
            empty = "…" if session.is_waiting(gap) else "empty: t to type"
            yield [Cell([pointer, (fitted(empty, width - 3), "quiet")], Target("slot", "", slot))]
            continue
        option = gap.distractors[slot]
        tags = (" you" if option.origin == "teacher" else "") + (" ✎" if option.feedback else "")
        tags += " ✓" * option.right
        word = _word(option.text, tags, texts, note, width)
        yield [Cell([pointer, *word], Target("slot", option.text, slot))]


def warning_rows(session: Session, gap: Gap, width: int, room: int) -> list[Row]:
    """With too little room, the advice goes first, and then the last warnings."""
    if not (problems := session.problems(gap)):
        return []
    better = session.checks.replacements(gap.id)
    keys = [("y", "take_replacement", f"put in “{new}”") for new in better.values()][:1]

    def lines(with_advice: bool) -> list[Row]:
        return [
            row
            for one in problems
            for text in [one.message if with_advice else one.reason]
            for row in _paragraph(f"{'?!'[one.severity == 'error']} {text}", width, one.severity)
        ]

    room = max(1, room - len(keys) - 1)
    shown = full if len(full := lines(with_advice=True)) <= room else lines(with_advice=False)
    if len(shown) > room:
        keys.append(("w", "warnings", f"see all {len(problems)}" if problems[1:] else "read it"))
    elif any(one.severity == "warning" for one in problems):
        keys.append(("w", "warnings", "dismiss or accept"))
    return shown[:room] + [
        [Cell([(f"   {key}  ", "key"), (fitted(says, width - 6), "quiet")], Target("action", does))]
        for key, does, says in keys
    ]


def result_rows(results: Results, width: int) -> Iterator[Row]:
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
    texts, size = [tally.text for tally in results.tallies], max(2, width - 23)
    for tally in results.tallies:
        name = fitted(told_apart(tally.text, texts, size), size)
        bar = "█" * -(-_BAR * tally.students // max(1, results.students))
        yield [
            Cell(
                [
                    (f"   {name}", "right" if tally.right else ""),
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
    yield [heading(title, width) for title in titles]
    columns = []
    for settings in shown:
        note = session.note(settings)
        keys = SWAP_KEYS if settings is advisor.settings else ""
        listed = session.candidates(settings)
        texts = [word.text for word in listed]
        column = [
            Cell(
                [(f" {keys[n : n + 1]:1} ", "key"), *_word(word.text, "", texts, note, width)],
                Target("candidate", word.text),
            )
            for n, word in enumerate(listed)
        ]
        if not note and keys:
            quick = session.first_look() or ()
            column = [Cell([(fitted(f" … {word}", width), "quiet")]) for word in quick]
        columns.append(column or [why_none(session, note, width)])
    yield from map(list, zip_longest(*columns, fillvalue=Cell([(" " * width, "")])))


def heading(title: str, width: int) -> Cell:
    return Cell([(set_cell_size(f"── {title} " + "─" * width, width), "quiet")])


def why_none(session: Session, note: Note | None, width: int) -> Cell:
    """Say why a list of candidates is empty."""
    working = session.advisor.state in ("busy", "ready")
    why = "No candidates." if note else "Looking…" if working else "No model: ^r starts it."
    return Cell([(fitted(f"   {why}", width), "quiet")])


def _word(
    text: str, tags: str, others: Sequence[str], note: Note | None, width: int
) -> list[tuple[str, str]]:
    """Everything after the three cells of the pointer or key."""
    size = _BAR if width > 28 else 3
    room = width - 3 - size - 5 - cell_len(tags)
    shown, word = told_apart(text, others, max(2, room)), note.scored.get(text) if note else None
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


def _paragraph(text: str, width: int, style: str = "quiet") -> list[Row]:
    return [[Cell([(f" {line}", style)])] for line in textwrap.wrap(text, max(8, width - 2))]
