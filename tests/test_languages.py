from pathlib import Path

import pytest
from helpers import OFFLINE, distractors, keys, write
from hypothesis import given
from hypothesis import strategies as st

from backends.language.languages import detect, parse_code
from backends.language.sentences import sentences
from clozecraft.exam import storage
from clozecraft.text import words

GERMAN = (
    "Der Tag begann früh. Am Morgen fuhren alle Boote hinaus aufs Meer, weil niemand einen Sturm "
    "erwartet hatte. Gegen Mittag wurde der Himmel schwarz, und die Fischer kehrten eilig um."
)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("The boat sank.", "en"),
        ("He rides.", "en"),
        ("Don Quixote rode Rocinante to the café.", "en"),
        ("Mitochondria synthesise adenosine triphosphate via chemiosmosis in cells.", "en"),
        ("2 + 2 = 4", "en"),
        ("Mi gato duerme sobre la mesa", "es"),
        ("Le chat dort sur la table.", "fr"),
        ("Ich habe einen Bruder.", "de"),
        ("Io ho fame.", "it"),
        (GERMAN, "de"),
        ("船在黎明时分离开了港口。", "zh"),
        ("הסירות יצאו לים עם שחר.", "he"),
    ],
)
def test_a_language_is_detected(text, code):
    assert detect(text) == code


def test_a_language_may_be_named_in_full():
    assert [*map(parse_code, ["German", "EN", "pt_BR"])] == ["de", "en", "pt-BR"]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("किताब मेज़ पर है।", ["किताब", "मेज़", "पर", "है"]),
        ("مَرْحَبًا بِكُم", ["مَرْحَبًا", "بِكُم"]),
        ("தமிழ் மொழி", ["தமிழ்", "மொழி"]),
        ("می\u200cروم خانه", ["می\u200cروم", "خانه"]),
        ("船DNAが", ["船", "DNA", "が"]),
        ("It’s well-known: 1,000.5 H₂O", ["It’s", "well-known", "1,000.5", "H₂O"]),
    ],
)
def test_words_are_whole_in_any_script(text, found):
    assert [text[start:end] for start, end in words(text)] == found


@pytest.mark.parametrize(
    "text", ["वह आया। हम गए।", "船走了。天黑了！", "هل جاء؟ نعم جاء.", "Llegó. ¿Y tú?"]
)
def test_sentences_end_in_any_script(text):
    assert len(sentences(text)) == 2


@given(st.text(min_size=1, max_size=40))
def test_any_text_has_a_language_and_is_covered_by_its_sentences(text):
    assert parse_code(detect(text))
    assert "".join(text[start:end] for start, end in sentences(text)) == text


def generate(cli, text, *flags):
    result = cli("generate", write("a.txt", text), "-o", "e.cloze", *OFFLINE, *flags)
    assert result.status == 0, result.err
    return storage.load(Path("e.cloze")), result.err


def test_every_nth_word_needs_no_model_in_another_language(cli, control):
    exam, told = generate(cli, GERMAN, "--every", 7)
    assert keys(exam) == ["aufs", "hatte", "und"]
    assert "Write the options yourself" in told and not (control / "calls").exists()


def test_a_word_list_and_a_glossary_serve_another_language(cli):
    exam, told = generate(cli, GERMAN, "--words", "Sturm", "--glossary", "Regen,Nebel,Frost")
    assert (keys(exam), distractors(exam)) == (["Sturm"], ["Regen", "Nebel", "Frost"])
    assert "Warning" not in told


def test_a_language_that_is_given_overrules_detection_and_is_kept(cli):
    text = "Mi gato [[duerme]] sobre la mesa"
    assert cli("suggest", text, *OFFLINE).status == 1
    exam, _ = generate(cli, text, "--language", "en")
    assert exam.passages[0].language == "en" and len(distractors(exam)) == 3
    assert "is no language" in cli("suggest", text, "--language", "42").err
