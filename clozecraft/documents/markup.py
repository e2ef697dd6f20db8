"""The text of HTML and of Markdown."""

import re
from dataclasses import dataclass, field

from lxml import etree, html

from clozecraft.documents.marks import MARK

_BLOCKS = frozenset(
    "p div h1 h2 h3 h4 h5 h6 ul ol dl dd dt table tr td th blockquote pre section article main "
    "header figure hr center caption".split()
)
_UNSEEN = frozenset("head script style template noscript svg iframe object select rt".split())
_AROUND_THE_TEXT = "//nav|//aside|//footer|//button|//figcaption|//*[@role='navigation']"
_LOST = {
    **dict.fromkeys(["img", "svg", "picture"], "pictures"),
    **dict.fromkeys(["audio", "video", "object", "embed", "iframe"], "sound or video"),
    **dict.fromkeys(["b", "strong", "i", "em", "u", "s", "mark"], "bold, italics or underlining"),
    "a": "links",
    "table": "the layout of a table",
    "math": "the layout of a formula",
}
_RAISED = dict(zip("0123456789+-−=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ", strict=True))
_LOWERED = dict(zip("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True))
_PARAGRAPH, _LINE = "\u2029", "\u2028"


@dataclass
class Rendered:
    text: str
    """A blank line stands between paragraphs."""
    lost: list[str] = field(default_factory=list)


def scripted(text: str, raised: bool) -> str:
    """So that 10³ never becomes 103."""
    table = _RAISED if raised else _LOWERED
    if all(character in table for character in text):
        return "".join(table[character] for character in text)
    return text if not raised or text in ("st", "nd", "rd", "th") else f"^{text}"


def fragment_text(source: str) -> Rendered:
    if not re.search("[<&]", source):
        return Rendered(_tidy(source))
    return _render(_parse(f"<body>{source}</body>"))


def page_text(source: str) -> str:
    """The article of a web page, under its title as a Markdown heading."""
    root = _parse(re.sub(r"\A\s*<\?xml[^>]*>", "", source))
    for element in root.xpath(f"{_AROUND_THE_TEXT}|//body/header[not(.//h1)]"):
        element.drop_tree()
    found = root.xpath("//main|//article")
    article = max(found, key=lambda part: len(part.text_content()), default=root)
    title = _tidy(root.findtext(".//title") or "")
    text = _render(article).text
    if headings := article.xpath(".//h1") or root.xpath("//h1") or article.xpath(".//h2")[:1]:
        heading = " ".join(_render(headings[0]).text.split())
        # A heading far down names a section, and stays where it is.
        if "[[" not in heading and text.find(heading) <= (200 if headings[0].tag == "h1" else 0):
            title = heading
            headings[0].drop_tree()
            text = _render(article).text
    return f"# {title}\n\n{text}" if title and text else text


def markdown_text(source: str) -> str:
    from markdown_it import MarkdownIt

    title = ""
    if matter := re.match(r"---\n((?:[\w-]+:.*\n|[ -] .*\n)+)---\n", source):
        named = re.search(r"""^title: *["']?(.*?)["']?$""", matter[1], re.MULTILINE)
        title, source = f"# {named[1]}\n\n" if named else "", source[matter.end() :]

    def literal(mark: re.Match[str]) -> str:
        return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", mark[0])

    # Inside a mark, * and < are the teacher's text.
    source = re.sub(rf"\\\[\[|{MARK.pattern}", literal, source, flags=re.DOTALL)
    # Teachers indent paragraphs, and do not mean code by it.
    parser = MarkdownIt().enable("table").disable("code")
    text = page_text(f"<body>{parser.render(source)}</body>")
    return text if text.startswith("# ") else title + text


def _parse(source: str) -> html.HtmlElement:
    parser = html.HTMLParser(remove_comments=True, remove_pis=True, huge_tree=True)
    return html.document_fromstring(f"{source}<p></p>", parser)


def _render(root: html.HtmlElement) -> Rendered:
    parts: list[str] = []
    lost: dict[str, None] = {}
    walk = etree.iterwalk(root, ("start", "end"))
    for event, element in walk:
        tag = element.tag
        if event == "end":
            parts += [_PARAGRAPH * (tag in _BLOCKS), (element.tail or "") * (element is not root)]
            continue
        lost |= {_LOST[tag]: None} if tag in _LOST else {}
        parts.append(_PARAGRAPH * (tag in _BLOCKS))
        hidden = "hidden" in element.attrib or re.search("display: ?none", element.get("style", ""))
        if tag in _UNSEEN or hidden:
            walk.skip_subtree()
        elif tag in ("sup", "sub", "pre"):
            text = element.text_content()
            is_note = element.find(".//a") is not None and tag == "sup"
            shown = text.replace("\n", _LINE) if tag == "pre" else scripted(text, tag == "sup")
            parts.append("" if is_note else shown)
            walk.skip_subtree()
        else:
            parts += [{"br": _LINE, "li": f"{_LINE}• "}.get(tag, ""), element.text or ""]
    return Rendered(_tidy("".join(parts)), list(lost))


def _tidy(text: str) -> str:
    text = re.sub(f"• [ \n{_PARAGRAPH}]+", "• ", re.sub(r"[ \t\r\n]+", " ", text))
    lines = text.replace(_PARAGRAPH, 2 * _LINE).split(_LINE)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.strip() for line in lines)).strip()
