"""Finds the terms of a text, of one word or several, and tells a subject's text from any other."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import regex

from backends.interface import Span
from backends.language.english.classes import PREPOSITIONS, class_in_place
from backends.language.english.grammar import CLOSED
from backends.language.english.terms import lists, taxonomy
from backends.language.english.terms.families import families_of, listed_as, other_names
from backends.language.english.terms.nouns import entry, head_of, is_plural, singular
from backends.language.english.terms.shapes import shape_of
from backends.language.english.words import tags, zipf
from backends.language.sentences import opens_sentence
from backends.language.spelling import fold

_TOKEN = regex.compile(
    r"(?:[A-Z][a-z]?\([A-Z]\w*\)|[\p{L}\p{N}])+(?:[-‐'’][\p{L}\p{N}]+)*(?:[⁺⁻]|[+−–-](?![\w(]))?"
)
_ADJECTIVE = re.compile(r"(?:al|ic|ous|ive|ar|ary|ory|oid|ble|ant|(?<!m)ent|ed)$")
_NO_PART_OF_A_TERM = CLOSED | frozenset(
    "also another called certain common different example few first following given important "
    "include includes including kind known large main major many new number numerous often one "
    "other particular part same second several similar small specific such thing three two type "
    "various very way whole four five six figure table chapter section result use "
    "meaning using detailed".split()
)
_IN_A_LIST = re.compile(r"(?: \([^()]{1,40}\))?(?:,? (?:and|or|nor)|,|/) ?(?:the |an? )?")
NUMERALS = (("I", "II", "III", "IV"), ("1", "2", "3", "4"), ("A", "B", "C", "D"))
"""What tells "photosystem I" from its fellows."""
_BY_CHANCE = 4
"""So many everyday words of one subject stand in any text."""
_LONGEST, _LONGEST_UNKNOWN = 4, 3
"""In words: a term that a list has, and one that none has."""
_RARE, TECHNICAL, EVERYDAY = 2.6, 3.7, 4.7
"""On the Zipf scale."""


class Mention(NamedTuple):
    span: Span
    entry: str
    is_adjective: bool


@dataclass(frozen=True)
class Found:
    """The terms of one text, by their entries."""

    mentions: tuple[Mention, ...]
    written: dict[str, str]
    """As it would stand in the middle of a sentence."""
    uses: Counter[str]
    listed_with: dict[str, set[str]]
    """Those that stand in one list with it, as in "xylem and phloem"."""
    subjects: Counter[str]
    """How many of the terms each school subject claims."""
    density: float
    """The share of its words that begin a school term."""


@lru_cache(maxsize=256)
def found_in(text: str) -> Found:
    tokens = [Span(*token.span()) for token in _TOKEN.finditer(text)]
    lower = {word for start, end in tokens if (word := text[start:end]).islower()}
    runs = list(_runs(text, tokens))
    phrases = Counter(
        _as_counted(words[at:end])
        for words in ([fold(text[start:stop]) for start, stop in run] for run in runs)
        for at in range(len(words))
        for end in range(at + 2, min(len(words), at + _LONGEST_UNKNOWN) + 1)
    )
    mentions = tuple(mention for run in runs for mention in _mentions(text, run, phrases))
    written: dict[str, str] = {}
    for one in sorted(mentions, key=lambda one: opens_sentence(text, one.span.start)):
        if one.entry not in written:
            written[one.entry] = as_a_term(text, one.span, lower)
    uses = Counter(one.entry for one in mentions)
    school = [name for name, term in written.items() if is_school_term(term)]
    subjects, plain = _claims(school), _claims(uses.keys() - school)
    # Physics has few rare words, but no story speaks of force, mass, speed and work at once.
    everyday = max([0, *(count - _BY_CHANCE for count in plain.values())])
    subjects.update({subject: count // 2 for subject, count in plain.items()})
    telling = (name for name in uses if " " in name or zipf(name.lower()) < TECHNICAL)
    subjects.update(s for name in telling for s in {one.subject for one in lists.lists_of(name)})
    return Found(
        mentions,
        written,
        uses,
        _lists(text, mentions),
        subjects,
        (sum(min(uses[name], 3) for name in school) + everyday) / max(1, len(tokens)),
    )


def _as_counted(folded: Sequence[str]) -> str:
    """Like `entry`, which is too slow for every run of words."""
    return " ".join([*folded[:-1], singular(folded[-1])])


def _claims(entries: Iterable[str]) -> Counter[str]:
    return Counter(s for name in entries for s in {family.subject for family in families_of(name)})


def as_a_term(text: str, span: Span, lower: frozenset[str] | set[str] = frozenset()) -> str:
    """Return the words without a capital that they owe to their place, or to a heading."""
    term = " ".join(text[span.start : span.end].split())
    first = term.partition(" ")[0]
    is_placed = opens_sentence(text, span.start) or text[
        max(0, span.start - 4) : span.start
    ].rstrip().endswith(("?", ":"))
    return (
        uncapitalised(term, first.lower() in lower) if is_placed or span.end == len(text) else term
    )


def uncapitalised(term: str, is_seen_in_lower_case: bool = False) -> str:
    """Return the term in lower case, unless it is a name or a symbol, or begins with one."""
    first, space, rest = term.partition(" ")
    if (not first.istitle() and not first[1:].islower()) or (
        shape_of(first) != "words" and first != "A"
    ):
        return term
    if known := listed_as(term) or next(iter(taxonomy.spelled(singular(fold(term)))), None):
        if known.islower():
            return term.lower()
        return term if known[0].isupper() else first.lower() + space + rest
    names = taxonomy.spelled(singular(re.sub("['’]s$", "", first.lower())))
    is_word = tags(first.lower()) or first.lower() in CLOSED or any(map(str.islower, names))
    is_name = not is_word and (names or zipf(first.lower()) > 2.5)
    is_title = head_of(term)[:1].isupper() and bool(space) and shape_of(head_of(term)) == "words"
    return (
        term if (is_name and not is_seen_in_lower_case) or is_title else term[0].lower() + term[1:]
    )


@lru_cache(maxsize=50_000)
def is_known(term: str) -> bool:
    """Return whether a list of terms has it."""
    is_listed = families_of(term) or other_names(term) or lists.is_listed(term)
    return bool(is_listed) or taxonomy.has(singular(fold(term)))


@lru_cache(maxsize=50_000)
def is_school_term(term: str) -> bool:
    """Return whether it is seldom met outside a lesson."""
    if (shape := shape_of(term)) != "words":
        return shape == "formula" or (shape == "abbreviation" and bool(families_of(term)))
    word = singular(fold(term))
    if families_of(term):
        return " " in word or zipf(word) < EVERYDAY - 0.4
    is_unlisted = term.islower() and term.isalpha() and not tags(word) and len(word) > 6
    if taxonomy.is_scientific(word):
        return zipf(word) < (EVERYDAY if " " in word else _RARE if tags(word) else TECHNICAL)
    return is_unlisted and zipf(word) < _RARE


def is_adjective(word: str) -> bool:
    """Return whether a folded word is an adjective and no noun."""
    word = word.rpartition(" ")[2]
    if own := tags(word):
        return "JJ" in own and not own & {"NN", "NNS"}
    return bool(_ADJECTIVE.search(word)) and not taxonomy.has(word)


def is_noun(word: str) -> bool:
    if shape_of(word) != "words":
        return shape_of(word) != "quantity"
    if (folded := fold(word)) in CLOSED:
        return False
    if own := tags(folded):
        return bool(own & {"NN", "NNS"} or ("VBG" in own and families_of(word))) or (
            word[0].isupper() and taxonomy.has(folded)
        )
    return len(word) > 2 and not is_adjective(folded) and not re.search(r"ly$|'|^\d", folded)


def _runs(text: str, tokens: Sequence[Span]) -> Iterator[list[Span]]:
    """Yield the stretches of words that no punctuation parts."""
    run: list[Span] = []
    for token in tokens:
        if run and text[run[-1].end : token.start] not in (" ", "\u00a0"):
            yield run
            run = []
        run.append(token)
    yield run


def _mentions(text: str, run: Sequence[Span], phrases: Counter[str]) -> Iterator[Mention]:
    """Yield the longest term that starts at each word, and go on after it."""
    words, at = [text[start:end] for start, end in run], 0
    while at < len(run):
        longer = range(min(len(run), at + _LONGEST), at + 1, -1)
        end = next((n for n in longer if _is_phrase(text, run, at, n, phrases)), at + 1)
        span = Span(run[at].start, run[end - 1].end)
        word = fold(words[at])
        if end > at + 1 or _is_noun_here(text, span):
            yield Mention(span, entry(text[span.start : span.end]), False)
        if is_adjective(word) and word not in _NO_PART_OF_A_TERM and zipf(word) < EVERYDAY:
            yield Mention(run[at], entry(word), True)
        at = end


def _is_noun_here(text: str, span: Span) -> bool:
    word = text[span.start : span.end]
    if shape_of(word) == "symbol":
        return bool(families_of(word)) and fold(word) not in CLOSED and len(word) > 1
    if singular(fold(word)) in _NO_PART_OF_A_TERM or fold(word) in CLOSED or not is_noun(word):
        return False
    own = tags(fold(word))
    if own <= {"NN", "NNS"} or (
        zipf(fold(word)) < TECHNICAL and taxonomy.is_scientific(fold(word))
    ):
        return True
    in_place = class_in_place(text, span)
    if is_school_term(word) and families_of(word) and word.endswith("ing"):
        return True
    return in_place == "noun" or (in_place != "verb" and bool(families_of(word)))


def _is_phrase(text: str, run: Sequence[Span], first: int, end: int, phrases: Counter[str]) -> bool:
    words = [text[start:stop] for start, stop in run[first:end]]
    folded, phrase = [*map(fold, words)], " ".join(words)
    if len(words) == 2 and words[1] in NUMERALS[0] and folded[0] not in CLOSED:
        return is_school_term(folded[0])
    if folded[0] in CLOSED or (folded[-1] in CLOSED and words[-1] not in ("I", "A")):
        return False
    if families_of(phrase) or lists.lists_of(phrase):
        return True
    if is_known(phrase) and folded[0] not in _NO_PART_OF_A_TERM:
        return CLOSED.isdisjoint(folded) or "of" in folded
    if all(word.istitle() or word == "of" for word in words):
        return not opens_sentence(text, run[first].start) or not tags(folded[0])
    if len(words) > _LONGEST_UNKNOWN or not _NO_PART_OF_A_TERM.isdisjoint(map(singular, folded)):
        return False
    if not is_noun(words[-1]) or not all(map(_can_modify, words[:-1])):
        return False
    after = fold(text[slice(*run[end])]) if end < len(run) else ""
    if any(tag[0] == "V" for tag in tags(folded[-1])) and not is_adjective(folded[-2]):
        # In "the ribosome moves along" the last word is a verb.
        is_subject = after in ("is", "are", "of", "has", "have", "that", "which", "can", "")
        if not is_subject and not (after in PREPOSITIONS and not is_plural(folded[-1])):
            return False
    is_whole = not after or after in CLOSED or not is_noun(after) or "VB" in tags(singular(after))
    is_telling = zipf(folded[0]) < EVERYDAY - 0.5 or bool(families_of(folded[0]))
    return phrases[_as_counted(folded)] > 1 or (is_whole and is_telling and len(words) == 2)


def _can_modify(word: str) -> bool:
    folded = fold(word)
    if shape_of(word) in ("quantity", "symbol") or folded.endswith("ly"):
        return False
    own = tags(folded)
    if folded.endswith("'s"):
        return word[0].isupper()
    is_verb = "VB" in own and not families_of(word) and not taxonomy.is_scientific(folded)
    return "JJ" in own or not (is_plural(folded) or is_verb or (own and "NN" not in own))


def _lists(text: str, mentions: Sequence[Mention]) -> dict[str, set[str]]:
    found = defaultdict[str, set[str]](set)
    for are_adjectives in (False, True):
        own = [one for one in mentions if one.is_adjective == are_adjectives]
        members = own[:1]
        for before, one in pairwise(own):
            link = _IN_A_LIST.fullmatch(text, before.span.end, one.span.start)
            members = [*members[-8:], one] if link else [one]
            if link and (len(members) > 2 or re.search("and|or|/", link[0])):
                for member in members:
                    found[member.entry] |= {other.entry for other in members} - {member.entry}
    return dict(found)
