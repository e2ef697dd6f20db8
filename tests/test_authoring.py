"""Choosing and checking agree, and the service spends no more than it must."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import EXAMPLE, OFFLINE, distractors, exam_of, keys, write
from hypothesis import given, settings
from hypothesis import strategies as st

from backends.interface import Candidate, FitJudge, Generator
from clozecraft.authoring.aim import Aim, GapRequest
from clozecraft.authoring.author import Author, findings
from clozecraft.authoring.generation import Generation, Source
from clozecraft.documents.reading import read_passage
from clozecraft.exam import edits, storage
from clozecraft.exam.model import Exam, Option, Passage
from clozecraft.rules import tuning
from clozecraft.settings import Settings
from clozecraft.text import words

TEXT = read_passage(EXAMPLE).text
WORDS = (
    "apple eggs island hour unit river houses went gone eating sells opened ask old older "
    "quickly never seldom hardly likely probable possible in on that may colour color don't "
    "recieved grnee lugubrious bastard London 1998 ##ing boat storm wall"
).split()
OFFERED = [*WORDS, "cell wall", "gave up", "do not", *dict.fromkeys(TEXT.lower().split()[:120])]
WARNED_OF = (tuning.WARNING_RISK + tuning.LIKELY_RISK) / 2


class Careless(Generator, FitJudge):
    """It offers any words, and gives each a risk that depends on the key and the word alone."""

    def __init__(self, seed=0, risks=(0, 0, 0, 0.05, 0.2, WARNED_OF, 0.9)):
        self.seed, self.risks, self.reads, self.judged = seed, risks, [], 0

    def generate(self, cloze, top):
        self.reads.append(cloze)
        lists = [random.Random(f"{self.seed}{key}").sample(OFFERED, 40) for key in cloze.keys]
        return [[Candidate(word, 0.9**n) for n, word in enumerate(one)] for one in lists]

    def also_fits(self, cloze, words):
        self.reads.append(cloze)
        self.judged += sum(map(len, words))
        return [
            [random.Random(f"{self.seed}{key}{word}").choice(self.risks) for word in gap]
            for key, gap in zip(cloze.keys, words, strict=True)
        ]


def author_with(model):
    author = Author(Settings("fake", judge="fake", rater=None))
    author.engine.pipeline.generators, author.engine.judge = {"fake": model}, model
    return author


def generated(model, passage, request, **details):
    told = []
    job = Generation(Exam(**details), request, told.append)
    job.run(author_with(model), [Source(Path("a.txt"), passage)], lambda progress: None)
    assert not job.failures
    return job, told


def marked(seed, gaps=6):
    spans = sorted(random.Random(seed).sample(words(TEXT), gaps))
    return edits.add_gaps(Exam(passages=(Passage(TEXT),)), 0, spans)


def checked(model, exam):
    author = author_with(model)
    return author.with_replacements(exam, findings(exam, author.risks(exam)))


DETAILS = st.fixed_dictionaries(
    {
        "options_per_gap": st.integers(2, 6),
        "level": st.sampled_from([None, "A2", "B2"]),
        "difficulty": st.sampled_from(["easier", "normal", "harder"]),
    }
)
FOCUSES = st.sampled_from([None, "vocabulary", "collocation", "grammar", "terms"])


@settings(max_examples=15)
@given(seed=st.integers(0, 999), details=DETAILS, focus=FOCUSES)
def test_check_finds_nothing_in_automatic_gaps(seed, details, focus):
    model = Careless(seed)
    job, _ = generated(model, Passage(TEXT), GapRequest(Aim(focus), 6, seed), **details)
    assert checked(model, job.exam) == []
    assert all(len(gap.distractors) == details["options_per_gap"] - 1 for _, gap in job.exam.gaps())


@settings(max_examples=25)
@given(seed=st.integers(0, 999), details=DETAILS, focus=FOCUSES)
def test_check_finds_in_a_marked_gaps_options_only_what_generate_warned_of(seed, details, focus):
    model = Careless(seed)
    job, _ = generated(model, marked(seed).passages[0], GapRequest(Aim(focus)), **details)
    placement = ("opening-sentence", "too-close", "key-visible", "key-repeated")
    for one in checked(model, job.exam):
        if one.finding.rule not in placement:
            assert one.finding.name in [told.name for told in job.warnings[one.number - 1]]
            assert not one.finding.word or one.finding.rule == "second-answer"
    risks = author_with(model).risks(job.exam).values()
    assert all(risk < tuning.LIKELY_RISK for gap in risks for risk in gap.values())


@settings(max_examples=15)
@given(seed=st.integers(0, 999), details=DETAILS)
def test_a_suggested_replacement_passes_every_rule(seed, details):
    model, chance, exam = Careless(seed), random.Random(seed), replace(marked(seed, 4), **details)
    typed = {gap.id: chance.sample(OFFERED[:40], 3) for _, gap in exam.gaps()}
    exam = edits.fill(exam, typed)
    found = checked(model, exam)
    for one in (one for one in found if one.replacement):
        slot = [option.text for option in one.gap.distractors].index(one.finding.word)
        mended = edits.put_distractor(exam, one.gap.id, one.replacement, slot)
        after = findings(mended, author_with(model).risks(mended))
        before = {(old.gap.id, old.finding.rule) for old in found}
        assert all(new.finding.word != one.replacement for new in after if new.gap.id == one.gap.id)
        assert {(new.gap.id, new.finding.rule) for new in after} <= before


def test_a_replacement_is_at_the_exams_level_and_no_opposite():
    class Few(Careless):
        def generate(self, cloze, top):
            offered = ["weak", "brittle", "young"]
            return [[Candidate(word, 0.5**n) for n, word in enumerate(offered)]]

    exam = replace(exam_of("It is very [[strong|grnee|late|open]] coffee."), level="A2")
    assert [one.replacement for one in checked(Few(risks=[0]), exam)] == ["young"]


def test_automatic_gaps_cost_one_read_of_a_shortlist_and_few_judgements():
    model = Careless(risks=[0])
    job, told = generated(model, Passage(TEXT), GapRequest(count=8), level="C2")
    (read,) = set(model.reads)
    assert len(keys(job.exam)) == 8 and not told
    assert len(read.gaps) == 8 * tuning.SHORTLISTED + tuning.SPARE
    assert model.judged <= len(read.gaps) * tuning.FIRST_JUDGED * 1.5


def test_a_generator_is_told_the_level_and_each_gaps_focus():
    model = Careless()
    generated(model, marked(1, 2).passages[0], GapRequest(Aim("grammar")), level="B1")
    assert (model.reads[0].level, model.reads[0].focus(1)) == ("B1", "grammar")


def test_an_automatic_gap_that_cannot_be_made_fair_is_not_picked():
    job, told = generated(Careless(risks=[0.2]), Passage(TEXT), GapRequest(count=5))
    assert keys(job.exam) == [] and "Made 0 of the 5 gaps" in told[0]


def test_generate_prints_the_warning_for_a_marked_gap_without_safe_words(cli, monkeypatch):
    monkeypatch.setattr("fake_backends.Model.also_fits", Careless(risks=[WARNED_OF]).also_fits)
    result = cli(
        "generate", write("a.txt", "The boats [[left]] at dawn."), "-o", "e.cloze", *OFFLINE
    )
    assert result.status == 0 and result.err.count("might also be right") == 3
    assert len(json.loads(cli("check", "e.cloze", "--json", *OFFLINE).out)) == 3


def options_for(cli, text, *flags):
    result = cli("generate", write("a.txt", text), "-o", "e.cloze", *OFFLINE, *flags)
    assert result.status == 0, result.err
    return set(distractors(storage.load(Path("e.cloze"))))


MONTHS = "January February March April May June July August September October November December"


@pytest.mark.parametrize(
    "text", ["He was born in [[May]].", "It opens on 3 [[March]].", "[[August]] was very hot."]
)
def test_a_month_gets_months(cli, text):
    chosen = options_for(cli, text)
    assert len(chosen) == 3 and chosen < set(MONTHS.split())


def test_a_word_that_only_looks_like_a_month_gets_none(cli):
    assert options_for(cli, "[[May]] I come in?", "--focus", "grammar").isdisjoint(MONTHS.split())


@pytest.mark.parametrize(
    ("text", "is_round"),
    [
        ("It has [[1000]] pupils.", True),
        ("We climbed [[1500]] metres.", True),
        ("It was built in [[1900]].", False),
        ("In [[2000]] people cheered.", False),
    ],
)
def test_a_round_count_gets_round_counts_and_a_year_gets_years(cli, text, is_round):
    assert {number.endswith("00") for number in options_for(cli, text)} == {is_round}


@pytest.mark.parametrize(
    ("text", "word"), [("We left in spite of it.", "spite"), ("We put the book down.", "book")]
)
def test_grammar_options_never_make_a_verb_of_a_noun(cli, text, word):
    chosen = options_for(cli, text, "--focus", "grammar", "--words", word)
    assert not any(
        option.endswith((word[:-1] + "ing", word + "ing", word + "ed")) for option in chosen
    )


def test_a_glossarys_words_take_the_keys_form_and_leave_out_the_keys_own(cli):
    flags = "--words", "ride", "--glossary", "ride,help,watch,carry"
    assert options_for(cli, "Every day he rides a horse.", *flags) == {
        "helps",
        "watches",
        "carries",
    }


def test_a_glossarys_rare_terms_are_used_and_not_flagged(cli):
    terms = ["thylakoid", "tonoplast", "plasmid"]
    assert options_for(cli, "It has a [[wall]].", "--glossary", ",".join(terms)) == set(terms)
    assert json.loads(cli("check", "e.cloze", "--json", *OFFLINE).out) == []


@pytest.mark.parametrize("locked", [False, True])
def test_a_second_answer_is_not_right_for_another_key(locked):
    exam = edits.set_also_right(exam_of("It is [[big|large|old|red]]."), "g1", "large", True)
    exam = edits.set_text(edits.set_locked(exam, "g1", locked), 0, "It is tiny.")
    ((passage, gap),) = exam.gaps()
    assert passage.key(gap) == "tiny" and Option("large", "teacher") in gap.distractors
