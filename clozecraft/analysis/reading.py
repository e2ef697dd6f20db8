"""From a file of responses to classes, each marked against what its students were given."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from backends.errors import ClozecraftError
from backends.language.spelling import folded_words
from clozecraft.analysis.answers import BLANK, MismatchError, NoAnswersError, Responses, choices
from clozecraft.analysis.moodle import Counted, read_moodle
from clozecraft.analysis.moodle_columns import columns_of, has_marks_only
from clozecraft.analysis.sheet import read_sheet
from clozecraft.documents.tables import Row, read_tables
from clozecraft.exam.handouts import as_asked, printings
from clozecraft.exam.model import Exam
from clozecraft.exam.records import Handout
from clozecraft.files import read_file
from clozecraft.tasks.registry import as_given
from clozecraft.text import listed, one_line

MAX_BYTES = 50 * 10**6
SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods")
_HEADER_ROWS = 10
_ENOUGH_GAPS, _ENOUGH_STUDENTS = 8, 10
"""With fewer, a class's scores say too little about which sheet it had."""
_CLEAR_LEAD = 0.25


class WhichPrintingError(ClozecraftError):
    """The answers fit several states of the exam, and mean different things in them."""

    def __init__(self, reason: str, printings: Mapping[int, str]) -> None:
        super().__init__("\n".join([reason, *printings.values(), "Say which, as in --printing 1."]))
        self.reason, self.printings = reason, printings


@dataclass(frozen=True)
class Reading:
    """One class, as a file has it."""

    name: str
    responses: Responses
    source: str
    """A digest of all its cells."""


def read_classes(
    exam: Exam, path: Path, counted: Counted = "highest", printing: int | None = None
) -> list[Reading]:
    """One class, or one for each sheet of a workbook. `printing` counts from 1."""
    if not (exam.handouts or any(exam.gaps())):
        raise ClozecraftError("The exam has no gaps to analyse.")
    data = read_file(path, MAX_BYTES)
    if not (tables := read_tables(data, path) if data else []):
        raise ClozecraftError(f"{path} is empty.")
    found, refused = [], []
    for rows in tables:
        try:
            responses = _read_table(exam, rows, counted, printing)
        except MismatchError as error:
            refused.append((rows, error))
            continue
        title = re.findall("“(.*)”", rows[0].place) if len(tables) > 1 else []
        name = _without_names(one_line(" ".join([path.stem, *title])), responses)
        cells = repr([row.cells for row in rows]).encode()
        found.append(Reading(name, responses, hashlib.sha256(cells).hexdigest()[:16]))
    if not found:
        _, reason = max(refused, key=lambda pair: len(pair[0]))
        fault = (
            "cannot be used" if isinstance(reason, NoAnswersError) else "does not match the exam"
        )
        raise MismatchError(f"{path} {fault}. {reason}") from reason
    found[0].responses.notes += [f"Not read, from {rows[0].place}: {why}" for rows, why in refused]
    return found


def _without_names(name: str, responses: Responses) -> str:
    """`name` as the name of a class, unless it has a student's in it."""
    own = {word for word in folded_words(name.replace("_", " ")) if word.isalpha()}
    cells = Counter(cell for attempt in responses.attempts for cell in set(attempt.who))
    # A cell that many rows share names the class or the quiz.
    names = (cell for cell, rows in cells.items() if rows < max(3, len(responses.attempts) / 2))
    is_personal = any(len(word) > 1 and word in own for n in names for word in folded_words(n))
    return "class" if is_personal or name in ("", "-") else name


def _read_table(exam: Exam, rows: list[Row], counted: Counted, printing: int | None) -> Responses:
    on_paper = printings(exam)
    online = [handout for handout in exam.handouts if handout.presumed or not handout.versions]
    # Words say for themselves what was chosen, so they can be read without a record.
    unrecorded = [Handout(gaps)] if (gaps := as_asked(as_given(exam))) else []
    for at, row in enumerate(rows[:_HEADER_ROWS]):
        if has_marks_only(row.cells):
            raise NoAnswersError(
                "It is Moodle's Grades or Statistics download, which has marks and no answers. "
                "In the quiz choose Results, Responses."
            )
        if columns := columns_of(rows[at:]):
            read = partial(read_moodle, rows=rows[at:], columns=columns, counted=counted)
            return _best_reading(read, online, [*unrecorded, *on_paper[::-1]], printing)
    read = partial(read_sheet, table=rows, sure=printing is not None)
    return _best_reading(read, on_paper or online, [*online[::-1], *unrecorded], printing)


def _best_reading(
    read: Callable[[Handout], Responses],
    likely: Sequence[Handout],
    others: Sequence[Handout],
    printing: int | None,
) -> Responses:
    """By the one of the `likely` handouts that the students had, or else the first other to fit."""
    if printing is not None:
        if printing > len(likely):
            raise ClozecraftError(f"There is no printing {printing}: the exam has {len(likely)}.")
        return read(likely[printing - 1])
    fitting: dict[int, Responses] = {}
    errors: dict[int, MismatchError] = {}
    for number, handout in enumerate([*likely, *others], start=1):
        if fitting and number > len(likely):
            break
        try:
            fitting[number] = _plausible(read(handout), handout)
        except MismatchError as error:
            errors[number] = error
    if not fitting:
        raise errors[max(1, len(likely))]
    # Of those in which the answers mean the same, the latest stands for all.
    distinct = {_meaning(responses): number for number, responses in fitting.items()}.values()
    if len(distinct) == 1:
        if len({tuple(gap.options for gap in own.gaps) for own in fitting.values()}) > 1:
            fitting[max(fitting)].notes.append(
                f"The options are those of printing {max(fitting)}. An earlier one differs only in "
                "options that nobody chose."
            )
        return fitting[max(fitting)]
    best, second, *_ = sorted(distinct, key=lambda number: -fitting[number].share_right)
    share, chosen = fitting[best].share_right, fitting[best]
    is_enough = len(chosen.gaps) >= _ENOUGH_GAPS and len(chosen.attempts) >= _ENOUGH_STUDENTS / 2
    if is_enough and share >= max(0.5, fitting[second].share_right + _CLEAR_LEAD):
        chosen.notes.append(f"Marked against printing {best}, which the answers fit best.")
        return chosen
    raise WhichPrintingError(
        "The exam was printed or exported again after a change, and these answers could be to "
        "either. On paper, each printing after the first has its number in the footer.",
        {number: _describe(number, likely) for number in fitting},
    )


def _meaning(responses: Responses) -> tuple[object, ...]:
    chosen = (choices(responses.gaps, attempt.anonymous()) for attempt in responses.attempts)
    return tuple((gap.options[0], gap.marks) for gap in responses.gaps), *chosen


def _describe(number: int, handouts: Sequence[Handout]) -> str:
    handout = handouts[number - 1]
    words = Counter(
        word for other in handouts for word in {w for g in other.gaps for w in g.options}
    )
    own = [f"“{one_line(w)}”" for g in handout.gaps for w in g.options if words[w] < len(handouts)]
    when = handout.date or "before the exam was saved by this version of clozecraft"
    return f"{number}: {when}" + (f", with {listed(own, 4)}" if own else "")


def _plausible(responses: Responses, handout: Handout) -> Responses:
    """Students who agree on wrong letters nearly everywhere had another sheet."""
    gaps, by_version = responses.gaps, defaultdict(list)
    for attempt in responses.attempts:
        by_version[attempt.version].append(attempt.picks)
    version, rows = max(by_version.items(), key=lambda pair: len(pair[1]))
    if version is None or len(rows) < _ENOUGH_STUDENTS or len(gaps) < _ENOUGH_GAPS:
        return responses
    agreed = 0
    for at, gap in enumerate(gaps):
        ((pick, votes),) = Counter(row[at] for row in rows).most_common(1)
        agreed += votes > len(rows) / 2 and pick.isdisjoint({BLANK, 0, *gap.also_right})
    if agreed >= len(gaps) / 2:
        doubt = f"In {agreed} of {len(gaps)} gaps most students chose the same wrong option"
        if handout.presumed and not handout.versions:
            raise MismatchError(
                f"{doubt}, so the exam seems to have been changed after it was printed. Use a "
                "copy from before the change, or add --printing 1 if there was none."
            )
        responses.notes.append(f"{doubt}. Check that these are the answers to this exam.")
    return responses
