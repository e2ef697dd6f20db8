import gzip
import json
import random
from pathlib import Path

import pytest
from helpers import OFFLINE, cloze, distractors, exam_of, keys, run_app, write

from backends.language.english.non_words import misspelling
from backends.language.english.terms import families, lists, weights
from backends.language.english.terms.finding import found_in
from backends.language.english.terms.quantities import other_quantities
from backends.language.english.terms.shapes import shape_of
from backends.language.languages import language
from clozecraft.exam import storage
from clozecraft.tasks.registry import gap_findings
from training import taxonomy
from training.data.labelled import CORPUS
from training.data.term_gaps import TERMS as TERM_CORPUS
from training.recipes.terms import __main__ as recipe

TERMS = language("en").terms
ORGANELLES = (
    "Cells have many parts. Proteins are made by the [[ribosomes]] of a cell. Worn parts are "
    "digested inside the [[lysosomes]] of the cytoplasm. Energy is released in [[mitochondria]]."
)


def made(cli, text, *flags):
    result = cli("generate", write("a.txt", text), *flags, "-o", "e.cloze", "--force", *OFFLINE)
    assert result.status == 0, result.err
    return storage.load(Path("e.cloze"))


def warnings(text):
    exam = exam_of(text)
    return {f.name for passage, gap in exam.gaps() for f in gap_findings(exam, passage, gap)}


def test_the_packed_families_are_the_corpuss():
    packed = gzip.decompress(families.PACKED.read_bytes()).decode()
    assert packed.splitlines() == (CORPUS / "families.txt").read_text("utf-8").splitlines()


def test_the_packed_lists_are_the_corpuss():
    assert gzip.decompress(lists.PACKED.read_bytes()).decode() == taxonomy.packed_lists()


def test_the_recipe_learns_which_terms_are_right_too(monkeypatch):
    lines = (TERM_CORPUS / "gaps.jsonl").read_text("utf-8").splitlines()
    Path("few").mkdir()
    write("few/gaps.jsonl", "\n".join(lines[:10]))
    monkeypatch.setattr(recipe, "_BATCH", 16)
    run_app(recipe.app, "--corpus-folder", "few", "-o", "new.safetensors")
    monkeypatch.setattr(weights, "FILE", Path("new.safetensors"))
    monkeypatch.setattr(weights, "_network", weights._network.__wrapped__)
    marked = cloze("The cell is enclosed by the [[plasma membrane]], which is a lipid bilayer.")
    risks = [TERMS.risk(marked.text, marked.gaps[0], w, 0.1) for w in ("membrane", "cell wall")]
    assert risks[0] > risks[1]


@pytest.mark.parametrize(
    ("text", "wanted", "barred"),
    [
        ("A legal maximum on a price is a [[price ceiling]].", "price floor", "price control"),
        ("Ovulation follows a surge of [[luteinizing hormone (LH)]].", "(FSH)", "gonadotropin"),
        ("Which lobe of the brain handles vision? [[occipital]]", "parietal", "parietal lobe"),
        ("Enzymes work best at about [[40 °C]].", "20 °C", "41 °C"),
    ],
)
def test_a_term_gets_what_an_examiner_would_set(cli, text, wanted, barred):
    options = distractors(made(cli, text, "--focus", "terms"))
    assert any(option.endswith(wanted) for option in options) and barred not in options


def test_a_term_keeps_to_the_sense_of_its_text(cli):
    text = (
        "A magnet has a magnetic field and two magnetic poles. Iron is ferromagnetic, and a "
        "solenoid with a current makes an electromagnet of it, with a large magnetic flux. The "
        "small regions in which its atoms line up are called [[domains]]."
    )
    assert not {"kingdoms", "phyla", "classes"} & {
        *distractors(made(cli, text, "--focus", "terms"))
    }


@pytest.mark.parametrize(
    "text", ["Which of these is not an organelle? [[cytosol]]", "It is denatured above [[45 °C]]."]
)
def test_a_gap_of_which_most_options_are_true_is_warned_of(cli, text):
    result = cli("generate", write("a.txt", text), "-o", "e.cloze", *OFFLINE)
    assert "might also be right" in result.err


def test_key_terms_are_asked_where_they_are_introduced_with_no_warning_of_too_few(cli):
    text = (
        "Leaves lose water all day long, and most of all in dry and windy weather. This loss of "
        "water vapor is called transpiration. Gardeners who mind transpiration water their plants "
        "in the evening, when the air is cool and the soil can keep what it is given."
    )
    result = cli("generate", write("a.txt", text), "--focus", "terms", "-o", "e.cloze", *OFFLINE)
    starts = [gap.start for _, gap in storage.load(Path("e.cloze")).gaps()]
    assert starts == [text.index("transpiration")] and "Warning" not in result.err
    assert "For more, name a number with --gaps" in result.err


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Water rises through the [[xylem]].", True),
        ("Which organ makes bile? [[liver]]", True),
        ("Plants take in [[CO₂]].", True),
        ("The enzyme quickly [[breaks]] starch into maltose.", False),
        ("She put the [[kettle]] on and sat down.", False),
        ("My [[heart]] sank when I saw the bill.", False),
        ("[[He]] was late.", False),
        ("We met [[Tom]] at the station.", False),
    ],
)
def test_a_term_is_told_from_a_word_of_the_language(text, expected):
    marked = cloze(text)
    assert TERMS.is_term(marked.text, marked.gaps[0]) == expected


def test_a_texts_terms_may_have_several_words():
    text = "Mitochondria are not in the Golgi apparatus. The ribosome moves along messenger RNA."
    found = set(found_in(text).written.values())
    assert found == {"mitochondria", "Golgi apparatus", "ribosome", "messenger RNA"}


def test_other_gaps_keys_are_offered_and_check_agrees(cli):
    exam = made(cli, ORGANELLES)
    assert {"lysosomes", "mitochondria"} <= set(distractors(exam))
    assert not any(gap.dismissed for _, gap in exam.gaps())
    assert json.loads(cli("check", "e.cloze", "--json", *OFFLINE).out) == []


def test_sources_and_other_passages_lend_their_terms(cli):
    question = "Which cells lay down the matrix? [[glorpoblasts]]"
    one = write("one.md", "# Cells\n\nGlorpoblasts and snarfoblasts are found in the matrix.")
    two = write("two.txt", "Both glorpoblasts and quindoblasts divide.")
    exam = made(cli, question, "--source", one, two)
    assert len(exam.passages) == 1 and {"snarfoblasts", "quindoblasts"} <= set(distractors(exam))
    assert "non-word" not in cli("check", "e.cloze", "--json", *OFFLINE).out
    assert "quindoblasts" in distractors(made(cli, question, two))
    said = cli("suggest", "--source", two, question, "--json", *OFFLINE)
    assert json.loads(said.out)[0]["candidates"][0]["text"] == "quindoblasts"


def test_a_missing_source_is_named(cli):
    result = cli("suggest", "It is [[xylem]].", "--source", "gone.txt", *OFFLINE)
    assert result.status == 1 and "gone.txt" in result.err


def test_a_bank_question_with_no_blank_gets_siblings(cli):
    bank = write("bank.csv", "question,answer\nIn which phase do chromatids part?,Anaphase\n")
    assert cli("generate", bank, "--task", "choice", "-o", "e.cloze", *OFFLINE).status == 0
    options = distractors(storage.load(Path("e.cloze")))
    assert len(options) == 3 and all(word.endswith("phase") and word.istitle() for word in options)


def test_the_telling_word_of_a_phrase_is_swapped(cli):
    assert "photosystem I" in distractors(made(cli, "Water is split in [[photosystem II]]."))
    assert "metallic" in distractors(made(cli, "Ions in a lattice form [[ionic]] bonds."))


def test_a_glossary_is_ordered_by_kinship_and_keeps_its_spelling(cli):
    glossary = "haemoglobin,villus,Krebs cycle,hydrolysis,mRNA,tRNA,NADH,cuticle"
    for key, first in (("Calvin cycle", "Krebs cycle"), ("photolysis", "hydrolysis")):
        exam = made(cli, f"Next in the chloroplast comes [[{key}]].", "--glossary", glossary)
        assert distractors(exam)[0] == first
    exam = made(cli, "Genes are made of [[DNA]].", "--glossary", glossary)
    assert set(distractors(exam)) == {"mRNA", "tRNA", "NADH"}


@pytest.mark.parametrize("key", ["H₂SO₄", "H2SO4", "Mg²⁺", "Cl-", "NADH", "Fe", "37 °C", "kg"])
def test_things_with_a_shape_get_that_shape(cli, key):
    options = distractors(made(cli, f"The label on it says [[{key}]]."))
    assert len(options) == 3 and {shape_of(word) for word in options} == {shape_of(key)}
    if shape_of(key) == "formula":
        assert all(word.isascii() for word in options) == key.isascii()
        assert not any(sign in "0123456789" for sign in "".join(options)) or key.isascii()


def test_dates_stay_real_and_people_stay_people(cli):
    dates = distractors(made(cli, "It was signed on [[27 February]]."))
    assert len(dates) == 3 and all(0 < int(date.removesuffix(" February")) < 29 for date in dates)
    rivers = {one for family in families.families_of("Danube") for one in family.terms}
    assert set(distractors(made(cli, "Vienna lies on the [[Danube]]."))) <= rivers


def test_a_place_stays_empty_rather_than_take_nonsense(cli):
    text = write("a.txt", "The form is sent to [[QZXV]].")
    result = cli("generate", text, "-o", "e.cloze", *OFFLINE)
    assert distractors(storage.load(Path("e.cloze"))) == [] and "QZXV" in result.err


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("Oxygen is carried by [[erythrocytes|red blood cells|platelets]].", "red blood cells"),
        ("Reflexes start in the [[central nervous system|CNS|retina]].", "CNS"),
        ("Leaves take in [[carbon dioxide|CO₂|nitrogen]].", "CO₂"),
        ("Starch is digested by [[amylase|enzyme|lipase]].", "enzyme"),
        ("Noble gases such as [[neon|argon|oxygen]] are inert.", "argon"),
        (
            "It yields glucose and oxygen. One product of it is [[glucose|oxygen|nitrogen]].",
            "oxygen",
        ),
    ],
)
def test_a_second_answer_is_told_from_a_sibling(text, right):
    assert {w for w in warnings(text) if w.startswith("second")} == {f"second-answer:{right}"}


def test_rare_terms_are_no_misspellings():
    assert [misspelling(word) for word in ("protist", "protists", "thylakoid")] == [None] * 3
    assert misspelling("protien") == "protein"


def test_a_term_that_its_sentence_defines_is_asked_first(cli):
    text = (
        "Plants need water. They have many tissues, such as phloem, in their stems and roots. "
        "The loss of water from the leaves is called transpiration."
    )
    assert keys(made(cli, text, "--focus", "terms", "--gaps", 1)) == ["transpiration"]


def test_any_stretch_of_any_text_can_be_a_gap():
    pieces = "the a of H₂O Na⁺ ( ) , . ? - 5 1914–18 ×10²³ % °C I xylem Krebs cycle’s İ 日".split()
    chance = random.Random(0)
    for _ in range(150):
        before, key, after = (" ".join(chance.sample(pieces, chance.randint(1, 3))) for _ in "abc")
        marked = cloze(f"{before} [[{key}]] {after}")
        (gap,) = marked.gaps
        assert all(marked.text[slice(*one.span)].strip() for one in found_in(marked.text).mentions)
        if TERMS.is_term(marked.text, gap, in_a_lesson=True):
            options = TERMS.options(marked.text, gap, (), ())
            for word in filter(None, map(options.written, options.proposed()[:20])):
                ((tempts, score),) = options.worth({word: 0.1})
                assert word != key and 0 <= score <= tempts <= 1
                assert 0 <= (TERMS.risk(marked.text, gap, word, 0.1) or 0) <= 1


def test_a_member_of_a_list_is_not_asked(cli):
    text = (
        "Cells are small. Their fluid holds glucose, glycerol, potassium and other things. "
        "Osmosis occurs when water crosses a membrane."
    )
    assert not {"glucose", "glycerol", "potassium"} & {*keys(made(cli, text, "--focus", "terms"))}


def test_terms_marked_together_lend_each_other_options(cli):
    text = (
        "The settlers paid a yearly fee that was called the [[glorpage]]. Those who brought "
        "others over gained land under the [[headright system]]. Many came with an [[indenture]]."
    )
    exam = made(cli, text)
    assert all(gap.focus == "terms" for _, gap in exam.gaps())
    assert "indenture" in distractors(exam)


def test_everyday_phrases_marked_together_stay_language_gaps(cli):
    text = "There was [[heavy rain]] and a [[strong wind]], so we sat in a [[traffic jam]]."
    assert not any(gap.focus for _, gap in made(cli, text).gaps())


def test_a_capitalised_key_of_another_subject_gets_options(cli):
    text = (
        "Mitochondria, ribosomes, lysosomes, chloroplasts, vacuoles and peroxisomes lie in the "
        "cytoplasm of eukaryotes. [[Evaporation]] is the loss of water as a vapour."
    )
    assert distractors(made(cli, text, "--focus", "terms"))


@pytest.mark.parametrize(
    ("key", "other"),
    [
        ("5th-6th century", "3rd-4th century"),
        ("1950s-1960s", "1930s-1940s"),
        ("1950s-60s", "1930s-40s"),
    ],
)
def test_both_ends_of_a_range_keep_their_ending(key, other):
    assert other in other_quantities(key)
