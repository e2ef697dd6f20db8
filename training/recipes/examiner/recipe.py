"""The recipe of the default model: a head from the lists, then pairs and a panel from labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np
import torch

from backends import networks
from backends.cgr.index import new_index
from backends.encoder.model import Encoder, shared_encoder
from backends.evidence import read_gaps
from backends.examiner.features import Describer
from backends.examiner.finder import Finder, Scan
from backends.examiner.forms import Form
from backends.examiner.pairs import Pairs, Vocabulary
from backends.language.english.offensive import is_offensive
from backends.language.english.words import lemmas, zipf
from backends.language.spelling import fold
from training.checkpoint import save_module
from training.data.items import Item
from training.data.labelled import LABELS, LabelledGap, LabelledPassage, WordList
from training.display import console, track
from training.lexicon import common_words, names_in
from training.networks import weights_of
from training.recipes.examiner.counting import Counts, new_vocabulary
from training.recipes.examiner.head import family_items, new_head, teach
from training.recipes.examiner.network import UNLABELLED, Example, train_member
from training.schedule import Schedule
from training.states import StateCache

FOLDS = 9
MEMBERS = 4
_HEAD_EPOCHS, _HEAD_BATCH, _HEAD_RATE = 16, 192, 2e-3
_COMMON_NAME = 3.3
"""On the Zipf scale."""


@dataclass(frozen=True)
class Sources:
    passages: Sequence[LabelledPassage]
    lists: Sequence[WordList]
    families: Sequence[tuple[str, ...]]
    substitutes: Sequence[Item]


def train(sources: Sources, base: Path, schedule: Schedule, work: Path, out: Path) -> None:
    finder = train_finder(sources, shared_encoder(base), schedule.seed, work, out)
    states = StateCache(work, base).states([passage.cloze for passage in sources.passages])
    forms = _key_forms(finder, sources.passages, states)
    examples = list(chain(*unseen_examples(finder, sources.passages, states, forms)))
    members = [
        train_member(examples, replace(schedule, seed=schedule.seed + number))
        for number in track(range(MEMBERS), "Training the panel", MEMBERS)
    ]
    save_module(torch.nn.ModuleList(members), out / "panel.safetensors")
    _counted(finder, forms).save(out)


def train_finder(sources: Sources, encoder: Encoder, seed: int, work: Path, out: Path) -> Finder:
    """A finder that knows the lists, the families and the substitutes, and no label."""
    vocabulary = _vocabulary(sources, encoder)
    console.print(f"The vocabulary has {len(vocabulary.words):,} entries.")
    torch.manual_seed(seed)
    head = new_head(encoder)
    items = [*(sense.item for sense in sources.lists), *family_items(sources.families)]
    schedule = Schedule(_HEAD_EPOCHS, _HEAD_BATCH, _HEAD_RATE, seed)
    teach(head, encoder, vocabulary, items, schedule, work, is_new=True)
    save_module(head, out / "head.safetensors")
    counts = Counts(vocabulary)
    counts.add_lists(sources.lists)
    counts.add_families(sources.families)
    counts.add_substitutes(sources.substitutes)
    trained = networks.Head(weights_of(head))
    index = new_index(trained, encoder.pieces, vocabulary.words)
    return Finder(encoder, counts.pairs(), trained, index)


def unseen_examples(
    finder: Finder,
    passages: Sequence[LabelledPassage],
    states: Sequence[np.ndarray],
    forms: Sequence[list[tuple[Form, LabelledGap]]],
) -> list[list[Example]]:
    """Each passage's gaps, described with the counts of the other folds' labels alone.

    The panel must learn how far to trust the counts on a passage that is not among them.
    """
    examples: list[list[Example]] = [[] for _ in passages]
    for part in track(range(FOLDS), "Describing candidates", FOLDS):
        own = {n for n, passage in enumerate(passages) if passage.lot % FOLDS == part}
        others = [gaps for number, gaps in enumerate(forms) if number not in own]
        blind = Finder(finder.encoder, _counted(finder, others), finder.head, finder.index)
        for number in own:
            scans = _scans(blind, passages[number], states[number])
            examples[number] = [_example(blind, scan, gap) for scan, gap in scans]
    return examples


def _vocabulary(sources: Sources, encoder: Encoder) -> Vocabulary:
    listed = [word for sense in sources.lists for word in (sense.headword, *sense.words)]
    common = [word for word in common_words() if word in lemmas(word)]
    names = [name for name in names_in(encoder.pieces).values() if zipf(fold(name)) > _COMMON_NAME]
    words = chain(listed, *sources.families, common, names)
    return new_vocabulary(word for word in words if not is_offensive(word))


def _scans(
    finder: Finder, passage: LabelledPassage, states: np.ndarray
) -> Iterator[tuple[Scan, LabelledGap]]:
    scans = finder.scan(list(read_gaps(finder.encoder, passage.cloze, states)))
    return zip(scans, passage.gaps, strict=True)


def _key_forms(
    finder: Finder, passages: Sequence[LabelledPassage], states: Sequence[np.ndarray]
) -> list[list[tuple[Form, LabelledGap]]]:
    return [
        [(scan.form, gap) for scan, gap in _scans(finder, *read)]
        for read in zip(passages, states, strict=True)
    ]


def _counted(finder: Finder, passages: Sequence[Sequence[tuple[Form, LabelledGap]]]) -> Pairs:
    counts = Counts(finder.pairs.vocabulary, finder.pairs)
    for form, gap in chain(*passages):
        counts.add_labels(form, gap)
    return counts.pairs()


def _example(finder: Finder, scan: Scan, gap: LabelledGap) -> Example:
    describer = Describer(finder, scan)
    labels = {fold(word): LABELS.index(label) for word, label in gap.labels.items()}
    written, listed = set(map(fold, gap.written)), set(map(fold, describer.shortlist))
    words = {fold(word): word for word in (*gap.labels, *describer.shortlist)}
    described = describer.describe(list(words.values()))
    return Example(
        described._replace(vectors=described.vectors.astype(np.float16)),
        np.array([labels.get(word, UNLABELLED) for word in words]),
        np.array([word in written if word in listed else UNLABELLED for word in words]),
    )
