"""Finds questions that are the same, or nearly."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from backends.language.spelling import fold, folded_text
from clozecraft.picking.search import Entry
from clozecraft.text import words

_SHARED = 0.5
"""Of all the words in two stems with one key, the share that both must have."""
_LEAST_WORDS = 4
"""A shorter sentence may well recur with another gap."""
_MOST_COMPARED = 20
"""For each word. It bounds the work in a bank that was made from a template."""


def near_duplicates(found: Sequence[Entry]) -> list[list[Entry]]:
    """Return groups that have one key in much the same words, or one sentence with any gap."""
    stems = [frozenset(_words(" ".join(entry.sides))) for entry in found]
    uses = Counter(word for stem in stems for word in stem)
    leaders: list[int] = []
    by_sentence: dict[tuple[str, ...], int] = {}
    by_word: dict[tuple[str, str], list[int]] = defaultdict(list)
    for at, (entry, stem) in enumerate(zip(found, stems, strict=True)):
        # Two stems that share enough words share one of the rarest few of each.
        rarest = sorted(stem, key=lambda word: (uses[word], word))
        signs = [(fold(entry.key), w) for w in rarest[: len(stem) - int(_SHARED * len(stem)) + 1]]
        others = sorted({other for sign in signs for other in by_word[sign][-_MOST_COMPARED:]})
        alike = (n for n in others if len(stem & stems[n]) >= _SHARED * len(stem | stems[n]))
        sentence = _words(entry.key.join(entry.sides))
        first = by_sentence.setdefault(sentence, at) if len(sentence) >= _LEAST_WORDS else at
        is_repeat = found[first].passage is not entry.passage
        leaders.append(leaders[first] if is_repeat else next(alike, at))
        for sign in signs if leaders[at] == at else ():
            by_word[sign].append(at)
    groups: dict[int, list[Entry]] = defaultdict(list)
    for entry, leader in zip(found, leaders, strict=True):
        groups[leader].append(entry)
    return [group for group in groups.values() if len(group) > 1]


def _words(text: str) -> tuple[str, ...]:
    text = folded_text(text)
    return tuple(text[start:end] for start, end in words(text))
