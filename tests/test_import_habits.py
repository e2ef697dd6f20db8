"""Less usual ways in which teachers lay out questions and mark their keys."""

from pathlib import Path

import docx
import openpyxl
import pytest
from helpers import marked, write
from openpyxl.styles import Font

from backends.errors import ClozecraftError
from clozecraft.banks.reading import read_any

OWLS, COWS = "Owls ___ at night.", "Cows ___ grass."
BOTH = ["Owls [[hunt|knit|pay]] at night.", "Cows [[eat|sell|fold]] grass."]
TRUTHS = ["Owls hunt. [[True|False]]", "Cows fly. [[False|True]]"]
HEADER = ["Question", "A", "B", "C"]
ROWS = [[OWLS, "knit", "hunt", "pay"], [COWS, "sell", "fold", "eat"]]


def read(text, name="a.txt"):
    return saved(write(name, text))


def saved(name, gaps_from=None):
    return marked(read_any(Path(name), gaps_from).passages)


@pytest.mark.parametrize(
    "text",
    [
        f"{OWLS},knit,*hunt,pay\n{COWS},sell,fold,eat ✓",
        f"Unit 3;;;\nQuestion;A;B;C\n{OWLS};knit;hunt*;pay\n{COWS};sell;fold;eat (correct)",
        f"{OWLS},knit,hunt,pay,B,birds\n{COWS},sell,fold,eat,C,farms",
        f"{OWLS},knit,hunt,pay,ii\n{COWS},sell,fold,eat,iii",
        f"Question,Options,Answer\n{OWLS},knit/hunt/pay,hunt\n{COWS},sell/fold/eat,eat",
    ],
)
def test_a_tables_key_is_found_wherever_it_is_marked(text):
    assert read(text, "a.csv") == BOTH


@pytest.mark.parametrize("above", [[], [HEADER]])
def test_an_option_in_bold_is_the_key_of_a_workbooks_row(above):
    book = openpyxl.Workbook()
    for row in (*above, *ROWS):
        book.active.append(row)
    for cell in (cell for row in book.active for cell in row):
        cell.font = Font(bold=cell.value in ("hunt", "eat", *HEADER))
    book.save("a.xlsx")
    assert saved("a.xlsx") == BOTH


def test_a_ticked_number_is_no_position():
    assert read("Question,A,B,C\n1 + 1 = ___,*2,3,1", "a.csv") == ["1 + 1 = [[2|3|1]]"]


@pytest.mark.parametrize("header", ["Correct answer,Answer 2,Answer 3", "Answer,Option 1,Option 2"])
def test_a_key_that_is_a_number_is_no_position_among_its_distractors(header):
    text = f"Question,{header}\n{OWLS},hunt,knit,pay\n{COWS},eat,sell,fold\nI have ___ legs.,2,4,6"
    assert read(text, "a.csv") == [*BOTH, "I have [[2|4|6]] legs."]


def test_numbers_that_may_be_keys_or_positions_are_refused():
    with pytest.raises(ClozecraftError, match="may be the key itself"):
        read("Question,Answer,Option 1,Option 2\n1 + 1 = ___,2,4,6\n4 + 4 = ___,8,6,7", "a.csv")


@pytest.mark.parametrize(
    "text",
    [
        "Question,Answer\nOwls hunt.,TRUE\nCows fly.,FALSE",
        "Question,Answer\nOwls hunt.,T\nCows fly.,F",
        "Question,A,B,Answer\nOwls hunt.,True,False,T\nCows fly.,True,False,F",
    ],
)
def test_a_table_of_true_and_false(text):
    assert read(text, "a.csv") == TRUTHS


def test_a_table_of_questions_in_word_or_pasted_is_no_passage():
    rows = [[*HEADER, "Answer"], [*ROWS[0], "B"], [*ROWS[1], "C"]]
    assert read("\n".join(map("\t".join, rows))) == BOTH
    document = docx.Document()
    for row, texts in zip(document.add_table(3, 5).rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    document.save("a.docx")
    assert saved("a.docx") == BOTH


def questions(first, second, third, keys):
    return "\n\n".join(
        f"{n}. {stem}\n{first} {a}\n{second} {b}\n{third} {c}\n{key}"
        for n, (stem, a, b, c), key in zip((1, 2), ROWS, keys, strict=True)
    )


LETTERED = questions("A.", "B.", "C.", ["", ""])


@pytest.mark.parametrize(
    "text",
    [
        questions("1)", "2)", "3)", ["Answer: 2", "Answer: 3"]),
        questions("i.", "ii.", "iii.", ["Answer: ii", "Answer: (iii)"]),
        questions("-", "-", "-", ["Answer: hunt", "Answer: eat"]),
        questions("(A)", "(B)", "(C)", ["Ans. (B)", "Ans. (C)"]),
        questions("A.", "B.", "C.", ["Answer: B\nWhy: owls hunt.", "Answer: C\nBecause they eat."]),
        f"1. {OWLS}\n☐ knit\n☒ hunt\n☐ pay\n2. {COWS} ☐ sell ☐ fold ☑ eat",
        questions("A.", "B.", "C.", ["✔ Correct ans: B", "(Answer: C)"]),
        f"{LETTERED}\nKey: 1-2 BC",
        f"{LETTERED}\nAnswers\n1\t2\nB\tC",
        f"{LETTERED}\nAnswers\n\n1\n\n2\n\nB\n\nC",
        f"{LETTERED}\nAnswer key\n\nQuestion\n\nAnswer\n\n1\n\nB\n\n2\n\nC",
        f"{LETTERED}\nAnswers and explanations\n1. B. They catch mice.\n2. C. It is their food.",
    ],
)
def test_options_and_keys_in_other_forms(text):
    assert read(text) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        "1. Owls hunt. True / False\nAnswer: True\n\n2. Cows fly. True / False\nAnswer: False",
        "Owls hunt.\nAnswer: true\n\nCows fly.\nAnswer: false",
        "1. Owls hunt. (T/F)\n2. Cows fly. (T/F)\n\nAnswers: 1 T, 2 F",
        "1. Owls hunt.\n2. Cows fly.\n\nKey\n1. True\n2. False",
        "1. Owls hunt.\nA. True\nB. False\nAnswer: T\n2. Cows fly.\nA. True\nB. False\nAnswer: F",
    ],
)
def test_typed_statements_that_are_true_or_false(text):
    assert read(text) == TRUTHS


@pytest.mark.parametrize(
    ("first", "second", "key"),
    [
        ("(a) ____", "(b) ____", "Answers: a) hunt b) eat"),
        ("(i) ____", "(ii) ____", "Answer key\n(i) hunt\n(ii) eat"),
        ("①____", "②____", "Answers\n① hunt\n② eat"),
        ("____", "____", "Answers\nhunt\neat"),
        ("(1) ____", "(2) ____", "For the teacher only\n1. hunt\n2. eat"),
        ("(1) ____", "(2) ____", "Key\n1. hunt (not hunts)\n2. eat - present simple"),
        ("[[hunt]]", "[[eat]]", "Answers\n1. hunt\n2. eat"),
    ],
)
def test_no_key_stays_in_the_students_text(first, second, key):
    text = f"Owls {first} at night, and cows {second} grass.\n\n{key}"
    assert read(text) == ["Owls [[hunt]] at night, and cows [[eat]] grass."]


def test_a_question_that_starts_like_feedback_is_a_question():
    text = f"{OWLS}\nA. knit\nB. hunt\nANSWER: B\nBecause of what?\nA. mice\nB. tea\nANSWER: A"
    assert read(text)[1] == "Because of what? [[mice|tea]]"


def test_statements_among_lettered_questions():
    text = f"{LETTERED}\n3. Owls hunt.\n4. Cows fly.\n\nAnswers: 1 B 2 C 3 T 4 F"
    assert read(text) == [*BOTH, *TRUTHS]


def test_a_key_that_fits_nothing_is_refused():
    with pytest.raises(ClozecraftError, match="students would see"):
        read("1. Owls hunt / knit at night.\n2. Cows sell / eat grass.\n\nAnswers: 1 hunt 2 eat")


@pytest.mark.parametrize("gaps_from", [None, "bold"])
@pytest.mark.parametrize("one_line", [False, True])
def test_an_option_in_bold_is_the_key_in_word(gaps_from, one_line):
    document = docx.Document()
    for number, (stem, *options) in enumerate(ROWS, start=1):
        document.add_paragraph().add_run(f"{number}. {stem}").bold = True
        shared = document.add_paragraph()
        for letter, text in zip("abc", options, strict=True):
            paragraph = shared if one_line else document.add_paragraph()
            paragraph.add_run(f"{letter}) ").bold = True
            paragraph.add_run(f"{text}  ").bold = text in ("hunt", "eat")
    document.save("a.docx")
    assert saved("a.docx", gaps_from) == BOTH
    assert not any(passage.styles for passage in read_any(Path("a.docx")).passages)


@pytest.mark.parametrize(
    "text",
    [
        "It was *very* cold, so we left early.",
        "I read *Oliver Twist* last year, and I *really* liked it.",
        f"We sailed on the *Endeavour*. {'The sea was calm all day. ' * 14}It was *lovely*.",
    ],
)
def test_starred_words_in_ordinary_text_are_no_gaps(text):
    assert read(text) == [text]
