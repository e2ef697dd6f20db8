"""Words that also fit, as crowd workers labelled them: CoInCo and Swords."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from lemminflect import getAllInflections, getAllLemmas
from lxml import etree

from backends.interface import Cloze, Span
from backends.language.english.words import inflected
from training.data.files import read_bytes, reading
from training.data.items import Item

_COINCO_CLASSES = {"N": "NOUN", "V": "VERB", "J": "ADJ", "R": "ADV"}


@dataclass(frozen=True)
class Judged:
    """One word in context, and the share of voters who accepted each substitute."""

    sentence_ids: tuple[str, ...]
    cloze: Cloze
    votes: dict[str, float]


def read_sentence_ids(path: Path | None) -> frozenset[str]:
    return frozenset(path.read_text(encoding="utf-8-sig").split() if path else ())


def read_coinco(path: Path, leave_out: frozenset[str] = frozenset()) -> list[Item]:
    """CoInCo (Kremer et al. 2014), without the sentences whose ids are in `leave_out`."""
    items = []
    with reading(path):
        root = etree.fromstring(read_bytes(path), etree.XMLParser(resolve_entities=False))
        for sentence in root.iter("sent"):
            name = f"{sentence.get('MASCfile')}:{sentence.get('MASCsentID')}"
            if name not in leave_out and (item := _coinco_item(name, sentence)).words:
                items.append(item)
    return items


def _coinco_item(name: str, sentence: etree._Element) -> Item:
    before, target = (
        " ".join(sentence.findtext(part, "").split()) for part in ("precontext", "targetsentence")
    )
    text = f"{before} {target}".strip()
    position = len(text) - len(target)
    gaps, words = [], []
    for token in sentence.iter("token"):
        word = token.get("wordform", "")
        if (start := text.find(word, position)) < 0:
            continue
        position = start + len(word)
        word_class = _COINCO_CLASSES.get(token.get("posMASC", "")[:1])
        lemmas = [substitute.get("lemma", "") for substitute in token.iter("subst")]
        if word and word_class and lemmas and token.get("problematic") == "no":
            gaps.append(Span(start, position))
            words.append(tuple(_inflect_like(word, lemma, word_class) for lemma in lemmas))
    return Item(name, Cloze(text, tuple(gaps)), tuple(words))


def read_swords(path: Path) -> list[Judged]:
    """Swords (Lee et al. 2021), with its substitutes inflected to match their target."""
    with reading(path):
        data = json.loads(read_bytes(path))
        votes: dict[str, dict[str, float]] = defaultdict(dict)
        for name, substitute in data["substitutes"].items():
            target = data["targets"][substitute["target_id"]]
            labels = [label for label in data["substitute_labels"][name] if label != "UNSURE"]
            word = _inflect_like(target["target"], substitute["substitute"], target["pos"])
            share = sum(label.startswith("TRUE") for label in labels) / max(1, len(labels))
            known = votes[substitute["target_id"]]
            known[word] = max(share, known.get(word, 0))
        judged = []
        for name, target in data["targets"].items():
            context = data["contexts"][target["context_id"]]
            gap = Span(target["offset"], target["offset"] + len(target["target"]))
            cloze = Cloze(context["context"], (gap,))
            judged.append(Judged(tuple(context["extra"]["coinco_ids"]), cloze, votes[name]))
    return judged


def _inflect_like(word: str, lemma: str, word_class: str) -> str:
    """`lemma` in the form that `word` has. A verb phrase inflects first, a noun phrase last."""
    word, parts = word.lower(), lemma.lower().split() or [""]
    bases = getAllLemmas(word, word_class).get(word_class, (word,))
    forms = getAllInflections(bases[0], word_class)
    tag = next((tag for tag, spellings in forms.items() if word in spellings), None)
    if tag and word not in bases:
        head = 0 if word_class == "VERB" else -1
        parts[head] = inflected(parts[head], tag) or parts[head]
    return " ".join(parts)
