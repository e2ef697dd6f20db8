from itertools import pairwise

from helpers import EXAMPLE
from hypothesis import given
from hypothesis import strategies as st

from backends.english.sentences import sentences
from clozecraft.documents.reading import parse_passage, read_passage
from clozecraft.exam.model import Passage
from clozecraft.gap_choice import MIN_DISTANCE, choose_gaps
from clozecraft.text import words

PASSAGE = read_passage(EXAMPLE)


def chosen_words(text, wanted):
    passage = parse_passage(text, "test")
    return [passage.text[start:end] for start, end in choose_gaps(passage, wanted)]


@given(wanted=st.integers(1, 30), seed=st.integers(0, 99))
def test_gaps_are_whole_words_apart_and_never_the_same_twice(wanted, seed):
    spans = choose_gaps(PASSAGE, wanted, seed)
    positions = [words(PASSAGE.text).index(span) for span in spans]
    assert len({PASSAGE.text[start:end] for start, end in spans}) == wanted
    assert all(b - a >= MIN_DISTANCE for a, b in pairwise(positions))
    assert spans[0].start >= sentences(PASSAGE.text)[0].end


def test_gaps_are_spread_over_the_whole_passage():
    fifths = {5 * span.start // len(PASSAGE.text) for span in choose_gaps(PASSAGE, 10)}
    assert fifths == {0, 1, 2, 3, 4}


def test_a_seed_gives_the_same_gaps_and_another_gives_others():
    assert choose_gaps(PASSAGE, 15, 1) == choose_gaps(PASSAGE, 15, 1) != choose_gaps(PASSAGE, 15, 2)


def test_names_contractions_and_addresses_are_left_alone():
    text = "Hi. I don’t know Mark, and he can’t be at www.garden.example or in well-known Bath."
    assert set(chosen_words(text, 10)) <= {"know"}


def test_new_gaps_keep_away_from_marked_ones():
    assert chosen_words("Hi. The [[boats]] sailed, and so did the other boat at dawn.", 9) == [
        "dawn"
    ]


def test_sentences_do_not_end_at_abbreviations():
    text = "Dr. Lee met J. Smith at 5 p.m. today. “Why?” she asked.\nNobody knew"
    found = [text[start:end].strip() for start, end in sentences(text)]
    assert found == ["Dr. Lee met J. Smith at 5 p.m. today.", "“Why?” she asked.", "Nobody knew"]


def test_a_word_that_only_modifies_another_is_used_last():
    text = "It began. Then the waves suddenly broke against her kitchen window."
    for seed in range(5):
        ((start, end),) = choose_gaps(Passage(text), 1, seed)
        assert text[start:end] in ("waves", "broke", "window")
