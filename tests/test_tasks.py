"""Making and checking gaps of the tasks without options."""

import json
from pathlib import Path

import pytest
from helpers import HARBOUR, exam_of, keys, write
from hypothesis import given
from hypothesis import strategies as st

from backends.errors import BackendError
from backends.language.languages import language
from clozecraft.exam import answers, cues, edits, storage
from clozecraft.exam.looks import Style
from clozecraft.exam.model import Gap, Passage
from clozecraft.tasks.registry import TASKS, as_given, set_task
from clozecraft.text import words

STORY = (
    "Anna lives by the sea. Every morning she walks to Dover with a dog, and 3 crews wave at her. "
    "Her brother is fond of fishing, which is a dangerous occupation. They were impressed by "
    "his kindness. Nobody has been as lucky as they are."
)
SPANISH = (
    "Mi hermana vive en una casa pequeña cerca del mar. Todos los días camina por la playa con su "
    "perro y después compra pan en la tienda del pueblo. Por la tarde lee libros en el jardín."
)


@pytest.fixture
def generate(cli):
    def run(text, task, *flags):
        models = ["--backend", "fake", "--judge", "fake"]
        made = cli(
            "generate", write("a.txt", text), "-o", "e.cloze", "--task", task, *models, *flags
        )
        assert made.status == 0, made.err
        return json.loads(cli("export", "e.cloze", "--json").out), made.err

    return run


def findings(cli, *flags):
    said = cli("check", "e.cloze", "--json", "--backend", "fake", "--judge", "fake", *flags)
    return [(one["rule"], one["option"]) for one in json.loads(said.out)]


def test_typed_gaps_accept_other_words_spellings_and_apostrophes(generate):
    text = (
        "The boats [[left]] the grey [[harbour]] at dawn, and we [[don't|=never]] sail on Sundays."
    )
    exam, _ = generate(text, "typed")
    assert [(q["answer"], q["distractors"], q["also_right"]) for q in exam["questions"]] == [
        ("left", [], ["departed"]),
        ("harbour", [], ["harbor"]),
        ("don't", [], ["never", "do not", "don’t"]),
    ]


def test_automatic_typed_gaps_are_grammar_words_after_the_first_sentence(generate):
    exam, _ = generate(STORY, "typed", "--gaps", 4)
    asked = [question["answer"] for question in exam["questions"]]
    assert len(set(asked)) == 4
    assert {language("en").kind(word) for word in asked} == {"function"}
    assert exam["questions"][0]["start"] > STORY.index(".")


def test_a_first_letter_rules_other_answers_out(generate):
    exam, _ = generate(
        "The boats [[left]] at dawn, and we [[went]] (go).", "typed", "--first-letter"
    )
    assert [(q["cue"], q["also_right"]) for q in exam["questions"]] == [("l…", []), ("go", [])]
    assert exam["passages"][0]["text"].endswith("we went.")


def test_a_teachers_distractor_is_never_accepted(generate):
    exam, said = generate("The boats [[left|departed]] at dawn.", "typed")
    assert exam["questions"][0]["also_right"] == []
    assert "[[key|=other]]" in said


def test_a_c_test_halves_every_second_word_but_names_and_numbers(generate):
    exam, _ = generate(STORY, "c-test")
    text = exam["passages"][0]["text"]
    halves = [text[: q["start"]].split()[-1] + "_" + q["answer"] for q in exam["questions"]]
    assert halves[:7] == ["mor_ning", "wa_lks", "wi_th", "a_nd", "wa_ve", "h_er", "bro_ther"]
    assert exam["questions"][-1]["end"] < text.index("Nobody")


def test_a_c_test_keeps_a_mark_on_part_of_a_word_and_lists_other_endings(generate):
    exam, _ = generate("The [[harbour]] was un[[safe]] then.", "c-test")
    found = [(q["answer"], q["also_right"]) for q in exam["questions"]]
    assert found == [("bour", ["bor"]), ("safe", [])]


def test_word_formation_reads_cues_and_finds_the_missing_ones(generate):
    text = "Most [[scientists]] (SCIENCE) find it [[impossible]] to be [[careless]] [heed] now."
    exam, _ = generate(text, "formation")
    assert [q["cue"] for q in exam["questions"]] == ["SCIENCE", "POSSIBLE", "heed"]
    assert exam["passages"][0]["text"] == "Most scientists find it impossible to be careless now."


def test_word_formation_chooses_derived_words(generate):
    exam, _ = generate(STORY, "formation", "--gaps", 3)
    found = {(q["answer"], q["cue"]) for q in exam["questions"]}
    assert {("kindness", "KIND"), ("lucky", "LUCK")} < found


def test_a_box_has_every_key_once_and_spare_words_that_fit_nowhere(generate):
    exam, _ = generate("The boats [[left]] at dawn, so we [[sang]] until they [[left]].", "bank")
    box = exam["passages"][0]["bank"]
    assert (len(box), box) == (4, sorted(set(box)))
    assert {"left", "sang"} < set(box)
    assert "departed" not in box


def test_the_words_in_marks_are_the_spare_ones(generate):
    exam, _ = generate("The boats [[left|flew|ran]] at dawn, and so we all [[sang|rang]].", "bank")
    assert exam["passages"][0]["bank"] == ["flew", "left", "ran", "rang", "sang"]


def test_check_names_a_word_of_the_box_that_fits_two_gaps(generate, cli):
    _, said = generate(
        "The boats [[left]] at dawn, and by noon the train had [[departed]].", "bank"
    )
    assert "“departed” from the box might fit here too" in said
    assert findings(cli) == [("second-answer", "departed")]
    assert findings(cli, "--accept", "g1:departed") == []
    assert "marks the others of gap 1 wrong" in cli("export", "e.cloze", "--moodle").err


def test_check_names_an_answer_that_would_be_marked_wrong(cli):
    storage.save(set_task(exam_of("The boats [[left]] at dawn."), 0, "typed"), Path("e.cloze"))
    assert findings(cli) == [("other-answer", "departed")]
    assert findings(cli, "--accept", "g1:departed") == []


def test_a_box_of_one_word_cannot_be_exported(cli):
    storage.save(set_task(exam_of("The boats [[left]]."), 0, "bank"), Path("e.cloze"))
    assert "only this word" in cli("export", "e.cloze", "--moodle").err


@pytest.mark.parametrize("task", ["typed", "bank", "c-test"])
@pytest.mark.parametrize("text", [SPANISH, STORY], ids=["Spanish", "offline"])
def test_every_nth_gaps_need_no_model(cli, monkeypatch, task, text):
    def offline(engine):
        raise BackendError("The model could not be downloaded.")

    monkeypatch.setattr("clozecraft.authoring.engine.Engine.judge", property(offline))
    made = cli("generate", write("a.txt", text), "-o", "e.cloze", "--task", task, "--every", 5)
    (passage,) = storage.load(Path("e.cloze")).passages
    assert len(passage.gaps) >= 3
    assert bool(passage.spare) == (task == "bank")
    assert made.err.count("Warning") == 1
    assert cli("export", "e.cloze", "--moodle").status == 0


def test_a_change_of_task_and_back_loses_nothing():
    before = edits.set_feedback(exam_of(HARBOUR), "g1", {"sank": "No."})
    exam = answers.add_spare(answers.accept(before, "g1", "sailed"), 0, "rope")
    for name in [*TASKS, "typed"]:
        exam = set_task(exam, 0, name)
    assert [o.text for o in as_given(exam).passages[0].gaps[0].distractors] == ["sailed"]
    (passage,) = as_given(set_task(exam, 0, "choice")).passages
    assert [g.distractors for g in passage.gaps] == [g.distractors for _, g in before.gaps()]
    assert (keys(exam), passage.spare[0].text) == (keys(before), "rope")
    assert not any(gap.cue for gap in passage.gaps)


def test_a_new_key_loses_the_old_ones_answers_and_cue():
    exam = set_task(exam_of("We [[went]] (go) home."), 0, "typed")
    exam = edits.set_text(answers.accept(exam, "g1", "ran"), 0, "We came home.")
    ((_, gap),) = exam.gaps()
    assert (gap.answers, gap.cue) == ((), "")


@given(st.lists(st.tuples(st.text("ab( )", max_size=4), st.text("xy)", max_size=3)), min_size=1))
def test_showing_and_hiding_cues_moves_gaps_and_styles_with_their_words(parts):
    text, gaps = "", []
    for before, cue in parts:
        text += before + "key"
        gaps.append(Gap(f"g{len(gaps)}", len(text) - 3, len(text), cue=cue))
    passage = Passage(text, gaps=tuple(gaps), styles=(Style(*gaps[-1].span, "bold"),))
    shown = cues.with_cues_shown(passage)
    assert set(shown.cloze.keys) == {"key"}
    assert shown.styles == (Style(*shown.gaps[-1].span, "bold"),)
    assert all(shown.text.startswith(f" ({g.cue})", g.end) for g in shown.gaps if g.cue)
    assert cues.with_cues_hidden(shown) == passage


@pytest.mark.parametrize(
    ("marked", "others"),
    [
        ("[[Colours]] fade", ["Colors"]),
        ("we [[realized]] it", ["realised"]),
        ("I [[cannot]] go", ["can't"]),
        ("so [[it’s]] been", ["it has"]),
        ("so [[she'd]] stay", ["she would"]),
        ("a [[check]] list", []),
        ("the [[four]] of us", []),
        ("they [[filled]] it", []),
        ("in the [[café]]", ["cafe"]),
        ("her [[résumé]] was long", []),
    ],
)
def test_respellings(marked, others):
    ((passage, gap),) = exam_of(marked).gaps()
    assert language("en").respellings(passage.text, gap.span, passage.key(gap)) == others


@pytest.mark.parametrize(
    ("word", "base"),
    [("Unfortunately", "fortune"), ("strength", "strong"), ("department", None), ("under", None)],
)
def test_base_words(word, base):
    assert language("en").base_word(word) == base


def test_the_real_model_finds_other_answers(cli):
    text = "We stayed at home [[because]] it was raining. It was the film [[that]] I wanted to see."
    assert cli("generate", write("a.txt", text), "-o", "e.cloze", "--task", "typed").status == 0
    gaps = [gap for _, gap in storage.load(Path("e.cloze")).gaps()]
    assert {"as", "since"} <= {option.text for option in gaps[0].answers}
    assert [option.text for option in gaps[1].answers] == ["which"]


class Scripted:
    """Models that know each word's share of the read, and the judge's figure for it."""

    def __init__(self, **said):
        self.said = said

    def fitting(self, gaps, starts, top):
        return [{word: share for word, (share, _) in self.said.items()} for _ in gaps]

    def also_fits(self, gaps, words):
        return [[self.said.get(word, (0, 0.01))[1] for word in own] for own in words]


def weighed(task, marked, **said):
    """Whether the gap could be an automatic one, and the other answers that it gets."""
    exam, models = set_task(exam_of(marked), 0, task), Scripted(**said)
    ((passage, gap),) = exam.gaps()
    (found,) = TASKS[task].suggest(exam, passage, [gap], models)
    is_fair = bool(TASKS[task].worths(exam, passage, [gap], models))
    return is_fair, [*TASKS[task].select(exam, passage, gap, found).words]


@pytest.mark.parametrize(
    ("other", "said", "expected"),
    [
        ("at", (0, 0.1), (True, [])),
        ("upon", (0.01, 0.9), (True, ["upon"])),
        ("near", (0, 0.4), (False, [])),
        ("near", (0.01, 0.1), (False, [])),
        ("beside", (0.1, 0.9), (True, ["beside"])),
        ("facing", (0.1, 0.9), (False, ["facing"])),
    ],
)
def test_an_automatic_typed_gap_is_given_up_in_doubt(other, said, expected):
    assert weighed("typed", "We sat [[on]] the wall.", on=(0.89, 1), **{other: said}) == expected


def test_a_pronoun_for_someone_else_is_accepted_only_if_the_text_leaves_that_open():
    text = "Then [[she]] sat down."
    assert weighed("typed", text, she=(0.9, 1), he=(0.05, 0.95))[1] == []
    assert weighed("typed", text, she=(0.6, 1), he=(0.4, 0.95))[1] == ["he"]


@pytest.mark.parametrize(
    ("marked", "is_offered"),
    [
        ("They [[have]] asked us.", False),
        ("They [[have]] taken it.", True),
        ("It is [[not]] cold.", False),
        ("It does [[not]] snow.", True),
        ("We saw Tom [[and]] Ann.", False),
        ("It lies between Rome [[and]] Naples.", True),
        ("We saw [[many]] boats.", False),
        ("It had [[the]] same name.", True),
    ],
)
def test_a_place_that_a_class_of_words_could_fill_is_no_typed_gap(marked, is_offered):
    ((passage, gap),) = exam_of(marked).gaps()
    places = [words(passage.text)[one.first] for one in TASKS["typed"].testable(passage)]
    assert (gap.span in places) == is_offered


@pytest.mark.parametrize(
    ("other", "is_fair"),
    [("economy", False), ("economical", False), ("uneconomic", True), ("economically", True)],
)
def test_a_derivative_that_could_stand_there_spoils_a_formation_gap(other, is_fair):
    text = "It was an [[economic]] (ECONOMY) policy."
    assert weighed("formation", text, economic=(1, 1), **{other: (0, 0.3)}) == (is_fair, [])


def test_the_unchanged_cue_is_never_accepted():
    text = "We fear the [[darkness]] (DARK) of winter."
    assert weighed("formation", text, darkness=(0.7, 1), dark=(0.3, 0.95)) == (False, [])


def test_derivatives_have_prefixed_forms():
    assert {"useless", "misuse", "overused", "unusable"} < language("en").derivatives("use")


@pytest.mark.parametrize(
    ("sentence", "is_gapped"),
    [
        ("Turkey lies east", False),
        ("Bill agreed", False),
        ("Will agreed", False),
        ("Gates was there", False),
        ("New York grew", False),
        ("Will you go", True),
        ("Suddenly it fell", True),
        ("Boats were there", True),
    ],
)
def test_a_c_test_passes_over_a_first_word_that_may_be_a_name(sentence, is_gapped):
    passage = Passage(f"It is late. {sentence}.")
    starts = [span.start for span in TASKS["c-test"].ruled_gaps(passage, 1)]
    assert (len("It is late. ") in starts) == is_gapped
