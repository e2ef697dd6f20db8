"""LaTeX as a small tree of shapes, which both Typst and Word can draw."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

_Simple = Literal["letters", "text", "name", "sign", "space"]
_Compound = Literal[
    "row", "fraction", "root", "scripts", "limits", "accent", "fenced", "table", "box"
]
_ACCENTS = {
    **{"^": "\u0302", "→": "\u20d7", "―": "\u0305", "¯": "\u0304", "~": "\u0303"},
    **{"˙": "\u0307", "¨": "\u0308"},
}
_OPENING, _CLOSING = "([{|‖⟨⌊⌈", ")]}|‖⟩⌋⌉"
_MACRO = re.compile(r"\\(?:def|(?:re)?new(?:command|environment)|Declare)")
"""One that calls itself would never finish."""


@dataclass(frozen=True)
class Node:
    shape: _Simple | _Compound
    text: str = ""
    """For `fenced`, its two brackets, with a space for one that is missing."""
    parts: tuple["Node", ...] = ()
    """Scripts and limits: a base, what is below and what is above. A root ends in its degree."""


_NOTHING = Node("row")


class _UnknownError(Exception):
    pass


@lru_cache(maxsize=1024)
def parsed(tex: str) -> Node | None:
    """None if the formula has a mistake, or a command that is not known."""
    from latex2mathml.converter import convert_to_element

    if _MACRO.search(tex):
        return None
    tex = re.sub(r"\{(?:aligned|align\*?|gathered|split)\}", "{matrix}", tex)
    if r"\\" in tex and r"\begin" not in tex:
        tex = rf"\begin{{matrix}}{tex}\end{{matrix}}"
    try:
        return _node(convert_to_element(tex))
    except Exception:  # the library has a class of its own for each kind of mistake
        return None


def _node(element: Any) -> Node:
    parts = tuple(map(_node, element))
    match element.tag:
        case "mi" | "mn" | "mo" | "mtext":
            return _token(element)
        case "mspace":
            return _NOTHING if element.get("width", "").startswith(("-", "neg")) else Node("space")
        case "mfrac" if element.get("linethickness") == "0":
            return Node("table", parts=tuple(Node("row", parts=(part,)) for part in parts))
        case "mfrac":
            return Node("fraction", parts=(parts[0], parts[1]))
        case "msqrt":
            return Node("root", parts=(_row(parts), _NOTHING))
        case "mroot":
            return Node("root", parts=(parts[0], parts[1]))
        case "mover" if parts[1].text in _ACCENTS:
            return Node("accent", _ACCENTS[parts[1].text], parts[:1])
        case "msub" | "msup" | "msubsup" | "munder" | "mover" | "munderover":
            below = _NOTHING if element.tag in ("msup", "mover") else parts[1]
            above = _NOTHING if element.tag in ("msub", "munder") else parts[-1]
            return Node(
                "scripts" if "su" in element.tag else "limits", parts=(parts[0], below, above)
            )
        case "mtable":
            return Node("table", parts=parts)
        case "mtr":
            return Node("row", parts=parts)
        case "menclose" if element.get("notation") == "box":
            return Node("box", parts=(_row(parts),))
        case "mphantom":
            return Node("space")
        case "math" | "mrow" | "mstyle" | "mtd" | "mpadded":
            return _row(parts)
    raise _UnknownError


def _token(element: Any) -> Node:
    text = html.unescape(element.text or "")
    if text.startswith("\\") and len(text) > 1:
        raise _UnknownError
    if not text:
        return _NOTHING
    if element.tag in ("mtext", "mn") or element.get("mathvariant") == "normal":
        return Node("text", text)
    if len(text) > 1:
        return Node("name", text)
    return Node("letters" if text.isalpha() else "sign", text)


def _row(parts: tuple[Node, ...]) -> Node:
    grouped = tuple(_with_fences(parts))
    return grouped[0] if len(grouped) == 1 else Node("row", parts=grouped)


def _with_fences(parts: tuple[Node, ...]) -> Iterator[Node]:
    """Brackets round something tall are grouped with it, so that they grow to its height."""
    done = 0
    for at, part in enumerate(parts):
        if at < done:
            continue
        end = _closed_at(parts, at) if part.shape == "sign" and part.text in _OPENING else at
        inside = parts[at + 1 : end]
        is_closed = end < len(parts)
        if any(map(_is_tall, inside)) and (is_closed or part.text == "{"):
            yield Node(
                "fenced", part.text + (parts[end].text if is_closed else " "), (_row(inside),)
            )
            done = end + 1
        else:
            yield part


def _closed_at(parts: tuple[Node, ...], start: int) -> int:
    opening, depth = parts[start].text, 1
    closing = _CLOSING[_OPENING.index(opening)]
    for at in range(start + 1, len(parts)):
        if parts[at].shape == "sign":
            depth += -1 if parts[at].text == closing else parts[at].text == opening
        if not depth:
            return at
    return len(parts)


def _is_tall(node: Node) -> bool:
    return node.shape in ("fraction", "table") or any(map(_is_tall, node.parts))
