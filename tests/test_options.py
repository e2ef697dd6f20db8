import pytest
from helpers import exam_of

from backends.language.english.grammar import grammar_options
from backends.language.english.offensive import is_offensive
from backends.language.english.phrases import other_phrases
from backends.language.english.variants import canonical_spelling
from backends.language.numbers import other_numbers
from clozecraft.authoring.writing import as_options
from clozecraft.exam.model import Exam
from clozecraft.rules.context import context_of
from clozecraft.rules.second_answer import risk
from clozecraft.tasks.choice.selection import Places, select
from clozecraft.tasks.task import Suggestion


def selection(marked, words, fits=None, level=None, difficulty="normal", safe_only=False):
    """What is chosen for the first gap if a backend offers these words in this order."""
    gap = context_of(Exam(level=level), *next(exam_of(marked).gaps()))
    offered = [Suggestion(word, 0.3 * 0.9**rank) for rank, word in enumerate(words)]
    judged = [
        Suggestion(word.text, word.tempting, risk(gap, word.text, (fits or {}).get(word.text, 0)))
        for word in as_options(gap, offered)
    ]
    return select(gap, judged, Places(3, safe_only=safe_only), difficulty)


def options(*arguments, **settings):
    return list(selection(*arguments, **settings).words)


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
        ("It is [[unlikely]].", ["likely", "probable", "unfair", "unusual"], "probable"),
        ("She [[always]] walks.", ["never", "seldom", "still", "soon"], "seldom"),
        ("The man [[who]] came.", ["that", "what", "where", "whose"], "that"),
        ("The book [[that]] fell.", ["which", "what", "where", "whose"], "which"),
        ("You [[can]] find it.", ["may", "must", "shall", "ought"], "may"),
        ("I left [[because]] it rained.", ["since", "unless", "until", "although"], "since"),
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


def test_too_few_safe_words_give_the_safest_with_a_warning_and_never_a_likely_one():
    asked = "It is [[big]].", ["large", "wide", "tall", "long", "old"]
    fits = {"large": 0.9, "wide": 0.4, "tall": 0.3, "long": 0.2}
    chosen = selection(*asked, fits)
    assert set(chosen.words) == {"old", "long", "tall"}
    assert {(one.rule, one.word) for one in chosen.doubts} == {
        ("second-answer", "long"),
        ("second-answer", "tall"),
    }
    assert options(*asked, fits, safe_only=True) == ["old"]
    assert options(*asked, dict.fromkeys(asked[1], 0.6)) == []


def test_a_place_stays_empty_rather_than_take_a_word_that_check_would_flag():
    offered = ["water cycle", "a proton", "ion channel"]
    assert options("It has an [[electron transport chain]].", offered) == ["ion channel"]


def test_a_weaker_word_is_taken_so_that_the_key_does_not_stand_out():
    offered = ["red", "old", "big", "new", "hot", "uncomfortable"]
    assert "uncomfortable" in options("It is [[extraordinary]].", offered)
    assert [one.rule for one in selection("It is [[extraordinary]].", offered[:5]).doubts] == [
        "length"
    ]


def test_the_three_are_a_set_and_follow_the_level():
    offered = ["bought", "purchased", "relinquished", "sold", "ate", "drank"]
    marked = "They [[lost]] it."
    assert "ate" in options(f"{marked} We [[bought]] one, and he [[purchased]] two.", offered)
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
    assert {"looking for", "taking after"} <= offered.keys()
    assert "took it up" in other_phrases("picked it up")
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
    texts = list(other_numbers(key))
    assert first in texts
    assert key not in texts
    assert len(set(texts)) == len(texts) >= 10


def test_the_key_is_not_always_in_the_same_place_among_its_numbers():
    places = {
        sum(int(other) < year for other in list(other_numbers(str(year)))[:3])
        for year in range(1990, 2000)
    }
    assert places == {0, 1, 2, 3}


def test_offensive_words_are_blocked_whole_and_in_all_forms():
    assert all(map(is_offensive, ["Bitches", "raped", "shagging", "bullshit", "piss off"]))
    innocent = ["assess", "oral", "sperm", "slope", "cocktail", "spices", "rapid", "title"]
    assert not any(map(is_offensive, innocent))


def test_spellings_of_one_word_are_told_from_different_words():
    for one, other in [("centre", "center"), ("realised", "realized"), ("learnt", "learned")]:
        assert canonical_spelling(one) == canonical_spelling(other)
    for one, other in [("four", "for"), ("filled", "filed"), ("prise", "price"), ("were", "we're")]:
        assert canonical_spelling(one) != canonical_spelling(other)
