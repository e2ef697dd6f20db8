import json
from pathlib import Path

import pytest
from helpers import OFFLINE, distractors, exam_of, write

from clozecraft.exam import edits, storage
from clozecraft.tasks.registry import gap_findings


def rules(text):
    exam = exam_of(text)
    return {p.rule for passage, gap in exam.gaps() for p in gap_findings(exam, passage, gap)}


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("It is a [[cell|Cell|wall|wall ]].", "duplicate-option"),
        ("What [[colour|color|size|shape]] is it?", "same-word"),
        ("I [[don’t|do not|can’t|won’t]] know.", "same-word"),
        ("It is the [[wall|cell wall|door|roof]].", "overlapping-options"),
        ("She ate an [[apple|pear|egg|onion]].", "article"),
        ("He waited an [[hour|unit|age|evening]].", "article"),
        ("Both [[kidneys|lung|hearts|veins]] work.", "inflection"),
        ("They hold [[chloroplasts|ribosome|vacuoles|nuclei]].", "inflection"),
        ("We saw [[Paris|london|Rome|Oslo]].", "case"),
        ("She [[gave up|made|took|sold]] tea.", "word-count"),
        ("It is [[extraordinary|red|old|big]].", "length"),
        ("It was in [[1998|1990|winter|2001]].", "kind"),
        ("It is [[red|blue|pink|grnee]].", "non-word"),
        ("It is [[red|blue|pink|##ing]].", "non-word"),
        ("It is [[big|old|new|lugubrious]].", "rare-word"),
        ("He is a [[teacher|doctor|farmer|bastard]].", "offensive"),
        ("The [[boat|car|bus|van]] sank, so we lost the boat.", "key-visible"),
        ("The [[boat|car|bus|van]] sank, so we took the [[car|taxi|bike|tram]].", "key-offered"),
        ("The [[old|new|red|big]] [[boat|car|bus|van]] sank.", "too-close"),
        ("The [[boat|car|bus|van]] sank. We swam. It was cold.", "opening-sentence"),
        ("The [[boat|car]] sank.", "few-options"),
        ("The man [[who|that|what|where]] came is here.", "second-answer"),
        ("It is [[unlikely|likely|probable|possible]] to rain.", "odd-one-out"),
        ("She [[always|never|seldom|hardly]] walks.", "odd-one-out"),
        ("It has [[come|go|changed|ended]].", "inflection"),
        ("Both [[kidneys|kidney|hearts|veins]] work.", "inflection"),
        ("By then [[she had|she’d|they had|we had]] left.", "same-word"),
        ("It was very [[careful|quickly|softly|badly]] indeed.", "inflection"),
        ("The box [[that|which|what|whose]] fell was mine.", "second-answer"),
        ("A [[pear|egg|plum|lemon]] fell.", "article"),
    ],
)
def test_a_rule_finds_its_fault(text, rule):
    assert rule in rules(text)


@pytest.mark.parametrize(
    "text",
    [
        "The boats [[left|sank|broke|stayed]] at dawn.",
        "Yesterday she [[went|go|goes|going]] home.",
        "It depends [[on|in|at|for]] the weather on the day.",
        "Then [[I|we|they|you]] left.",
        "The fungus is a [[saprophyte|decomposer|producer|parasite]].",
        "Vitamin A [[helps|attacks|opens|closes]] the eyes.",
        "By then [[she had|she would|she was|she did]] left.",
        "I said [[it is|it has|it was|it does]] rained.",
        "My aunt, [[who|that|what|where]] came, is here.",
        "She was born in [[May|March|June|April]].",
        "She was [[afraid|surprised|sorry|ashamed]] of the dog.",
        "On Sundays they play jokes on their own [[family|friends|class|team]].",
        "The fact [[that|which|what|how]] he came is odd.",
        "She never [[gave up|gave in|gave out|gave off]] smoking.",
        "It was [[clearly|cleanly|sharply|brightly]] wrong.",
        "Every year the whole town comes to [[watch|look|glance|stare]] it. We go. It is fun.",
        "They found ice on [[Mars|Venus|Mercury|Uranus]] last year.",
        "Le [[chat|chien|lit|arbre]] dort sur la table.",
    ],
)
def test_a_sound_question_has_no_problem(text):
    assert rules(text) == set()


@pytest.mark.parametrize(("typed", "meant"), [("recieved", "received"), ("seperated", "separated")])
def test_a_common_misspelling_is_named_as_one(typed, meant):
    exam = exam_of(f"They [[opened|{typed}|burned|posted]] the letters.")
    (finding,) = gap_findings(exam, *next(exam.gaps()))
    assert finding.rule == "non-word" and meant in finding.fix


def check(cli, *flags):
    result = cli("check", "e.cloze", "--json", *flags)
    return result.status, [(p["rule"], p["severity"], p["option"]) for p in json.loads(result.out)]


def test_second_answers_are_found_and_can_be_accepted_or_dismissed_for_good(cli):
    text = "The hall was [[big|large|huge|thin]] enough for a thousand guests."
    storage.save(exam_of(text), Path("e.cloze"))
    assert check(cli) == (0, [("second-answer", "warning", word) for word in ("large", "huge")])
    check(cli, "--accept", "g1:large", "--dismiss", "g1:second-answer")
    assert check(cli) == (0, [])
    assert ":=big~=large~huge~thin}" in cli("export", "e.cloze", "--moodle").out


def test_a_gap_can_be_named_by_its_number(cli):
    exam = exam_of("The [[hall]] by the old town gate was [[big|large|loud|thin]] enough.")
    storage.save(edits.remove_gap(exam, "g1"), Path("e.cloze"))
    assert "number or id" in cli("check", "e.cloze", "--accept", "2:large", *OFFLINE).err
    assert cli("check", "e.cloze", "--accept", "1:large", *OFFLINE).status == 0
    ((_, gap),) = storage.load(Path("e.cloze")).gaps()
    assert (gap.id, gap.distractors[0].right) == ("g2", True)


def test_an_error_gives_status_1_and_cannot_be_dismissed(cli):
    storage.save(exam_of("The [[cell|wall|wall |tank]] divides."), Path("e.cloze"))
    assert check(cli) == (1, [("duplicate-option", "error", "wall")])
    assert "no warning" in cli("check", "e.cloze", "--dismiss", "g1:duplicate-option").err


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("The hall was [[big]] enough for us all.", lambda w: w not in ("large", "huge", "great")),
        ("It rained. [[However]], we stayed.", str.istitle),
        ("We flew to [[Paris]] in May.", lambda word: word.istitle() and word != "City"),
        ("Both [[kidneys]] filter the blood.", lambda word: word.endswith("s")),
        ("She ate an [[apple]].", lambda word: word[0] in "aeiou"),
        ("She [[gave up]] smoking.", lambda word: " " in word),
        ("He came [[in spite of]] the rain.", lambda word: " " in word),
        ("She stopped in [[1998]].", lambda word: word.isdigit() and len(word) == 4),
        ("Genes are made of [[DNA]].", lambda word: word[1:].isupper() and len(word) < 6),
    ],
)
def test_the_default_options_give_nothing_away(cli, text, holds):
    cli("generate", write("a.txt", text), "-o", "e.cloze")
    chosen = distractors(storage.load(Path("e.cloze")))
    assert len(chosen) == 3 and all(map(holds, chosen)), chosen


def test_grammar_gaps_get_grammar_options(cli):
    write("a.txt", "She has never [[eaten]] fish. It depends [[on]] the weather.")
    cli("generate", "a.txt", "--focus", "grammar", "-o", "e.cloze")
    exam = storage.load(Path("e.cloze"))
    assert set(distractors(exam)) <= {"eat", "eats", "ate", "eating"}
    assert all(
        word in "about at by for from in into of off over to under up with".split()
        for word in distractors(exam, 1)
    )
