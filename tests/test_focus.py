from pathlib import Path

import pytest
from helpers import distractors, exam_of, write
from hypothesis import given
from hypothesis import strategies as st

from backends.language.english.levels import commonness, passage_level
from clozecraft.authoring.aim import Aim, GapRequest
from clozecraft.authoring.placing import place_gaps
from clozecraft.exam import storage
from clozecraft.exam.model import Exam, Passage
from clozecraft.rules.context import context_of
from clozecraft.tasks.choice.selection import Places, select
from clozecraft.tasks.registry import gap_findings
from clozecraft.tasks.task import Suggestion

SIMPLE = (
    "My name is Ana. I live in a small town. My brother plays football every day. He likes it a "
    "lot. On Sundays we visit our uncle. He has a big dog. We take it to the park. Then we eat "
    "lunch at his house. My mother cooks rice and fish. I help her. After lunch the children "
    "watch a film. We go home at six. I do my homework and I go to bed early. It is a good day."
)
ADVANCED = (
    "Few reforms have provoked such enduring acrimony as the enclosure of the commons. Although "
    "its advocates maintained that consolidation affords incentives to the diligent cultivator, "
    "the labourers whose customary entitlements were extinguished could scarcely avoid regarding "
    "the settlement as confiscation. Historians remain divided over whether the ensuing gains in "
    "productivity outweighed the hardship, in spite of the abundant testimony that survives."
)
PHRASES = (
    "It was a hard year. The harvest depended on the weather, and the farmers made a serious "
    "mistake when they put off the work for a week. Then heavy rain fell, and the roof gave way."
)


def keys(text, wanted, focus=None, **settings):
    spans = place_gaps(Exam(**settings), Passage(text), GapRequest(Aim(focus), wanted))
    return [text[start:end] for start, end in spans]


def chosen(marked, words, difficulty="normal"):
    gap = context_of(Exam(), *next(exam_of(marked).gaps()))
    return set(select(gap, words, Places(3), difficulty).words)


def ranked(words):
    return [Suggestion(word, 0.5 * 0.9**place) for place, word in enumerate(words.split())]


def test_a_passage_has_a_level_and_a_sentence_has_none():
    assert passage_level(SIMPLE) == "A2"
    assert passage_level(f"{ADVANCED} {ADVANCED}") in ("C1", "C2")
    assert passage_level(ADVANCED.partition(".")[0]) is None


def test_the_estimate_steers_options_and_does_not_fault_a_teachers_own():
    marked = SIMPLE.replace("visit", "[[visit]]")
    offered = ranked("inspect travel stay meet")
    assert "inspect" in chosen("We [[visit]] our uncle.", offered)
    assert "inspect" not in chosen(marked, offered)
    exam = exam_of(marked.replace("visit", "visit|inspect|travel|stay"))
    assert not gap_findings(exam, *next(exam.gaps()))


def test_collocation_mixes_its_kinds_and_takes_a_phrasal_verb_whole():
    found = set(keys(PHRASES, 4, "collocation"))
    assert "put off" in found and found & {"made", "heavy"} and found & {"depended", "on"}


def test_grammar_follows_the_level():
    assert {"plays", "likes", "cooks", "visit", "eat", "watch"} & set(keys(SIMPLE, 6, "grammar"))
    found = set(keys(ADVANCED, 20, "grammar", level="B2"))
    assert {"Although", "whose", "whether", "in spite of"} <= found
    assert not found & {"affords", "maintained", "outweighed", "survives"}


def test_difficulty_moves_the_gaps():
    easier, harder = (
        sum(map(commonness, keys(PHRASES + " " + ADVANCED, 5, difficulty=difficulty)))
        for difficulty in ("easier", "harder")
    )
    assert easier > harder + 2


def test_difficulty_moves_the_options():
    offered = ranked("say eat speak run open state")
    marked = "They [[tell]] lies."
    assert not chosen(marked, offered, "easier") & {"say", "state"}
    assert {"say", "state"} <= chosen(marked, offered, "harder")


@given(st.lists(st.floats(0, 0.1), min_size=6, max_size=6))
def test_harder_options_are_never_riskier(risks):
    risk = dict(zip("eat run open say speak state".split(), risks, strict=True))
    offered = [Suggestion(word, 0.3, one) for word, one in risk.items()]
    normal, harder = (
        sum(map(risk.get, chosen("They [[tell]] lies.", offered, difficulty)))
        for difficulty in ("normal", "harder")
    )
    assert harder <= normal + 1e-9


def test_a_commoner_word_joins_so_that_the_key_is_not_the_most_familiar():
    assert "make" in chosen("They [[tell]] lies.", ranked("whisper speak shout make"))


@pytest.mark.parametrize(
    ("marked", "among"),
    [
        ("They managed [[to find]] it.", {"finding", "find", "to finding", "for finding"}),
        ("You should avoid [[driving]] at night.", {"to drive"}),
    ],
)
def test_a_verb_pattern_gets_the_other_patterns(cli, marked, among):
    cli("generate", write("a.txt", marked), "--focus", "grammar", "-o", "e.cloze")
    assert among & set(distractors(storage.load(Path("e.cloze"))))


def test_generate_names_the_estimate_unless_a_level_is_given(cli):
    write("a.txt", SIMPLE.replace("visit", "[[visit|travel|stay|arrive]]"))
    assert "Estimated level: A2." in cli("generate", "a.txt", "-o", "e.cloze").err
    assert "Estimated" not in cli("generate", "a.txt", "-o", "f.cloze", "--level", "B1").err
