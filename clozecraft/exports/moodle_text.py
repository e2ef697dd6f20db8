"""The one encoding in which text reaches a Moodle student as it was typed.

Moodle reads many plain characters as question syntax, smileys or MathJax, without any error.
"""

import re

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


def paragraphs(stretches: list[str], gaps: list[str]) -> str:
    """HTML of the text with the gaps' source, as given, between its stretches."""

    def html(stretch: str) -> str:
        return "</p><p>".join(map(_unlinked, re.split(r"\n\s*\n", stretch)))

    stretches = [*stretches]
    stretches[0] = stretches[0].lstrip()
    stretches[-1] = stretches[-1].rstrip()
    rest = "".join(gap + html(stretch) for gap, stretch in zip(gaps, stretches[1:], strict=True))
    return f"<p>{html(stretches[0])}{rest}</p>"


def answer(text: str) -> str:
    """An option or its feedback, outside a drop-down."""
    return _unlinked(text) if re.search(r"://|www\.", text) else lines(text)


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
