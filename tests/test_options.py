import pytest

from backends.interface import Candidate
from clozecraft.documents.marks import parse_marks
from clozecraft.suggestions.assessing import assess
from clozecraft.suggestions.choosing import choose
from clozecraft.wording.grammar import grammar_options
from clozecraft.wording.language import looks_english
from clozecraft.wording.numbers import other_numbers
from clozecraft.wording.offensive import is_offensive
from clozecraft.wording.phrases import other_phrases
from clozecraft.wording.variants import same_word
from clozecraft.wording.writing import as_options


def options(marked, words, fits=None, **taste):
    """The three that would be chosen if a backend offered these words in this order."""
    cloze = parse_marks(marked, "test").cloze
    offered = [Candidate(word, 0.3 * 0.9**rank) for rank, word in enumerate(words)]
    written = as_options(cloze.text, cloze.gaps[0], offered)
    doubts = [(fits or {}).get(word.text, 0) for word in written]
    return choose(assess(cloze.text, cloze.gaps[0], written, doubts), 3, *cloze.keys, **taste)


@pytest.mark.parametrize(
    ("marked", "offered", "chosen"),
    [
        ("It rained. [[However]], we stayed.", ["so", "however", "So", "thus"], ["So", "Thus"]),
        ("We saw [[Paris]].", ["london", "Rome"], ["London", "Rome"]),
        ("We saw [[New York]].", ["hong kong"], ["Hong Kong"]),
        ("We saw the [[city]].", ["English", "farm"], ["farm"]),
        ("It holds [[DNA]].", ["rna", "ATP"], ["RNA", "ATP"]),
        ("Then [[I]] left.", ["we", "they"], ["we", "they"]),
        ("[[I]] left.", ["we"], ["We"]),
        ("Then [[we]] left.", ["I"], ["I"]),
        ("I [[don’t]] know.", ["don't", "do not", "can't", "cannot"], ["can’t"]),
        ("It’s so, but I [[do]].", ["won't"], ["won’t"]),
        ("It's so, but I [[do]].", ["won’t"], ["won't"]),
        ("What [[colour]] is it?", ["color", "size", "shit"], ["size"]),
        ("Both [[kidneys]] work.", ["lung", "lungs", "vein"], ["lungs", "veins"]),
        ("We met [[at dawn]].", ["at times"], ["at times"]),
        (
            "It is [[red]].",
            ["##ing", "<unk>", "grnee", "blue", "old", "big"],
            ["blue", "old", "big"],
        ),
        ("[[According to]] her.", ["compared with"], ["Compared with"]),
        ("It has [[come]].", ["go", "change"], ["gone", "changed"]),
        ("They [[wrote]] home.", ["drive", "flying"], ["drove", "flew"]),
        ("My favourite [[friends]].", ["neighbors", "doctors"], ["neighbours", "doctors"]),
        ("My favorite [[size]].", ["colour", "surprise"], ["color", "surprise"]),
    ],
)
def test_options_are_written_like_the_key_and_never_are_the_key(marked, offered, chosen):
    assert options(marked, offered) == chosen


@pytest.mark.parametrize(
    ("marked", "offered", "left_out"),
    [
        ("She ate an [[apple]].", ["pear", "egg", "onion", "orange"], "pear"),
        ("He waited an [[hour]].", ["universe", "age", "honour", "evening"], "universe"),
        ("It is a [[bus]].", ["hour", "unit", "car", "van"], "hour"),
        ("Both [[kidneys]] work.", ["kidney", "lungs", "hearts", "veins"], "kidney"),
        ("We pay a modest [[fee]].", ["pay", "bill", "tax", "fine"], "pay"),
        ("It holds [[DNA]].", ["SUGAR", "RNA", "ATP", "NADH"], "SUGAR"),
        ("She [[gave up]] tea.", ["made", "took up", "put off", "let in"], "made"),
        ("They [[saw]] it.", ["ate", "seeing", "sold", "made"], "seeing"),
        ("Heat [[increases]] it.", ["none", "stops", "lowers", "blocks"], "none"),
    ],
)
def test_an_option_that_gives_the_key_away_comes_last(marked, offered, left_out):
    assert set(options(marked, offered)) == set(offered) - {left_out}


def test_a_word_that_might_be_right_is_passed_over():
    chosen = options("It is [[big]].", ["large", "old", "thin", "new"], {"large": 0.8})
    assert chosen == ["old", "thin", "new"]


def test_the_three_are_a_set_and_follow_the_difficulty_and_the_level():
    offered = ["bought", "purchased", "relinquished", "sold", "ate", "drank"]
    near = {"sold": 0.05, "bought": 0.02, "purchased": 0.02}
    marked = "They [[lost]] it."
    assert "ate" in options(marked, offered, near, keys={"bought", "purchased"})
    assert set(options(marked, offered, near, difficulty="easier")) >= {"ate", "drank"}
    assert set(options(marked, offered, near, difficulty="harder")) >= {"bought", "sold"}
    assert "sold" not in options(marked, [*offered[2:], "kept"], {"sold": 0.12}, automatic=True)
    assert "relinquished" not in options(marked, offered[2:5], level="A2")
    assert options("It was [[sad]].", ["big", "bigger", "biggest", "red", "old"]) == [
        "big",
        "red",
        "old",
    ]


@pytest.mark.parametrize(
    ("key", "among"),
    [
        ("went", {"go", "goes", "going", "gone"}),
        ("gave up", {"gives up", "giving up", "given up"}),
        ("on", {"in", "at", "for"}),
        ("happily", {"happy", "happier", "happiness"}),
        ("whose", {"who", "which"}),
    ],
)
def test_grammar_options(key, among):
    assert among <= set(grammar_options(key)) - {key}


def test_phrases_are_in_the_keys_form_and_never_mean_the_same():
    offered = other_phrases("looking after")
    assert {"looking for", "giving up"} <= offered.keys()
    assert "put it off" in other_phrases("picked it up")
    assert "taking care of" not in offered
    assert "due to" not in other_phrases("because of") and "instead of" in other_phrases(
        "because of"
    )


@pytest.mark.parametrize(
    ("key", "first"),
    [
        ("1998", "1996"),
        ("5,000", "3,000"),
        ("$2.50", "$2.48"),
        ("21st", "19th"),
        ("1980s", "1960s"),
    ],
)
def test_numbers_get_numbers_written_alike(key, first):
    texts = [candidate.text for candidate in other_numbers(key)]
    assert first in texts
    assert key not in texts
    assert len(set(texts)) == len(texts) >= 10


def test_the_key_is_not_always_in_the_same_place_among_its_numbers():
    places = {
        sum(int(other.text) < year for other in other_numbers(str(year))[:3])
        for year in range(1990, 2000)
    }
    assert places == {0, 1, 2, 3}


def test_offensive_words_are_blocked_whole_and_in_all_forms():
    assert all(map(is_offensive, ["Bitches", "raped", "shagging", "bullshit", "piss off"]))
    innocent = ["assess", "oral", "sperm", "slope", "cocktail", "spices", "rapid", "title"]
    assert not any(map(is_offensive, innocent))


def test_spellings_of_one_word_are_told_from_different_words():
    for one, other in [("centre", "center"), ("realised", "realized"), ("learnt", "learned")]:
        assert same_word(one) == same_word(other)
    for one, other in [("four", "for"), ("filled", "filed"), ("prise", "price"), ("were", "we're")]:
        assert same_word(one) != same_word(other)


def test_other_languages_are_told_from_english():
    assert not looks_english("Les bateaux sont partis à l'aube et personne ne savait pourquoi.")
    assert not looks_english("Le chat dort sur la table.")
    assert not looks_english("船在黎明时分离开了港口。")
    assert looks_english(
        "Mitochondria synthesise adenosine triphosphate via chemiosmosis in cells."
    )
