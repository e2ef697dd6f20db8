"""GIFT: its multiple-choice, short-answer and missing-word questions."""

import re
from collections.abc import Iterator
from dataclasses import replace

from clozecraft.banks import bank as banks
from clozecraft.banks.bank import HOLE, Bank, Choices, NotCarriedError, option
from clozecraft.banks.blanks import around_blank
from clozecraft.banks.embedded import EMBEDDED, embedded_gap
from clozecraft.banks.frames import Stem
from clozecraft.banks.moodle_text import file_under, has_mathjax, is_right, name_of, shown
from clozecraft.exam.formatting import has_formulas
from clozecraft.exam.model import Option, Passage
from clozecraft.tasks import registry
from clozecraft.text import normalised

# While a question is taken apart, each escaped character is a private one.
_HIDDEN = {character: chr(0x10FF00 + n) for n, character in enumerate("\\:#={}~n")}
_RESTORED = str.maketrans({hidden: plain.replace("n", "\n") for plain, hidden in _HIDDEN.items()})
_ESCAPED = str.maketrans(
    {hidden: "\\" * (plain in "#}~") + plain.replace("n", " ") for plain, hidden in _HIDDEN.items()}
)
_SIGNS = re.compile(
    r"^\$CATEGORY:|^::[^\n]{0,300}::|(?<![^\s.?:>])\{\s*(?:=|~[^{}]*?[=%])[^{}]*+\}", re.MULTILINE
)
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")


def looks_like_gift(text: str) -> bool:
    """A passage with marks of ours is never GIFT, whatever braces it has."""
    return "{" in text and "[[" not in text and bool(_SIGNS.search(text))


def read_gift(text: str) -> Bank:
    bank = Bank()
    category = ""
    for number, comments, source in _blocks(text):
        if source.startswith("$CATEGORY:"):
            category, _, source = source.removeprefix("$CATEGORY:").partition("\n")
        source = re.sub(r"\\([\\:#={}~n])", lambda found: _HIDDEN[found[1]], source).strip()
        if not source:
            continue
        titled = re.match(r"::(.*?)::", source, re.DOTALL)
        name = name_of(titled[1].translate(_RESTORED)) if titled else ""
        with bank.question(f"“{name}”" if name else f"line {number}") as lost:
            bank.passages.append(_question(name, source[titled.end() if titled else 0 :], lost))
            tags = re.findall(r"\[tag:((?:\\\]|[^\]\n]){1,200})\]", comments)
            bank.tag(tag.replace("\\]", "]") for tag in tags)
            file_under(bank, category.strip(), lost)
            lost += ["the ID number"] * ("[id:" in comments)
    return bank


def _blocks(text: str) -> Iterator[tuple[int, str, str]]:
    """Each question's first line number, its comments, and the rest."""
    start, comments, lines = 0, list[str](), list[str]()
    for number, line in enumerate([*map(str.strip, normalised(text).split("\n")), ""], start=1):
        if line.startswith("//"):
            comments.append(line)
        elif line:
            start = start if lines else number
            lines.append(line)
        else:
            yield start, "\n".join(comments), "\n".join(lines)
            comments, lines = [], []


def _question(name: str, source: str, lost: list[str]) -> Passage:
    kind, source = _format(source, "moodle")
    parts = re.split(r"\{([^{}]*)\}", source)
    texts, gaps = parts[::2], [_choices(answers, kind, lost) for answers in parts[1::2]]
    gaps = [*banks.of_one_task(gaps, lost)]
    if re.search("[{}]", "".join(texts)):
        raise NotCarriedError("its braces do not match, or a blank line splits it")
    is_last = len(gaps) == 1 and not texts[1].strip()
    stem = Stem((texts[0] if is_last else HOLE.join(texts)).translate(_RESTORED), kind, lost)
    if is_last:
        passage = banks.single_question(name, around_blank(stem.text), gaps[0])
    elif len(stretches := stem.text.split(HOLE)) == len(texts):
        passage = replace(banks.passage(name, stretches, gaps), question=len(gaps) == 1)
    else:
        raise NotCarriedError("one of its gaps is hidden")
    passage = stem.dress(passage)
    is_math = has_mathjax(
        ("".join(texts) if registry.is_typed(passage) else source).translate(_RESTORED)
    )
    return replace(passage, formulas=is_math and has_formulas(passage))


def _choices(answers: str, kind: str, lost: list[str]) -> Choices:
    if embedded := EMBEDDED.fullmatch(f"{{{answers.translate(_ESCAPED)}}}"):
        if isinstance(gap := embedded_gap(embedded, lost), str):
            raise NotCarriedError(f"it has a {embedded[2]} gap")
        return gap
    answers, _, general = answers.strip().partition("####")
    if other := _other_type(answers):
        raise NotCarriedError(f"it is {other} question")
    lost += ["general feedback"] * bool(general.strip())
    if "=" not in answers and len(re.findall(r"~\s*%0*[1-9]", answers)) > 1:
        raise NotCarriedError("a student must tick several options")
    # With no wrong option to choose, as in {~=left}, the writer meant it to be typed.
    is_typed = not re.search(r"~(?!\s*(?:=|%100%|$))", answers)
    answers = f"={answers}" if is_typed and not re.search("[=~]", answers) else answers
    parts = [part for part in re.split(r"(?=[=~])", answers) if part.strip(" \n~")]
    options = [_option(part, kind, lost, is_typed) for part in parts]
    return banks.typed(options, lost) if is_typed else Choices(options)


def _other_type(answers: str) -> str:
    if not answers:
        return "an essay"
    if answers.startswith("#"):
        return "a numerical"
    if "~" in answers:
        return ""
    if "->" in answers and "=" in answers:
        return "a matching"
    is_claim = re.match(r"(?:T|TRUE|F|FALSE)\s*(?:#|$)", answers)
    return "a true/false" if is_claim else ""


def _option(source: str, kind: str, lost: list[str], is_typed: bool) -> Option:
    right, source = source[0] == "=", source.lstrip("=~").strip()
    if share := re.match(r"%(-?[\d.,]+)%", source):
        right, source = is_right(share[1], lost), source[share.end() :]
    words, _, feedback = source.partition("#")
    # What a student types is compared as it stands, and never read as HTML.
    plain = _format(words, kind)[1].translate(_RESTORED) if is_typed else _text(words, kind, lost)
    return option(plain, right, _text(feedback, kind, lost))


def _format(source: str, usual: str) -> tuple[str, str]:
    named = _FORMAT.match(source)
    return (named[1], source[named.end() :]) if named else (usual, source)


def _text(source: str, usual: str, lost: list[str]) -> str:
    kind, source = _format(source, usual)
    return shown(source.translate(_RESTORED), kind, lost)
