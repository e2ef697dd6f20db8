"""The rule on distractors that would be right too."""

from clozecraft.rules import tuning
from clozecraft.rules.context import GapContext
from clozecraft.rules.finding import Finding


def risk(gap: GapContext, word: str, judged: float = 0) -> float:
    """Return the judge's probability, corrected by what the language knows."""
    substitute = gap.language.substitute(gap.text, gap.span, word)
    as_a_fact = None
    if gap.is_term:
        substitute = gap.language.terms.substitute(gap.text, gap.span, word) or substitute
        as_a_fact = gap.language.terms.risk(gap.text, gap.span, word, judged) if judged else None
    if as_a_fact is not None:
        # Outside a lesson the gap may test wording after all, and there the judge knows best.
        judged = as_a_fact if gap.focus or substitute else max(judged, as_a_fact)
    elif substitute in ("factual", "ungrammatical"):
        judged *= tuning.FACT_SHARE
    return max(judged, tuning.LEAST_RISK.get(substitute, 0))


def second_answer(gap: GapContext, word: str, risk: float) -> Finding:
    """Return a warning from `WARNING_RISK` on, and below it a hint."""
    return Finding(
        "second-answer",
        (tuning.TERM_RISK_PENALTY if gap.is_term else tuning.RISK_PENALTY) * risk,
        f"“{word}” might also be right.",
        "Replace it, or accept it as a second answer.",
        word,
        "warning" if risk >= tuning.WARNING_RISK else "hint",
    )
