"""The text of HTML, and its formatting."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lxml import etree, html

from clozecraft.documents import rendered
from clozecraft.documents.equations import delimited, from_mathml
from clozecraft.documents.marks import OTHER_TOOLS_MARK
from clozecraft.documents.pictures import Finder, PictureError, Shown
from clozecraft.documents.rendered import (
    Rendered,
    TooDeepError,
    list_label,
    restored,
    scripted,
    styled,
    titled,
    verbatim,
)
from clozecraft.exam.formatting import STYLE_BITS
from clozecraft.exam.looks import Picture

_BLOCKS = frozenset(
    "p div h1 h2 h3 h4 h5 h6 ul ol dl dd dt table tr td th blockquote pre section article main "
    "header figure figcaption aside footer hr center caption".split()
)
_UNSEEN = frozenset(
    "head script style template noscript svg iframe object select rt annotation".split()
)
_AROUND_THE_TEXT = "//nav|//aside|//footer|//button|//body/header[not(.//h1)]|//*[@role]"
_FURNITURE = re.compile(r"nav(?:bar|igation)?|menu|sidebar|footer|breadcrumbs?|cookies?(?:-\w+)?")
_LOST = {
    "svg": "drawings",
    **dict.fromkeys(["audio", "video", "object", "embed", "iframe"], "sound or video"),
    **dict.fromkeys(["s", "del", "strike", "mark"], "struck or highlighted text"),
    **dict.fromkeys(["select", "input"], "the fields of a form"),
    "a": rendered.LINKS,
    "table": rendered.TABLES,
}
_STYLED_TAGS = {
    **dict.fromkeys(["b", "strong"], "bold"),
    **dict.fromkeys(["i", "em", "cite"], "italic"),
    **dict.fromkeys(["code", "kbd", "samp", "tt"], "code"),
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6"], "heading"),
    **{"u": "underline", "pre": "listing", "figcaption": "caption"},
}
_STYLED_BY_CSS = {
    "bold": re.compile(r"font-weight: ?(?:bold|[6-9]00)"),
    "italic": re.compile(r"font-style: ?italic"),
    "underline": re.compile(r"text-decoration[\w-]*: ?underline"),
}
# A formula's second copy, drawn for browsers that have no MathML.
_FORMULA_DRAWN = re.compile(r"katex-html|mwe-math-fallback|MathJax_Preview")
_PARAGRAPH, _LINE = "\u2029", "\u2028"


def fragment_text(source: str, find: Finder | None = None) -> Rendered:
    """Without `find`, pictures are named as lost."""
    if not re.search("[<&]", source):
        return Rendered.of(_tidy(source), [])
    fragment = _Renderer(find).render(_parse(f"<body>{source}</body>"))
    return replace(fragment, text=restored(fragment.text))


def page_text(source: str, find: Finder, title: str = "") -> Rendered:
    """The article of a web page, under its title. A part with a mark in it is never dropped."""
    root = _parse(re.sub(r"\A\s*<\?xml[^>]*>", "", source))
    for element in list(_furniture(root)):
        element.drop_tree()
    marks = _marks_in(root)
    found = [part for part in root.xpath("//main|//article") if _marks_in(part) == marks]
    article = max(found, key=lambda part: len(part.text_content()), default=root)
    title = _tidy(root.findtext(".//title") or title)
    page = _Renderer(find).render(article)
    if headings := article.xpath(".//h1") or root.xpath("//h1") or article.xpath(".//h2")[:1]:
        heading = " ".join(_Renderer(None).render(headings[0]).text.split())
        # A heading far down names a section, and stays where it is.
        latest = 200 if headings[0].tag == "h1" else 0
        if not _marks_in(headings[0]) and page.text.find(heading) <= latest:
            title = heading
            headings[0].drop_tree()
            page = _Renderer(find).render(article)
    if len(root.xpath("//p[normalize-space()]")) > len(article.xpath(".//p[normalize-space()]")):
        page.lost.append("text outside the page's main article")
    return Rendered.of(titled(title, page.signed or page.text), page.lost, page.pictures)


def _furniture(root: html.HtmlElement) -> Iterator[html.HtmlElement]:
    """Menus, side bars and the like, known by their tag or by what the page calls them."""
    size = len(root.text_content())
    for element in root.xpath(f"{_AROUND_THE_TEXT}|//div[@class or @id]|//ul[@class or @id]"):
        names = " ".join(element.get(name, "") for name in ("class", "id", "role")).lower().split()
        is_tagged = element.tag in ("nav", "aside", "footer", "button", "header")
        is_named = any(map(_FURNITURE.fullmatch, names)) and len(element.text_content()) < size / 2
        if (is_tagged or is_named) and not _marks_in(element) and element.getparent() is not None:
            yield element


def _marks_in(element: html.HtmlElement) -> int:
    text = "".join(element.xpath(".//text()[not(parent::script or parent::style)]"))
    return text.count("[[") + len(OTHER_TOOLS_MARK.findall(text))


def _parse(source: str) -> html.HtmlElement:
    parser = html.HTMLParser(remove_comments=True, remove_pis=True, huge_tree=True)
    root = html.document_fromstring(f"{source}<p></p>", parser)
    if any("depth" in error.message for error in parser.error_log):
        raise TooDeepError("its HTML is nested too deeply to be read, as when tags are not closed")
    return root


class _Renderer:
    def __init__(self, find: Finder | None) -> None:
        self._find = find
        self._lost: list[str] = []
        self._pictures: list[Picture] = []
        self._labels: dict[html.HtmlElement, str] = {}
        self._without_picture: set[html.HtmlElement] = set()

    def render(self, root: html.HtmlElement) -> Rendered:
        parts: list[str] = []
        bits = [0]
        walk = etree.iterwalk(root, ("start", "end"))
        for event, element in walk:
            parts.append(_PARAGRAPH * (element.tag in _BLOCKS))
            if event == "end":
                bits.pop()
                parts.append(styled(element.tail or "", bits[-1]) * (element is not root))
                continue
            bits.append(_style_bits(element, bits[-1]))
            if element.tag in _LOST and (element.tag != "a" or element.get("href")):
                self._lost.append(_LOST[element.tag])
            if (whole := self._whole(element)) is not None:
                parts.append(styled(whole, bits[-1]))
                walk.skip_subtree()
                continue
            self._labels |= _numbered(element) if element.tag == "ol" else {}
            label = f"{_LINE}{self._labels.get(element, '•')}\0" * (element.tag == "li")
            parts += [label, _LINE * (element.tag == "br"), styled(element.text or "", bits[-1])]
        # An item's first paragraph stays on the line of its label.
        text = re.sub(r"\0\s*", " ", "".join(parts))
        return Rendered.of(_tidy(text), self._lost, self._pictures)

    def _whole(self, element: html.HtmlElement) -> str | None:
        """The text of an element that is not gone into, or else None."""
        tag, kind = element.tag, element.get("type", "")
        if tag == "math":
            return delimited(from_mathml(element), element.get("display") == "block")
        if tag == "script" and kind.startswith("math/tex"):
            return delimited(element.text or "", "display" in kind)
        hidden = "hidden" in element.attrib or re.search("display: ?none", element.get("style", ""))
        if tag in _UNSEEN or _FORMULA_DRAWN.search(element.get("class", "")):
            return ""
        if hidden and "mwe-math" not in element.get("class", ""):
            return ""
        if tag == "img":
            return self._picture(element)
        if tag == "figcaption" and element.getparent() in self._without_picture:
            self._lost += [rendered.CAPTIONS] * (not _marks_in(element))
            return None if _marks_in(element) else ""
        if tag == "pre":
            pieces = element.xpath(".//text()|.//br")
            return verbatim("".join(one if isinstance(one, str) else "\n" for one in pieces))
        if tag in ("sup", "sub"):
            is_note = element.find(".//a") is not None and tag == "sup"
            return "" if is_note else scripted(element.text_content(), tag == "sup")
        return None

    def _picture(self, element: html.HtmlElement) -> str:
        pixels = re.fullmatch(r"([0-9]{1,5})(?:px)?", element.get("width", ""))
        shown = Shown(element.get("alt", ""), int(pixels[1]) * 3 / 4 if pixels else 0)
        try:
            if not self._find:
                raise PictureError(rendered.PICTURES)
            self._pictures.append(picture := self._find(element.get("src", "").strip(), shown))
        except PictureError as error:
            self._lost.append(str(error))
            self._without_picture.update(element.iterancestors("figure"))
            return ""
        return picture.marker


def _style_bits(element: html.HtmlElement, inherited: int) -> int:
    css = element.get("style", "")
    kinds = [kind for kind, sign in _STYLED_BY_CSS.items() if css and sign.search(css)]
    kinds += ["caption"] * ("caption" in element.get("class", "") and element.tag == "p")
    # Google Docs wraps a whole text in a <b> that its style makes normal again.
    if element.tag in _STYLED_TAGS and not re.search("font-weight: ?(?:normal|400)", css):
        kinds.append(_STYLED_TAGS[element.tag])
    return inherited | sum(STYLE_BITS[kind] for kind in set(kinds))


def _numbered(items: html.HtmlElement) -> dict[html.HtmlElement, str]:
    start = items.get("start", "")
    first = int(start) if re.fullmatch("[0-9]{1,6}", start) else 1
    return {
        item: f"{list_label(number, items.get('type', '1'))}."
        for number, item in enumerate(items.iterfind("li"), first)
    }


def _tidy(text: str) -> str:
    lines = re.sub(r"[ \t\r\n]+", " ", text).replace(_PARAGRAPH, 2 * _LINE).split(_LINE)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.strip() for line in lines)).strip()
