"""Teaches an examiner a teacher's own questions, on top of what it knows."""

import shutil
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, repeat
from pathlib import Path

import torch
from safetensors.torch import load_file

from backends.encoder.model import shared_encoder
from backends.examiner.forms import Form, form_of_key, lemma_as
from backends.examiner.pairs import Column, Pairs, Vocabulary
from backends.interface import Span
from backends.language.english.forms import form_in_place
from backends.language.sentences import dictionary_form
from backends.language.spelling import fold, plain_typography
from training.checkpoint import save_module
from training.data.items import Item, Review
from training.data.labelled import LabelledGap
from training.recipes.examiner.counting import Counts, new_vocabulary
from training.recipes.examiner.head import new_head, teach
from training.schedule import Schedule


def train(
    items: Sequence[Item], base: Path, earlier: Path, schedule: Schedule, work: Path, out: Path
) -> None:
    """A teacher's distractors go to the top of their key's list. The panel stays as it is.

    A word that they rejected or accepted leaves that list, and counts as easy or as right.
    """
    encoder, known = shared_encoder(base), Pairs.load(earlier)
    forms = [
        [_form(item.cloze.text, gap, known.vocabulary) for gap in item.cloze.gaps] for item in items
    ]
    plain = [
        replace(item, words=tuple(map(_dictionary_forms, own, item.words)))
        for item, own in zip(items, forms, strict=True)
    ]
    gaps = [
        (form, words, Review(*(_dictionary_forms(form, listed) for listed in review)))
        for item, own in zip(plain, forms, strict=True)
        for form, words, review in zip(
            own, item.words, item.reviews or repeat(Review()), strict=False
        )
    ]
    listed = (word for form, words, review in gaps for word in chain([form.lemma], words, *review))
    vocabulary = new_vocabulary(listed, known.vocabulary)
    counts = Counts(vocabulary, known)
    for form, _, review in gaps:
        # A model's choice that was merely left in place must not promote itself.
        counts.add_labels(form, LabelledGap(dict.fromkeys(review.left, "tempting"), ()))
    for form, _, review in gaps:
        counts.rule_out(form.lemma, review.rejected, Column.EASY)
        counts.rule_out(form.lemma, review.accepted, Column.RIGHT)
    for form, words, review in gaps:
        chosen = tuple(word for word in words if word not in review.left)
        counts.add_list(form.lemma, chosen, form.column)
        counts.add_labels(form, LabelledGap(dict.fromkeys(chosen, "tempting"), chosen))
    counts.pairs().save(out)

    torch.manual_seed(schedule.seed)
    head = new_head(encoder)
    head.load_state_dict(load_file(earlier / "head.safetensors"))
    teach(head, encoder, vocabulary, plain, schedule, work, is_new=False)
    save_module(head, out / "head.safetensors")
    shutil.copyfile(earlier / "panel.safetensors", out / "panel.safetensors")


def _form(text: str, gap: Span, vocabulary: Vocabulary) -> Form:
    key = dictionary_form(text, gap)
    form = form_of_key(fold(key), form_in_place(text, gap), Counter(), vocabulary)
    return form._replace(lemma=_spelled(key, form.lemma))


def _dictionary_forms(form: Form, words: Sequence[str]) -> tuple[str, ...]:
    # Beside a key that has no capital of its own, a first capital is owed to the gap's place.
    own = (w.lower() if w.istitle() and form.lemma.islower() else w for w in words)
    return tuple(_spelled(word, lemma_as(fold(word), form.tag)) for word in own)


def _spelled(word: str, lemma: str) -> str:
    """Return the lemma, with the word's capitals if it is the word itself."""
    return " ".join(plain_typography(word).split()) if fold(word) == lemma else lemma
