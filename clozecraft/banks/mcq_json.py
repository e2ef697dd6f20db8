"""Our own JSON export."""

from pathlib import Path

from pydantic import BaseModel, ValidationError

from backends.errors import ClozecraftError
from clozecraft.banks import bank as banks
from clozecraft.banks.bank import Bank, Choices, NotCarriedError, option
from clozecraft.exports.mcq_json import FORMAT


class _Passage(BaseModel, extra="allow"):
    text: str
    title: str = ""


class _Question(BaseModel, extra="allow"):
    id: str = ""
    passage: int
    start: int
    end: int
    stem: str = ""
    answer: str
    distractors: list[str]
    also_right: list[str] = []
    marks: float = 1
    feedback: dict[str, str] = {}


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
    bank = Bank(export.title)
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
            options = [
                option(word, number < len(right), asked.feedback.get(word, ""))
                for number, word in enumerate([*right, *asked.distractors])
            ]
            choices = Choices(options, banks.whole_marks(asked.marks, lost))
            banks.passage("", ["", ""], [choices])  # a fault of one gap must not cost the passage
            stretches[at].append(whole[done[at] : asked.start])
            gaps[at].append(choices)
            done[at] = asked.end
            lost += [f"the field “{name}”" for name in asked.model_extra or ()]
    for at, passage in enumerate(export.passages):
        with bank.question(f"passage {at}"):
            between = [*stretches[at], passage.text[done[at] :]]
            bank.passages.append(banks.passage(passage.title, between, gaps[at]))
    return bank
