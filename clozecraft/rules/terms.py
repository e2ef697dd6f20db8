"""What the rules on wording let pass where the key is a subject's term."""

from backends.language.spelling import fold
from clozecraft.rules.context import GapContext
from clozecraft.rules.finding import Finding


def is_usual_for_terms(gap: GapContext, finding: Finding, word: str) -> bool:
    """A subject's test offers rare words and other gaps' keys, and sets "DNA" beside "lipid"."""
    terms = gap.language.terms
    match finding.rule:
        case "key-offered" | "word-beside":
            return True
        case "rare-word":
            return not gap.level
        case "word-count":
            return not finding.is_shown
        case "kind":
            return not finding.is_shown and terms.agrees(gap.key, word)
        case "inflection":
            return not gap.is_form_of_key(word) and terms.agrees(gap.key, word)
        case "case":
            is_no_name = terms.has_own_case(gap.key) and not gap.key.istitle()
            return terms.has_own_case(word) or (is_no_name and word.islower())
        case "non-word":
            return fold(word) in gap.text.lower()
    return False
