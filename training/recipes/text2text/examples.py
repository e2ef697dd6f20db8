"""Turns items into what a Text2Text model reads and must write."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random
from typing import NamedTuple

from backends.interface import Span
from backends.language.sentences import dictionary_form
from backends.text2text.network import Output
from backends.text2text.prompts import BLANK, Prompt, Target
from backends.text2text.vocabulary import Vocabulary
from training.data.items import Item
from training.recipes.text2text.plan import Order, Plan, Task


class Gap(NamedTuple):
    text: str
    span: Span
    distractors: list[str]


class Example(NamedTuple):
    source: list[int]
    outputs: list[Output]
    words: int
    """How many options the outputs hold."""
    gaps: list[Gap]
    """Those whose distractors it asks for."""


def main_examples(
    vocabulary: Vocabulary,
    plan: Plan,
    items: Sequence[Item],
    candidates: Sequence[Sequence[Sequence[str]]],
) -> list[Example]:
    """`candidates` has a list for each gap of each item, or an empty list for each item."""
    examples = []
    for item, lists in zip(items, candidates, strict=True):
        gaps = [
            Gap(item.cloze.text, span, _ordered(item.cloze.text, span, words, plan.order))
            for span, words in zip(item.cloze.gaps, item.words, strict=True)
        ]
        for source, numbers in plan.prompt.questions(item.cloze, lists):
            asked = [gaps[number] for number in numbers]
            outputs = list(_outputs(vocabulary, plan.prompt, asked))
            words = sum(len(gap.distractors) for gap in asked)
            examples.append(Example(vocabulary.source(source), outputs, words, asked))
    return examples


def task_examples(vocabulary: Vocabulary, plan: Plan, main: Sequence[Example]) -> list[Example]:
    """One for each main example, which makes the mix 50:50, or 50:25:25 with both tasks."""
    random = Random(plan.schedule.seed)
    examples = []
    for example, task in zip(main, cycle(plan.tasks)):
        text, span, distractors = random.choice(example.gaps)
        if task == Task.DF:
            answer = random.choice(distractors)
            source = f"find the wrong word: {plan.prompt.stem(text, [span], [answer])}"
        else:
            answer = dictionary_form(text, span)
            options = ", ".join(random.sample([answer, *distractors], len(distractors) + 1))
            source = f"fill the gap: {plan.prompt.stem(text, [span], [BLANK])} options: {options}"
        output = Output(0, vocabulary.opening, [*vocabulary.word(answer), vocabulary.end])
        examples.append(Example(vocabulary.source(source), [output], 1, []))
    return examples


def _ordered(text: str, span: Span, words: Sequence[str], order: Order) -> list[str]:
    """Like the key in the prompt, they lose a capital that they owe to their place."""
    if dictionary_form(text, span) != text[span.start : span.end]:
        words = [word.lower() if word[1:] == word[1:].lower() else word for word in words]
    if order == Order.DATA:
        return list(words)
    return sorted(words, key=len if order == Order.LENGTH else str.lower)


def _outputs(vocabulary: Vocabulary, prompt: Prompt, gaps: Sequence[Gap]) -> Iterator[Output]:
    row: list[int] = []
    for position, gap in enumerate(gaps):
        label = vocabulary.pieces(prompt.label(position))
        row += label
        for word in map(vocabulary.word, gap.distractors):
            row += [*word, vocabulary.next_word]
            if prompt.target == Target.SINGLE:
                yield Output(0, [*vocabulary.opening, *label], [*word, vocabulary.end])
        row[-1] = vocabulary.next_gap
    if prompt.target == Target.ROW:
        yield Output(0, vocabulary.opening, [*row[:-1], vocabulary.end])
