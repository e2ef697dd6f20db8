"""Banks with one question to a record: a row of a table, or a line of JSON."""

import json
import re
from collections.abc import Sequence

from backends.english.spelling import fold
from clozecraft.banks import bank as banks
from clozecraft.banks.bank import Bank, Choices, NotCarriedError, option
from clozecraft.banks.moodle_text import number
from clozecraft.documents.tables import Row
from clozecraft.exam.model import Passage
from clozecraft.text import normalised, one_line

_FIELDS = {
    "stem": re.compile(r"stem|sentence|question(?:.?text)?|prompt"),
    "answer": re.compile(r"key|correct|(?:correct.?|right.?)?answer|correct.?option"),
    "distractors": re.compile(r"(?:distract[oe]rs?|(?:wrong|incorrect)(?:.?answers?)?).?[\da-f]*"),
    "options": re.compile(r"(?:options?|choices?).?[\da-f]?|[a-f]"),
    "marks": re.compile("marks?|points?"),
    "feedback": re.compile("feedback|explanation"),
}
_ROWS_ABOVE_HEADER = 10


def read_rows(tables: Sequence[Sequence[Row]]) -> Bank:
    bank = Bank()
    for rows in tables:
        # Above the header there may be a title, or a note such as "Year, 9".
        at = next((n for n, row in enumerate(rows[:_ROWS_ABOVE_HEADER]) if _is_header(row)), None)
        if at is not None:
            header, rows = rows[at].cells, rows[at + 1 :]
        elif re.search(r"_{2,}|\?\s*$", rows[0].cells[0]):
            header = ["stem", "answer", *["distractor"] * max(len(row.cells) for row in rows)]
        else:
            reason = "no header names the columns stem, answer and distractors"
            bank.skipped.append((f"the table from {rows[0].place} on", reason))
            continue
        for place, cells in rows:
            with bank.question(place) as lost:
                if "".join(cells[len(header) :]).strip():
                    raise NotCarriedError(
                        "it has more cells than the header. Put a text with a comma in quotes"
                    )
                bank.passages.append(_question(list(zip(header, cells, strict=False)), lost))
    return bank


def read_json_lines(text: str) -> Bank:
    bank = Bank()
    for place, line in enumerate(text.split("\n"), start=1):
        if line.strip():
            with bank.question(f"line {place}") as lost:
                try:
                    fields = list(json.loads(line).items())
                except (ValueError, AttributeError, RecursionError):
                    raise NotCarriedError("each line must be one JSON object") from None
                bank.passages.append(_question(fields, lost))
    return bank


def _is_header(row: Row) -> bool:
    return {"stem", "answer"} <= {_field(name) for name in row.cells}


def _field(name: str) -> str | None:
    name = name.strip().lower()
    return next((field for field, pattern in _FIELDS.items() if pattern.fullmatch(name)), None)


def _question(cells: Sequence[tuple[str, object]], lost: list[str]) -> Passage:
    values: dict[str, list[str]] = {field: [] for field in _FIELDS}
    letters: dict[str, str] = {}
    for name, cell in cells:
        listed = [v for v in (cell if isinstance(cell, list) else [cell]) if v is not None]
        texts = [text for value in listed if (text := normalised(str(value)).strip())]
        if not (field := _field(name)):
            lost += [f"the column “{one_line(name)}”"] * bool(texts)
            continue
        if any(isinstance(value, list | dict) for value in listed):
            raise NotCarriedError(f"“{field}” must be text")
        values[field] += texts
        letters |= {name.strip()[-1].lower(): texts[0]} if field == "options" and texts else {}
    wrong = values["distractors"] + values["options"]
    for field, found in (
        ("stem", values["stem"]),
        ("answer", values["answer"]),
        ("distractors", wrong),
    ):
        if not found:
            raise NotCarriedError(f"it has no “{field}”")
        if len(found) > 1 and field != "distractors":
            raise NotCarriedError(f"it has more than one “{field}”")
    (key,) = values["answer"]
    lists = [cell for name, cell in cells if _field(name) in ("distractors", "options")]
    if len(lists) == 1 and isinstance(lists[0], str):
        wrong = _listed(wrong[0], key)
    if values["options"]:
        # All the options are listed, and the answer may be one's letter.
        letters = dict(zip("abcdef", wrong, strict=False)) | letters
        key = key if key in wrong else letters.get(key.lower(), key)
        wrong = [word for word in wrong if fold(word) != fold(key)]
    try:
        marks = banks.whole_marks(number(next(iter(values["marks"]), "1")), lost)
    except NotCarriedError:
        marks = banks.whole_marks(0, lost)
    options = [option(key, True, " ".join(values["feedback"])), *(option(w, False) for w in wrong)]
    return banks.single_question("", banks.around_blank(values["stem"][0]), Choices(options, marks))


def _listed(cell: str, key: str) -> list[str]:
    """A sign that the key has too is part of the words, as is the comma of 1,000."""
    for sign in (r"\|", r"\n", ";", r",(?!\d{3}\b)"):
        if re.search(sign, cell) and not re.search(sign, key):
            return [part.strip() for part in re.split(sign, cell) if part.strip()]
    return [cell]
