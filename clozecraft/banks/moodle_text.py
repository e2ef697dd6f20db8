"""What Moodle XML and GIFT share: text formats, categories, names and shares of a mark."""

import html
import re

from clozecraft.banks.bank import Bank, NotCarriedError
from clozecraft.documents.markup import fragment_text
from clozecraft.text import one_line


def shown(source: str, kind: str, lost: list[str]) -> str:
    """The text that a student sees."""
    if kind in ("plain", "plain_text"):
        return source.strip()
    if kind == "markdown":
        from markdown_it import MarkdownIt

        source = MarkdownIt().render(source)
    elif kind != "html":
        source = source.strip().replace("\n", "<br>")
    rendered = fragment_text(source)
    lost += rendered.lost
    return rendered.text


def name_of(source: str) -> str:
    return one_line(html.unescape(source))


def category_of(path: str, lost: list[str]) -> str:
    levels = [name_of(level) for level in re.split(r"(?<!/)/(?!/)", path)]
    while levels and re.fullmatch(r"\$\w+\$|top", levels[0]):
        del levels[0]
    if any("/" in level for level in levels):
        lost.append("a slash in the category's name (now a hyphen)")
    return "/".join(re.sub("/+", "-", level) for level in levels if level)


def file_under(bank: Bank, path: str, lost: list[str]) -> None:
    category = category_of(path, own := list[str]())
    if category and category not in bank.categories:
        bank.categories[category] = None
        lost += own


def is_right(percent: str, lost: list[str]) -> bool:
    share = number(percent)
    if share != 0 and share < 99.9:
        lost.append("partial or negative marks (those options are now simply wrong)")
    return share >= 99.9


def number(text: str) -> float:
    if not re.fullmatch(r"-?\d{1,9}(?:[.,]\d*)?(?:[eE][+-]?\d\d?)?", text.strip()):
        raise NotCarriedError(f"“{one_line(text)[:20]}” stands where a number should")
    return float(text.replace(",", "."))
