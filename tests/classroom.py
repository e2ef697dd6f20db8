"""A printed exam, and classes that answer it from what is on their sheets."""

import json
import re
from pathlib import Path

from helpers import exam_of, write
from printed import text_of

from clozecraft.exam import storage

EXAM = Path("e.cloze")


def exam_with(gaps, wrong="abc"):
    marks = ("|".join([f"key{n}", *(f"{w}{n}" for w in wrong)]) for n in range(1, gaps + 1))
    return exam_of(" ".join(f"Then [[{mark}]] came." for mark in marks))


def print_sheets(cli, exam=None, versions=1):
    """For each version, the letter of each word, as read from the paper."""
    if exam:
        storage.save(exam, EXAM)
    assert cli("export", EXAM, "--docx", "--versions", versions).status == 0
    pages = text_of("e.docx").split("Name:")[1:]
    return [{w: at for at, w in re.findall(r"([A-F])\. (\S+)", page)} for page in pages]


def letters(sheet, chosen):
    """`chosen` has k where the student chose the key, and else the first letter of their word."""
    words = (f"{'key' if c == 'k' else c}{n}" for n, c in enumerate(chosen, start=1))
    return ",".join(sheet[word] for word in words)


def answer_sheet(name, sheet, **students):
    numbers = ",".join(str(n + 1) for n in range(len(next(iter(students.values())))))
    rows = [f"{who},{letters(sheet, chosen)}" for who, chosen in students.items()]
    return write(name, "\n".join([f"Name,{numbers}", *rows]))


def figures(cli, *arguments):
    result = cli("analyze", EXAM, *arguments, "--json")
    assert result.status == 0, result.err
    return json.loads(result.out)


def refusal(cli, *arguments):
    before = EXAM.read_bytes()
    result = cli("analyze", EXAM, *arguments)
    assert (result.status, result.out, EXAM.read_bytes()) == (1, "", before)
    return result.err


def edit(change):
    storage.amend(EXAM, change)
