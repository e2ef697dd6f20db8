"""Reads a question bank in any of its formats."""

import re
from dataclasses import replace
from pathlib import Path

from backends.errors import ClozecraftError
from clozecraft.banks.bank import Bank
from clozecraft.banks.gift import read_gift
from clozecraft.banks.mcq_json import read_mcq_json
from clozecraft.banks.moodle_xml import read_moodle_xml
from clozecraft.banks.records import read_json_lines, read_rows
from clozecraft.banks.rejoining import rejoined
from clozecraft.documents.plain import ZIP, plain_text
from clozecraft.documents.tables import read_tables
from clozecraft.exports.names import SIGNATURE
from clozecraft.files import read_file

MAX_BYTES = 50 * 10**6
_TABLES = (".csv", ".tsv", ".xlsx", ".xls")
SUFFIXES = (".xml", ".gift", ".json", ".jsonl", *_TABLES)


def read_bank(path: Path, limit: int = MAX_BYTES) -> Bank:
    data = read_file(path, limit)
    if not data.strip():
        raise ClozecraftError(f"{path} is empty: it has no question.")
    bank = _read(data, path)
    if not any(passage.gaps for passage in bank.passages):
        lines = [f"{path}, {name}: {reason}." for name, reason in bank.skipped]
        if len(lines) != 1:
            lines.insert(0, f"{path} has no question that can become a gap.")
        raise ClozecraftError("\n".join(lines))
    bank.passages = list(rejoined(bank.passages))
    if SIGNATURE.encode() in data[:200]:  # our exports number their passages
        bank.passages = [replace(p, title=re.sub(r"^\d+\. ", "", p.title)) for p in bank.passages]
    titles = {passage.title for passage in bank.passages}
    bank.title = bank.title or (titles.pop() if len(titles) == 1 else "") or path.stem
    return bank


def _read(data: bytes, path: Path) -> Bank:
    suffix = path.suffix.lower()
    start = data[:2000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if suffix == ".xml" or start.startswith((b"<?xml", b"<quiz")):
        return read_moodle_xml(data, path)
    if suffix in _TABLES or data.startswith(ZIP):
        return read_rows(read_tables(data, path))
    text = plain_text(data, path)
    if suffix == ".jsonl":
        return read_json_lines(text)
    if suffix == ".json" or re.match(r'\s*\{\s*"', text):
        return read_mcq_json(text, path)
    if "{" in text:
        return read_gift(text)
    kind = "is in the Aiken format" if re.search(r"(?m)^ANSWER: ", text) else "is no question bank"
    raise ClozecraftError(
        f"{path} {kind}. clozecraft imports Moodle XML, GIFT, its own JSON, CSV and xlsx. "
        "For a passage, use `clozecraft generate`."
    )
