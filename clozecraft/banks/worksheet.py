"""Questions as teachers type them: Aiken, lettered options, and numbered blanks with a key."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from backends.errors import ClozecraftError
from clozecraft.banks import bank as banks
from clozecraft.banks.answer_key import AnswerKey, has_key_heading, without_key
from clozecraft.banks.answers import Answer, AnswerColumn, decide
from clozecraft.banks.bank import Bank, Choices, NotCarriedError, option
from clozecraft.banks.blanks import RULED, around_blank, has_blank
from clozecraft.banks.holes import filled, hole
from clozecraft.banks.lettered import NUMBER
from clozecraft.banks.relettering import relettered
from clozecraft.banks.word_box import with_box, without_boxes
from clozecraft.banks.worksheet_parts import Item, Line, parts_of
from clozecraft.documents.marks import MARK
from clozecraft.exam.sections import with_example

_NAME_LINE = re.compile(
    rf"(?:\s*(?:(?:first |last |full |sur)?name|class|date|group|score) ?:? ?{RULED}[\s/\d]*)+",
    re.IGNORECASE,
)
_LONGEST_TITLE, _LONGEST_KEY = 14, 3
"""Both in words."""
_OTHER_NUMBER = r"(?:\((?:[a-z]|[ivx]{2,4})\) ?|[①-⑳] ?)?"
_REMARK = re.compile(r"(?<=\w\w) [-–—] (?=\w+ \w)| (?=\(not )")


class NoKeyError(ClozecraftError):
    """A worksheet has questions, and nothing says what their answers are."""


def read_worksheet(text: str, source: str) -> Bank | None:
    """None if the text is an ordinary passage."""
    lines, key = without_key(text.replace("\u00a0", " ").split("\n"))
    kept = ["" if _NAME_LINE.fullmatch(line) else line for line in lines]
    unboxed, boxes = without_boxes(kept, key) if any(map(has_blank, kept)) else (kept, [])
    parts = parts_of(lettered := relettered(unboxed, key))
    has_no_stems = all(item.stem == "" for item in _items(parts))
    if has_no_stems and (numbered := _numbered(unboxed, key)) != lettered:
        parts = parts_of(numbered)
    items = _items(parts)
    is_keyed = key.numbered or key.in_order or any(item.answer for item in items)
    if not (is_keyed and (items or _answers_questions(key, kept) or _repeats_marks(key, text))):
        if "[[" not in text:
            _check_unasked(items, key, kept, source)
        return None
    bank = Bank()
    bank.lose(["the line for the student's name"] * (kept != lines))
    bank.lose(["the text after the answer key"] * key.has_text_after)
    _give_answers(items, key, bank)
    answers = [Answer(item.answer, item.options) for item in items if item.options]
    column = decide(answers, ["text", "letters"], usual="letters")
    for is_text, group in groupby(parts, lambda part: isinstance(part, Line)):
        run = list(group)
        if is_text:
            _add_text(bank, [part for part in run if isinstance(part, Line)], column, source)
        for item in (part for part in run if isinstance(part, Item)):
            with bank.question(item.name) as lost:
                stem = around_blank(item.stem or "")
                bank.passages.append(banks.single_question("", stem, _choices(item, column, lost)))
    bank.passages = [with_box(passage, boxes) for passage in bank.passages]
    bank.lose(["a box of words"] * (bool(boxes) and not any(p.spare for p in bank.passages)))
    return bank


def _items(parts: Sequence[Line | Item]) -> list[Item]:
    return [item for part in parts for item in (part.blanks if isinstance(part, Line) else [part])]


def _numbered(lines: list[str], key: AnswerKey) -> list[str]:
    """The lines with numbers on their blanks, if the key has an answer for each."""
    numbers = [number for number, _ in key.numbered] or range(1, 1 + len(key.in_order))
    text, unused = "\n".join(lines), iter(numbers)
    if len(re.findall(RULED, text)) != len(numbers):
        return lines
    return re.sub(f"{_OTHER_NUMBER}({RULED})", lambda b: f"({next(unused)}) {b[1]}", text).split(
        "\n"
    )


def _answers_questions(key: AnswerKey, lines: Sequence[str]) -> bool:
    """True if the key is for open questions on the passage, and is not just a list in it."""
    asked = (re.fullmatch(rf"{NUMBER}.*\?", line.strip()) for line in lines)
    return bool({int(found[1]) for found in asked if found} & dict(key.numbered).keys())


def _repeats_marks(key: AnswerKey, text: str) -> bool:
    """True if the blanks have become [[marks]], and their old key is still there."""
    answers = key.in_order or [answer for _, answer in key.numbered]
    keys = {mark[1].partition("|")[0] for mark in MARK.finditer(text)}
    return 2 * sum(answer in keys for answer in answers) > len(answers)


def _check_unasked(items: Sequence[Item], key: AnswerKey, lines: list[str], source: str) -> None:
    """Refuses a worksheet whose answers are unknown: new gaps would only spoil it."""
    if (key.numbered or key.in_order) and any(map(has_blank, lines)):
        raise ClozecraftError(
            f"{source} has blanks with no numbers, and an answer key of another length. "
            "Number them, as in (1) _____, or write each as [[key|wrong|wrong]]."
        )
    numbers = {item.number for item in items if item.number is not None}
    listed = [item for item in items if item.options]
    if (
        any(number + 1 in numbers for number in numbers)
        or len(listed) > 1
        or any("?" not in (item.stem or "") for item in listed)
    ):
        raise NoKeyError(
            f"{source} already has numbered blanks or questions, but no answer key that can be "
            "read. End it with a line such as “Answers: 1 B, 2 A”, put “ANSWER: B” under each "
            "question, or write each gap as [[key|wrong|wrong]]."
        )
    is_short = all(len(answer.split()) <= _LONGEST_KEY for _, answer in key.numbered)
    if (key.is_sure and is_short) or (any(map(has_blank, lines)) and has_key_heading(lines)):
        raise ClozecraftError(
            f"{source} has an answer key that fits no blanks or questions, and students would see "
            "it. Remove it, or write each gap as [[key|wrong|wrong]]."
        )


def _give_answers(items: Sequence[Item], key: AnswerKey, bank: Bank) -> None:
    """Where parts number their questions afresh, the key must have each number as often."""
    open_items = [item for item in items if not item.answer]
    numbers = [item.number for item in open_items]
    entries = key.numbered
    if key.in_order or (entries and set(numbers) == {None}):
        answers = key.in_order or [answer for _, answer in entries]
        for item, answer in zip(open_items, answers * (len(answers) == len(numbers)), strict=False):
            item.answer = answer
        bank.lose(["the answer key, which is of another length"] * (len(answers) != len(numbers)))
        return
    given: dict[int | None, list[str]] = defaultdict(list)
    asked: dict[int | None, list[Item]] = defaultdict(list)
    for number, answer in entries:
        given[number].append(answer)
    for item in open_items:
        asked[item.number].append(item)
    for shared, alike in asked.items():
        if len(given[shared]) == len(alike):
            for item, answer in zip(alike, given[shared], strict=True):
                item.answer = answer
    spare = sorted({number for number, _ in entries} - {item.number for item in items})
    if spare:
        bank.lose([f"answers with no blank or question ({', '.join(map(str, spare[:10]))})"])


def _choices(item: Item, column: AnswerColumn, lost: list[str]) -> Choices:
    if not item.answer:
        raise NotCarriedError("the key has no answer for it, or more than one")
    if item.options:
        key = column.key(Answer(item.answer, item.options))
        texts = enumerate(item.options)
        return Choices([option(t, at == key, item.feedback * (at == key)) for at, t in texts])
    if re.fullmatch(r"\(?[A-Hb-h][.)]?", item.answer):
        raise NotCarriedError(f"its answer is the letter {item.answer}, but it has no options")
    if item.stem and not (has_blank(item.stem) or item.stem.endswith("?")):
        raise NotCarriedError("it has no blank, and no options with letters")
    typed, *remark = _REMARK.split(item.answer, maxsplit=1)
    answers, feedback = re.split(r"(?<!\d)/|/(?!\d)| OR ", typed), item.feedback or "".join(remark)
    return banks.typed([option(answer, True, feedback) for answer in answers], lost)


def _add_text(bank: Bank, lines: Sequence[Line], column: AnswerColumn, source: str) -> None:
    """A blank that cannot become a gap stays in the text as it is."""
    gaps, texts, has_example = list[Choices](), [], False
    for line in lines:
        text, done = "", 0
        for blank in line.blanks:
            with bank.question(blank.name) as lost:
                banks.check(choices := _choices(blank, column, lost))
                start, end = blank.span
                text, done = text + line.text[done:start], end
                text += hole(end - start)
                has_example = has_example or (blank.number == 0 and not gaps)
                gaps.append(choices)
        texts.append(text + line.text[done:])
    whole = "\n".join(texts)
    alone = whole.strip().removeprefix("# ")
    is_title = len(alone.split()) <= _LONGEST_TITLE and not re.search(r"\n|\[\[|[.:]$", alone)
    if is_title and not (bank.title or bank.passages or bank.skipped):
        bank.title = alone
    elif re.search(r"[^\W_]", alone):
        passage = filled(whole, banks.of_one_task(gaps, lost := []), source)
        bank.lose(lost)
        bank.passages.append(with_example(passage) if has_example else passage)
        bank.title = bank.title or passage.title
