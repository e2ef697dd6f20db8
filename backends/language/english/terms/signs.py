"""What speaks for and against a term as an option. `weights.py` weighs it."""

from collections.abc import Iterator
from math import log1p

from backends.language.english.terms import kinship, lists
from backends.language.english.terms.families import families_of
from backends.language.english.terms.finding import (
    is_adjective,
    is_known,
    is_noun,
    is_school_term,
    uncapitalised,
)
from backends.language.english.terms.nouns import (
    ASIDE,
    bare,
    entry,
    head_of,
    is_plural,
    singular,
)
from backends.language.english.terms.setting import Setting, is_name
from backends.language.english.terms.shapes import shape_of
from backends.language.english.terms.wording import gap_signs
from backends.language.english.words import tags, zipf
from backends.language.spelling import fold

Signs = Iterator[tuple[str, float]]
"""Names, each with its strength."""


def option_signs(gap: Setting, option: str) -> Signs:
    own, term = entry(option), uncapitalised(bare(option))
    yield "lacks the aside", bool(gap.aside) and not ASIDE.search(option)
    kin = dict(kinship.signs(gap.entry, own))
    if gap.shape == "words" and gap.subjects and not gap.has_met(own) and own not in gap.modifiers:
        subjects = lists.subjects_of(own)
        is_at_home = bool(subjects & gap.subjects) or any(map(gap.is_at_home, families_of(own)))
        is_of_school = bool(subjects or families_of(own))
        yield "other subject", is_of_school and not is_at_home
        yield "stranger", not (is_of_school or kin.get("opposite"))
        if not is_at_home:  # a rhyme is no kin
            kin |= {"ending": 0, "beginning": 0}
    yield from kin.items()
    yield from gap_signs(gap.text, gap.gap).items()
    yield from from_lists(gap, own)
    yield from _from_texts(gap, own, term, kin)
    yield from _from_form(gap, own, term)


def from_lists(gap: Setting, own: str) -> Signs:
    places = [(suits, [*one.wrong].index(own)) for one, suits in gap.lists if own in one.wrong]
    yield "key has a list", max((suits for _, suits in gap.lists), default=0)
    yield "on its list", max((suits for suits, _ in places), default=0)
    yield "high on its list", max((suits / (1 + place / 2) for suits, place in places), default=0)
    its = [one for one, _ in gap.lists if own in one.wrong]
    yield "its list suits the text", min(3, max(map(gap.support_for, its), default=0))
    yield (
        "its list is of the subject",
        max((gap.shares.get(one.subject, 0) for one in its), default=0),
    )
    back = [[*one.wrong].index(gap.entry) for one in lists.lists_of(own) if gap.entry in one.wrong]
    yield "lists the key", bool(back)
    yield "lists the key high", 1 / (1 + min(back) / 2) if back else 0
    yield "listed beside it", log1p(gap.fellows.get(own, ("", 0))[1])
    yield "on a part's list", any(own in one.wrong for _, one, _ in gap.lists_of_parts)
    yield "overlaps", lists.overlaps(gap.entry, own)
    yield "is overlapped", lists.overlaps(own, gap.entry)
    wider = {name for one, _ in gap.lists for name in one.overlapping}
    yield "same wider class", any(wider & one.overlapping for one in lists.lists_of(own))
    families = families_of(own)
    yield "family", max((gap.families.get(family, 0) for family in families), default=0)
    subjects = {one.subject for one in families} | {one.subject for one in lists.lists_of(own)}
    yield "same subject", gap.subject in subjects
    yield "listed abbreviation", gap.shape == "abbreviation" and is_known(own)
    yield "goes with the noun", own in gap.modifiers


def _from_texts(gap: Setting, own: str, term: str, kin: dict[str, float]) -> Signs:
    is_marked, is_met = own in gap.keys, gap.has_met(own)
    is_alike = is_marked and is_adjective(fold(term)) == gap.is_adjective
    yield "marked", is_alike and (gap.is_adjective or is_noun(head_of(term)))
    yield "marked nearby", is_alike and own in gap.hidden
    in_text, in_pool = gap.own.uses[own], gap.pooled.uses[own]
    yield ("in the text" if in_text else "in the pool"), is_met
    yield "uses", log1p(min(8, in_text + in_pool))
    beside = (found.listed_with.get(gap.entry, ()) for found in (gap.own, gap.pooled))
    is_beside = any(own in listed for listed in beside)
    yield "listed with it", is_beside
    # "A noticeable change" is a manner of speaking, and "the DNA helix" may be the key itself.
    is_contrasted = is_beside or kin.get("opposite") or kin.get("kindred modifier")
    is_of_school = families_of(own) or lists.is_listed(own)
    if " " in own and is_met and not (is_marked or is_contrasted or is_of_school):
        is_passing = in_text + in_pool < 2 and not is_known(term)
        yield "loose phrase", bool(kin.get("head")) or is_passing
    yield "near it", own in gap.near
    yield "in the question", f" {own} " in gap.question and own not in gap.hidden
    yield "restates", kinship.restates(gap.entry, own) and not is_marked
    yield "coined", " " in own and not (is_met or is_known(term))


def _from_form(gap: Setting, own: str, term: str) -> Signs:
    yield "of the subject", max((gap.shares.get(s, 0) for s in lists.subjects_of(own)), default=0)
    yield "school term", is_school_term(term)
    yield "has a list", bool(lists.lists_of(own))
    yield "common word", zipf(own.lower())
    yield "known term", is_known(term)
    yield "other case", is_name(term) != gap.is_name
    if shape_of(term) != gap.shape:
        yield "other shape", 1
    elif gap.shape == "words" and own not in gap.modifiers:
        head = fold(head_of(term))
        is_alike = "JJ" in tags(head) or is_adjective(head) if gap.is_adjective else is_noun(head)
        yield "other class", not is_alike and not kinship.are_siblings(gap.entry, own)
        if is_plural(term):  # "frictions" is hardly said
            yield "rare plural", min(3, max(0, zipf(singular(head)) - zipf(head)))
        yield "no plural", is_plural(gap.bare) and not is_plural(term)
