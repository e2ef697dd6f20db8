"""English, behind the interface that every language has."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from backends.interface import Focus, Level, Span
from backends.language.english import families, meanings, open_cloze, series, wordnet
from backends.language.english.articles import article_before, takes_an
from backends.language.english.classes import class_in_place, neighbours
from backends.language.english.dialect import spelled_like
from backends.language.english.forms import (
    FUNCTION_WORD,
    agree,
    form_in_place,
    form_tags,
    in_form_of,
    is_in_set_expression,
)
from backends.language.english.grammar import AUXILIARIES, CLOSED, LINKERS, grammar_options
from backends.language.english.levels import commonness, passage_level
from backends.language.english.misfits import is_plain_misfit, serves_as_adjective
from backends.language.english.names import may_be_name
from backends.language.english.non_words import misspelling
from backends.language.english.offensive import is_offensive
from backends.language.english.phrases import SEPARABLE, is_set_expression, other_phrases
from backends.language.english.respelling import respellings
from backends.language.english.terms.families import listed_words
from backends.language.english.terms.subjects import EnglishTerms
from backends.language.english.testable import testable
from backends.language.english.variants import spellings
from backends.language.english.words import lemmas, tags, zipf
from backends.language.interface import (
    Alternatives,
    Language,
    Misfit,
    Relation,
    Substitute,
    Testable,
    WordClass,
    WordKind,
)
from backends.language.numbers import is_number, other_numbers
from backends.language.sentences import dictionary_form
from backends.language.spelling import fold


class English(Language):
    separable_particles = frozenset([*SEPARABLE, "on", "in", "aside", "apart", "together"])
    terms = EnglishTerms()

    def load(self) -> None:
        tags("words")
        zipf("words")
        wordnet.rows()
        listed_words()

    def spellings(self, word: str) -> frozenset[str]:
        return spellings(word)

    def lemmas(self, word: str) -> frozenset[str]:
        return _lemmas(fold(word))

    def kind(self, word: str) -> WordKind:
        return _kind(word)

    def commonness(self, word: str) -> float:
        return commonness(word)

    def is_offensive(self, word: str) -> bool:
        return is_offensive(word)

    def misspelling(self, word: str) -> str | None:
        return misspelling(word)

    def relation(self, one: str, other: str) -> Relation | None:
        return meanings.relation(fold(one), fold(other))

    def closeness(self, one: str, other: str) -> float:
        return meanings.closeness(fold(one), fold(other))

    def level(self, text: str) -> Level | None:
        return passage_level(text)

    def base_word(self, word: str) -> str | None:
        return families.base_word(fold(word))

    def derivatives(self, word: str) -> frozenset[str]:
        return families.derivatives(fold(word))

    def word_family(self, word: str) -> frozenset[str]:
        return families.family(fold(word))

    def respellings(self, text: str, gap: Span, word: str) -> list[str]:
        return respellings(text, gap, word)

    def can_stand_for(self, text: str, gap: Span, word: str) -> bool:
        return families.can_stand_for(text, gap, fold(word))

    def changes_sense(self, key: str, word: str) -> bool:
        return open_cloze.changes_sense(fold(key), fold(word))

    def may_be_name(self, text: str, opener: Span) -> bool:
        return may_be_name(text, opener)

    def interchangeable(self, text: str, gap: Span) -> frozenset[str]:
        return open_cloze.interchangeable(text, gap)

    def grammar_words(self, text: str, words: Sequence[Span]) -> list[Testable]:
        return open_cloze.grammar_words(text, words)

    def derived_words(self, text: str, words: Sequence[Span]) -> list[Testable]:
        return families.derived_words(text, words)

    def misfits(self, text: str, gap: Span, word: str) -> Iterator[Misfit]:
        key, folded = fold(text[gap.start : gap.end]), fold(word)
        article, has_own = article_before(text, gap), folded.startswith(("a ", "an ", "the "))
        if article and (has_own or takes_an(word) != (article == "an")):
            yield Misfit("article", article)
        if (key in CLOSED and folded in CLOSED) or folded in series.fellows(text, gap):
            return
        form = form_in_place(text, gap)
        classes = {tag[0] for tag in form}
        if not CLOSED.isdisjoint((key, folded)):
            # "None" and "both" have no form to disagree with a noun's or a verb's.
            is_formless = not tags(folded) and classes and classes <= {"N", "V"}
            if is_formless or not agree(form, folded):
                yield Misfit("function")
        elif not agree(form, folded) and not serves_as_adjective(form, form_tags(folded)):
            is_of_class = classes & {tag[0] for tag in form_tags(folded)}
            better = in_form_of(key, form, word)
            is_certain = is_plain_misfit(text, gap, folded, fold(better))
            detail = better if better != word else ""
            yield Misfit("form" if is_of_class else "class", detail, is_certain)

    def substitute(self, text: str, gap: Span, word: str) -> Substitute | None:
        are_names = _kind(dictionary_form(text, gap)) == _kind(word) == "name"
        if are_names or fold(word) in series.fellows(text, gap):
            return "factual"
        return super().substitute(text, gap, word) or meanings.substitute(text, gap, fold(word))

    def written_for(self, text: str, gap: Span, word: str) -> str:
        if word in series.fellows(text, gap):
            return word
        key = text[gap.start : gap.end]
        return spelled_like(text, in_form_of(key, form_in_place(text, gap), word))

    def has_own_capital(self, word: str) -> bool:
        return word == "I" or word.startswith(("I ", "I'", "I’"))

    def alternatives(self, text: str, gap: Span, focus: Focus | None) -> Alternatives | None:
        key = text[gap.start : gap.end]
        if numbers := other_numbers(key, series.may_be_year(text, gap)):
            return Alternatives("numbers", numbers)
        if fellows := series.fellows(text, gap):
            return Alternatives("series", dict.fromkeys(fellows, 1))
        key = fold(key)
        if (focus == "grammar" or key.endswith("n't")) and (forms := _forms(text, gap, key)):
            is_closed = key in CLOSED and not key.endswith("n't") and key not in AUXILIARIES
            return Alternatives("function words" if is_closed else "grammar", forms)
        if " " in key and (phrases := other_phrases(key)):
            return Alternatives("phrases", phrases)
        return None

    def testable(
        self,
        text: str,
        words: Sequence[Span],
        focus: Focus | None,
        word_class: WordClass | None,
        any_word: bool = False,
        level: Level | None = None,
    ) -> list[Testable]:
        return testable(text, words, focus, word_class, any_word, level or passage_level(text))

    def word_class(self, text: str, word: Span) -> WordClass | None:
        return class_in_place(text, word)


@lru_cache(maxsize=50_000)
def _lemmas(word: str) -> frozenset[str]:
    is_unlisted_plural = not tags(word) and form_tags(word) == {"NNS"}
    return lemmas(word) | {word.removesuffix("s")} if is_unlisted_plural else lemmas(word)


@lru_cache(maxsize=50_000)
def _kind(word: str) -> WordKind:
    folded = fold(word)
    if is_number(word):
        return "number"
    if folded in CLOSED:
        return "function"
    if zipf(folded) >= FUNCTION_WORD:
        return "common"
    return "name" if word[:1].isupper() and not tags(folded) else "ordinary"


def _forms(text: str, gap: Span, key: str) -> dict[str, float]:
    """Return the grammar options that suit the key's use: none for "in [spite] of"."""
    is_fixed = key in LINKERS or is_set_expression(key) or is_in_set_expression(text, gap)
    if key not in CLOSED and is_fixed:
        return {}
    forms = grammar_options(key, is_noun=class_in_place(text, gap) == "noun")
    if "VBG" in tags(key) and key not in CLOSED and neighbours(text, gap)[0] not in AUXILIARIES:
        # What learners write after "avoid" or "instead of" is the infinitive.
        return {form: 1 if form.startswith("to ") else worth / 20 for form, worth in forms.items()}
    return forms
