"""The text of Markdown."""

import html
import re
from string import punctuation

from clozecraft.documents.marks import MARK, OTHER_TOOLS_MARK
from clozecraft.documents.markup import page_text
from clozecraft.documents.pictures import Finder
from clozecraft.documents.rendered import Rendered, TooDeepError
from clozecraft.exam.formatting import TEX

_DEEPEST = 100
_SETTING = r"[\w\"'.-]+ ?[:=](?:[ \t].*)?\n"
_NO_SETTING = r"(?:[ \t#\[\]-].*)?\n"
"""A blank line, a comment, or the rest of a setting."""
_FRONT_MATTER = re.compile(
    rf"\s*(---|\+\+\+) *\n((?:(?:#.*)?\n)*{_SETTING}(?:(?!-)(?=\S){_SETTING}|{_NO_SETTING})*?)"
    r"(?:\1|\.\.\.) *\n"
)
# In a mark, a formula or a blank, * _ \ and < are the teacher's text. Code is left as it is.
_LITERAL = re.compile(
    r"(?P<code>(?ms:^ {0,3}(?P<fence>```|~~~).*?^ {0,3}(?P=fence))|`(?:(?!\[\[)[^`\n])+`)"
    rf"|\\\[\[|(?s:{MARK.pattern})|{OTHER_TOOLS_MARK.pattern}|(?s:{TEX.pattern})"
    r"|(?<![\\_])(?:_{2,}\(?\d{1,3}\)?_{2,}|_{4,}(?=.*\w))"
)
_BRACKETED_WORDS = re.compile(r"\\\[[\w\s.,'’…]*\\\]")
"""Markdown's own way to write [sic]."""
_PRIVATE = {sign: chr(0x100100 + ord(sign)) for sign in punctuation}
_HIDDEN = str.maketrans(_PRIVATE | {"\n": " "})
_SHOWN = str.maketrans({hidden: html.escape(sign) for sign, hidden in _PRIVATE.items()})
_TITLED_PICTURE = re.compile(r'<p>(<img [^>]*title="([^"]+)"[^>]*>)</p>')


def markdown_text(source: str, find: Finder) -> Rendered:
    from markdown_it import MarkdownIt

    title = ""
    if matter := _FRONT_MATTER.match(source):
        named = re.search(r"""^title ?[:=] *["']?(.*?)["']?$""", matter[2], re.MULTILINE)
        title, source = named[1] if named else "", source[matter.end() :]

    def hidden(literal: re.Match[str]) -> str:
        is_markdown = literal["code"] or _BRACKETED_WORDS.fullmatch(literal[0])
        return literal[0] if is_markdown else literal[0].translate(_HIDDEN)

    # Teachers indent paragraphs, and do not mean code by it.
    parser = MarkdownIt(options_update={"maxNesting": _DEEPEST}).enable("table").disable("code")
    tokens = parser.parse(_LITERAL.sub(hidden, source))
    if any(token.level >= _DEEPEST - 1 for token in tokens):
        raise TooDeepError("its lists or quotations are nested too deeply to be read")
    body = parser.renderer.render(tokens, parser.options, {}).translate(_SHOWN)
    body = _TITLED_PICTURE.sub(r"<figure>\1<figcaption>\2</figcaption></figure>", body)
    return page_text(f"<body>{body}</body>", find, title)
