"""An analysis as bars in a terminal, as JSON and as a spreadsheet."""

from collections.abc import Iterator
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from clozecraft.analysis import figures
from clozecraft.analysis.statistics import Analysis, GapAnalysis
from clozecraft.documents.tables import csv_bytes
from clozecraft.text import count, one_line

_BAR, _WIDEST_OPTION = 20, 24


def summary(analysis: Analysis) -> list[str]:
    alpha = figures.shown(analysis.reliability, ".2f")
    lines = [
        f"{count(analysis.students, 'student')}, mean score {analysis.mean:.0%}, "
        f"reliability (Cronbach's alpha) {alpha}.",
        *analysis.notes,
    ]
    if lost := sum(gap.results.unknown for gap in analysis.gaps):
        lines.append(
            f"{count(lost, 'answer')} cannot be read from the file, as when Moodle cuts a cell "
            "short at a “<”. They are unknown, and not counted as wrong."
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
        working = figures.shown(figures.efficiency(results), ".0%")
        detail = f"{figures.headline(results)}, efficiency {working} ({figures.verdict(results)})"
        yield Text.assemble((f"Gap {number}  ", "bold"), detail)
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
        "unchosen": figures.unchosen(results),
        "drew_the_strongest": figures.drew_the_strongest(results),
    }


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 6) + 0.0
