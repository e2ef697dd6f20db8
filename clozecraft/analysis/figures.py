"""What a gap's counts say, by the conventions of Hingorjo and Jaleel (2012)."""

from clozecraft.exam.model import Gap
from clozecraft.exam.records import Results, Tally

FUNCTIONAL = 0.05
"""A distractor works if at least this share of the class chose it."""
SMALL_CLASS = 30
ENOUGH_STUDENTS = 10
"""With fewer, the strongest are one or two students, and the figures get no reading."""
_LEAST_STRONG = 2
_HARD, _EASY, _TOO_EASY, _POOR = 0.3, 0.7, 0.9, 0.15


def difficulty(results: Results) -> float | None:
    return results.right / results.students if results.students else None


def discrimination(results: Results) -> float | None:
    if not (results.top and results.bottom):
        return None
    right = [tally for tally in results.tallies if tally.right]
    return sum(tally.top / results.top - tally.bottom / results.bottom for tally in right)


def efficiency(results: Results) -> float | None:
    wrong = _wrong(results)
    if results.unknown or results.is_open or not (wrong and results.students):
        return None
    return sum(tally.students >= FUNCTIONAL * results.students for tally in wrong) / len(wrong)


def unchosen(results: Results) -> list[str]:
    return [tally.text for tally in _wrong(results) if not (tally.students or results.unknown)]


def drew_the_strongest(results: Results) -> list[str]:
    """Such a distractor may be a second right answer."""
    return [
        tally.text
        for tally in _wrong(results)
        if results.students >= ENOUGH_STUDENTS
        and tally.top >= _LEAST_STRONG
        and results.bottom
        and tally.top / results.top > tally.bottom / results.bottom
    ]


def verdict(results: Results) -> str:
    share, power = difficulty(results), discrimination(results)
    if share is None or results.unknown:
        return f"{results.unknown} unknown"
    level = "hard" if share < _HARD else "easy" if share > _EASY else "good level"
    if power is None or results.students < ENOUGH_STUDENTS:
        return level
    bands = ((0.35, "excellent"), (0.25, "good"), (_POOR, "revise"))
    return f"{level}, {next((name for least, name in bands if power >= least - 1e-9), 'discard')}"


def concern(gap: Gap) -> tuple[int, str, str]:
    """How much the answers speak against the gap, from 0 to 4, why, and the option at fault.

    An option that has since been replaced is no longer a reason.
    """
    results = gap.results
    if not results or results.students < ENOUGH_STUDENTS / 2:
        return 0, "", ""
    present = {option.text for option in gap.distractors if not option.right}
    present = {tally.text for tally in _wrong(results)} if results.is_open else present
    if strong := [text for text in drew_the_strongest(results) if text in present]:
        return 4, f"“{strong[0]}” drew the strongest students.", strong[0]
    if not present <= {tally.text for tally in results.tallies}:  # it has been reworked since
        return 0, "", ""
    share, power = difficulty(results) or 0, discrimination(results)
    if share < _HARD:
        return 3, f"Only {share:.0%} were right.", ""
    if results.students < ENOUGH_STUDENTS:
        return 0, "", ""
    if share >= _TOO_EASY:
        return 1, f"{share:.0%} were right, so it tests little.", ""
    if power is not None and power < _POOR - 1e-9:
        return 2, "Strong students did hardly better than weak ones, or worse.", ""
    if unused := [text for text in unchosen(results) if text in present]:
        return 1, f"Nobody chose “{unused[0]}”.", unused[0]
    return 0, "", ""


def headline(results: Results) -> str:
    return (
        f"{shown(difficulty(results), '.0%')} right, "
        f"discrimination {shown(discrimination(results), '.2f')}"
    )


def shown(value: float | None, style: str) -> str:
    return "unknown" if value is None else format(round(value, 4) + 0.0, style)


def weak_slots(gap: Gap) -> list[int]:
    """The places of the distractors that the class found fault with, the worst first."""
    named = drew_the_strongest(gap.results) + unchosen(gap.results) if gap.results else []
    slots = {o.text: slot for slot, o in enumerate(gap.distractors) if not o.right}
    return [slots[text] for text in named if text in slots]


def _wrong(results: Results) -> list[Tally]:
    return [tally for tally in results.tallies if not tally.right]
