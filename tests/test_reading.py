import textwrap
from pathlib import Path

import pytest
from helpers import write
from hypothesis import given
from hypothesis import strategies as st

from backends.errors import ClozecraftError
from clozecraft.documents.marks import parse_marks
from clozecraft.documents.reading import parse_passage, read_passage

TITLE = "The café by the harbour"
PARAGRAPHS = [
    "The boats [[left]] at dawn, and the “old hands” didn’t look back – not once. Nobody had "
    "forecast a storm, so the well-known crews [[were in|got to|had at|sat on]] high spirits.",
    "By noon the sky had turned black. In the café a naïve visitor paid £5 for his tea and asked "
    "when they would be home. Nobody answered him.",
]
CLEAN = "\n\n".join([TITLE, *PARAGRAPHS]) + "\n"


def laid_out(width, **options):
    return "\n\n".join([TITLE, *(textwrap.fill(p, width, **options) for p in PARAGRAPHS)])


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace(" ", "\u00a0").encode(),
        CLEAN.replace("é", "e\u0301").encode(),
        CLEAN.replace(". ", ".  ").replace("\n", " \n").encode(),
        CLEAN.replace("\n\n", "\n", 1).encode(),
        ("\n\n# " + CLEAN + "\n\n\x1a").encode(),
        CLEAN.replace("the", "\x1b[1mthe\x1b[0m").encode(),
        textwrap.indent(CLEAN, "\t").encode(),
        *(laid_out(width).encode() for width in (40, 55, 72, 80)),
        laid_out(60, initial_indent="    ").encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(data):
    Path("saved.txt").write_bytes(data)
    passage = read_passage(Path("saved.txt"))
    assert passage == read_passage(write("clean.txt", CLEAN))
    assert passage.title == TITLE
    assert passage.cloze.keys == ["left", "were in"]


@pytest.mark.parametrize(
    "text",
    [
        "The tide comes in across the sand\nAnd covers all we made\nIt takes it in its hand",
        "Anna: Where have you been all this time, then?\nBen: At the harbour, watching the boats.",
        "1. The boats left the harbour before the dawn.\n2. The crews were in very high spirits.",
        "It rained.\n\nWe stayed at home.",
    ],
)
def test_line_breaks_that_mean_something_stay(text):
    passage = parse_passage(text, "test")
    assert (passage.title, passage.text) == ("", text)


def test_a_word_broken_at_the_line_end_is_mended_and_a_compound_keeps_its_hyphen():
    text = "They gave us an unusually clear exam-\nple of what happens with a long-\nterm plan."
    assert "example of what happens with a long-term" in parse_passage(text, "test").text


@pytest.mark.parametrize(
    ("marked", "text", "options"),
    [
        ("un[[happy]]ness", "unhappyness", ["happy"]),
        ("a[[ big ]]dog", "a big dog", ["big"]),
        ("[[Ca^{2+}|Na^{+}|=x|don't]]", "Ca^{2+}", ["Ca^{2+}", "Na^{+}", "=x", "don't"]),
        ("pH<7 ]]> [[a|end\\| b |]]", "pH<7 ]]> a", ["a", "end\\", "b"]),
        ("[see [[this]]] now", "[see this] now", ["this"]),
        ("[[[this]]]", "[this]", ["this"]),
        ("[[[Na]|[K]]]", "[Na]", ["[Na]", "[K]"]),
        ("[[[0, 1]|(0, 1)|[0, 2)]]", "[0, 1]", ["[0, 1]", "(0, 1)", "[0, 2)"]),
        ("[[a|}-]]]", "a", ["a", "}-]"]),
        ("\\[[1]] and [[two]]", "[[1]] and two", ["two"]),
    ],
)
def test_a_mark_covers_what_it_encloses(marked, text, options):
    passage = parse_marks(marked, "test")
    assert passage.text == text
    assert [option.text for option in passage.options(*passage.gaps)] == options


PIECE = st.text(st.characters(categories=["L", "N", "S"], exclude_characters="|"), min_size=1)


@given(st.lists(st.tuples(PIECE, PIECE), min_size=1, max_size=6))
def test_offsets_point_at_the_marked_words(pairs):
    passage = parse_marks("".join(f"{text}[[{key}]]" for text, key in pairs), "test")
    assert passage.cloze.keys == [key for _, key in pairs]
    assert passage.text == "".join(text + key for text, key in pairs)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)), "not a text file"),
        (b"%PDF-1.7 text", "is damaged"),
        (b"PK\x03\x04word/document.xml", "Word document"),
        (b"Fine.\n\nThe boats [[left at [[dawn]].", "line 3.*never closed"),
        (b"The boats [[left.\n\nAt dawn]].", "line 1.*never closed"),
        (b"The boats [[|sank]].", "has no key"),
        (b"It [[is" + b"|x" * 26 + b"]].", "26 options at most"),
        (b"word " * 60_000, "more than 250,000 characters"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_bad_input_is_refused_with_its_cause(data, message):
    Path("bad.txt").write_bytes(data)
    with pytest.raises(ClozecraftError, match=message):
        read_passage(Path("bad.txt"))


def test_terminal_escapes_and_control_characters_are_dropped():
    assert parse_passage("A \x1b[31mred\x1b[0m\x07 bo\u00adat.", "test").text == "A red boat."


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Wczoraj było ciepło, więc poszliśmy nad rzekę.", "cp1250"),
        ("Вчера было тепло, и мы пошли на реку.", "cp1251"),
        ("I don’t know.", "cp1252"),
    ],
)
def test_the_encodings_of_windows(text, encoding):
    Path("a.txt").write_bytes(text.encode(encoding))
    assert read_passage(Path("a.txt")).text == text


def test_a_mark_typed_after_wrapping_does_not_keep_a_line_break():
    text = (
        "A narrow path led down to the\nharbour, then [[ran|sang|flew|wrote]] along the old\nwall."
    )
    assert "\n" not in parse_passage(text, "test").text
