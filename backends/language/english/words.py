"""What dictionaries know of a word: how common it is, and its forms. Words come folded."""

from functools import cache, lru_cache
from math import log10

PARTICLES = frozenset(
    "about across after along apart around aside at away back by down for forward from in into "
    "off on out over through to together up upon with".split()
)


@cache
def frequencies() -> dict[str, float]:
    # Imported here, like lemminflect below, because both are slow to import.
    from wordfreq import get_frequency_dict

    return get_frequency_dict("en")


@lru_cache(maxsize=200_000)
def zipf(word: str) -> float:
    """7 for "the", 4 for "harbour", 0 for a non-word. A phrase is as rare as its rarest word."""
    known = frequencies()
    return min(log10(known.get(part, 1e-9)) + 9 for part in word.replace("-", " ").split() or [""])


def is_phrasal_verb(word: str) -> bool:
    parts = word.split()
    return len(parts) > 1 and all(part in PARTICLES for part in parts[1:])


@lru_cache(maxsize=200_000)
def readings(word: str) -> frozenset[tuple[str, str]]:
    """Every (lemma, Penn tag) that the word can be. Function words and names have none."""
    from lemminflect import getAllInflections, getAllLemmas

    if len(parts := word.split()) > 1:
        head = 0 if is_phrasal_verb(word) else len(parts) - 1
        return frozenset(
            (" ".join([*parts[:head], base, *parts[head + 1 :]]), tag)
            for base, tag in readings(parts[head])
            if head or tag.startswith("V")
        )
    found = set()
    for word_class, bases in getAllLemmas(word).items():
        for base in bases:
            forms = getAllInflections(base, word_class)
            if "VBD" in forms:
                forms.setdefault("VBN", forms["VBD"])
            # The dictionary lists "water" as a second plural of "water".
            if len(forms.get("NNS", ())) > 1:
                forms["NNS"] = [form for form in forms["NNS"] if form != base]
            found |= {(base, tag) for tag, spellings in forms.items() if word in spellings}
    return frozenset(found)


@lru_cache(maxsize=200_000)
def inflected(lemma: str, tag: str) -> str | None:
    from lemminflect import getInflection

    return next(iter(getInflection(lemma, tag, inflect_oov=False)), None)


@lru_cache(maxsize=200_000)
def lemmas(word: str) -> frozenset[str]:
    return frozenset(base for base, _ in readings(word)) or frozenset([word])


@lru_cache(maxsize=200_000)
def tags(word: str) -> frozenset[str]:
    return frozenset(tag for _, tag in readings(word))


@lru_cache(maxsize=200_000)
def root(word: str) -> str:
    """The one lemma under which all of a word's forms are counted."""
    return min(lemmas(word), key=lambda lemma: (len(lemma), lemma))
