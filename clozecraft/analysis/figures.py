"""What a gap's counts say, by the conventions of Hingorjo and Jaleel (2012)."""

from clozecraft.exam.model import Gap, Results, Tally

FUNCTIONAL = 0.05
"""A distractor works if at least this share of the class chose it."""
SMALL_CLASS = 30


def difficulty(results: Results) -> float | None:
    return results.right / results.students if results.students else None


def discrimination(results: Results) -> float | None:
    if not (results.top and results.bottom):
        return None
    right = [tally for tally in results.tallies if tally.right]
    return sum(tally.top / results.top - tally.bottom / results.bottom for tally in right)


def efficiency(results: Results) -> float | None:
    wrong = _wrong(results)
    if results.unknown or not (wrong and results.students):
        return None
    return sum(tally.students >= FUNCTIONAL * results.students for tally in wrong) / len(wrong)


def unchosen(results: Results) -> list[str]:
    return [tally.text for tally in _wrong(results) if not (tally.students or results.unknown)]


def drew_the_strongest(results: Results) -> list[str]:
    """Such a distractor may be a second right answer."""
    return [
        tally.text
        for tally in _wrong(results)
        if tally.top >= 1
        and results.bottom
        and tally.top / results.top > tally.bottom / results.bottom
    ]


def verdict(results: Results) -> str:
    share, power = difficulty(results), discrimination(results)
    if share is None or results.unknown:
        return f"{results.unknown} unknown"
    level = "hard" if share < 0.3 else "easy" if share > 0.7 else "good level"
    if power is None:
        return level
    bands = ((0.35, "excellent"), (0.25, "good"), (0.15, "revise"))
    return f"{level}, {next((name for least, name in bands if power >= least - 1e-9), 'discard')}"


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
