"""Tags, search, near-duplicates, samples and joining."""

import json
from pathlib import Path

import pytest
from helpers import HARBOUR, exam_of, keys, write
from lxml import etree

from clozecraft.banks.reading import read_bank
from clozecraft.exam import edits, storage
from clozecraft.exam.tags import retag
from clozecraft.picking.duplicates import near_duplicates
from clozecraft.picking.search import entries

ROWS = """Topic,Level,Unit,Question,Answer,Wrong 1,Wrong 2
Phrasal verbs,B1,1,We ___ up at six.,got,took,made
Phrasal verbs,B2,2,The plane ___ off late.,took,got,put
Grammar,B1,1,I have lived here ___ May.,since,for,from
Grammar,B2,2,We have lived here ___ May!,since,for,by
Grammar,A2,2,They ___ in the café.,are,is,is
"""


@pytest.fixture
def bank(cli):
    result = cli("import", write("bank.csv", ROWS), "-o", "bank.cloze")
    assert "Kept as tags: “Topic”, “Level”, “Unit”." in result.err
    assert "Not carried" not in result.err
    return Path("bank.cloze")


def tags(exam):
    return [set(exam.tags_of(passage)) for passage in exam.passages]


def test_columns_reach_moodle_as_each_questions_tags_and_come_back(cli, bank):
    cli("pick", bank, "--tag", "B1", "-o", "b1.cloze")
    expected = [{"Phrasal verbs", "B1", "Unit 1"}, {"Grammar", "B1", "Unit 1"}]
    for flag, name in (("--gift", "a.gift"), ("--json", "a.json"), ("--moodle", "a.xml")):
        assert cli("export", "b1.cloze", flag, "-o", name).status == 0
        assert tags(read_bank(Path(name)).exam()) == expected
    questions = etree.parse("a.xml").findall("question")
    assert [set(question.xpath("tags/tag/text/text()")) for question in questions] == expected


def test_lists_of_tags_are_split_and_notes_are_named_as_lost():
    text = f'stem,key,wrong,Tags,Notes\nA ___.,x,y,"sea, ships","{"long " * 20}"\n'
    read = read_bank(write("a.csv", text))
    assert (tags(read.exam()), read.notes()) == (
        [{"sea", "ships"}],
        ["Not carried: the column “Notes”."],
    )


def test_several_categories_become_tags():
    text = "$CATEGORY: Y9/Sea\n\nA {=b ~c}.\n\n$CATEGORY: Y9/Air\n\nD {=e ~f}."
    assert tags(read_bank(write("a.gift", text)).exam()) == [{"Sea"}, {"Air"}]


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        ([], [1, 2, 3, 4, 5]),
        (["TOOK"], [1, 2]),
        (["ook"], []),
        (["liv", "#b2"], [4]),
        (['"here since"'], [3, 4]),
        (['"liv"'], []),
        (["--tag", "phrasal verbs", "--tag", "A2,B1"], [1]),
        (['#"unit 2" -#grammar'], [2]),
        (["cafe\u0301", "(["], []),
        (["cafe\u0301"], [5]),
        (["--duplicates"], [3, 4]),
    ],
)
def test_search(cli, bank, query, numbers):
    assert [
        one["number"] for one in json.loads(cli("search", bank, *query, "--json").out)
    ] == numbers


def test_near_duplicates_share_a_key_or_a_whole_sentence():
    exam = exam_of(
        "The [[boats]] left at [[dawn]].",
        "The boats [[left]] at dawn!",
        "The capital of Peru is [[Lima]].",
        "The capital of Italy is [[Rome]].",
        "All roads lead to [[Rome]].",
        "我们每天早上[[喝]]热茶。",
        "他们每天早上[[喝]]热茶。",
    )
    groups = [[entry.key for entry in group] for group in near_duplicates(entries(exam))]
    assert groups == [["boats", "left"], ["喝", "喝"]]


def test_a_sample_is_seeded_and_passes_over_repeats_and_errors(cli, bank):
    def drawn(seed, size):
        return cli("pick", bank, "--sample", size, "--seed", seed, "-o", "-").out

    assert drawn(1, 2) == drawn(1, 2) and len({drawn(seed, 2) for seed in range(6)}) > 1
    for seed in range(6):
        exam = storage.decode(drawn(seed, 3).encode(), bank)
        assert keys(exam) == ["got", "took", "since"]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--sample", "6", "-o", "t.cloze"], "cannot come from 5 gaps"),
        (["--tag", "C1", "-o", "t.cloze"], "Grammar (3)"),
        (["-o", "bank.cloze", "--force"], "being read"),
    ],
)
def test_a_test_that_cannot_be_made_is_refused(cli, bank, arguments, reason):
    result = cli("pick", bank, *arguments)
    assert result.status == 1 and reason in result.err and not Path("t.cloze").exists()


def test_a_picked_passage_keeps_its_text(cli):
    storage.save(exam := exam_of(HARBOUR), Path("e.cloze"))
    cli("pick", "e.cloze", "storm", "-o", "t.cloze")
    test = storage.load(Path("t.cloze"))
    assert (keys(test), test.passages[0].text) == (["forecast", "high"], exam.passages[0].text)


def test_joined_exams_keep_their_own_tags_and_leave_their_records(cli, bank):
    storage.save(edits.set_details(exam_of(HARBOUR), "Sea", "", ["boats"]), Path("e.cloze"))
    cli("analyze", "e.cloze", write("a.csv", "1,2,3\nleft,told,high"))
    assert "stay in the exams" in cli("join", "e.cloze", bank, "-o", "all.cloze").err
    exam = storage.load(Path("all.cloze"))
    assert [gap.id for _, gap in exam.gaps()] == [f"g{n}" for n in range(1, 9)]
    assert tags(exam)[:2] == [{"boats"}, {"Phrasal verbs", "B1", "Unit 1"}]
    assert not exam.classes and not any(gap.results for _, gap in exam.gaps())


def test_an_exams_tag_can_be_taken_from_one_passage():
    exam = edits.set_details(exam_of("A [[b]].", "C [[d]]."), "", "", ["Old"])
    assert tags(retag(exam, {1}, ["new", "NEW "], ["old"])) == [{"Old"}, {"new"}]
