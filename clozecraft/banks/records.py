"""Banks with one question to a record: a row of a table, or an object in JSON."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from clozecraft.banks import bank as banks
from clozecraft.banks import columns
from clozecraft.banks.answers import Answer, AnswerColumn, Holds, decide, is_label
from clozecraft.banks.bank import Bank, Choices, NotCarriedError, option
from clozecraft.banks.blanks import around_blank, has_blank
from clozecraft.banks.cells import Cell, listed
from clozecraft.banks.columns import Layout, Role
from clozecraft.banks.labels import TRUTHS, truth
from clozecraft.banks.moodle_text import number, shown
from clozecraft.banks.tags import column_tags
from clozecraft.documents.rendered import formulae_in
from clozecraft.exam.model import Passage
from clozecraft.text import normalised, one_line

_HTML = re.compile(r"</(?:p|b|i|u|em|strong|span|div|su[bp])>|<img\s|&(?:amp|nbsp|quot|#\d+);")
_UNMARKED_TYPES = re.compile(r"poll|open.?ended|draw|essay|match(?:ing)?|reorder", re.IGNORECASE)
_TYPED_TYPES = re.compile(r"fill.?in.?the.?blanks?|short.?answer", re.IGNORECASE)


@dataclass
class Record:
    place: str
    cells: Sequence[Cell]
    fault: str = ""
    """Why it could not be read at all."""


@dataclass
class _Question:
    stem: str
    answer: str
    options: list[str]
    others: dict[Role, list[str]] = field(default_factory=dict)

    def first(self, role: Role) -> str:
        return next(iter(self.others.get(role, ())), "")


def add_records(bank: Bank, header: Sequence[str], records: Sequence[Record], said: Layout) -> None:
    roles = said.roles(header)
    wanted = columns.in_order(header, [at for at, role in enumerate(roles) if role == "option"])
    questions = [_question(record.cells, roles, wanted) for record in records]
    others = {
        at: [_texts(r.cells[at]) if at < len(r.cells) else [] for r in records]
        for at, role in enumerate(roles)
        if not role and _says_something([r.cells[at] for r in records if at < len(r.cells)])
    }
    answers = [Answer(q.answer, q.options) for q in questions if q.answer and any(q.options)]
    if not {"option", "distractor"} & set(roles):
        _check_short_answers(questions, len(others))
    column = None
    if answers and said.answers:
        column = decide(answers, [said.answers])
    elif answers and not _are_distractors(header, roles, answers):
        column = _answer_column(header, answers, is_list=len(wanted) == 1)
        if column.holds == "from-0":
            bank.remarks.append("The answers are read as positions counted from 0.")
    tags = column_tags(header, others)
    names = {at: f"“{one_line(header[at])[:40]}”" for at in others if header[at].strip()}
    bank.lose(
        f"the column {names[at]}" if at in names else f"column {at + 1}"
        for at in others
        if at not in tags
    )
    bank.tagged |= dict.fromkeys(names[at] for at in tags)
    for row, (record, question) in enumerate(zip(records, questions, strict=True)):
        if record.fault or question.stem or question.answer or any(question.options):
            with bank.question(record.place) as lost:
                if record.fault:
                    raise NotCarriedError(record.fault)
                bank.passages.append(_passage(question, column, lost))
                bank.tag(tag for own in tags.values() for tag in own[row])


def _answer_column(header: Sequence[str], answers: Sequence[Answer], is_list: bool) -> AnswerColumn:
    """People count from 1, so counting from 0 is considered only on a sign of it."""
    possible: list[Holds] = ["text", "letters", "from-1"]
    if columns.is_quiz_game(header):
        return decide(answers, possible, usual="from-1")
    if is_list or columns.is_programs(header) or any(a.typed in ("0", "0.0") for a in answers):
        possible.append("from-0")
    return decide(answers, possible)


def _question(cells: Sequence[Cell], roles: Sequence[Role | None], wanted: list[int]) -> _Question:
    cells = [*cells, *[""] * (len(roles) - len(cells))]
    by_role: dict[Role, list[str]] = {}
    for role, cell in zip(roles, cells, strict=False):
        if role:
            by_role.setdefault(role, []).extend(filter(None, _texts(cell)))
    answer = ", ".join(by_role.get("answer", ())[:1])
    options = [text for at in wanted for text in _texts(cells[at])]
    if len(wanted) == 1 and isinstance(cell := cells[wanted[0]], str):
        options = listed(normalised(cell).strip(), answer)
    wrong = [cell for role, cell in zip(roles, cells, strict=False) if role == "distractor"]
    if len(wrong) == 1 and isinstance(wrong[0], str):
        by_role["distractor"] = listed(normalised(wrong[0]).strip(), answer)
    # Beside "Sentence", "Question" may hold only a number.
    by_role["stem"] = [text for text in by_role.get("stem", ()) if not text.isdigit()]
    stem = "\n".join(by_role["stem"])
    if (said := truth(answer)) and not (
        any(options) or by_role.get("distractor") or has_blank(stem)
    ):
        answer, by_role["distractor"] = said, [other for other in TRUTHS if other != said]
    return _Question(stem, answer, options, by_role)


def _texts(cell: Cell) -> list[str]:
    return [normalised(text).strip() for text in ([cell] if isinstance(cell, str) else cell)]


def _says_something(cells: Sequence[Cell]) -> bool:
    """False of a column that is empty, or only counts the rows."""
    texts = [text for cell in cells for text in _texts(cell) if text]
    return texts != [str(count) for count in range(1, len(texts) + 1)]


def _check_short_answers(questions: Sequence[_Question], unknown_columns: int) -> None:
    """Answers with no options beside them are keys, unless the options went unrecognised."""
    labels = [question.answer for question in questions if is_label(question.answer)]
    letters = [label for label in labels if not label.isdigit() and label != "a"]
    if all(question.first("distractor") for question in questions):  # true or false
        return
    if unknown_columns > 1 or 2 * len(labels if unknown_columns else letters) > len(questions):
        raise NotCarriedError(f"no column is headed as options or distractors. {columns.HINT}")


def _are_distractors(
    header: Sequence[str], roles: Sequence[Role | None], answers: Sequence[Answer]
) -> bool:
    """True of "answer, option 1, option 2" where no answer is, names or resembles an option."""
    first = roles.index("option")
    if roles.index("answer") > first or re.search(r"(?i)(?:\b|_)a\W*$", header[first]):
        return False
    if any(answer.place("text") is not None for answer in answers):
        return False
    # In "Correct answer, Answer 2, Answer 3", the key is the first option.
    labels = [header[at].strip()[-1:].lower() for at, role in enumerate(roles) if role == "option"]
    if roles[first - 1] == "answer" and labels[0] in ("2", "b") and not {"1", "a"} & {*labels}:
        return True
    named = [answer for answer in answers if answer.names_a_place]
    if len(named) == len(answers) or not all(answer.may_be_a_word for answer in named):
        return False
    if 2 * len(named) >= len(answers):
        raise NotCarriedError(
            f"the answer “{named[0].typed}” may be the key itself or may name an option. Head "
            "the options as distractors, or say what the answers are with --answers"
        )
    sample = answers[:50]
    return 2 * sum(bool(get_close_matches(a.typed, a.options, 1, 0.8)) for a in sample) <= len(
        sample
    )


def _passage(question: _Question, column: AnswerColumn | None, lost: list[str]) -> Passage:
    kind, given = question.first("type"), list(filter(None, question.options))
    if _UNMARKED_TYPES.fullmatch(kind):
        raise NotCarriedError(f"it is of the type {kind}")
    if not question.stem:
        raise NotCarriedError("it has no “stem”")
    if len(set(question.others.get("answer", ()))) > 1:
        raise NotCarriedError("it has more than one “answer”")
    if _TYPED_TYPES.fullmatch(kind) and not question.answer and given:
        texts, keys = given, range(len(given))
    elif not question.answer:
        raise NotCarriedError("it has no “answer”")
    elif column and given:
        key = column.key(Answer(question.answer, question.options))
        texts, keys = question.options, range(key, key + 1)
    elif column and column.holds != "text" and is_label(question.answer):
        raise NotCarriedError("it has no options")
    else:
        texts, keys = [question.answer, *given], range(1)
    texts = [*texts, *question.others.get("distractor", ())]
    feedback = " ".join(question.others.get("feedback", ()))
    stem = question.stem
    if _HTML.search(stem):
        stem, feedback, *texts = (shown(text, "html", lost) for text in (stem, feedback, *texts))
    elif any(map(_HTML.search, texts)):
        lost.append("the HTML in options (students will see its tags)")
    lost += formulae_in("\n".join([stem, *texts]))
    options = [option(t, at in keys, feedback * (at in keys)) for at, t in enumerate(texts) if t]
    choices = Choices(options, _marks(question.first("marks"), lost), is_ordered=bool(column))
    if all(one.right for one in options):
        choices = replace(banks.as_options(banks.typed(options, lost), lost), marks=choices.marks)
    return banks.single_question("", around_blank(stem), choices)


def _marks(typed: str, lost: list[str]) -> int:
    try:
        return banks.whole_marks(number(typed or "1"), lost)
    except NotCarriedError:
        return banks.whole_marks(0, lost)
