"""Chooses the words that `cgr` can offer, and counts the pairs that teachers made of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, permutations, takewhile

import numpy as np
from lemminflect import getAllInflections

from backends.encoder.pieces import Pieces
from backends.language.english import wordnet
from backends.language.english.words import frequencies, readings, root, zipf
from backends.language.sentences import dictionary_form
from backends.language.spelling import fold, plain_typography
from backends.lexicon import Lexicon
from training.data.items import Item

_WELL_FORMED = re.compile(r"[a-z]+(?:[ '-][a-z]+){0,3}")
_COMMON = 2.7


def common_words() -> list[str]:
    """The words of everyday English that the dictionary knows, commonest first."""
    frequent = takewhile(lambda word: frequencies()[word] >= 10 ** (_COMMON - 9), frequencies())
    return [word for word in frequent if len(word) > 2 and word.isalpha() and readings(word)]


def build_lexicon(items: Sequence[Item], pieces: Pieces, earlier: Lexicon | None = None) -> Lexicon:
    """The words and counts of an `earlier` lexicon are kept and added to."""
    questions = [
        (fold(key), list(dict.fromkeys(map(fold, distractors))))
        for item in items
        for key, distractors in zip(item.cloze.keys, item.words, strict=True)
    ]
    uses = Counter(word for key, distractors in questions for word in (key, *distractors))
    phrases = Counter(fold(phrase) for item in items for phrase in item.phrases)
    names = names_in(pieces)
    # A teacher's own word is real however rare it is.
    own = {
        fold(word): " ".join(plain_typography(word).split())
        for item in items
        if item.own
        for word in chain(item.cloze.keys, *item.words)
    }
    known = {fold(word): word for word in earlier.words} if earlier else {}
    entries = sorted(
        {word for word, count in uses.items() if _is_real(word, count)}
        | {phrase for phrase, count in phrases.items() if count > 1 and _is_real(phrase, count)}
        | {*common_words(), *_phrasal_verbs()}
        | {name for name in names if zipf(name) > 3.5}
        | own.keys()
        | known.keys()
    )
    spellings = names | _usual_spellings(items)
    usual = {entry: " ".join(spellings.get(p, p) for p in entry.split()) for entry in entries}
    # Only a first capital may be owed to the word's place in a sentence.
    usual |= {entry: word for entry, word in own.items() if not word.istitle()} | known
    return Lexicon(list(usual.values()), count_pairs(questions, entries, earlier))


def _is_real(word: str, count: int) -> bool:
    """Exams hold misprints, fragments and formulas, which must never be offered."""
    if not _WELL_FORMED.fullmatch(word) or zipf(word) < 1:
        return False
    if len(word) < 3:
        return word in ("a", "i") or (len(word) == 2 and zipf(word) > 4.7)
    if " " in word or "-" in word:
        return count > 1
    in_dictionary = readings(word) or {word, word.removesuffix("s")} & wordnet.rows().keys()
    # Dictionaries lack function words, which are common, and technical terms, which are long.
    return bool(in_dictionary) or count > 20 or (count > 2 and (zipf(word) > 4 or len(word) > 7))


def _phrasal_verbs() -> Iterable[str]:
    for lemma, row in wordnet.rows().items():
        verb, _, particles = lemma.partition(" ")
        # Those with a single sense are mostly rare.
        if particles and "," in row.partition("\t")[0] and zipf(verb) > 4:
            for spellings in getAllInflections(verb, "VERB").values():
                yield f"{spellings[0]} {particles}"


def names_in(pieces: Pieces) -> dict[str, str]:
    """Names: the encoder has a piece for them with capitals, and none without."""
    numbers = range(pieces.tokenizer.get_vocab_size())
    decoded = pieces.tokenizer.decode_batch([[number] for number in numbers])
    whole = {piece[1:] for piece in decoded if re.fullmatch(" [A-Za-z]{3,}", piece)}
    return {
        word.lower(): word
        for word in sorted(whole)
        if word.lower() not in whole and not readings(word.lower())
    }


def _usual_spellings(items: Sequence[Item]) -> dict[str, str]:
    """Words that nearly always have capitals, even in the middle of a sentence."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for item in items:
        text = item.cloze.text
        if text != text.lower():
            for word in re.findall(r"(?<=[a-z,] )[A-Za-z]+(?:'[a-z]+)?", text):
                seen[word.lower()][word] += 1
        for gap, distractors in zip(item.cloze.gaps, item.words, strict=True):
            if dictionary_form(text, gap) == text[gap.start : gap.end]:
                for word in distractors:
                    # Some sets lower-case every option, so only a dictionary word's case counts.
                    if not word.islower() or readings(word):
                        seen[word.lower()][word] += 1
    usual = {}
    for word, spellings in seen.items():
        needed = 3 if readings(word) or len(word) > 9 else 1
        if spellings.total() >= needed and spellings[word] < 0.2 * spellings.total():
            usual[word] = spellings.most_common(1)[0][0]
    return usual


def count_pairs(
    questions: Sequence[tuple[str, list[str]]], entries: Sequence[str], earlier: Lexicon | None
) -> dict[str, np.ndarray]:
    index = {word: number for number, word in enumerate(entries)}
    pairs: dict[tuple[int, int], list[int]] = defaultdict(lambda: [0, 0, 0])
    uses = np.zeros((len(entries), 2), np.int32)
    if earlier:
        moved = [index[fold(word)] for word in earlier.words]
        uses[moved] = earlier.uses
        for old, new in enumerate(moved):
            for partner, counts in zip(*(part.tolist() for part in earlier.row(old)), strict=True):
                pairs[new, moved[partner]] = counts
    for key, distractors in questions:
        wrong = [index[word] for word in distractors if word in index and word != key]
        uses[wrong, 1] += 1
        for pair in permutations(wrong, 2):
            pairs[pair[0], pair[1]][2] += 1
        if key in index:
            uses[index[key], 0] += 1
            for number in wrong:
                pairs[index[key], number][0] += 1
                pairs[number, index[key]][1] += 1
    order = sorted(pairs)
    rows, partners = np.array(order, np.int32).reshape(-1, 2).T
    family = [index.get(root(word), number) for number, word in enumerate(entries)]
    return {
        "starts": np.searchsorted(rows, np.arange(len(entries) + 1)).astype(np.int32),
        "partners": np.ascontiguousarray(partners),
        "counts": np.array([pairs[pair] for pair in order]).clip(max=65535).astype(np.uint16),
        "family": np.array(family, np.int32),
        "uses": uses,
    }
