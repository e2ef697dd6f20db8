"""Tells formulae, abbreviations and quantities from words, by how they are written."""

import re
from functools import lru_cache
from typing import Literal

from backends.language.english.words import tags, zipf

Shape = Literal["formula", "abbreviation", "symbol", "quantity", "words"]

_ELEMENTS = (
    "He Li Be Ne Na Mg Al Si Cl Ar Ca Sc Ti Cr Mn Fe Co Ni Cu Zn Ga Ge As Se Br Kr Rb Sr Zr Mo Pd "
    "Ag Cd Sn Sb Te Xe Cs Ba Pt Au Hg Pb Bi Rn Ra Th Pu H B C N O F P S K V I W U"
).split()
_ELEMENT = re.compile("|".join(_ELEMENTS))
_FORMULA = re.compile(rf"(?:\(?(?:{_ELEMENT.pattern})\d{{0,3}}(?:\)\d{{0,2}})?){{1,12}}[+-]?")
_ABBREVIATION = re.compile(r"(?!.*[a-z]{3})(?:[a-z]{1,2}[A-Z]|[A-Z][a-z]?[A-Z\d])[A-Za-z\d+-]{0,7}")
_SYMBOL = re.compile(r"[A-Z][a-z]?|°[CF]|[µμ]?Ω|[kcmnµμ]?[gmsl][23]?|[A-Za-z]{1,3}/[A-Za-z]+[23]?")
_LOWERED, _RAISED = "₀₁₂₃₄₅₆₇₈₉", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"
_PLAIN = str.maketrans(f"{_LOWERED}{_RAISED}−–", "01234567890123456789+---")
_LOWER, _RAISE = str.maketrans("0123456789", _LOWERED), str.maketrans("0123456789+-", _RAISED)
_CHARGE = re.compile(r"(?:(?<=\d)\d|(?<=^[A-Z])\d|(?<=^[A-Z][a-z])\d)?[+-]$")
_QUANTITY = re.compile(r"(?:[A-Za-z]+\.? )?[-−–+~$£€]?\d[\d,.]*(?![\w,.]*-[a-z]).{0,30}")
_WORDS_BEFORE_A_NUMBER = re.compile(
    r"(?:about|over|under|pH|AD|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|[^A-Za-z]"
)
_FORMULAE_WITHOUT_FIGURES = frozenset("CO NO HF HI HCN KOH KI".split())
_SHOUTED = 3.9
"""On the Zipf scale. A dictionary word this common is no abbreviation, even in capitals."""


def plain(term: str) -> str:
    """Return the term with its figures and charges on the line, as in SO42-."""
    return term if term.isascii() else term.translate(_PLAIN)


@lru_cache(maxsize=50_000)
def shape_of(term: str) -> Shape:
    term = plain(term)
    if _QUANTITY.fullmatch(term) and _WORDS_BEFORE_A_NUMBER.match(term):
        return "quantity"
    if _SYMBOL.fullmatch(term):
        return "symbol"
    has_sign = not term.isalpha() or not term.isupper() or term in _FORMULAE_WITHOUT_FIGURES
    if _FORMULA.fullmatch(term) and has_sign and not re.fullmatch(r"[A-Z]{3,}s", term):
        return "formula"
    is_shouted = term.isupper() and tags(term.lower()) and zipf(term.lower()) >= _SHOUTED
    return "abbreviation" if _ABBREVIATION.fullmatch(term) and not is_shouted else "words"


def elements(formula: str) -> frozenset[str]:
    return frozenset(_ELEMENT.findall(formula))


def charge(formula: str) -> str:
    """Return "+", "-" or ""."""
    return plain(formula)[-1] * bool(_CHARGE.search(plain(formula)))


def in_figures_of(key: str, text: str, term: str) -> str:
    """Return a formula with its figures lowered or plain, like the key's or else the text's."""
    sample = key if re.search(r"[\d+-]", plain(key)) else text
    if not any(sign in sample for sign in _LOWERED + _RAISED):
        return plain(term)
    if not term.isascii() or not re.search(r"[+-]$|^\(?[A-Z]", term):
        return term
    if shape_of(term) != "formula" and re.search(r"\d[A-Z]", term):  # G3P has no three of anything
        return term
    found = _CHARGE.search(term)
    at = found.start() if found else len(term)
    return term[:at].translate(_LOWER) + term[at:].translate(_RAISE)
