"""What Moodle XML and GIFT share: text formats, categories, names and shares of a mark."""

import html
import re
from dataclasses import replace

from clozecraft.banks.bank import Bank, NotCarriedError
from clozecraft.documents.pictures import Finder
from clozecraft.documents.rendered import EMPHASIS, Rendered, TooDeepError
from clozecraft.text import one_line

# Moodle's own filter for several languages, and the usual plug-in's.
_TRANSLATIONS = (
    r"""<span(?=[^>]*class=["']multilang)[^>]*\blang=["']([\w-]+)["'][^>]*>"""
    r"((?><span\b[^>]*>.*?</span>|.)*?)</span>",
    r"\{mlang\s+([\w, -]+)\}(.*?)\{mlang\}",
)
_MATHJAX = re.compile(r"\\\(.{1,1000}?\\\)|\\\[.{1,1000}?\\\]|\$\$.{1,1000}?\$\$", re.DOTALL)
"""What Moodle typesets. Written with character references, it is only text."""


def shown(source: str, kind: str, lost: list[str]) -> str:
    """The text that a student sees, where only plain text can be kept, as in an option."""
    found = rendered(source, kind, lost)
    lost += [f"{EMPHASIS} in options, feedback or cells"] * bool(found.signed)
    return found.text


def rendered(source: str, kind: str, lost: list[str], find: Finder | None = None) -> Rendered:
    from clozecraft.documents.markup import fragment_text

    source = in_one_language(source, lost)
    if kind in ("plain", "plain_text"):
        return Rendered(source.strip())
    if kind == "markdown":
        from markdown_it import MarkdownIt

        source = MarkdownIt().render(source)
    elif kind != "html":
        source = source.strip().replace("\n", "<br>")
    try:
        found = fragment_text(source, find)
    except TooDeepError as error:
        raise NotCarriedError(str(error)) from None
    lost += found.lost
    return replace(found, formulas=has_mathjax(source))


def has_mathjax(source: str) -> bool:
    return "<math" in source or bool(_MATHJAX.search(source))


def in_one_language(source: str, lost: list[str]) -> str:
    """Of each run of translations, the English one or else the first."""
    for translation in _TRANSLATIONS if "lang" in source else ():
        kept, done = "", 0
        runs: list[list[re.Match[str]]] = []
        for found in re.finditer(translation, source, re.DOTALL):
            run = runs[-1] if runs else []
            is_next = run and not source[run[-1].end() : found.start()].strip()
            if is_next and found[1] not in (one[1] for one in run):
                run.append(found)
            else:
                runs.append([found])
        for run in runs:
            chosen = next((one for one in run if re.search(r"\ben", one[1])), run[0])
            kept, done = kept + source[done : run[0].start()] + chosen[2], run[-1].end()
            lost += ["translations (English is kept, or else the first language)"] * (len(run) > 1)
        source = kept + source[done:]
    return source


def name_of(source: str) -> str:
    return one_line(html.unescape(in_one_language(source, [])))


def category_of(path: str, lost: list[str]) -> str:
    levels = [name_of(level) for level in re.split(r"(?<!/)/(?!/)", path)]
    while levels and re.fullmatch(r"\$\w+\$|top", levels[0]):
        del levels[0]
    if any("/" in level for level in levels):
        lost.append("a slash in the category's name (now a hyphen)")
    return "/".join(re.sub("/+", "-", level) for level in levels if level)


def file_under(bank: Bank, path: str, lost: list[str]) -> None:
    category = category_of(path, own := list[str]())
    if category:
        lost += own * (category not in bank.categories)
        bank.categories.setdefault(category, []).append(len(bank.passages) - 1)


def is_right(percent: str, lost: list[str]) -> bool:
    share = number(percent)
    if share != 0 and share < 99.9:
        lost.append("partial or negative marks (those options are now simply wrong)")
    return share >= 99.9


def number(text: str) -> float:
    if not re.fullmatch(r"-?\d{1,9}(?:[.,]\d*)?(?:[eE][+-]?\d\d?)?", text.strip()):
        raise NotCarriedError(f"“{one_line(text)[:20]}” stands where a number should")
    return float(text.replace(",", "."))
