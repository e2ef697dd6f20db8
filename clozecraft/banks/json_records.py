"""Banks in JSON: an object for each question, in a list or one to a line."""

import json
from collections.abc import Iterable
from pathlib import Path

from backends.errors import ClozecraftError
from clozecraft.banks import columns
from clozecraft.banks.bank import MAX_GAPS, Bank, NotCarriedError
from clozecraft.banks.cells import Cell
from clozecraft.banks.columns import Layout
from clozecraft.banks.mcq_json import read_mcq_json
from clozecraft.banks.records import Record, add_records

_MOST_FIELDS = 200


def read_json(text: str, path: Path, said: Layout) -> Bank:
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError) as error:
        if isinstance(_parsed(text.lstrip().partition("\n")[0]), dict):
            return read_json_lines(text, said)
        raise ClozecraftError(f"{path} is not valid JSON ({error}).") from None
    if isinstance(whole, dict):
        if "format" in whole:
            return read_mcq_json(text, path)
        lists = [part for part in whole.values() if isinstance(part, list) and part]
        is_wrapper = len(lists) == 1 and isinstance(lists[0][0], dict)
        whole = lists[0] if is_wrapper and "answer" not in said.roles([*whole]) else [whole]
    items = whole if isinstance(whole, list) else [whole]
    return _bank(((f"question {n}", item) for n, item in enumerate(items, start=1)), said)


def read_json_lines(text: str, said: Layout) -> Bank:
    lines = enumerate(text.split("\n"), start=1)
    return _bank(((f"line {n}", _parsed(line)) for n, line in lines if line.strip()), said)


def _parsed(line: str) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _bank(items: Iterable[tuple[str, object]], said: Layout) -> Bank:
    """The objects are rows of one table, so that their answers are all read in one way."""
    header: dict[str, None] = {}
    records: list[Record] = []
    for place, item in items:
        fields = _fields(item) if isinstance(item, dict) else {}
        header |= dict.fromkeys(fields)
        if len(header) > _MOST_FIELDS or len(records) >= MAX_GAPS:
            raise ClozecraftError(
                f"The bank has over {MAX_GAPS:,} questions or {_MOST_FIELDS} fields. Split it."
            )
        fault = "" if fields else f"each {place.split()[0]} must be one JSON object"
        records.append(Record(place, [fields.get(name, "") for name in header], fault))
    bank = Bank()
    try:
        if missing := said.missing([*header]):
            raise NotCarriedError(f"no field is named “{missing[0]}”")
        if header and not {"stem", "answer"} <= set(said.roles([*header])):
            raise NotCarriedError(f"no fields are named stem and answer. {columns.HINT}")
        add_records(bank, [*header], records, said)
    except NotCarriedError as error:
        bank.skipped.append(("every question", str(error)))
    return bank


def _fields(item: dict[str, object]) -> dict[str, Cell]:
    """{"options": {"A": "x"}} gives the field "options A". Deeper objects are only named."""
    fields: dict[str, Cell] = {}
    for name, value in item.items():
        parts = value if isinstance(value, dict) else {"": value}
        for part, inner in parts.items():
            values = inner if isinstance(inner, list) else [inner]
            is_deep = any(isinstance(one, list | dict) for one in values)
            texts = ["" if one is None else "…" if is_deep else str(one) for one in values]
            called = f"{name} {part}".strip() + ", which is nested" * is_deep
            fields[called] = texts if isinstance(inner, list) else texts[0]
    return fields
