"""Our own JSON export."""

from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel, ValidationError

from backends.errors import ClozecraftError
from clozecraft.banks import bank as banks
from clozecraft.banks.bank import Bank, Choices, NotCarriedError, option
from clozecraft.exam.model import Gap, Passage
from clozecraft.exports.mcq_json import FORMAT
from clozecraft.tasks.registry import TASKS
from clozecraft.text import normalised, one_line


class _Example(BaseModel):
    start: int
    end: int
    answer: str
    distractors: list[str] = []
    cue: str = ""


class _Passage(BaseModel, extra="allow"):
    text: str
    title: str = ""
    tags: list[str] = []
    instructions: str = ""
    example: _Example | None = None
    formulas: bool = False
    task: str = "choice"
    bank: list[str] = []


class _Question(BaseModel, extra="allow"):
    id: str = ""
    passage: int
    start: int
    end: int
    stem: str = ""
    answer: str
    distractors: list[str]
    also_right: list[str] = []
    cue: str = ""
    marks: float = 1
    feedback: dict[str, str] = {}
    order: list[str] = []


class _Export(BaseModel):
    format: str
    version: int
    title: str = ""
    passages: list[_Passage]
    questions: list[_Question]


def read_mcq_json(text: str, path: Path) -> Bank:
    try:
        export = _Export.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        fault = " ".join([*map(str, first["loc"]), first["msg"].lower()])
        raise ClozecraftError(f"{path} is not a JSON export of clozecraft ({fault}).") from error
    if (export.format, export.version) != (FORMAT, 1):
        raise ClozecraftError(f"{path} is of another format, or from a newer clozecraft.")
    if unknown := [passage.task for passage in export.passages if passage.task not in TASKS]:
        raise ClozecraftError(f"{path} has a task that is not known (“{one_line(unknown[0])}”).")
    bank = Bank(export.title)
    cues: list[list[str]] = [[] for _ in export.passages]
    stretches: list[list[str]] = [[] for _ in export.passages]
    gaps: list[list[Choices]] = [[] for _ in export.passages]
    done = [0] * len(export.passages)
    for asked in sorted(export.questions, key=lambda question: question.start):
        with bank.question(f"question {asked.id}") as lost:
            at = asked.passage
            whole = export.passages[at].text if 0 <= at < len(done) else ""
            if (
                not whole
                or asked.start < done[at]
                or whole[asked.start : asked.end] != asked.answer
            ):
                raise NotCarriedError("its answer is not at its place in its passage")
            right = [asked.answer, *asked.also_right]
            is_open = TASKS[export.passages[at].task].response != "option"
            wrong = [w for w in asked.feedback if w not in right] if is_open else asked.distractors
            options = [
                option(word, number < len(right), asked.feedback.get(word, ""))
                for number, word in enumerate([*right, *wrong])
            ]
            choices = Choices(options, banks.whole_marks(asked.marks, lost), is_own=True)
            choices = replace(choices, is_typed=is_open)
            if sorted(asked.order) == sorted(one.text for one in options):
                options.sort(key=lambda one: asked.order.index(one.text))
                choices = replace(choices, is_fixed=True)
            banks.check(choices)  # a fault of one gap must not cost the passage
            stretches[at].append(whole[done[at] : asked.start])
            gaps[at].append(choices)
            cues[at].append(one_line(asked.cue))
            done[at] = asked.end
            lost += [f"the field “{name}”" for name in asked.model_extra or ()]
    for at, passage in enumerate(export.passages):
        with bank.question(f"passage {at}"):
            between = [*stretches[at], passage.text[done[at] :]]
            made = banks.passage(passage.title, between, gaps[at])
            cued = (replace(gap, cue=cue) for gap, cue in zip(made.gaps, cues[at], strict=True))
            spare = tuple(option(word, False) for word in passage.bank if word.strip())
            made = replace(made, gaps=tuple(cued), task=passage.task, spare=spare)
            bank.passages.append(_as_part(made, passage))
            bank.tag(passage.tags)
    return bank


def _as_part(made: Passage, read: _Passage) -> Passage:
    made = replace(made, instructions=normalised(read.instructions).strip(), formulas=read.formulas)
    if not (shown := read.example) or not 0 <= shown.start < shown.end <= len(made.text):
        return made
    gap = Gap("", shown.start, shown.end, tuple(option(one, False) for one in shown.distractors))
    gap = replace(gap, cue=one_line(shown.cue))
    is_free = not made.has_gap_in(gap.span)
    return replace(made, example=gap) if is_free and made.key(gap) == shown.answer else made
