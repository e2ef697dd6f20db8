"""Reads whatever a teacher has: a question bank, a worksheet, or a passage.

`generate`, `import` and the editor all come through here, so a file means the same to each.
"""

import re
from dataclasses import replace
from pathlib import Path

from backends.errors import ClozecraftError
from clozecraft.banks.answers import AmbiguousAnswersError
from clozecraft.banks.bank import Bank, NotCarriedError
from clozecraft.banks.columns import Layout
from clozecraft.banks.foreign_marks import read_braced_marks, read_starred_marks
from clozecraft.banks.gift import looks_like_gift, read_gift
from clozecraft.banks.rejoining import rejoined
from clozecraft.banks.stressed_keys import ticked
from clozecraft.banks.tables import holds_questions, read_rows
from clozecraft.banks.worksheet import NoKeyError, read_worksheet
from clozecraft.documents import reading as documents
from clozecraft.documents.dressing import dressed, without_marks
from clozecraft.documents.plain import ZIP, plain_text
from clozecraft.documents.rendered import FORMULAE, TABLES, Rendered, formulae_in
from clozecraft.documents.tables import Row, read_tables
from clozecraft.documents.word import Emphasis, word_tables
from clozecraft.exam.model import MAX_PASSAGE
from clozecraft.exam.sections import with_instruction_lifted
from clozecraft.exports.names import SIGNATURE
from clozecraft.files import read_file
from clozecraft.tasks.registry import from_given
from clozecraft.text import normalised

MAX_BYTES = 50 * 10**6
_TABLES = (".csv", ".tsv", ".xlsx", ".xls")
SUFFIXES = (".xml", ".gift", ".json", ".jsonl", *_TABLES)
_MOST_LISTED = 20
_UNSAID = Layout()


def read_bank(path: Path, limit: int = MAX_BYTES, said: Layout = _UNSAID) -> Bank:
    """The questions in a file, which must have some."""
    bank = read_any(path, limit=limit, said=said)
    if not any(passage.gaps for passage in bank.passages):
        raise ClozecraftError(
            f"{path} is no question bank: it has no questions, numbered blanks or marks. "
            "For a passage, use `clozecraft generate`."
        )
    return bank


def read_any(
    path: Path, gaps_from: Emphasis | None = None, limit: int = 0, said: Layout = _UNSAID
) -> Bank:
    """The passages and questions in a file. Without a title line, it is named after the file."""
    usual = MAX_BYTES if path.suffix.lower() in SUFFIXES else documents.MAX_BYTES
    data, name = read_file(path, limit or usual), documents.name_of(path)
    if not data.strip():
        raise ClozecraftError(f"{name} is empty: it has no question and no passage.")
    try:
        bank = _read(data, name, gaps_from, said)
    except AmbiguousAnswersError as error:
        raise ClozecraftError(f"{name}: {error}.") from None
    if SIGNATURE.encode() in data[:200]:  # our exports number their passages
        bank.passages = [replace(p, title=re.sub(r"^\d+\. ", "", p.title)) for p in bank.passages]
    titles = {passage.title for passage in bank.passages}
    shared = titles.pop() if len(titles) == 1 else ""
    bank.title = bank.title or shared or documents.default_title(path)
    if bank.is_passage:
        bank.passages = [replace(p, title=p.title or bank.title) for p in bank.passages]
    return bank


def parse_any(text: str, source: str) -> Bank:
    """The passages and questions in typed or pasted text. `source` names it in errors."""
    if looks_like_gift(text):
        return _checked(read_gift(text), source)
    if "\t" in text and holds_questions(rows := _copied_rows(text)):
        return _checked(read_rows([rows], _UNSAID), source)
    if len(text) > MAX_PASSAGE and not re.search(r"(?mi)^ANSWER:", text):
        documents.check_length(text, source)
    text = normalised(text)
    try:
        bank = (
            read_braced_marks(text, source)
            or _worksheet(text, source)
            or read_starred_marks(text, source)
            or Bank(passages=[documents.parse_passage(text, source)])
        )
    except NotCarriedError as error:
        raise ClozecraftError(f"{source} cannot be read: {error}.") from None
    bank.lose(formulae_in(text))
    bank.passages = [with_instruction_lifted(from_given(one)) for one in bank.passages]
    bank.title = bank.title or (bank.passages[0].title if bank.is_passage else "")
    return bank


def _copied_rows(text: str) -> list[Row]:
    """Cells that were copied from a spreadsheet stand between tabs."""
    lines = enumerate(text.splitlines(), start=1)
    return [Row(f"line {number}", line.split("\t")) for number, line in lines if line.strip()]


def _worksheet(text: str, source: str) -> Bank | None:
    """With only its key left out, it is a passage that can still be given gaps."""
    bank = read_worksheet(text, source)
    return _checked(bank, source) if bank and (bank.skipped or not bank.is_passage) else bank


def _read(data: bytes, path: Path, gaps_from: Emphasis | None, said: Layout) -> Bank:
    suffix = path.suffix.lower()
    if suffix in _TABLES or (data.startswith(ZIP) and b"xl/workbook" in data):
        return _checked(read_rows(read_tables(data, path), said), str(path))
    if suffix == ".xml":
        return _moodle_xml(data, path)
    if path.name.lower().endswith((".gift", ".gift.txt")):
        return _checked(read_gift(plain_text(data, path)), str(path))
    if suffix == ".jsonl":
        from clozecraft.banks.json_records import read_json_lines

        return _checked(read_json_lines(plain_text(data, path), said), str(path))
    document = documents.document_text(data, path, gaps_from)
    if suffix == ".json" or re.match(r'\s*(?:\[\s*)?\{\s*"', document.text):
        from clozecraft.banks.json_records import read_json

        return _checked(read_json(document.text, path, said), str(path))
    if re.match(r"\s*<(?:\?xml|quiz)\b", document.text):
        return _moodle_xml(data, path)
    tables = word_tables(data, path) if TABLES in document.lost and data.startswith(ZIP) else []
    if tables := [rows for rows in tables if rows and (said.columns or holds_questions(rows))]:
        bank = _checked(read_rows(tables, said), str(path))
        bank.lose(["the formatting, and any text outside the table of questions"])
        return bank
    if said != _UNSAID:
        raise ClozecraftError(f"--column and --answers are for tables and JSON, not for {path}.")
    plain = documents.document_text(data, path) if gaps_from else document
    if keyed := _keyed_by_stress(plain, str(path)):
        bank = keyed
    else:
        bank = parse_any(document.text, str(path))
        bank.passages = dressed(bank.passages, without_marks(document))
    if document.formulas:
        bank.lost.pop(FORMULAE, None)
    bank.lose(document.lost)
    return bank


def _moodle_xml(data: bytes, path: Path) -> Bank:
    from clozecraft.banks.moodle_xml import read_moodle_xml

    return _checked(read_moodle_xml(data, path), str(path))


def _keyed_by_stress(document: Rendered, source: str) -> Bank | None:
    """The questions, if they have no key but the options in bold or underlined."""
    if not (text := ticked(document)):
        return None
    try:
        parse_any(document.text, source)
    except NoKeyError:
        bank = parse_any(text, source)
        bank.remarks.append("The option in bold or underlined is read as the key.")
        # The key's own stress would give it away.
        bank.passages = [
            replace(p, styles=tuple(s for s in p.styles if s.kind not in ("bold", "underline")))
            for p in dressed(bank.passages, document)
        ]
        return bank
    return None


def _checked(bank: Bank, source: str) -> Bank:
    """The bank, with passages that an export cut up made whole. It must have a gap."""
    if not any(passage.gaps for passage in bank.passages):
        lines = [f"{source}, {name}: {reason}." for name, reason in bank.skipped[:_MOST_LISTED]]
        if len(lines) != 1:
            lines.insert(0, f"{source} has no question that can become a gap.")
        raise ClozecraftError("\n".join(lines))
    bank.tag_categories()
    bank.passages = [*map(from_given, rejoined(bank.passages))]
    return bank
