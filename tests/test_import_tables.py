"""Tables and JSON records: the key is the right one, or the row is named and left out."""

import json
from pathlib import Path

import openpyxl
import pytest
from helpers import marked, write
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from backends.errors import ClozecraftError
from clozecraft.banks.reading import read_bank
from clozecraft.exam import storage

OWLS, COWS = "Owls _____ at night.", "Cows _____ grass."
BOTH = ["Owls [[hunt|knit|pay]] at night.", "Cows [[eat|sell|fold]] grass."]


def table(header, *answers):
    rows = zip((f"{OWLS},knit,hunt,pay", f"{COWS},sell,fold,eat"), answers, strict=True)
    return "\n".join([header, *(f"{row},{answer}" for row, answer in rows)])


def read(text, name="a.csv"):
    bank = read_bank(write(name, text))
    return marked(bank.passages), bank.notes()


@pytest.mark.parametrize(
    "answers",
    [
        ("B", "C"),
        ("b", "c"),
        ("2", "3"),
        ("2.0", "3.0"),
        ("Ｂ", "Ｃ"),
        ("Option B", "(c)"),
        ("B)", "C. eat"),
        ("Answer 2", "option3"),
        ("hunt", "Eat"),
        ("B", "eat"),
    ],
)
@pytest.mark.parametrize(
    "header",
    [
        "Question,A,B,C,Answer",
        "Questions,Option A,Option B,Option C,Answers",
        "question_text,Answer 1,Answer 2,Answer 3 (optional),Correct answer",
        "Question,Answer,Answer,Answer,Correct",
        "Frage,Antwort 1,Antwort 2,Antwort 3,Richtige Antwort",
        "",
    ],
)
def test_an_answer_may_be_a_label_a_position_or_the_text(header, answers):
    assert read(table(header, *answers)) == (BOTH, [])


def test_a_last_column_that_half_repeats_the_options_needs_a_header():
    with pytest.raises(ClozecraftError, match="no header"):
        read(table("", "hunt", "eet"))


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("eet", "none of its options"),
        ("D", "none of its options"),
        ("3", "none of its options"),
        ("A. eat", "none of its options"),
        ('"A,C"', "several"),
    ],
)
def test_a_row_that_does_not_fit_its_column_is_named(answer, reason):
    questions, (note,) = read(table("Question,A,B,C,Key", "B", answer) + f"\n{OWLS},x,y,z,A")
    assert questions == [BOTH[0], "Owls [[x|y|z]] at night."]
    assert note.startswith("Left out line 3") and reason in note


@pytest.mark.parametrize(
    ("rows", "keys"),
    [
        (["an,a,the,a", "a,the,an,b"], ["an", "the"]),
        (["an,a,the,a", "a,the,an,the"], ["a", "the"]),
        (["an,a,the,A"], ["an"]),
        (["6,8,2,2", "red,blue,tan,3"], ["8", "tan"]),
        (["6,8,2,2", "10,12,14,12"], ["2", "12"]),
        (["x,y,z,0", "x,y,z,2"], ["x", "z"]),
        (["x,,z,C"], ["z"]),
    ],
)
def test_the_whole_column_says_what_an_answer_means(rows, keys):
    bank = read_bank(write("a.csv", "\nIt is ___.,".join(["Question,A,B,C,Answer", *rows])))
    assert [key for passage in bank.passages for key in passage.cloze.keys] == keys


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    rows=st.lists(st.tuples(st.permutations("123ab"), st.integers(0, 4)), min_size=1, max_size=5),
    holds=st.sampled_from(["text", "letters", "from-1"]),
)
def test_options_that_look_like_labels_never_give_a_wrong_key(rows, holds):
    lines = ["Question,A,B,C,D,E,Answer"]
    for options, key in rows:
        answer = {"text": options[key], "letters": "abcde"[key], "from-1": str(key + 1)}[holds]
        lines.append(",".join(["It is ___.", *options, answer]))
    try:
        bank = read_bank(write("a.csv", "\n".join(lines)))
    except ClozecraftError as error:
        assert "--answers" in str(error)
    else:
        assert [p.cloze.keys[0] for p in bank.passages] == [options[key] for options, key in rows]


def test_an_ambiguous_column_is_refused_until_the_user_says(cli):
    write("a.jsonl", json.dumps({"question": OWLS, "choices": ["knit", "hunt", "pay"], "label": 1}))
    refused = cli("import", "a.jsonl", "-o", "e.cloze")
    assert refused.status == 1 and "--answers from-0" in refused.err
    assert cli("import", "a.jsonl", "-o", "e.cloze", "--answers", "from-0").status == 0
    assert marked(storage.load(Path("e.cloze")).passages) == BOTH[:1]


def test_the_user_says_which_column_is_which(cli):
    write("a.csv", table("Kysymys,Vaihtoehto 1,Vaihtoehto 2,Vaihtoehto 3,Oikea", "2", "3"))
    command = ["import", "a.csv", "-o", "e.cloze"]
    assert "--column stem=" in cli(*command).err
    assert "no column is headed “Nope”" in cli(*command, "--column", "stem=Nope").err
    assert "ROLE=HEADER" in cli(*command, "--column", "colour=Oikea").err
    said = ["stem=kysymys", "answer=Oikea", "option=Vaihtoehto"]
    assert cli(*command, *(f"--column={one}" for one in said)).status == 0
    assert marked(storage.load(Path("e.cloze")).passages) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        "Question,Eka,Toka,Answer\nIt is ___.,x,y,B",
        "Question,A,B,Answer\nBees make ___.,honey,wool,hony",
        "Question,Answer,Option 1,Option 2\nBees make ___.,hony,honey,wool",
        "She is ___ actor.,an,the,a",
        "1 + 1 = ___,4,3,2",
    ],
)
def test_a_key_is_never_guessed(text):
    with pytest.raises(ClozecraftError, match=r"--column|none of its options|no header"):
        read(text)


def test_the_templates_of_quiz_games():
    book = openpyxl.Workbook()
    answers = [f"Answer {n} - max 75 characters" for n in (1, 2, 3)]
    key = "Correct answer(s) - choose at least one"
    for row in (
        [None, "Quiz template"],
        [None, "Add questions, at least two answer alternatives and a time limit."],
        [None, "Question - max 120 characters", *answers, "Time limit (sec) – 5, 10, 20", key],
        [1, "A tripod has ___ legs.", 2, 1, 3, 20, 3],
        [2, "A bird has ___ legs.", 2, 1, 3, 20, 1],
        [3],
    ):
        book.active.append(row)
    book.save("kahoot.xlsx")
    bank = read_bank(Path("kahoot.xlsx"))
    assert [p.cloze.keys for p in bank.passages] == [["3"], ["2"]] and not bank.skipped

    blooket = (
        '"Blooket\nImport Template",,,,,,\nQuestion #,Question Text,Answer 1,Answer 2,'
        '"Answer 3\n(Optional)","Time Limit (sec)\n(Max: 300)","Correct Answer(s)\n(Answer #)"\n'
        f"1,{OWLS},knit,hunt,pay,20,2\n2,,,,,,\n"
    )
    assert read(blooket)[0] == BOTH[:1]
    gimkit = "Question,Correct Answer,Incorrect Answer 1,Incorrect Answer 2 (Optional)\n"
    assert read(f"Gimkit Spreadsheet Import Template,,,\n{gimkit}{OWLS},hunt,knit,pay") == (
        BOTH[:1],
        [],
    )
    questions, notes = read(
        "Question Text,Question Type,Option 1,Option 2,Option 3,Correct Answer,Time in seconds\n"
        "Text of the question,Its type,Text for 1,Text for 2,Text for 3,The right choice,Time\n"
        f'{OWLS},Multiple Choice,knit,hunt,pay,2,30\nWhich?,Checkbox,a,b,c,"1,2",30\n'
        f"Like it?,Poll,yes,no,,,30\n{COWS},Fill-in-the-Blank,eat,chew,,,30"
    )
    assert questions == [BOTH[0], "Cows [[eat|=chew]] grass."]
    assert [note.split(":")[0] for note in notes[:3]] == [f"Left out line {n}" for n in (2, 4, 5)]


@pytest.mark.parametrize(
    "text",
    [
        f'question,options,answer\n{OWLS},"[""knit"", ""hunt"", ""pay""]",hunt',
        f"question,options,answer\n{OWLS},['knit' 'hunt' 'pay'],hunt",
        f"question,options,answer\n{OWLS},A) knit B) hunt C) pay,B",
        f'question,options,answer\n{OWLS},"a. knit\nb. hunt\nc. pay",b',
        f"question,A,B,C,answer\n{OWLS},A. knit,B. hunt,C. pay,hunt",
        f"question,C,A,B,answer\n{OWLS},pay,knit,hunt,B",
        f"stem,key,wrong 1,wrong 2\n{OWLS},(b) hunt,(c) pay,(a) knit",
        f"Pregunta;Respuesta;Opción 1;Opción 2\n{OWLS};hunt;knit;pay",
        "stem,key,wrong\nOwls _ _ _ _ at night.,hunt,knit|pay",
        "stem,key,wrong\nOwls ------ at night.,hunt,knit|pay",
        "stem,key,wrong\n<p>Owls ___ at&#32;night.</p>,hunt,knit|pay",
    ],
)
def test_other_shapes_of_table(text):
    assert read(text) == (BOTH[:1], [])


@pytest.mark.parametrize(
    "whole",
    [
        [{"question": OWLS, "options": ["knit", "hunt", "pay"], "answer": "hunt"}],
        {"questions": [{"stem": OWLS, "correctAnswer": "hunt", "wrongAnswers": ["knit", "pay"]}]},
        {"question": OWLS, "options": {"A": "knit", "B": "hunt", "C": "pay"}, "answer": "B"},
    ],
)
def test_json(whole):
    assert read(json.dumps(whole, indent=1), "a.json") == (BOTH[:1], [])


def test_text_that_only_looks_like_syntax_stays():
    assert read('stem;A;B;key\nWhat does __init__ say?;"Hi".say();A. Smith;A')[0] == [
        'What does __init__ say? [["Hi".say()|A. Smith]]'
    ]


def test_a_loss_is_named_once():
    rows = "".join(f"<b>It</b> is ___.,x,y,sea.png,{n}\n" for n in range(1, 41))
    assert read(f"stem,key,wrong,Image,No.\n{rows}")[1] == [
        "Not carried: the column “Image”.",
        "Not carried: bold, italics or underlining in options, feedback or cells, "
        "in line 2, line 3, line 4 and 37 more.",
    ]


@pytest.mark.parametrize(
    ("text", "gap"),
    [
        ("Question,A,B,C,Key\nWhich?,tin,oak,None of the above,A", "tin|oak|None of the above@0"),
        ("Question,A,B,C,D,Key\nWhich?,w,x,both A and B,z,C", "both A and B|w|x|z@2"),
        ("stem,key,wrong\nWhich?,All of the above,tin|oak", "All of the above|tin|oak@2"),
    ],
)
def test_options_that_name_a_place_keep_theirs(text, gap):
    assert read(text)[0] == [f"Which? [[{gap}]]"]


def test_moved_option_columns_keep_their_numbers_beside_a_remark():
    options = ",".join(f"Answer {n} - max 75 characters" for n in (3, 2, 1))
    header = f"Question,{options},Time limit (sec),Correct answer(s)"
    assert read(f"{header}\n{OWLS},pay,knit,hunt,20,1")[0] == BOTH[:1]


def test_a_remark_may_stand_in_full_width_brackets():
    header = "Question,Answer 1,Answer 2,Answer 3（optional）,Correct answer"
    assert read(table(header, "B", "C")) == (BOTH, [])
