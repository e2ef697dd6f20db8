"""`python -m training.benchmarks.fairness`: what `generate` picks, and what `check` warns of."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument

from backends.interface import Cloze
from backends.language.spelling import fold
from clozecraft.authoring.author import Author, findings
from clozecraft.authoring.filling import fill_from
from clozecraft.console.flags import with_settings
from clozecraft.console.terminal import new_app, run
from clozecraft.exam import edits
from clozecraft.exam.model import Exam, Option, Passage
from clozecraft.rules.context import context_of
from clozecraft.rules.rulebook import option_findings, shown
from clozecraft.settings import Settings
from training import flags
from training.data.corpus import read_split
from training.data.items import sample
from training.data.labelled import read_labelled
from training.data.substitutes import read_swords
from training.display import track
from training.metrics import gap_scores, means
from training.scoring import Lists

app = new_app("Measure second right answers, false alarms and the match with item writers.")

Needed = Annotated[Path, Argument(exists=True)]


@app.command()
@with_settings
def labelled(settings: Settings, file: Needed) -> None:
    """On gaps with labelled candidates: those that `check` warns of, and the match of our picks."""
    author, passages = Author(settings), read_labelled(file)
    warned: dict[str, list[dict[str, float]]] = {"right": [], "tempting": []}
    matches = []
    for passage in track(passages, "Judging", len(passages)):
        objections = warned_of(author, passage.cloze, [list(gap.labels) for gap in passage.gaps])
        for gap, faulty, three in zip(
            passage.gaps, objections, chosen(author, passage.cloze), strict=True
        ):
            for label, found in warned.items():
                found += [
                    {
                        f"{label} words warned of as right": "second-answer" in faulty[word],
                        f"{label} words warned of by any rule": bool(faulty[word]),
                    }
                    for word in gap.having(label)
                ]
            matches += [_match(three, gap.written)] if gap.written else []
    for scores in (*warned.values(), matches):
        _report(scores)


@app.command()
@with_settings
def swords(settings: Settings, file: Needed) -> None:
    """The items of Swords that get a distractor which most of its voters accepted."""
    author, judged = Author(settings), read_swords(file)
    _report(
        [
            {"spoiled": any(item.votes.get(fold(word), 0) > 0.5 for word in three)}
            for item in track(judged, "Choosing", len(judged))
            for three in chosen(author, item.cloze)
        ]
    )


@app.command()
@with_settings
def cloth(
    settings: Settings,
    file: Needed,
    split: str = "test",
    ids: flags.Ids = None,
    limit: flags.Limit = None,
) -> None:
    """On teachers' items: those whose options `check` objects to, and the match of our picks."""
    author, items = Author(settings), sample(read_split("cloth", file, split, ids), limit)
    scores = []
    for item in track(items, "Judging", len(items)):
        exam = _exam(item.cloze, item.words)
        faulty = {one.gap.id for one in findings(exam, author.risks(exam)) if one.finding.word}
        for (_, gap), own, three in zip(
            exam.gaps(), item.words, chosen(author, item.cloze), strict=True
        ):
            scores.append({"objected to": gap.id in faulty, **_match(three, own)})
    _report(scores)


def chosen(author: Author, cloze: Cloze) -> Lists:
    """Return the distractors that `generate` gives these gaps when they are marked."""
    exam = _exam(cloze, [() for _ in cloze.gaps])
    advice = author.advise(exam, exam.passages[0])
    exam = fill_from(exam, 0, {gap_id: said.candidates for gap_id, said in advice.items()})
    return [[option.text for option in gap.distractors] for _, gap in exam.gaps()]


def warned_of(
    author: Author, cloze: Cloze, words: Sequence[Sequence[str]]
) -> list[dict[str, set[str]]]:
    """Return, for each word of each gap, the rules that warn of it when it stands alone."""
    exam = _exam(cloze, words)
    risks = author.risks(exam)
    found = []
    for (passage, gap), own in zip(exam.gaps(), words, strict=True):
        context = context_of(exam, passage, gap)
        warnings = {word: shown(option_findings(context, [word], risks[gap.id])) for word in own}
        found.append({w: {one.rule for one in said if one.word} for w, said in warnings.items()})
    return found


def _exam(cloze: Cloze, words: Sequence[Sequence[str]]) -> Exam:
    exam = edits.add_gaps(Exam(passages=(Passage(cloze.text, language="en"),)), 0, cloze.gaps)
    gaps = tuple(
        replace(gap, distractors=tuple(Option(word, "model") for word in own))
        for (_, gap), own in zip(exam.gaps(), words, strict=True)
    )
    return replace(exam, passages=(replace(exam.passages[0], gaps=gaps),))


def _match(ours: Sequence[str], theirs: Sequence[str]) -> dict[str, float]:
    scores = gap_scores(ours, theirs)
    return {"P@1": scores["P@1"], "F1@3": scores["F1@3"], "short of three": len(ours) < 3}


def _report(scores: Sequence[Mapping[str, float]]) -> None:
    for name, figure in means(scores).items():
        print(f"{name}: {figure} (of {len(scores):,})")


if __name__ == "__main__":
    run(app)
