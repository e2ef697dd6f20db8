"""Word's equations and a web page's MathML, as LaTeX."""

import re
from typing import Any

_ESCAPES = {"\\": r"\backslash ", "^": r"\hat{}", "~": r"\sim ", **{c: f"\\{c}" for c in "{}#$%&_"}}
_ACCENTS = {
    **dict.fromkeys("\u0302^", "hat"),
    **dict.fromkeys("\u20d7→", "vec"),
    **dict.fromkeys("\u0304\u0305¯‾―", "overline"),
    **dict.fromkeys("\u0303~", "tilde"),
    **dict.fromkeys("\u0307˙", "dot"),
    **dict.fromkeys("\u0308¨", "ddot"),
}
_FUNCTION = re.compile(
    r"(?:arc)?(?:sin|cos|tan)|(?:sin|cos|tan)h|sec|csc|cot|log|ln|exp|lim|min|max|det"
)
_LARGE = {"∑": r"\sum", "∏": r"\prod", "∫": r"\int", "∬": r"\iint", "∮": r"\oint"}


def delimited(tex: str, is_display: bool) -> str:
    if not (tex := " ".join(tex.split())):
        return ""
    return rf"\[{tex}\]" if is_display else rf"\({tex}\)"


def from_word(element: Any) -> str:
    def part(name: str) -> str:
        return "".join(map(from_word, element.iterfind(f"{{*}}{name}")))

    def each(name: str) -> list[str]:
        return [*map(from_word, element.iterfind(f"{{*}}{name}"))]

    def setting(name: str, usual: str) -> str:
        found = element.find(f"*/{{*}}{name}")
        return usual if found is None else next(iter(found.attrib.values()), "1")

    match tag := element.tag.rpartition("}")[2]:
        case "r":
            text = "".join(one.text or "" for one in element.iterfind("{*}t"))
            return _words(text) if setting("nor", "0") != "0" else _symbols(text)
        case "f":
            if setting("type", "") == "noBar":
                return _table([part("num"), part("den")])
            return rf"\frac{{{part('num')}}}{{{part('den')}}}"
        case "sSup" | "sSub" | "sSubSup":
            return _scripted(part("e"), part("sub"), part("sup"))
        case "sPre":
            return _scripted("", part("sub"), part("sup")) + part("e")
        case "nary":
            return _scripted(_symbols(setting("chr", "∫")), part("sub"), part("sup")) + part("e")
        case "limLow" | "limUpp":
            return _stacked(part("e"), part("lim"), is_over=tag == "limUpp")
        case "rad":
            return _root(part("e"), part("deg"))
        case "d":
            inside = _symbols(setting("sepChr", "|")).join(each("e"))
            return _fenced(setting("begChr", "("), inside, setting("endChr", ")"))
        case "acc":
            return _stacked(part("e"), setting("chr", "\u0302"), is_over=True)
        case "bar":
            return rf"\{'over' if setting('pos', 'bot') == 'top' else 'under'}line{{{part('e')}}}"
        case "m" | "eqArr":
            return _table(each("mr") or [line.replace(r"\&", "") for line in each("e")])
        case "mr":
            return "&".join(each("e"))
    return "" if tag.endswith("Pr") or tag == "del" else "".join(map(from_word, element))


def from_mathml(element: Any) -> str:
    if written := element.xpath("./semantics/annotation[contains(@encoding, 'tex')]/text()"):
        return str(written[0])
    parts = [*map(from_mathml, element)]
    first, second, third = [*parts, "", "", ""][:3]
    match element.tag:
        case "mi" | "mn" | "mo":
            return _symbols(element.text_content().strip())
        case "mtext" | "ms":
            return _words(element.text_content())
        case "mfrac" if element.get("linethickness") == "0":
            return _table(parts)
        case "mfrac":
            return rf"\frac{{{first}}}{{{second}}}"
        case "msub" | "msubsup" | "munderover":
            return _scripted(first, second, third)
        case "msup":
            return _scripted(first, "", second)
        case "mover" | "munder":
            mark = element[-1].text_content().strip() if parts else ""
            return _stacked(first, mark if mark in _ACCENTS else second, element.tag == "mover")
        case "msqrt":
            return _root("".join(parts), "")
        case "mroot":
            return _root(first, second)
        case "mfenced":
            return _fenced(element.get("open", "("), ",".join(parts), element.get("close", ")"))
        case "mtable":
            return _table(parts)
        case "mtr":
            return "&".join(parts)
        case "annotation" | "annotation-xml" | "mphantom":
            return ""
    return "".join(parts)


def _symbols(text: str) -> str:
    if _FUNCTION.fullmatch(text):
        return f"\\{text} "
    if "[[" in text:  # the teacher's mark
        return text
    visible = re.sub("[\u2061-\u2064]", "", text)
    return _LARGE[text] + " " if text in _LARGE else "".join(_ESCAPES.get(c, c) for c in visible)


def _words(text: str) -> str:
    return r"\text{" + re.sub(r"[\\{}$]", "", text) + "}"


def _scripted(base: str, below: str, above: str) -> str:
    is_one = re.fullmatch(r".|\\[a-z]+ ", base)
    return (
        (base if is_one else f"{{{base}}}")
        + f"_{{{below}}}" * bool(below)
        + f"^{{{above}}}" * bool(above)
    )


def _stacked(base: str, mark: str, is_over: bool) -> str:
    if is_over and mark in _ACCENTS:
        return rf"\{_ACCENTS[mark]}{{{base}}}"
    return rf"\{'over' if is_over else 'under'}set{{{mark}}}{{{base}}}"


def _root(base: str, degree: str) -> str:
    return rf"\sqrt{f'[{degree}]' * bool(degree)}{{{base}}}"


def _fenced(opening: str, inside: str, closing: str) -> str:
    return rf"\left{_symbols(opening) or '.'} {inside} \right{_symbols(closing) or '.'}"


def _table(rows: list[str]) -> str:
    return r"\begin{matrix}" + r" \\ ".join(rows) + r"\end{matrix}"
