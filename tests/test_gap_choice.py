from itertools import pairwise

import pytest
from helpers import EXAMPLE
from hypothesis import given
from hypothesis import strategies as st

from backends.language.sentences import sentences
from clozecraft.authoring.aim import Aim, GapRequest
from clozecraft.authoring.author import Author
from clozecraft.authoring.placing import place_gaps, unmatched
from clozecraft.documents.reading import parse_passage, read_passage
from clozecraft.exam.model import Exam, Passage
from clozecraft.rules.tuning import MIN_DISTANCE
from clozecraft.settings import Settings
from clozecraft.text import words

PASSAGE = read_passage(EXAMPLE)


def choose_gaps(passage, wanted, seed=0, **aim):
    return place_gaps(Exam(), passage, GapRequest(Aim(**aim), wanted, seed))


def chosen_words(text, wanted, **aim):
    passage = parse_passage(text, "test")
    return [passage.text[start:end] for start, end in choose_gaps(passage, wanted, **aim)]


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
    ((start, end),) = choose_gaps(Passage(text), 1)
    assert text[start:end] in ("waves", "broke", "window")


@pytest.mark.parametrize(
    ("text", "listed", "found"),
    [
        ("She went home long ago.", ["go"], ["went"]),
        (
            "Two mice ran. We saw the children.",
            ["mouse", "to run", "child"],
            ["mice", "ran", "children"],
        ),
        ("He gave it back. Then he gave up.", ["give up"], ["gave up"]),
        ("She picked the books up and then left.", ["pick up", "leave"], ["picked", "left"]),
        ("He turned it off. Then he turned off the tap.", ["turn off"], ["turned off"]),
        (
            "We realised that chloroplasts are green.",
            ["realize", "Chloroplast"],
            ["realised", "chloroplasts"],
        ),
    ],
)
def test_a_word_list_matches_whole_words_in_any_form(text, listed, found):
    assert chosen_words(text, None, words=tuple(listed)) == found


def test_an_entry_whose_words_are_there_but_not_together_is_named():
    passage = Passage("She gave a talk. Prices went up, and the cell had a wall.")
    listed = ("give up", "cell wall", "price")
    assert unmatched(passage, Aim(words=listed)) == ["give up", "cell wall"]


@pytest.mark.parametrize(
    ("word_class", "found"),
    [
        ("noun", {"book", "river"}),
        ("verb", {"watch"}),
        ("adjective", {"heavy"}),
        ("preposition", {"near"}),
    ],
)
def test_a_word_class_is_read_from_the_sentence(word_class, found):
    text = "Hi. They watch the book and so on, which is heavy and so on, near the river."
    assert set(chosen_words(text, 9, word_class=word_class)) == found


def test_every_nth_word_starts_after_the_opening_and_skips_names():
    text = "It began here. One two three four five Anna seven eight nine ten eleven."
    assert chosen_words(text, None, every=3) == ["four", "seven", "ten"]


def test_key_terms_are_a_subjects_own_nouns():
    text = (
        "Plants feed themselves. They take in carbon dioxide and then make some glucose from it, "
        "and all this happens in their chloroplasts on a good day."
    )
    chosen = set(chosen_words(text, 3, focus="terms"))
    assert "chloroplasts" in chosen and chosen <= {"carbon dioxide", "glucose", "chloroplasts"}


def test_the_models_prefer_a_gap_that_its_context_settles():
    text = "It was late. She looked at the picture, and then she brushed her teeth and went away."
    author = Author(Settings())
    plan = author.plan(Exam(passages=(Passage(text),)), 0, GapRequest(count=1))
    ((start, end),) = author.carry_out(plan).spans
    assert text[start:end] in ("teeth", "brushed", "looked")
