"""What the overview says: a line for each gap, and all about the current one."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from clozecraft.analysis import figures
from clozecraft.editor.listing import Listing
from clozecraft.editor.session import Session
from clozecraft.editor.widgets.fitting import Parts, around, cut, fitted, told_apart
from clozecraft.editor.widgets.wrapping import wrapped
from clozecraft.exam.model import Gap, Option, Passage
from clozecraft.picking.search import Entry
from clozecraft.tasks.registry import task_of

_WIDE, _RESULTS = 110, 12


class Columns(NamedTuple):
    """Their widths. One that is not shown has none."""

    number: int
    sentence: int
    options: int
    results: int
    notes: int

    @classmethod
    def of(cls, session: Session, width: int, has_results: bool) -> "Columns":
        number, results = len(str(len(session.catalogue.entries))) + 3, _RESULTS * has_results
        notes = width // 4 if width >= _WIDE else 0
        rest = max(20, width - number - results - notes)
        return cls(number, sentence := rest // 2, rest - sentence, results, notes)


def header(columns: Columns, passage: Passage) -> Parts:
    listed = task_of(passage).listed
    titles = ("", " Sentence", f"  {listed}", " Right Disc.", "  Warnings and tags")
    return [(fitted(title, size), "quiet") for title, size in zip(titles, columns, strict=True)]


def row(listing: Listing, gap_id: str, columns: Columns) -> Parts:
    session = listing.session
    entry, checks = session.catalogue.entries[gap_id], session.checks
    # Checking a whole page of a bank would hold up the key that turned to it.
    is_current = listing.rows[listing.row : listing.row + 1] == [gap_id]
    problems = checks.problems(gap_id) if is_current else checks.in_turn(entry.gap)
    gap, style = entry.gap, problems[0].severity if problems else "quiet"
    sign = {"error": "!", "warning": "?"}.get(style, "=" if gap.locked else " ")
    number = f"{session.catalogue.numbers[gap_id]:>{columns.number - 3}} "
    shown = task_of(entry.passage).shown_key(entry.passage, gap)
    before, key, after = around(entry.sides[0], f"[{shown}]", entry.sides[1], columns.sentence - 1)
    notes = " ".join(one.reason for one in problems) or ", ".join(entry.tags)
    return [
        ("●" if gap_id in listing.ticked else " ", "key"),
        (number, "quiet"),
        ("…" if session.is_waiting(gap) else sign, style),
        (f" {before}", ""),
        (key, "gap"),
        (f"{after}  ", ""),
        *_distractors(_options_of(entry)[1:], {one.word for one in problems}, columns.options - 2),
        (fitted(_results(session, gap), columns.results), ""),
        (fitted(f"  {notes}", columns.notes), style),
    ]


def details(session: Session, entry: Entry, width: int, height: int) -> list[Parts]:
    """If all does not fit, the sentence is cut first, and then the warnings."""
    options = _options(entry, width)
    problems, better = (
        session.checks.problems(entry.gap.id),
        session.checks.replacements(entry.gap.id),
    )
    warnings: list[Parts] = []
    for one in problems:
        offer = f" y puts in “{better[one.word]}”." if one.word in better else ""
        text = f"{'!' if one.severity == 'error' else '?'} {one.reason}{offer}"
        warnings += [[(line, one.severity)] for line in wrapped(text, width)]
    if len(warnings) > (room := max(1, height - len(options) - 1)):
        more = "… w lists all"
        last, style = warnings[room - 1][0]
        warnings[room - 1 :] = [[(cut(last, width - len(more) - 1), style), (f" {more}", "key")]]
    sentence: list[Parts] = [[(line, "")] for line in wrapped(entry.stem[: width * height], width)]
    if len(sentence) > max(1, height - len(options) - len(warnings)):
        sentence = [[("".join(around(entry.sides[0], "_____", entry.sides[1], width)), "")]]
    return [*sentence, *options, *warnings]


def _options_of(entry: Entry) -> list[Option]:
    return task_of(entry.passage).options(entry.passage, entry.gap)


def _distractors(options: Sequence[Option], faulty: set[str], width: int) -> Parts:
    texts = [option.text for option in options]
    signs = ["✓" * option.right + "✎" * bool(option.feedback) for option in options]
    sizes = _shares([*map(cell_len, texts)], width - 2 * (len(texts) - 1) - len("".join(signs)))
    parts: Parts = []
    for text, sign, size in zip(texts, signs, sizes, strict=True):
        style = "warning" if text in faulty else ""
        parts += [(told_apart(text, texts, size), style), (sign + ", ", "quiet")]
    parts[-1:] = [(signs[-1], "quiet")] if parts else []
    if (spare := width - sum(cell_len(text) for text, _ in parts)) < 0:
        return [(fitted(", ".join(texts), width), "")]
    return [*parts, (" " * spare, "")]


def _shares(wanted: Sequence[int], room: int) -> list[int]:
    """Short texts get all they want, and the long ones share the rest."""
    shares = list(wanted)
    for done, at in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        shares[at] = min(wanted[at], max(3, room // (len(wanted) - done)))
        room -= shares[at]
    return shares


def _results(session: Session, gap: Gap) -> str:
    if gap.id in session.exam.dropped:
        return "     dropped"
    if not gap.results or (share := figures.difficulty(gap.results)) is None:
        return ""
    power = figures.discrimination(gap.results)
    return f"{share:>6.0%}{'' if power is None else figures.shown(power, '.2f'):>6}"


def _options(entry: Entry, width: int) -> list[Parts]:
    """A line for each, with its votes and its feedback."""
    options, results = _options_of(entry), entry.gap.results
    texts = [option.text for option in options]
    votes = {tally.text: tally.students for tally in results.tallies} if results else {}
    most = width // 2 if any(option.feedback for option in options) else width - 8
    size = min(most, max(map(cell_len, texts)))

    def line(option: Option) -> Parts:
        name = (
            f"{'✓' if option.right else ' '} {fitted(told_apart(option.text, texts, size), size)}"
        )
        chose = f"{votes.get(option.text, ''):>4}" if votes else ""
        feedback = cut(option.feedback, width - size - len(chose) - 4)
        return [(name, "right" * option.right), (chose, "key"), (f"  {feedback}", "quiet")]

    return [*map(line, options)]
