"""After a change that is meant, `UPDATE_SNAPSHOTS=1 pytest` writes the snapshots anew."""

import os
import random
from pathlib import Path

import pytest
from driving import editing
from helpers import EXAMPLE, ROOT
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from clozecraft.documents.marks import parse_marks
from clozecraft.editor import cursor
from clozecraft.editor.actions import help_sections
from clozecraft.editor.widgets.wrapping import line_starts

MARKED = EXAMPLE.read_text("utf-8")
for word in ("inspired", "crowded", "respect", "protect"):
    MARKED = MARKED.replace(word, f"[[{word}]]")


def assert_is_snapshot(path, text):
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "size", "keys"),
    [
        ("start", (80, 24), ["ctrl+o", "tab", "enter"]),
        ("gap", (80, 24), ["n", "2"]),
        ("gap", (140, 40), ["l", "n"]),
        ("export", (80, 24), ["ctrl+e"]),
    ],
)
async def test_snapshots(name, size, keys):
    async with editing(MARKED, size) as teacher:
        await teacher.settled()
        await teacher.press(*keys)
        await teacher.see("Try the example" if name == "start" else "Library")
        if name == "start":  # its key bar is drawn a frame later
            await teacher.see("^p More")
        snapshot = Path(__file__).with_name("snapshots") / f"{name}-{size[0]}x{size[1]}.txt"
        assert_is_snapshot(snapshot, teacher.screen + "\n")


async def test_no_run_of_keys_breaks_the_editor():
    keys = "left right up down n p space space < > s x r l 1 0 u U tab ! home end".split()
    async with editing("日本語。 A [[b]]c — 😀\n\n[[?]] " + "x" * 300, (50, 12)) as teacher:
        await teacher.settled()
        start = teacher.exam
        await teacher.press(*random.Random(0).choices(keys, k=120))
        assert teacher.exam != start
        while teacher.session.document.history.undo():
            pass
        assert teacher.exam == start


@given(st.text(alphabet="ab  é日\n.", max_size=200), st.integers(24, 60))
def test_wrapped_lines_fit_and_break_at_every_line_end(text, width):
    starts = line_starts(text, [], width)
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        assert cell_len(text[start:end].rstrip()) <= width
        assert "\n" not in text[start:end].removesuffix("\n")


@given(st.lists(st.sampled_from(["ab", "[[cd]]", "[[e f]]", " ", ", ", "[[?]]"]), max_size=12))
def test_the_cursor_reaches_every_gap_in_both_directions(parts):
    passage = parse_marks("".join(parts), "test")
    forward, backward = [], []
    while stop := cursor.stop_after(passage, forward[-1].end if forward else 0):
        forward.append(stop)
    while stop := cursor.stop_before(passage, backward[-1].start if backward else 999):
        backward.append(stop)
    assert set(passage.cloze.gaps) <= set(forward) & set(backward)
    assert all(cursor.stop_near(passage, stop.start) == stop for stop in forward)


def test_the_docs_list_todays_keys():
    page = ROOT / "docs" / "editor.md"
    expected = page.read_text(encoding="utf-8").partition("## Keys\n")[0] + "## Keys\n"
    for title, entries in help_sections().items():
        rows = "".join(f"| {f'`{keys}`' if keys else ''} | {does} |\n" for keys, does in entries)
        expected += f"\n| {title} | |\n|---|---|\n{rows}"
    assert_is_snapshot(page, expected)
