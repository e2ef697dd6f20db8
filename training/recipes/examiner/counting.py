"""Chooses the examiner's vocabulary, and counts the pairs that the corpus makes of its words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from backends.examiner.forms import Form, lemma_as
from backends.examiner.pairs import FIRST_PLACE, TEACHERS_VOTES, UNKNOWN, Column, Pairs, Vocabulary
from backends.language.english.variants import canonical_spelling
from backends.language.english.words import root
from backends.language.spelling import fold
from training.data.items import Item
from training.data.labelled import LabelledGap, WordList

_COLUMNS = {"n": Column.NOUN, "v": Column.VERB, "pv": Column.VERB, "adj": Column.ADJECTIVE}


def new_vocabulary(words: Iterable[str], earlier: Vocabulary | None = None) -> Vocabulary:
    """Each word in the spelling that it has most often here. An `earlier` one keeps its numbers."""
    spellings = dict(earlier.spellings) if earlier else {}
    for word, _ in Counter(words).most_common():
        spellings.setdefault(canonical_spelling(word), word)
    return Vocabulary(spellings)


class Counts:
    def __init__(self, vocabulary: Vocabulary, earlier: Pairs | None = None) -> None:
        self._vocabulary = vocabulary
        self._rows = defaultdict(
            lambda: np.zeros(len(Column), np.int32), earlier.rows() if earlier else {}
        )

    def add_list(self, key: str, words: Sequence[str], column: Column) -> None:
        for place, word in enumerate(words):
            row = self._row(key, word)
            row[column] = max(row[column], FIRST_PLACE - place, 1)

    def add_lists(self, lists: Iterable[WordList]) -> None:
        for sense in lists:
            self.add_list(sense.headword, sense.words, _COLUMNS.get(sense.word_class, Column.OTHER))

    def add_families(self, families: Iterable[Sequence[str]]) -> None:
        for family in families:
            for key in family:
                self._count(key, family, Column.SIBLING)

    def add_substitutes(self, items: Iterable[Item]) -> None:
        for item in items:
            for key, words in zip(item.cloze.keys, item.words, strict=True):
                self._count(root(fold(key)), {root(fold(w)) for w in words}, Column.SUBSTITUTE)

    def add_labels(self, form: Form, gap: LabelledGap) -> None:
        for column in (Column.RIGHT, Column.TEMPTING, Column.EASY, Column.WRITTEN):
            words = gap.written if column == Column.WRITTEN else gap.having(column.name.lower())
            self._count(form.lemma, lemmas_in(form, words), column)

    def rule_out(self, key: str, words: Iterable[str], label: Column) -> None:
        """Forget that the words were ever offered for the key, and give them a teacher's label."""
        for word in words:
            row = self._row(key, word)
            row[: Column.SUBSTITUTE] = row[Column.WRITTEN] = row[Column.TEMPTING] = 0
            row[label] += TEACHERS_VOTES

    def pairs(self) -> Pairs:
        return Pairs.of_rows(self._vocabulary, self._rows)

    def _count(self, key: str, words: Iterable[str], column: Column) -> None:
        for word in words:
            self._row(key, word)[column] += 1

    def _row(self, key: str, word: str) -> np.ndarray:
        """A pair that the table cannot hold gets a row that is thrown away."""
        pair = self._vocabulary.number(key), self._vocabulary.number(word)
        is_kept = UNKNOWN not in pair and pair[0] != pair[1]
        return self._rows[pair] if is_kept else np.zeros(len(Column), np.int32)


def lemmas_in(form: Form, words: Iterable[str]) -> list[str]:
    """The dictionary forms of words that stand beside a key of this form."""
    return [lemma_as(fold(word), form.tag) for word in words]
