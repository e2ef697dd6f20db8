"""Detects a text's language, and finds what is known about it."""

import re
from functools import cache, lru_cache
from math import log

import regex

from backends.errors import ClozecraftError
from backends.language.interface import Language

try:
    import pycld2
except ModuleNotFoundError:  # it has no wheel for some systems, where the word lists decide alone
    pycld2 = None

UNKNOWN = "und"
CODE = re.compile(r"[a-z]{2,3}(?:-[A-Za-z0-9]{2,8})*")
_SAMPLE = 5000
"""Characters."""
_ENOUGH_WORDS = 25
"""With fewer, the detector takes "The boat sank" for Scots, and word lists decide."""
_USUAL = ("en", "es", "fr", "de", "it", "pt", "nl")
_RAREST = 1e-6
_RENAMED = {"iw": "he", "jw": "jv", "un": UNKNOWN}
"""The detector's outdated codes."""


@cache
def language(code: str) -> Language:
    """Return the knowledge of a language. Its dictionaries load when they are first used."""
    base = code.partition("-")[0]
    if base == "en":
        from backends.language.english.language import English

        return English(base)
    return Language(base)


def parse_code(typed: str) -> str:
    """Return a language's code, from that code or from its name in English."""
    known = pycld2.LANGUAGES if pycld2 else ()
    names = {name.lower(): _RENAMED.get(code, code) for name, code in known}
    base, dash, region = typed.strip().replace("_", "-").partition("-")
    code = names.get(base.lower(), base.lower()) + dash + region
    if not CODE.fullmatch(code):
        raise ClozecraftError(f"“{typed}” is no language. Give a code, such as en, de or pt-BR.")
    return code


@lru_cache(maxsize=4096)
def detect(text: str) -> str:
    """Return the code of the text's language."""
    words = regex.findall(r"[\p{L}\p{M}']+", text[:_SAMPLE].replace("’", "'"))
    if not pycld2:
        return _by_word_lists(words, UNKNOWN)
    is_reliable, _, guesses = pycld2.detect(" ".join(words), isPlainText=True, bestEffort=True)
    guess = _RENAMED.get(guesses[0][1], guesses[0][1])
    return guess if is_reliable and len(words) >= _ENOUGH_WORDS else _by_word_lists(words, guess)


def _by_word_lists(words: list[str], guess: str) -> str:
    """Return the usual language in which the words are likeliest, if it has most of them."""
    from wordfreq import get_frequency_dict

    # A name or a formula belongs to no language.
    plain = [word.lower() for n, word in enumerate(words) if word.islower() or not n]

    def frequencies(code: str) -> list[float]:
        known = get_frequency_dict(code, "small")
        return [known.get(word, _RAREST) for word in plain]

    if min(frequencies("en"), default=1) > _RAREST and guess in ("en", UNKNOWN):
        return "en"
    best = max(_USUAL, key=lambda code: sum(map(log, frequencies(code))))
    if 2 * sum(share > _RAREST for share in frequencies(best)) > len(plain):
        return best
    if guess in ("en", UNKNOWN):
        return "en" if "".join(plain).isascii() else UNKNOWN
    return guess
