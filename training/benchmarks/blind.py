"""`python -m training.benchmarks.blind`: has the items of several exams labelled side by side."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Annotated

from typer import Argument, Option

from backends.errors import ClozecraftError
from backends.interface import Span
from backends.language.spelling import fold
from clozecraft.console.terminal import new_app, run
from clozecraft.exam import storage
from training.metrics import means

app = new_app("Write a sheet that hides where each option came from, and score its labels.")

Exams = Annotated[list[Path], Argument(exists=True, help="Made from the same passages.")]
Items = dict[Path, list[str]]
"""For one gap, the distractors of each exam that has it."""
_AROUND = 60
"""Characters shown on each side of a gap."""


@app.command()
def sheet(exams: Exams) -> None:
    """Prints each passage, then every gap of any exam with all its distractors, shuffled.

    The labeller answers with a line for each: `number key|right words|tempting words`.
    """
    last, chance = "", Random(0)
    for number, (text, (start, end), items) in enumerate(_gaps(exams), start=1):
        if text != last:
            print(f"\n# Passage\n{(last := text)}\n")
        words = sorted({word for own in items.values() for word in own})
        chance.shuffle(words)
        shown = f"{text[max(0, start - _AROUND) : start]}[{text[start:end]}]{text[end:][:_AROUND]}"
        print(f"{number}. ...{' '.join(shown.split())}... :: {', '.join(words)}")


@app.command()
def score(exams: Exams, labels: Annotated[Path, Option(exists=True)]) -> None:
    """Prints the share of each exam's items that are spoiled, and that are sound."""
    lines = re.findall(r"^(\d+).*?\|(.*?)\|([^|\n]*)", labels.read_text("utf-8"), re.MULTILINE)
    said = {
        int(number): [set(map(fold, own.split(","))) for own in rest] for number, *rest in lines
    }
    scores = defaultdict(list)
    for number, (_, _, items) in enumerate(_gaps(exams), start=1):
        if number not in said:
            raise ClozecraftError(f"{labels} has no line for gap {number}.")
        for exam, words in items.items():
            right, tempting = (sum(fold(word) in own for word in words) for own in said[number])
            is_sound = not right and tempting >= 2 and len(words) >= 3
            scores[exam].append({"spoiled": right > 0, "sound": is_sound, "short": len(words) < 3})
    for exam in exams:
        figures = ", ".join(f"{name} {figure}" for name, figure in means(scores[exam]).items())
        print(f"{exam.name}, {len(scores[exam])} items: {figures}")


def _gaps(exams: Sequence[Path]) -> Iterator[tuple[str, Span, Items]]:
    passages: dict[str, dict[Span, Items]] = defaultdict(lambda: defaultdict(dict))
    for path in exams:
        for passage, gap in storage.load(path).gaps():
            passages[passage.text][gap.span][path] = [option.text for option in gap.distractors]
    for text, gaps in passages.items():
        yield from ((text, span, gaps[span]) for span in sorted(gaps))


if __name__ == "__main__":
    run(app)
