"""Rules on two of a gap's options, and on all of them together."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from backends.language.spelling import fold
from clozecraft.rules import tuning
from clozecraft.rules.context import GapContext
from clozecraft.rules.finding import Finding, hint
from clozecraft.rules.tuning import CLASH, GIVE_AWAY, ODD, SLIGHT

# In a pair, `one` may be the key, and `other` is the later option.


def same_word(gap: GapContext, one: str, other: str) -> Iterator[Finding]:
    if fold(one) != fold(other) and gap.language.spellings(one) & gap.language.spellings(other):
        reason = f"“{one}” and “{other}” are two spellings of one word."
        yield Finding("same-word", GIVE_AWAY, reason, "Replace one.", other)


def overlap(gap: GapContext, one: str, other: str) -> Iterator[Finding]:
    short, long = sorted((fold(one), fold(other)), key=len)
    # "Used to" and "was used to" are patterns, of which neither is a kind of the other.
    is_pattern = gap.language.kind(short.rpartition(" ")[2]) == "function"
    is_inside = long.endswith(f" {short}") and not is_pattern
    if is_inside and gap.focus != "grammar":
        reason = f"“{long}” is a kind of “{short}”, so they overlap."
        yield Finding("overlapping-options", CLASH, reason, "Replace one.", other)


def same_meaning(gap: GapContext, one: str, other: str) -> Iterator[Finding]:
    """Two distractors that mean the same rule each other out."""
    language = gap.language
    if gap.focus == "grammar" or gap.is_form_of_key(one) or gap.is_form_of_key(other):
        return
    relation = language.relation(one, other)
    if gap.is_term and language.terms.are_same(one, other):
        relation = "same"
    if relation == "same" or language.lemmas(one) & language.lemmas(other):
        yield hint("same-meaning", CLASH)
    elif relation == "similar":
        yield hint("same-meaning", SLIGHT)


PAIR_RULES = (same_word, overlap, same_meaning)


def outline(gap: GapContext, wrong: Sequence[str]) -> Iterator[Finding]:
    """Find a key that alone has its number of words, or its length."""
    key, sizes = gap.key, {len(word.split()) for word in wrong}
    lengths = [len(word) for word in wrong]
    is_phrase = " " in key
    stands_out = (sizes == {1}) == is_phrase and len(key.split()) not in sizes
    if stands_out and not _tests_form(gap, wrong):
        kind = "phrase" if is_phrase else "single word"
        yield Finding("word-count", GIVE_AWAY, f"The key is the only {kind}.", f"Offer {kind}s.")
        return
    for size, long, short, (factor, slack) in (
        ("longer", len(key), max(lengths), tuning.LONGER_KEY),
        ("shorter", min(lengths), len(key), tuning.SHORTER_KEY),
    ):
        if long > factor * short + slack:
            reason = f"The key is far {size} than the rest."
            yield Finding("length", GIVE_AWAY, reason, "Offer one of its length.")


def stray_form(gap: GapContext, wrong: Sequence[str]) -> Iterator[Finding]:
    """Find another form of the key among other words, where it points to the key."""
    if _tests_form(gap, wrong):
        return
    for word in filter(gap.is_form_of_key, wrong):
        if any(one.kind == "form" for one in gap.language.misfits(gap.text, gap.span, word)):
            reason = f"“{word}” is not in the form of the key."
            yield Finding("inflection", CLASH, reason, "Replace it.", word)


def lone_form(gap: GapContext, wrong: Sequence[str]) -> Iterator[Finding]:
    """Find a key that alone has its form. One such distractor may well stand, but hardly all."""
    # A dictionary cannot tell the form of a name or an idiom.
    is_plain = gap.key.islower() and " " not in gap.key and not gap.is_term
    if len(wrong) < tuning.ONE_SIDED or not is_plain or _tests_form(gap, wrong):
        return
    misfits = (gap.language.misfits(gap.text, gap.span, word) for word in wrong)
    if all(
        any(one.kind in ("form", "class") and not one.is_certain for one in own) for own in misfits
    ):
        reason = "No distractor has the form and class of the key."
        yield Finding("inflection", CLASH, reason, "Replace one.", wrong[-1])


def odd_one_out(gap: GapContext, wrong: Sequence[str]) -> Iterator[Finding]:
    """Find distractors that all say one thing, which the key does not."""
    relation = gap.language.relation
    to_key = {word: relation(gap.key, word) for word in wrong}
    if any(kind in ("same", "similar") for kind in to_key.values()):
        return
    links = [
        {one, other}
        for one, other in combinations(wrong, 2)
        if relation(one, other) in ("same", "similar") or to_key[one] == to_key[other] == "opposite"
    ]
    if len(wrong) >= tuning.ONE_SIDED and _are_connected(wrong, links):
        reason = "The distractors all mean much the same, so the key is the odd one out."
        yield Finding("odd-one-out", GIVE_AWAY, reason, "Replace one.", wrong[-1])
    elif list(to_key.values()).count("opposite") > 1:
        yield hint("odd-one-out", ODD)


def huddle(gap: GapContext, wrong: Sequence[str]) -> Iterator[Finding]:
    """Find distractors that share some sense among themselves, and none with the key."""
    closeness = gap.language.closeness
    if len(wrong) >= tuning.ONE_SIDED and not any(closeness(gap.key, word) for word in wrong):
        links = [set(pair) for pair in combinations(wrong, 2) if closeness(*pair) == 1]
        yield from [hint("odd-one-out", SLIGHT)] * _are_connected(wrong, links)


def commonest_key(gap: GapContext, wrong: Sequence[str]) -> Iterator[Finding]:
    """Keep a student from doing well by picking the most familiar word."""
    key, *others = (gap.language.commonness(word) or 0 for word in (gap.key, *wrong))
    if key > max(others):
        yield hint("commonest-key", tuning.STANDS_OUT)


SET_RULES = (outline, stray_form, lone_form, odd_one_out, huddle, commonest_key)


def _tests_form(gap: GapContext, wrong: Sequence[str]) -> bool:
    return gap.focus == "grammar" or all(map(gap.is_form_of_key, wrong))


def _are_connected(words: Sequence[str], links: Sequence[set[str]]) -> bool:
    reached = {words[0]}
    for _ in words:
        reached = reached.union(*(link for link in links if link & reached))
    return reached == set(words)
