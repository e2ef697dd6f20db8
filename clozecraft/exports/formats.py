"""The list of export formats, which the command line and the editor both offer."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from backends.errors import ClozecraftError
from clozecraft.checks import named_problems
from clozecraft.exam.model import Exam
from clozecraft.exports import mcq_json, moodle


class UnfinishedError(ClozecraftError):
    """Some gaps cannot be graded. The message has a line for each."""


@dataclass(frozen=True)
class Format:
    title: str
    suffix: str
    write: Callable[[Exam], bytes]
    graded: bool = True
    """Students will answer it, so an exam with errors is refused."""
    notes: Callable[[Exam], Iterable[str]] = lambda exam: ()
    """What the format could not carry as it is."""


FORMATS = {
    "moodle-cloze": Format("Moodle: a passage with drop-downs (cloze)", ".xml", moodle.cloze),
    "moodle-multichoice": Format(
        "Moodle: one question per gap (multichoice)", ".xml", moodle.multichoice
    ),
    "moodle-gapselect": Format(
        "Moodle: select missing words (gapselect)",
        ".xml",
        moodle.gapselect,
        notes=moodle.gapselect_notes,
    ),
    "json": Format("JSON, for other programs", ".json", mcq_json.mcq_json, graded=False),
}


def export(exam: Exam, chosen: Format) -> bytes:
    if chosen.graded:
        if not any(exam.gaps()):
            raise UnfinishedError("The exam has no gaps yet. Add some in the editor.")
        if errors := named_problems(exam, "error"):
            raise UnfinishedError("\n".join(errors))
    return chosen.write(exam)


def holds_other_work(path: Path) -> bool:
    """Whether writing here would replace something other than an earlier export."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            start = file.read(200)
    except OSError:
        return True
    return bool(start) and not any(s.encode() in start for s in (moodle.SIGNATURE, mcq_json.FORMAT))
