"""The one encoding in which text reaches a Moodle student as it was typed.

Moodle reads many plain characters as question syntax, smileys or MathJax, without any error.
"""

import re

from clozecraft.exam.looks import Picture
from clozecraft.exam.model import Passage
from clozecraft.exports.html import Dialect, inline_html
from clozecraft.text import one_line, printable

_NAMED = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
# The hyphen is that of smileys such as 8-) and V-. A lone 0 would count as no text.
_SPECIAL = re.compile(r"[&<>{}\[\]~#\\=%$():;|^@]|(?<=[8VvXx])-|\A0\Z")


def encode(text: str) -> str:
    def reference(match: re.Match[str]) -> str:
        return _NAMED.get(match[0]) or f"&#{ord(match[0])};"

    return _SPECIAL.sub(reference, printable(text))


def lines(text: str) -> str:
    return encode(text).replace("\n", "<br>")


def in_gap(html: str) -> str:
    """Moodle decodes the inside of a cloze gap once more, and takes # to start feedback."""
    return html.replace("&", "&amp;").replace("#", "\\#")


def listed_choice(text: str) -> str:
    """Moodle's reports drop a plain apostrophe from a gapselect option, so it's reads as its."""
    return encode(one_line(text)).replace("'", "&#39;")


def paragraphs(text: str) -> str:
    return "".join(f"<p>{_unlinked(part)}</p>" for part in re.split(r"\n\s*\n", text.strip()))


def answer(passage: Passage, text: str) -> str:
    """An option or its feedback, outside a drop-down."""
    dialect = Dialect(encode, _unlinked if re.search(r"://|www\.", text) else lines)
    return inline_html(passage, text, dialect)


def file_name(picture: Picture) -> str:
    return f"picture-{picture.number}.{picture.kind}"


def label(text: str, limit: int) -> str:
    """A name, category level or tag, cut to Moodle's limit without splitting a reference."""
    kept = ""
    for character in one_line(text):
        if len(kept) + len(escaped := _NAMED.get(character, character)) > limit:
            break
        kept += escaped
    return kept.strip()


def _unlinked(text: str) -> str:
    """Otherwise addresses, and the names of a course's activities, become links."""
    return f'<span class="nolink">{lines(text)}</span>' if text.strip() else lines(text)


XML = Dialect(encode, _unlinked, lambda picture: f"@@PLUGINFILE@@/{file_name(picture)}")
GIFT = Dialect(encode, _unlinked)
