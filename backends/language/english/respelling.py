"""The other correct ways to write a word: British or American, contracted or in full."""

import re
from functools import lru_cache

from backends.interface import Span
from backends.language.english.classes import neighbours
from backends.language.english.dialect import ENDINGS
from backends.language.english.words import tags, zipf
from backends.language.spelling import fold

_PAIRS = [
    pair.split("/")
    for pair in (
        "grey/gray programme/program tyre/tire aeroplane/airplane jewellery/jewelry mum/mom "
        "aluminium/aluminum sulphur/sulfur licence/license pretence/pretense plough/plow "
        "cheque/check pyjamas/pajamas mould/mold moustache/mustache cosy/cozy kerb/curb "
        "sceptical/skeptical sceptic/skeptic manoeuvre/maneuver storey/story ageing/aging "
        "draught/draft woollen/woolen"
    ).split()
]
"""British, then American."""
_ALSO_ANOTHER_WORD = frozenset("tire check curb story draft".split())
_EITHER = [
    frozenset(words.replace("_", " ").split("/"))
    for words in (
        "toward/towards afterward/afterwards backward/backwards upward/upwards downward/downwards "
        "among/amongst amid/amidst until/till okay/ok learned/learnt burned/burnt dreamed/dreamt "
        "spelled/spelt spoiled/spoilt smelled/smelt leaped/leapt spilled/spilt leaned/leant "
        "judgment/judgement acknowledgment/acknowledgement enquiry/inquiry enquiries/inquiries "
        "enquire/inquire adviser/advisor advisers/advisors fulfil/fulfill fulfilment/fulfillment "
        "enrol/enroll enrolment/enrollment skilful/skillful skilfully/skillfully focused/focussed "
        "practised/practiced practising/practicing catalogue/catalog dialogue/dialog email/e-mail "
        "emails/e-mails cooperate/co-operate cooperation/co-operation coordinate/co-ordinate "
        "percent/per_cent cafe/café yogurt/yoghurt doughnut/donut foetus/fetus anaemia/anemia "
        "paediatric/pediatric haemoglobin/hemoglobin oestrogen/estrogen oesophagus/esophagus "
        "encyclopaedia/encyclopedia mediaeval/medieval can't/cannot won't/will_not "
        "shan't/shall_not i'm/i_am let's/let_us"
    ).split()
]
_NOT = "(do|does|did|is|are|was|were|has|have|had|would|should|could|must|need|might)"
_WHO = "(i|you|he|she|it|we|they|who|that|there|what)"
_REWRITES = [
    (re.compile(rf"\b{pattern}\b"), other)
    for pattern, other in [
        (rf"{_NOT}n't", r"\1 not"),
        (rf"{_NOT} not", r"\1n't"),
        *((rf"{_WHO}'{short}", rf"\1 {verb}") for short, verb in (("re", "are"), ("ve", "have"))),
        (rf"{_WHO}'ll", r"\1 will"),
        (rf"{_WHO} (?:a(re)|ha(ve)|wi(ll)|i(s)|woul(d))", r"\1'\2\3\4\5\6"),
    ]
]
_MUCH_RARER = 1.3
"""On the Zipf scale. A respelling that is rarer by more than this is a misprint."""
_OTHER_MEANINGS = frozenset("timber timbre tenor tenour prise prised".split())


def respellings(text: str, gap: Span, word: str) -> list[str]:
    """Return them with the word's first capital."""
    folded = fold(word)
    found = [*_anywhere(folded), *_in_full(folded, neighbours(text, gap)[1])]
    return [other[:1].upper() + other[1:] if word[:1].isupper() else other for other in found]


@lru_cache(maxsize=20_000)
def _anywhere(phrase: str) -> tuple[str, ...]:
    parts = phrase.split(" ")
    found = {pattern.sub(other, phrase) for pattern, other in _REWRITES}
    found.update(*(words for words in _EITHER if phrase in words))
    for place, part in enumerate(parts):
        found |= {" ".join([*parts[:place], one, *parts[place + 1 :]]) for one in _of_word(part)}
    return tuple(sorted(found - {phrase}))


def _of_word(word: str) -> set[str]:
    found = set[str]().union(*(words for words in _EITHER if word in words))
    for british, american in _PAIRS:
        for ending in ("", "s"):
            if word == british + ending:
                found.add(american + ending)
            elif word == american + ending and american not in _ALSO_ANOTHER_WORD:
                found.add(british + ending)
    for before, british, american, after in ENDINGS if word not in _OTHER_MEANINGS else ():
        for old, new in ((british, american), (american, british)):
            other = re.sub(before + old + after, new, word)
            if zipf(other) > max(1.5, zipf(word) - _MUCH_RARER):
                found.add(other)
    return found


def _in_full(word: str, after: str) -> list[str]:
    """What "it's" and "she'd" stand for depends on the verb that follows."""
    if not (found := re.fullmatch(rf"{_WHO}'([sd])", word)):
        return []
    is_participle = "VBN" in tags(after) or after in ("been", "got")
    if found[2] == "d":
        verbs = ["had"] * (is_participle or after == "better")
        verbs += ["would"] * (not verbs or ("VB" in tags(after) and after != "better"))
    else:
        verbs = ["has"] * is_participle + ["is"] * (after not in ("been", "got"))
    return [f"{found[1]} {verb}" for verb in verbs]
