"""Draws the JSON of `python -m training.benchmarks.fairness options`, read from standard input."""

import json
import sys
from pathlib import Path

from lxml import etree
from lxml.builder import ElementMaker

SPACE = "http://www.w3.org/2000/svg"
S = ElementMaker(namespace=SPACE, nsmap={None: SPACE})
SERIES = {"P@1": ("#1f6fb2", 28.75), "F1@3": ("#c4570f", 20.43)}
"""Each one's colour, and the best figure of Wang et al."""


def x(spoiled: float) -> str:
    return f"{60 + 29 * spoiled:.1f}"


def y(score: float) -> str:
    return f"{320 - 18.75 * (score - 17):.1f}"


def line(start: tuple[float, float], end: tuple[float, float], style: str) -> etree._Element:
    return S.line(x1=x(start[0]), y1=y(start[1]), x2=x(end[0]), y2=y(end[1]), style=style)


def label(text: str, spoiled: float, score: float, style: str = "") -> etree._Element:
    return S.text(text, x=x(spoiled), y=y(score), style=f"text-anchor:middle;{style}")


def picture(rows: list[dict]) -> etree._Element:
    parts = [S.rect(width="620", height="370", fill="white")]
    for tick in range(0, 19, 2):
        parts += [line((tick, 17), (tick, 33), "stroke:#eee"), label(f"{tick}%", tick, 16.1)]
    for tick in range(18, 33, 2):
        parts += [line((0, tick), (18, tick), "stroke:#eee"), label(str(tick), -0.6, tick - 0.2)]
    parts.append(label("Swords items with a second right answer", 9, 15))
    for name, (colour, published) in SERIES.items():
        points = [[float(row[field].split()[0]) for field in ("spoiled", name)] for row in rows]
        path = " ".join(f"{x(spoiled)},{y(score)}" for spoiled, score in points)
        parts += [
            line((0, published), (18, published), f"stroke:{colour};stroke-dasharray:4"),
            label(f"{name} of Wang et al.", 15.5, published - 0.8, f"fill:{colour}"),
            S.polyline(points=path, fill="none", stroke=colour),
            label(f"{name} on CLOTH-F, no guard", 14.5, points[0][1] + 0.6, f"fill:{colour}"),
        ]
        for row, (spoiled, score) in zip(rows, points, strict=True):
            size = 6 if row["strength"] == 1 else 3
            parts.append(S.circle(cx=x(spoiled), cy=y(score), r=str(size), fill=colour))
            if row["strength"] == 1:
                parts.append(label("default", spoiled + 1.2, score - 0.7, f"fill:{colour}"))
    return S.svg(*parts, viewBox="0 0 620 370", style="font:13px sans-serif")


if __name__ == "__main__":
    svg = etree.tostring(picture(json.load(sys.stdin)["trade-off"]), pretty_print=True)
    Path(__file__).with_name("tradeoff.svg").write_bytes(svg)
