import pytest
from helpers import HARBOUR, distractors, exam_of, keys
from hypothesis import given
from hypothesis import strategies as st

from backends.interface import Span
from clozecraft.exam import edits, storage
from clozecraft.exam.edits import EditError
from clozecraft.text import words


def filled(text="The boats [[left]] at dawn. The sky [[turned]] black. Nobody [[spoke]] then."):
    exam = exam_of(text)
    return edits.fill(exam, {gap.id: ["one", "two", "three"] for _, gap in exam.gaps()})


def rewritten(exam, old, new):
    return edits.set_text(exam, 0, exam.passages[0].text.replace(old, new))


def pending(exam):
    return [gap.pending for _, gap in exam.gaps()]


def test_an_id_is_never_used_again():
    exam = edits.remove_gap(exam_of(HARBOUR), "g3")
    exam = edits.add_gaps(exam, 0, [Span(4, 9)])
    assert [gap.id for _, gap in exam.gaps()] == ["g4", "g1", "g2"]


@pytest.mark.parametrize("span", [Span(12, 17), Span(3, 4), Span(5, 5), Span(100, 999)])
def test_a_gap_cannot_overlap_be_blank_or_leave_the_passage(span):
    with pytest.raises(EditError):
        edits.add_gaps(exam_of(HARBOUR), 0, [span])


def test_filling_keeps_what_the_teacher_typed_commented_on_or_locked():
    exam = edits.put_distractor(filled(), "g1", "mine")
    exam = edits.set_feedback(exam, "g1", {"two": "Think again."})
    exam = edits.set_locked(exam, "g2", True)
    exam = edits.fill(edits.regenerate(exam, ["g1", "g2"]), dict.fromkeys(["g1", "g2"], "xyz"))
    assert distractors(exam, 0) == ["x", "two", "mine"]
    assert distractors(exam, 1) == ["one", "two", "three"]


@pytest.mark.parametrize("text", ["left", "one", " ", "x" * 201])
def test_a_distractor_cannot_be_the_key_a_twin_or_empty(text):
    with pytest.raises(EditError):
        edits.put_distractor(filled(), "g1", text)


def test_a_locked_gap_refuses_changes():
    exam = edits.set_locked(filled(), "g1", True)
    for change in (
        lambda: edits.put_distractor(exam, "g1", "mine"),
        lambda: edits.reject(exam, "g1", "one"),
        lambda: edits.resize_gap(exam, "g1", Span(10, 17)),
        lambda: edits.remove_gap(exam, "g1"),
    ):
        with pytest.raises(EditError, match="locked"):
            change()


def test_only_gaps_in_an_edited_sentence_go_stale():
    exam = rewritten(filled(), "The sky", "At noon the sky")
    assert keys(exam) == ["left", "turned", "spoke"]
    assert pending(exam) == [False, True, False]
    assert distractors(exam, 1) == ["one", "two", "three"]


def test_a_changed_key_keeps_its_gap_and_loses_the_models_options():
    exam = rewritten(edits.put_distractor(filled(), "g2", "mine"), "turned", "grew")
    assert keys(exam) == ["left", "grew", "spoke"]
    assert distractors(exam, 1) == ["mine"]


def test_a_gap_goes_with_its_words():
    assert keys(rewritten(filled(), "The sky turned black. ", "")) == ["left", "spoke"]
    assert keys(rewritten(filled(), "turned ", "")) == ["left", "spoke"]


def test_a_moved_sentence_takes_its_gap_along():
    text = "Nobody spoke then. The boats left at dawn. The sky turned black."
    exam = edits.set_text(filled(), 0, text)
    assert [gap.id for _, gap in exam.gaps()] == ["g3", "g1", "g2"]
    assert keys(exam) == ["spoke", "left", "turned"]
    assert not any(pending(exam))


def test_a_gap_stays_on_its_own_copy_of_a_repeated_word():
    exam = rewritten(filled("It left and we [[left]] too."), "It left", "She left, it left")
    passage = exam.passages[0]
    assert passage.text[passage.gaps[0].start :] == "left too."


def test_a_gap_on_part_of_a_word_follows_it():
    assert keys(rewritten(filled("She was un[[happy]] there."), "She", "My aunt")) == ["happy"]


@given(st.data())
def test_gaps_keep_their_words_when_others_are_typed_between(data):
    exam = exam_of(HARBOUR)
    text = exam.passages[0].text
    starts = data.draw(st.sets(st.sampled_from([span.start for span in words(text)]), max_size=5))
    for start in sorted(starts, reverse=True):
        typed = data.draw(st.sampled_from(["very ", "😀 ", "Oh. ", "é, ", "\n\n", "(sic) "]))
        text = text[:start] + typed + text[start:]
    assert keys(edits.set_text(exam, 0, text)) == keys(exam)


@given(
    st.lists(st.tuples(st.integers(0, 140), st.integers(0, 30), st.text(max_size=12)), max_size=5)
)
def test_any_edit_of_the_text_leaves_a_valid_exam(splices):
    exam = exam_of(HARBOUR)
    for start, size, typed in splices:
        text = exam.passages[0].text
        exam = edits.set_text(exam, 0, f"{text[:start]}{typed}{text[start + size :]}.")
    assert storage.decode(storage.encode(exam), None) == exam
