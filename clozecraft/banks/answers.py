"""Decides what a column of answers holds, and which option each answer means.

"2" may be a position or the option 2, and "a" a letter or the article. One row cannot tell, so the
whole column is read in the one way that fits the most rows.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from backends.errors import ClozecraftError
from backends.language.spelling import fold
from clozecraft.banks.bank import NotCarriedError
from clozecraft.banks.labels import NUMERALS, TRUTHS, place_of, truth, unlabelled
from clozecraft.text import one_line

Holds = Literal["text", "letters", "from-1", "from-0"]
_WORDS: dict[Holds, str] = {
    "letters": "letters",
    "from-1": "positions counted from 1",
    "from-0": "positions counted from 0",
    "text": "the options' own text",
}
_CALLED = r"(?:(?:option|answer|choice|opt)[ _.-]*)?"
_LETTER = re.compile(rf"{_CALLED}[(\[]?([a-hA-H])[)\].:]{{0,2}}", re.IGNORECASE | re.ASCII)
_LETTER_AND_TEXT = re.compile(r"\(?(?:([a-hA-H])\s*[).:–—(-]|([A-H])\s)\s*(.+)", re.DOTALL)
_POSITION = re.compile(rf"{_CALLED}\(?([0-9]{{1,2}})(?:[.,]0+)?(?:e\+0+|[).])?", re.IGNORECASE)
_SEVERAL = re.compile(r"(?:[a-h]|\d)(?:\s*(?:[,;/&+| ]|and)\s*(?:[a-h]|\d))+", re.IGNORECASE)
_SHORTEST_EXPLANATION = 3
"""Words. Fewer after a letter are a misspelt option, which casts doubt on the letter."""


class AmbiguousAnswersError(ClozecraftError):
    """A column fits two readings equally well, and they give different keys."""


@dataclass(frozen=True)
class Answer:
    typed: str
    options: Sequence[str]
    """In their places, so an empty cell counts."""

    @property
    def _label(self) -> str:
        return _as_label(self.typed)

    def place(self, holds: Holds) -> int | None:
        """The option that it means when read in this way, if any."""
        if holds == "text":
            place = self._by_text()
        elif holds == "letters":
            place = self._by_letter()
        else:
            found = _POSITION.fullmatch(self._label)
            place = int(found[1]) - (holds == "from-1") if found else None
        is_there = place is not None and 0 <= place < len(self.options) and self.options[place]
        return place if is_there else None

    @property
    def may_be_a_word(self) -> bool:
        """True of "a", which may be the article, and of a number among numbers."""
        return self.typed == "a" or all(map(is_label, filter(None, self.options)))

    @property
    def names_a_place(self) -> bool:
        return any(self.place(holds) is not None for holds in ("letters", "from-1", "from-0"))

    def _by_text(self) -> int | None:
        truths = [text.capitalize() for text in self.options]
        if {*filter(None, truths)} == {*TRUTHS} and (said := truth(self.typed)):
            return truths.index(said)
        for texts in (self.options, self._bare()):
            if self.typed in texts:
                return texts.index(self.typed)
            # "A" is the letter, and not the option "a".
            alike = [n for n, text in enumerate(texts) if _alike(text, self.typed)]
            if len(alike) == 1 and not is_label(self.typed):
                return alike[0]
        return None

    def _by_letter(self) -> int | None:
        if found := _LETTER.fullmatch(self._label):
            return place_of(found[1])
        if not (found := _LETTER_AND_TEXT.fullmatch(self.typed)):
            return None
        place, rest = place_of(found[1] or found[2]), found[3].strip("()-–— ")
        named = [n for n, text in enumerate(self._bare()) if _alike(text, rest)]
        is_explained = found[1] and not named and len(rest.split()) >= _SHORTEST_EXPLANATION
        return place if place in named or is_explained else None

    def _bare(self) -> Sequence[str]:
        labelled = iter(unlabelled([text for text in self.options if text]) or ())
        return [text and next(labelled, (0, text))[1] for text in self.options]


@dataclass(frozen=True)
class AnswerColumn:
    holds: Holds
    has_words: bool = False
    """Some answers are spelt out, in a column of letters or positions."""

    def key(self, answer: Answer) -> int:
        """The key's place among the options."""
        place, as_text = answer.place(self.holds), answer.place("text")
        said = f"its answer “{one_line(answer.typed)[:40]}”"
        if self.has_words and None not in (place, as_text) and place != as_text:
            raise NotCarriedError(f"{said} is one option's label and another's text")
        # "swim" and "Option C" can mean only one thing, whatever the column holds.
        if place is None and (truth(answer.typed) or not is_label(answer.typed)):
            place = as_text
        if place is None and len(answer.typed) > 1 and as_text is None:
            place = answer.place("letters")
        if place is not None:
            return place
        if _SEVERAL.fullmatch(answer.typed):
            raise NotCarriedError(f"{said} names several options")
        raise NotCarriedError(
            f"{said} is none of its options (the answers are {_WORDS[self.holds]})"
        )


def _as_label(typed: str) -> str:
    plain = unicodedata.normalize("NFKC", typed)  # Asian keyboards type Ａ and ２
    return str(1 + NUMERALS.index(bare)) if (bare := plain.strip("().")) in NUMERALS else plain


def is_label(typed: str) -> bool:
    typed = _as_label(typed)
    return bool(_LETTER.fullmatch(typed) or _POSITION.fullmatch(typed))


def decide(
    answers: Sequence[Answer], possible: Sequence[Holds], usual: Holds | None = None
) -> AnswerColumn:
    """The reading that fits the most answers.

    If another is as good and disagrees, the `usual` one wins. Without that, it raises.
    """
    places = {holds: [answer.place(holds) for answer in answers] for holds in possible}
    fits = {holds: sum(place is not None for place in places[holds]) for holds in possible}
    if not max(fits.values()):
        return AnswerColumn("text" if "text" in possible else possible[0])
    best, *rivals = (holds for holds in _WORDS if fits.get(holds) == max(fits.values()))
    if usual in (best, *rivals) and usual:
        best, rivals = usual, []
    for rival in rivals:
        for answer, one, other in zip(answers, places[best], places[rival], strict=True):
            if one is not None and other is not None and one != other:
                raise AmbiguousAnswersError(
                    f"the answers may be {_WORDS[best]} or {_WORDS[rival]}: “{answer.typed}” would "
                    f"mean “{answer.options[one]}” or “{answer.options[other]}”. Say which, with "
                    f"`clozecraft import --answers {best}` or `--answers {rival}`"
                )
    words = (a for a in answers if not is_label(a.typed) and a.place("text") is not None)
    return AnswerColumn(best, len(possible) > 1 and best != "text" and any(words))


def _alike(one: str, other: str) -> bool:
    return bool(one) and fold(one).rstrip(".") == fold(other).rstrip(".")
