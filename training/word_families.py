"""Derives the table of word families: `python -m training.word_families WORDNET_DICT_FOLDER`.

A word is derived from another if one affix leads there, and WordNet links the two or defines one
by the other. Spelling alone would make "department" from "depart".
"""

import gzip
import re
import sys
from collections import defaultdict
from pathlib import Path

from backends.language.english.families import TABLE
from backends.language.english.words import lemmas, readings, tags, zipf
from training.wordnet import FILES, lemma_of, records

_LINKS = {"+", "\\", "!", "="}  # derived form, pertains to, antonym, attribute
_SENSES = 2
"""Only the links of so many of a word's commonest senses count."""
_PREFIXES = "un in im il ir dis mis non en em".split()
_SUFFIXES = {
    "n": "ness ity ty cy ancy ency ance ence ment ion tion sion ation ition ication ution er or ar "
    "ist ism ian ant ent ee al ure ature age ery ry y ship hood dom th",
    "a": "ful less ous ious eous uous al ial ual ical ic atic etic ific ive ative itive able ible "
    "y ly ish ant ent ary ory atory ar ate some worthy",
    "r": "ly ally y",
    "v": "ise ize ify en",
}
_STEM_ENDINGS = "e y t d de te ce se ate ant ent le ic ism ous"
"""What a base may lose before a suffix."""
_IRREGULAR = dict(
    pair.split(":")
    for pair in (
        "strength:strong length:long depth:deep width:wide height:high breadth:broad death:die "
        "choice:choose belief:believe proof:prove relief:relieve loss:lose success:succeed "
        "solution:solve knowledge:know pride:proud anger:angry hunger:hungry poverty:poor "
        "youth:young wisdom:wise sale:sell speech:speak flight:fly weight:weigh growth:grow "
        "truth:true truly:true behaviour:behave behavior:behave advice:advise response:respond "
        "description:describe reception:receive perception:perceive destruction:destroy "
        "explanation:explain pronunciation:pronounce maintenance:maintain ability:able "
        "analysis:analyse complaint:complain laughter:laugh pleasure:please pleasant:please "
        "comparison:compare production:produce reduction:reduce introduction:introduce "
        "assumption:assume consumption:consume recognition:recognise repetition:repeat "
        "permission:permit admission:admit emission:emit scientist:science scientific:science "
        "famous:fame various:vary variety:vary anxiety:anxious clarity:clear curiosity:curious "
        "competitor:compete rebuild:build rewrite:write reuse:use independent:depend "
        "reliable:rely international:national replacement:replace wireless:wire "
        "generosity:generous fortunate:fortune daily:day defence:defend offence:offend"
    ).split()
)
_UNRELATED = frozenset(
    "hardly lately nearly shortly early only likely really very business department university "
    "station discover disease mistake income indeed inform increase include mother number corner "
    "master paper letter matter summer offer order party city army study story family country "
    "company factory office several animal final general special social local legal normal total "
    "capital hospital authority community quality facility committee apartment moment present "
    "recent current patient student president restaurant message passage package question mission "
    "position condition nation section available probable awful carry happy pretty busy ready "
    "tiny better longer lower closer sooner lighter cooler butter easter harper warner homer "
    "heather poker tender trailer counter porter baker header poster locker sandy woody pussy "
    "conference population pressure opportunity opinion awesome trial digital foundation negative "
    "television conversation reference emergency signal revolution electronic error mystery "
    "vacation entrance footage gradual gravity emotion creature medication companion consequent "
    "grocery ritual lottery armor leverage metric vicious recession proposition gradually formal "
    "physical excellent executive relative priority reputation transition "
    "mandatory tendency nursery especially "
    "actually eventually apparently virtually merely barely solely utterly christian".split()
)
"""Words that no learner takes for derived ones, whatever their history."""


def table(folder: Path) -> str:
    linked, classes = _linked(folder)
    parents = dict(_IRREGULAR)
    for word in sorted(linked.keys() - parents.keys() - _UNRELATED):
        if not word.isalpha() or zipf(word) < 2:
            continue
        if "a" in classes[word] and (verbs := _verbs_behind(word)):
            parents[word] = max(verbs, key=zipf)
            continue
        plain = re.sub("^un|(?:less|ful|ness)$", "", word, count=1)
        sure = linked[word] | ({plain} if len(plain) > 3 and zipf(plain) > 3.5 else set())
        near = _bases(word, classes[word]) & sure
        bases = [base for base in near if len(base) > 2 and zipf(base) >= 2 and tags(base)]
        bases = [base for base in bases if base in classes and parents.get(base) != word]
        if bases:  # a prefix comes off first, and then as little as possible
            parents[word] = max(bases, key=lambda base: (word.endswith(base), len(base), base))
    return "".join(f"{word}\t{parent}\n" for word, parent in sorted(parents.items()))


def _verbs_behind(word: str) -> list[str]:
    """An adjective such as "exciting" links "excitingly" to its verb."""
    is_participle = word.endswith(("ed", "ing"))
    return sorted(b for b, tag in readings(word) if is_participle and tag[0] == "V" and b != word)


def _bases(word: str, classes: set[str]) -> set[str]:
    found = {word.removeprefix(prefix) for prefix in _PREFIXES}
    for suffix in {s for letter in classes for s in _SUFFIXES[letter].split() if word.endswith(s)}:
        stem = word.removesuffix(suffix)
        stems = {stem, re.sub(r"(.)\1$", r"\1", stem), re.sub("i$", "y", stem)}
        stems |= {re.sub("bil$", "ble", stem)}
        found |= stems | {stem + ending for ending in _STEM_ENDINGS.split() if len(stem) > 2}
    # "Evident" is no longer than "evidence", but "economy" is not made from "economic".
    return {base for base in found if len(base) < len(word)}


def _linked(folder: Path) -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    """Return the words that each one's commonest senses point to or mention, and its classes."""
    senses = {
        (letter, fields[0]): fields
        for letter, name in FILES.items()
        for fields in records(folder / f"data.{name}")
    }
    linked: dict[str, set[str]] = defaultdict(set)
    classes: dict[str, set[str]] = defaultdict(set)
    for letter, name in FILES.items():
        for entry in records(folder / f"index.{name}"):
            classes[word := lemma_of(entry[0])].add(letter)
            for offset in entry[-int(entry[2]) :][:_SENSES]:
                fields = senses[letter, offset]
                end = 4 + 2 * int(fields[3], 16)
                for start in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
                    symbol, target, kind, _ = fields[start : start + 4]
                    other = senses[kind.replace("s", "a"), target]
                    members = other[4 : 4 + 2 * int(other[3], 16) : 2]
                    linked[word].update(map(lemma_of, members) if symbol in _LINKS else ())
                gloss = " ".join(fields[fields.index("|") :]).partition('"')[0]
                linked[word].update(*map(lemmas, re.findall("[a-z]+", gloss)))
    return linked, classes


if __name__ == "__main__":
    TABLE.write_bytes(gzip.compress(table(Path(sys.argv[1])).encode(), mtime=0))
