"""Gaps in a passage that are marked as Moodle, Anki or H5P mark them."""

import re
from collections.abc import Callable

from backends.errors import ClozecraftError
from clozecraft.banks import bank as banks
from clozecraft.banks.bank import Bank, Choices, NotCarriedError, option
from clozecraft.banks.embedded import EMBEDDED, embedded_gap
from clozecraft.banks.holes import filled, hole
from clozecraft.banks.moodle_text import shown
from clozecraft.documents.marks import MARK
from clozecraft.exam.model import Passage

_ANKI = re.compile(r"\{\{[cC]\d{1,4}::((?:(?!\{\{[cC]\d|\n\n).){1,2000}?\}*)\}\}", re.DOTALL)
_BEGUN = re.compile(r"\{\{[cC]\d+::|\{[\d.]*:(?:MC|SA|NM|MULTICHOICE|SHORTANSWER|NUMERICAL)\w*:")
_H5P = re.compile(r"(?<![\w*\\])\*(?![\s*.,;])([^*\n]{1,200})(?<![\s\\])\*(?![\w*])")
_LONGEST_H5P_KEY, _SHORT_TEXT = 5, 40
"""Both in words."""
_STRESSED = re.compile(
    r"very|really|so|too|not|never|always|ever|all|any|every\w*|no|none|nothing|only|must|much"
    r"|\w+n['’]t|[A-Z]\w*(?: \w+)* [A-Z]\w*"
)
"""What writers star for its own sake: a word that they stress, or a title."""


def read_braced_marks(text: str, source: str) -> Bank | None:
    """Moodle's {1:MC:=key~wrong} and Anki's {{c1::key}}. None if the text has neither."""
    outside_marks = MARK.sub("", text)
    if not (EMBEDDED.search(outside_marks) or _BEGUN.search(outside_marks)):
        return None
    bank = Bank()
    lost: list[str] = []
    if re.match(r"#(?:separator|html):", text):
        text = _anki_notes(text, lost)
    elif "</p>" in text:  # copied from Moodle's editor
        text = shown(text, "html", lost)

    def gap(found: re.Match[str]) -> Choices | str:
        if anki := _ANKI.fullmatch(found[0]):
            key, _, hint = anki[1].partition("::")
            lost.extend(["hints"] * bool(hint))
            return Choices([option(key, True)], pending=True)
        embedded = EMBEDDED.fullmatch(found[0])
        assert embedded
        return embedded_gap(embedded, lost, "plain")

    either = re.compile(f"{MARK.pattern}|{_ANKI.pattern}|{EMBEDDED.pattern}", re.DOTALL)
    bank.passages.append(passage := _passage(text, either, gap, source, lost))
    if begun := _BEGUN.search(passage.text):
        shown_as = passage.text[begun.start() : begun.start() + 24].partition("\n")[0]
        raise ClozecraftError(
            f"{source}: the mark at “{shown_as}” is not closed, or holds another."
        )
    bank.lose(lost)
    return bank


def read_starred_marks(text: str, source: str) -> Bank | None:
    """H5P's *key/other answer:tip*. None if the text has none, or has marks of ours."""
    marks = [] if "[[" in text else _H5P.findall(text)
    if not marks:
        return None
    bank = Bank()
    if _are_emphasis(marks, len(text.split())):
        bank.passages.append(filled(text, [], source))
        bank.remarks.append(f"*{marks[0]}* is kept as text. For a gap, write [[{marks[0]}]].")
        return bank
    lost: list[str] = []

    def gap(found: re.Match[str]) -> Choices:
        answers, *tip = re.split(r":|\\[+-]", found[1], maxsplit=1)
        lost.extend(["hints"] * bool(tip))
        typed = banks.typed([option(answer, True) for answer in answers.split("/")], lost)
        return banks.as_options(typed, lost)

    bank.passages.append(_passage(text, _H5P, gap, source, lost))
    bank.remarks.append(
        "Words between *asterisks* are read as gaps, as in H5P. If they are only emphasised, "
        "remove the asterisks."
    )
    bank.lose(lost)
    return bank


def _are_emphasis(marks: list[str], words: int) -> bool:
    """Plain text has asterisks too: round titles and stressed words, and far between."""
    if any(len(re.split(r"[/:\\]", mark)[0].split()) > _LONGEST_H5P_KEY for mark in marks):
        return True
    if any(re.search(r"[/:\\]", mark) for mark in marks):
        return False
    is_sparse = words > _SHORT_TEXT * len(marks)
    return is_sparse or 2 * sum(bool(_STRESSED.fullmatch(mark)) for mark in marks) > len(marks)


def _passage(
    text: str,
    mark: re.Pattern[str],
    read: Callable[[re.Match[str]], Choices | str],
    source: str,
    lost: list[str],
) -> Passage:
    """A mark that cannot be read stops it all: left in the text, it would show its answer."""
    gaps = []

    def replaced(found: re.Match[str]) -> str:
        if found[0].startswith("[["):
            return found[0]
        try:
            if isinstance(gap := read(found), str):
                return gap
            banks.check(gap)
        except NotCarriedError as error:
            line = text.count("\n", 0, found.start()) + 1
            raise ClozecraftError(
                f"{source}, line {line}: the mark at “{found[0][:24]}” cannot be read: {error}."
            ) from None
        gaps.append(gap)
        return hole(len(found[0]))

    holed = mark.sub(replaced, text)
    return filled(holed, banks.of_one_task(gaps, lost), source)


def _anki_notes(export: str, lost: list[str]) -> str:
    """A paragraph for each note in Anki's text export, without the card's back and its tags."""
    is_html = "#html:true" in export
    notes = []
    for line in re.sub(r"\A(?:#.*\n)+", "", export).split("\n"):
        fields = [field for field in line.split("\t") if field.strip()]
        marked = [field for field in fields if _BEGUN.search(field)]
        lost += ["fields and notes that have no cloze deletion"] * (marked != fields)
        for field in marked:
            quoted = re.fullmatch('"(.*)"', field)
            note = quoted[1].replace('""', '"') if quoted else field
            notes.append(shown(note, "html", lost) if is_html else note)
    return "\n\n".join(notes)
