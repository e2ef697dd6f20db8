"""Typed questions, worksheets and other tools' marks. No answer stays in the student's text."""

import textwrap
from pathlib import Path

import docx
import pytest
import typst
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from helpers import marked, write
from hypothesis import given
from hypothesis import strategies as st

from backends.errors import ClozecraftError
from clozecraft.banks.reading import parse_any, read_any
from clozecraft.documents.reading import parse_passage
from clozecraft.exam import storage

QUESTIONS = ["Owls [[hunt|knit|pay]] at night.", "Cows [[eat|sell|fold]] grass."]
STORY = "At night the owls {} for mice, and in the morning the cows {} grass."
WHOLE = STORY.format("[[hunt|knit|pay]]", "[[eat|sell|fold]]")
BLANKS = STORY.format("(1) ______", "(2) ______")
OPTIONS = "1. A. knit   B. hunt   C. pay\n2. A. sell   B. fold   C. eat"
SHEET = f"The farm\n\n{BLANKS}\n\n{OPTIONS}\n\nAnswer key: 1 B, 2 C\n"


def read(text):
    return marked(parse_any(text, "test").passages)


def lettered(layout):
    first = layout.format(n=1, stem="Owls ___ at night.", a="knit", b="hunt", c="pay", key="B")
    return first + layout.format(n=2, stem="Cows ___ grass.", a="sell", b="fold", c="eat", key="C")


@pytest.mark.parametrize(
    "text",
    [
        lettered("{stem}\nA. {a}\nB. {b}\nC. {c}\nANSWER: {key}\n\n"),
        lettered("{stem}\nA) {a}\nB) {b}\nC) {c}\nANSWER: {key}\n"),
        lettered("{stem}\nA: {a}\nB: {b}\nC: {c}\nThe correct answer is {key}.\n\n"),
        lettered("{n}. {stem}\n   a) {a}\n   b) {b}\n   c) {c}\n   Correct answer: {key}\n\n"),
        lettered("Question {n}: {stem}\n\n(A) {a}  (B) {b}  (C) {c}\n\nAns. {key}\n\n"),
        lettered("{n}) {stem} a) {a} b) {b} c) {c}\n") + "\nKEY\n1-b\n2-c",
        lettered("{n} {stem}\nA {a}\tB {b}\tC {c}\n") + "\nAnswers: B, C",
        lettered("{n}. {stem}\nA. {a}    C. {c}\nB. {b}\n") + "\nVastaukset: 1B 2C",
        lettered("{n}.\n{stem}\nA.\n{a}\nB.\n{b}\nC.\n{c}\n") + "Answers\n1. hunt\n2. C (eat)",
        "Owls ___ at\nnight.\na. knit\n*b. hunt\nc. pay\n\n"
        "Cows ___ grass.\na. sell\nb. fold\nc. eat ✓",
    ],
)
def test_lettered_questions(text):
    bank = parse_any(f"Animals\n\n{text}", "test")
    assert (bank.title, marked(bank.passages), bank.notes()) == ("Animals", QUESTIONS, [])


@pytest.mark.parametrize(
    "text",
    [
        SHEET,
        *(
            SHEET.replace(BLANKS, STORY.format(blank.format(1), blank.format(2)))
            for blank in ("____ ({})", "__{}__", "{} ........", "[{}] ___", "({})", "({}) …")
        ),
        SHEET.replace(BLANKS, STORY.format("_____", "_____")),
        SHEET.replace(") _", ")\u00a0_"),
        SHEET.replace(OPTIONS, "1. knit, hunt, pay\n2. sell, fold, eat"),
        SHEET.replace(BLANKS, textwrap.fill(BLANKS, 45)),
        SHEET.replace(OPTIONS, "1 A knit B hunt C pay\n2 A sell B fold C eat"),
        SHEET.replace(OPTIONS, "1.\na) knit\nb) hunt\nc) pay\n\n2.\na) sell\nb) fold\nc) eat"),
        SHEET.replace("Answer key: 1 B, 2 C", "--- ANSWERS ---\n\n1. hunt\n2. eat"),
        SHEET.replace("Answer key: 1 B, 2 C", "Key\n1 B - owls are hunters\n2 C eat"),
        f"The farm\n\n{BLANKS}\n\n1. knit / hunt / pay\n2. sell / fold / eat\nKey: 1 hunt 2 eat",
        "The farm\n\n"
        + STORY.format("(1) ___ (knit/hunt/pay)", "(2) ___ (sell / fold / eat)")
        + "\n\nAnswers: 1 hunt; 2 eat",
    ],
)
def test_a_worksheet_with_numbered_blanks(text):
    bank = parse_any(text, "test")
    assert (bank.title, marked(bank.passages), bank.notes()) == ("The farm", [WHOLE], [])


def test_an_open_cloze_and_parts_that_number_afresh():
    text = f"1. It is ___ owl.\n2. We ___ home.\n\n{BLANKS}\n{OPTIONS}\n\n"
    key = "Answers\nPart 1\n1 an 2 went / ran\nPart 2\n1 B 2 C"
    assert read(text + key) == [f"1. It is [[an]] owl.\n2. We [[went|=ran]] home.\n\n{WHOLE}"]


def test_what_a_worksheet_loses_is_named():
    text = SHEET.replace("farm\n", "farm\n\nName: ______ Class: ____\n").replace("2 C", "2 D, 3 A")
    bank = parse_any(text + "\nTell them that owls hunt.", "test")
    assert marked(bank.passages) == [STORY.format("[[hunt|knit|pay]]", "(2) ______")]
    for note in ("blank 2: its answer “D”", "name", "text after the answer key", "question (3)"):
        assert note in " ".join(bank.notes())


def test_an_example_is_not_asked():
    example = "0 A Later B Then C Often\n\n(0) ____ it is dark. "
    bank = parse_any(f"{example}{BLANKS}\n{OPTIONS}\nKey: 0 B 1 B 2 C", "test")
    assert marked(bank.passages) == [f"Then it is dark. {WHOLE}"]
    assert bank.passages[0].key(bank.passages[0].example) == "Then"


def test_the_key_to_open_questions_leaves_the_passage():
    bank = parse_any("Owls hunt mice.\n\n1. What do owls hunt?\n\nAnswers\n1. Mice", "test")
    assert marked(bank.passages) == ["Owls hunt mice.\n\n1. What do owls hunt?"] and bank.notes()


def test_a_broken_aiken_question_is_left_out_whole():
    bank = parse_any("One?\nA. x\nB. y\n\nTwo?\nA. x\nB. y\nANSWER: B\n\nThree?\nANSWER: A", "test")
    assert marked(bank.passages) == ["Two? [[y|x]]"] and len(bank.skipped) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{BLANKS}\n\n{OPTIONS}", "already has numbered blanks"),
        (BLANKS, "already has numbered blanks"),
        ("Owls ___ and cows ___.\n\nKey: 1 hunt", "no numbers"),
        ("Sum?\n1. 2\n2. 4\nANSWER: 2", "no options with letters"),
        ("Owls {1:MC:knit~hunt}.", "line 1.*no option is fully right"),
        ("Owls {{c1::hunt.", "not closed"),
    ],
)
def test_what_would_show_its_answers_is_refused(text, message):
    with pytest.raises(ClozecraftError, match=message):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "There are two ways:\na) by boat\nb) by train\n\nBoth are slow.",
        "We waste a lot.\n\nSolutions:\n1. Buy less\n2. Mend things",
        "A dog ran in. (1) It barked... (2) It left. Plan A was off, and B. Smith knew it.",
        "Question: Why did you go?\nAnswer: Because I had to.",
        "It costs 2*3*4 pounds, or $5 and $6. The set {1, 2} is **small**.",
        "a) She [[went]] home. b) He *is* [[here]].",
        "In 19__ it was 5 ____ long.",
        "1. Where is it?\n2. Who has it?",
    ],
)
def test_an_ordinary_passage_is_only_a_passage(text):
    bank = parse_any(text, "test")
    assert (bank.passages, bank.notes()) == ([parse_passage(text, "test")], [])


@pytest.mark.parametrize(
    ("first", "second", "gaps"),
    [
        ("{1:MC:knit~=hunt~pay}", "{:MULTICHOICE_S:sell~fold~%100%eat#Yes}", None),
        ("{1:SA:=hunt~*#No}", "[[eat|sell]]", ("[[hunt]]", "[[eat|sell]]")),
        ("{{c1::hunt}}", "{{c2::eat::a verb}}", ("[[hunt]]", "[[eat]]")),
        ("*hunt/look*", "*eat:a verb*", ("[[hunt|=look]]", "[[eat]]")),
        ("{~knit =hunt ~pay}", "{~sell ~fold =eat}", None),
    ],
)
def test_other_tools_marks_mean_the_same_to_generate_and_import(cli, first, second, gaps):
    write("a.txt", STORY.format(first, second))
    assert marked(read_any(Path("a.txt")).passages) == [STORY.format(*gaps) if gaps else WHOLE]
    for command in ("generate", "import"):
        assert cli(command, "a.txt", "-o", f"{command}.cloze", "--backend", "fake").status == 0
        (passage,) = storage.load(Path(f"{command}.cloze")).passages
        assert passage.text == STORY.format("hunt", "eat")
        assert passage.cloze.keys == ["hunt", "eat"]
        assert all(len(gap.distractors) == (3 if gaps else 2) for gap in passage.gaps)


def test_ankis_own_export():
    bank = parse_any("#separator:tab\n#html:true\nOwls&#32;{{c1::hunt}}.\tThey hunt.\tbirds", "t")
    assert marked(bank.passages) == ["Owls [[hunt]]."] and "fields" in bank.notes()[0]


def test_one_emphasised_word_in_a_long_passage_is_no_gap():
    bank = parse_any("The river rose. " * 20 + "It was *very* high.", "test")
    assert not bank.passages[0].gaps and "[[very]]" in bank.notes()[0]


def test_generate_adds_no_gap_to_finished_questions(cli):
    reading = "Read the questions with care, and then choose the best answer to each of them."
    write("a.txt", f"{reading}\n\n" + lettered("{stem}\nA. {a}\nB. {b}\nC. {c}\nANSWER: {key}\n\n"))
    result = cli("generate", "a.txt", "-o", "e.cloze", "--backend", "fake")
    assert marked(storage.load(Path("e.cloze")).passages) == [reading, *QUESTIONS]
    assert "Warning" not in result.err


def test_a_failed_model_costs_no_imported_question(cli, control):
    (control / "offline").touch()
    write("a.txt", "Owls {{c1::hunt}} at night.")
    assert "still wait" in cli("import", "a.txt", "-o", "e.cloze", "--backend", "fake").err
    assert storage.load(Path("e.cloze")).passages[0].gaps[0].pending


def test_word_with_automatic_numbers_and_letters():
    document = docx.Document()
    numbering = document.part.numbering_part.element
    levels = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/>'
        f'<w:lvlText w:val="%{n + 1})"/></w:lvl>'
        for n, kind in enumerate(["decimal", "lowerLetter"])
    )
    for xml in (
        f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{levels}</w:abstractNum>',
        f'<w:num {nsdecls("w")} w:numId="90"><w:abstractNumId w:val="90"/></w:num>',
    ):
        numbering.append(parse_xml(xml))
    for line in lettered("{stem}\n{a}\n{b}\n{c}\n").splitlines():
        item = document.add_paragraph(line)._p.get_or_add_pPr().get_or_add_numPr()
        item.get_or_add_ilvl().val, item.get_or_add_numId().val = int("_" not in line), 90
    document.add_paragraph("Answers: 1 b, 2 c")
    document.save("a.docx")
    assert marked(read_any(Path("a.docx")).passages) == QUESTIONS


def test_a_worksheet_in_word_tables_markdown_and_pdf():
    document = docx.Document()
    document.add_paragraph(BLANKS)
    for heading, rows in (
        ("", ["1 A knit B hunt C pay", "2 A sell B fold C eat"]),
        ("Key", ["1 B", "2 C"]),
    ):
        document.add_paragraph(heading)
        for cells in map(str.split, rows):
            for cell, text in zip(
                document.add_table(1, len(cells)).rows[0].cells, cells, strict=True
            ):
                cell.text = text
    document.save("a.docx")
    write("a.md", f"# The farm\n\n{BLANKS}\n\n{OPTIONS}\n\n## Answers\n\n1. B\n2. C\n")
    lines = (f'#"{line}"\n\n' for line in SHEET.splitlines() if line)
    Path("a.pdf").write_bytes(typst.compile("".join(lines).encode()))
    for name in ("a.docx", "a.md", "a.pdf"):
        assert marked(read_any(Path(name)).passages) == [WHOLE]


PIECES = [*"\n\n\n *_()[]{}.:/", "1", "2", "A", "B. x", "a) y", "___", "ANSWER: A", "Key: 1 B"]


@given(st.lists(st.tuples(st.integers(0, 200), st.integers(0, 9), st.sampled_from(PIECES))))
def test_a_mangled_worksheet_is_read_or_refused_with_a_message(changes):
    text = SHEET
    for at, length, piece in changes:
        text = text[:at] + piece + text[at + length :]
    try:
        exam = parse_any(text, "test").exam()
    except ClozecraftError as error:
        assert changes and str(error).startswith("test")
    else:
        assert storage.decode(storage.encode(exam), Path("e")) == exam
