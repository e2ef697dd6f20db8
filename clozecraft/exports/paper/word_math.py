"""A formula as one of Word's own equations, which the teacher can edit there."""

from typing import Any

from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from clozecraft.exports.paper.formulas import Node


def equation(node: Node, is_display: bool) -> Any:
    parts = list(node.parts if node.shape == "row" else [node])
    # LibreOffice flags a sign that lacks an operand, as one beside a gap does, unless it is text.
    for edge in (0, -1) if parts else ():
        if parts[edge].shape == "sign" and parts[edge].text not in "()[]{}|":
            parts[edge] = Node("name", parts[edge].text)
    inline = _element("oMath", *_drawn(Node("row", parts=tuple(parts))))
    return _element("oMathPara", inline) if is_display else inline


def _drawn(node: Node) -> list[Any]:
    def holding(name: str, place: int) -> Any:
        return _element(name, *_drawn(node.parts[place]))

    match node.shape:
        case "row":
            return [element for part in node.parts for element in _drawn(part)]
        case "fraction":
            return [_element("f", holding("num", 0), holding("den", 1))]
        case "root":
            hidden = _settings("rad", degHide=str(int(not _drawn(node.parts[1]))))
            return [_element("rad", hidden, holding("deg", 1), holding("e", 0))]
        case "scripts":
            scripts = [one for one in (holding("sub", 1), holding("sup", 2)) if len(one)]
            name = "s" + "".join(one.tag[-3:].title() for one in scripts)
            return [_element(name, holding("e", 0), *scripts)] if scripts else _drawn(node.parts[0])
        case "limits":
            drawn = _drawn(node.parts[0])
            for name, place in (("limLow", 1), ("limUpp", 2)):
                if len(limit := holding("lim", place)):
                    drawn = [_element(name, _element("e", *drawn), limit)]
            return drawn
        case "accent":
            return [_element("acc", _settings("acc", chr=node.text), holding("e", 0))]
        case "fenced":
            brackets = _settings("d", begChr=node.text[0], endChr=node.text[1].strip())
            return [_element("d", brackets, holding("e", 0))]
        case "table":
            return [_table(node)]
        case "box":
            return [_element("borderBox", holding("e", 0))]
    return [_run(node)]


def _table(node: Node) -> Any:
    columns = max((len(row.parts) for row in node.parts), default=0)
    rows = ([*row.parts, *[Node("space")] * (columns - len(row.parts))] for row in node.parts)
    return _element(
        "m", *(_element("mr", *(_element("e", *_drawn(c)) for c in row)) for row in rows)
    )


def _run(node: Node) -> Any:
    text = _element("t")
    text.text = "\u2009" if node.shape == "space" else node.text + "\u2009" * (node.shape == "name")
    text.set(qn("xml:space"), "preserve")
    is_upright = node.shape == "name" or (node.shape == "text" and any(map(str.isalpha, node.text)))
    return _element("r", *[_settings("r", nor="1")] * is_upright, text)


def _settings(owner: str, **values: str) -> Any:
    return _element(
        f"{owner}Pr", *(OxmlElement(f"m:{n}", {qn("m:val"): v}) for n, v in values.items())
    )


def _element(name: str, *children: Any) -> Any:
    element = OxmlElement(f"m:{name}")
    element.extend(children)
    return element
