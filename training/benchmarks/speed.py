"""`python -m training.benchmarks.speed`: whole processes, from their start to their end."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated, NamedTuple

from typer import Option

from backends.errors import ClozecraftError
from backends.hub import fetch
from backends.interface import Cloze
from backends.language.sentences import context
from clozecraft.console.terminal import model_progress, new_app, run
from training.benchmarks import peers
from training.data.corpus import read_split
from training.data.items import join

app = new_app(
    "Time whole commands on a quiet machine. The models are downloaded and prepared first."
)

Cloth = Annotated[Path, Option(exists=True, help="The makers' folder or archive.")]
_SUGGEST = ("-m", "clozecraft", "suggest", "The boats [[left]] at dawn.")
_IMPORT = ("-c", "from transformers import AutoModelForMaskedLM, RobertaForMaskedLM")


class Cost(NamedTuple):
    seconds: float
    gigabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.gigabytes:.2f} GB"


@app.command()
def compare(
    cloth: Cloth,
    passages: int = 40,
    slowest: Annotated[int, Option(help="Passages for the `generate` peer.")] = 3,
    runs: int = 5,
) -> None:
    """`generate` with no flags against a library call per gap, and `suggest` from a cold start."""
    with model_progress() as report:
        for model in (peers.FILL_MASK, peers.TEXT2TEXT):
            fetch(model, report)
    _measure(*_SUGGEST)
    items = read_split("cloth-f", cloth, "valid")
    clozes = [item.cloze for item in items[:: len(items) // passages][:passages]]
    gaps = sum(len(cloze.gaps) for cloze in clozes)
    with TemporaryDirectory() as folder:
        files = _write(Path(folder), clozes)
        ours = _generate(files)
        print(f"clozecraft generate, {gaps} gaps: {ours}", flush=True)
        for peer, used in (("floor", passages), ("fill_mask", passages), ("generate", slowest)):
            cost = _measure("-m", peers.__name__, peer, *files[:used])
            line = f"{peer}, {sum(len(cloze.gaps) for cloze in clozes[:used])} gaps: {cost}"
            ratio = f", {cost.seconds / ours.seconds:.2f} times ours" if used == passages else ""
            print(line + ratio, flush=True)
        unmarked = _write(Path(folder), [Cloze(cloze.text, ()) for cloze in clozes])
        automatic = _generate(unmarked)
        ratio = f"{automatic.seconds / ours.seconds:.2f} times marked gaps"
        print(f"clozecraft generate, choosing the gaps too: {automatic}, {ratio}")
    cold = [[_measure(*command).seconds for command in (_SUGGEST, _IMPORT)] for _ in range(runs)]
    print(
        "clozecraft suggest: {:.2f} s; importing transformers' models: {:.2f} s".format(
            *map(median, zip(*cold, strict=True))
        )
    )


@app.command()
def growth(cloth: Cloth) -> None:
    """One passage of growing length, then a growing number of files with one sentence each."""
    _measure(*_SUGGEST)
    items = read_split("cloth-f", cloth, "valid")
    with TemporaryDirectory() as folder:
        for size in (300, 3000, 30_000):
            cost = _generate(_write(Path(folder), [_joined([item.cloze for item in items], size)]))
            print(f"{size:,} words: {cost}", flush=True)
        sentences = [_sentence(item.cloze, gap) for item in items for gap in (0, -1)]
        for files in (10, 100, 1000):
            print(
                f"{files:,} files: {_generate(_write(Path(folder), sentences[:files]))}", flush=True
            )


def _joined(clozes: Sequence[Cloze], words: int) -> Cloze:
    stretches, keys = [""], list[str]()
    for cloze in clozes:
        first, *rest = _stretches(cloze)
        stretches[-1] += f"\n\n{first}"
        for key, stretch in zip(cloze.keys, rest, strict=True):
            if (words := words - len(stretches[-1].split()) - 1) < 0:
                return join(stretches, keys)
            keys.append(key)
            stretches.append(stretch)
    return join(stretches, keys)


def _sentence(cloze: Cloze, number: int) -> Cloze:
    gap = cloze.gaps[number]
    start, end = context(cloze.text, gap)
    return join([cloze.text[start : gap.start], cloze.text[gap.end : end]], [cloze.keys[number]])


def _stretches(cloze: Cloze) -> list[str]:
    edges = [0, *(at for gap in cloze.gaps for at in gap), len(cloze.text)]
    return [cloze.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _write(folder: Path, clozes: Sequence[Cloze]) -> list[Path]:
    paths = [folder / f"{number}.txt" for number in range(len(clozes))]
    for path, cloze in zip(paths, clozes, strict=True):
        marked = join(_stretches(cloze), [f"[[{key}]]" for key in cloze.keys])
        path.write_text(marked.text, encoding="utf-8")
    return paths


def _generate(files: Sequence[Path]) -> Cost:
    exam = files[0].with_name("exam.cloze")
    return _measure("-m", "clozecraft", "generate", *files, "-o", exam, "--force")


def _measure(*arguments: str | Path) -> Cost:
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    child = subprocess.Popen([sys.executable, "-P", *arguments], stdout=quiet, stderr=quiet)
    _, child.returncode, usage = os.wait4(child.pid, 0)
    if child.returncode:
        raise ClozecraftError(f"python {' '.join(map(str, arguments[:4]))} … failed.")
    unit = 1e9 if sys.platform == "darwin" else 1e6
    return Cost(time.perf_counter() - start, usage.ru_maxrss / unit)


if __name__ == "__main__":
    run(app)
