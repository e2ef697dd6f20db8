"""Word and PDF sheets, their keys, and the letters that come back."""

import json
import re
from collections import Counter
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import pytest
from classroom import exam_with
from helpers import exam_around, write
from hypothesis import given
from hypothesis import strategies as st
from printed import text_of

from backends.errors import ClozecraftError
from clozecraft.exam import edits, storage
from clozecraft.exam.model import Option
from clozecraft.exam.shuffling import orders
from clozecraft.exports.formats import FORMATS, export


@given(gaps=st.integers(1, 40), version=st.integers(0, 3))
def test_keys_are_balanced_over_the_letters_with_no_long_run(gaps, version):
    shuffles = orders(exam_with(gaps), version)
    places = [order.index(0) for order in shuffles]
    assert all(sorted(order) == [0, 1, 2, 3] for order in shuffles)
    assert {Counter(places)[letter] for letter in range(4)} <= {gaps // 4, (gaps + 3) // 4}
    assert max(len(list(run)) for _, run in groupby(places)) <= 2


def test_printed_sheets_can_be_marked_by_every_later_version():
    assert [orders(exam_with(3), version) for version in (0, 1)] == [
        [[3, 0, 2, 1], [2, 3, 0, 1], [2, 1, 3, 0]],
        [[0, 1, 2, 3], [1, 2, 3, 0], [3, 0, 2, 1]],
    ]


@pytest.mark.parametrize("kind", ["pdf", "docx"])
def test_each_version_agrees_with_its_key_and_comes_out_the_same_again(cli, kind):
    storage.save(exam := exam_with(12), Path("e.cloze"))
    assert cli("export", "e.cloze", f"--{kind}", "--versions", 3).status == 0
    sheets, keys = (text_of(f"{name}.{kind}") for name in ("e", "e-key"))
    printed = re.findall(r"([A-D])\. key(\d+)", sheets)
    assert printed == re.findall(r"([A-D])\s+key(\d+)", keys)
    assert len(printed) == 36 and printed[:12] != printed[12:24] != printed[24:]
    assert "Name:" in sheets and "Version C" in sheets
    assert export(exam, FORMATS[kind], 3)[0] == Path(f"e.{kind}").read_bytes()


@pytest.mark.parametrize("kind", ["pdf", "docx"])
def test_any_text_is_printed_as_typed(cli, kind):
    text = '#read("x") *a* $b$ <c> @d \\ é Ωж'
    storage.save(exam_around(text, "ñ_1", "a<b", ""), Path("e.cloze"))
    cli("export", "e.cloze", f"--{kind}")
    assert all(part in text_of(f"e.{kind}") for part in (text, "ñ_1", "a<b"))


def test_a_character_that_no_font_has_is_named_and_never_printed_as_a_box(cli):
    storage.save(exam_around("\U0010abcd", "a", "b", ""), Path("e.cloze"))
    assert "No font on this computer" in cli("export", "e.cloze", "--pdf").err
    assert not list(Path().glob("*.pdf"))


def test_only_our_own_pdf_is_replaced_without_asking(cli):
    storage.save(exam_with(2), Path("e.cloze"))
    assert [cli("export", "e.cloze", "--pdf").status for _ in range(2)] == [0, 0]
    write("e-key.pdf", "%PDF mine")
    assert "may hold other work" in cli("export", "e.cloze", "--pdf").err


def test_letters_from_several_versions_are_marked_with_their_own_keys(cli):
    storage.save(exam := exam_with(12), Path("e.cloze"))
    cli("export", "e.cloze", "--docx", "--versions", 2)

    def row(version, option):
        return ",".join("abcd"[order.index(option)] for order in orders(exam, version))

    numbers = ",".join(map(str, range(1, 13)))
    rows = [f"Ann,A,{row(0, 0)}", f"Bo,B,{row(1, 0)}", f"Cy,B,{row(1, 2)}", "Absent,A"]
    write("marks.csv", "\n".join([f"Name,Version,{numbers}", *rows]))
    result = json.loads(cli("analyze", "e.cloze", "marks.csv", "--json").out)
    assert result["students"] == 3
    assert result["questions"][4]["choices"] == {"key5": 2, "a5": 0, "b5": 1, "c5": 0}
    write("marks.csv", "\n".join([numbers, row(0, 0), row(1, 0)]))
    assert "Add a Version column" in cli("analyze", "e.cloze", "marks.csv").err


@pytest.mark.parametrize("distractors", [26, 40])
def test_more_options_than_letters_are_refused(distractors):
    exam = exam_with(1)
    options = tuple(Option(f"w{n}", "teacher") for n in range(distractors))
    exam = edits.with_gap(exam, replace(exam.passages[0].gaps[0], distractors=options))
    with pytest.raises(ClozecraftError, match="26 options at most"):
        export(exam, FORMATS["docx"])
