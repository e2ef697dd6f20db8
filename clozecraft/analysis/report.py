"""An analysis as bars in a terminal, as JSON and as a spreadsheet."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from clozecraft.analysis import figures
from clozecraft.analysis.statistics import Analysis, ClassScore, GapAnalysis
from clozecraft.documents.tables import csv_bytes
from clozecraft.text import count, listed, one_line

_BAR, _WIDEST_OPTION = 20, 24


def summary(analysis: Analysis, notes: Sequence[str] = ()) -> list[str]:
    alpha = figures.shown(analysis.reliability, ".2f")
    lines = [
        f"{count(analysis.students, 'student')}, mean score {analysis.mean:.0%}, "
        f"reliability (Cronbach's alpha) {alpha}.",
        *(f"  {_class_line(own)}" for own in analysis.classes if len(analysis.classes) > 1),
        *notes,
    ]
    numbered = [(str(number), gap) for number, gap in enumerate(analysis.gaps, start=1)]
    if dropped := [number for number, gap in numbered if gap.is_dropped]:
        lines.append(f"Dropped from the marks: gap {listed(dropped)}.")
    if gone := [number for number, gap in numbered if gap.is_gone and not gap.is_dropped]:
        lines.append(f"Marked as it was given, though the exam has changed: gap {listed(gone)}.")
    if lost := sum(gap.results.unknown for gap in analysis.gaps):
        lines.append(
            f"{count(lost, 'answer')} cannot be read from the file, as when Moodle cuts a cell "
            "short at a “<”. They are unknown, and not counted as wrong."
        )
    written = ((n, t) for n, gap in numbered if gap.results.is_open for t in gap.results.tallies)
    if wrong := [(tally.students, n, tally.text) for n, tally in written if not tally.right]:
        _, number, text = max(wrong, key=lambda one: one[0])
        lines.append(
            f"If a written answer, such as “{text}” in gap {number}, is right too, accept it with "
            "--accept GAP:WORD, or with w in the editor."
        )
    if analysis.students < figures.SMALL_CLASS:
        lines.append(
            f"The class is too small for firm figures: one student is {1 / analysis.students:.0%}."
        )
    return lines


def bars(analysis: Analysis) -> Iterator[Text]:
    texts = (one_line(tally.text) for gap in analysis.gaps for tally in gap.results.tallies)
    width = min(_WIDEST_OPTION, max(9, *map(cell_len, texts)))
    for number, gap in enumerate(analysis.gaps, start=1):
        results = gap.results
        working = f", efficiency {figures.shown(figures.efficiency(results), '.0%')}"
        working *= not results.is_open
        detail = f"{figures.headline(results)}{working} ({figures.verdict(results)})"
        yield Text.assemble((f"Gap {number}{' (dropped)' * gap.is_dropped}  ", "bold"), detail)
        remarks = dict.fromkeys(figures.unchosen(results), "nobody chose it")
        remarks |= dict.fromkeys(figures.drew_the_strongest(results), "drew the strongest students")
        rows = [
            (t.right, one_line(t.text), t.students, remarks.get(t.text)) for t in results.tallies
        ]
        others = (("(blank)", gap.blank), ("(unknown)", gap.results.unknown))
        rows += [(False, name, students, None) for name, students in others if students]
        for right, text, students, remark in rows:
            bar = "█" * -(-_BAR * students // analysis.students)
            yield Text.assemble(
                (f"  {'✓' if right else ' '} {set_cell_size(text, width)} ", "green" * right),
                (bar.ljust(_BAR, "·"), "green" if right else "cyan"),
                f" {students:>3}",
                (f"  {remark}" if remark else "", "yellow"),
            )
        yield Text()


def record(analysis: Analysis) -> dict[str, Any]:
    return {
        "students": analysis.students,
        "mean": _rounded(analysis.mean),
        "reliability": _rounded(analysis.reliability),
        "classes": [
            {"name": own.name, "students": own.students, "mean": _rounded(own.mean)}
            for own in analysis.classes
        ],
        "questions": [_question(gap) for gap in analysis.gaps],
    }


def spreadsheet(analysis: Analysis) -> bytes:
    """A row for each option."""
    names = ("difficulty", "discrimination", "item_rest_correlation", "distractor_efficiency")
    rows: list[list[object]] = [["gap", "option", "right", "students", *names]]
    for number, gap in enumerate(analysis.gaps, start=1):
        values = [_question(gap)[name] for name in names]
        rows += [[number, t.text, int(t.right), t.students, *values] for t in gap.results.tallies]
    return csv_bytes(rows)


def _class_line(own: ClassScore) -> str:
    return f"{one_line(own.name)}: {count(own.students, 'student')}, mean score {own.mean:.0%}."


def _question(gap: GapAnalysis) -> dict[str, Any]:
    results = gap.results
    return {
        "id": gap.id,
        "answer": results.tallies[0].text,
        "difficulty": _rounded(figures.difficulty(results)),
        "discrimination": _rounded(figures.discrimination(results)),
        "item_rest_correlation": _rounded(gap.item_rest_correlation),
        "distractor_efficiency": _rounded(figures.efficiency(results)),
        "choices": {tally.text: tally.students for tally in results.tallies},
        "blank": gap.blank,
        "unknown": gap.results.unknown,
        "dropped": gap.is_dropped,
        "unchosen": figures.unchosen(results),
        "drew_the_strongest": figures.drew_the_strongest(results),
    }


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 6) + 0.0
