"""Reads the heading, instructions, numbers and example that our exports put round a passage."""

import html
import json
import re
from dataclasses import replace

from backends.interface import Span
from clozecraft.banks.bank import HOLE, option
from clozecraft.banks.moodle_text import rendered
from clozecraft.documents.dressing import dressed
from clozecraft.documents.marks import MAX_OWN_OPTIONS
from clozecraft.documents.pictures import Finder
from clozecraft.exam.cues import is_cue_shown, with_each_gap
from clozecraft.exam.follow import follow
from clozecraft.exam.model import MAX_KEY, Gap, Passage
from clozecraft.exports.html import EXAMPLE, HEADING, INSTRUCTIONS, NUMBER, TASK
from clozecraft.tasks.registry import TASKS, is_typed

_ADDED = re.compile(rf'<h3 class="{HEADING}".*?</h3>|<span class="{NUMBER}">.*?</span>', re.DOTALL)
_INSTRUCTIONS = re.compile(rf'<p class="{INSTRUCTIONS}"[^>]*>(.*?)</p>', re.DOTALL)
_EXAMPLE = re.compile(rf'<ins class="{EXAMPLE}" data-options="([^"]*)">(.*?)</ins>', re.DOTALL)
_TASK = re.compile(rf'<div class="{TASK}" data-task="([^"]*)"')
_EDGE = "\U0010fffc"
"""A private character, which stands on each side of the example while it is looked for."""


class Stem:
    """A question's text, in which each gap is a `HOLE`."""

    def __init__(self, source: str, kind: str, lost: list[str], find: Finder | None = None) -> None:
        said, example = _INSTRUCTIONS.search(source), _EXAMPLE.search(source)
        self._instructions = rendered(said[1], "html", []).text if said else ""
        self._options = _texts(example[1]) if example else []
        named = _TASK.search(source)
        self._task, *self._cues = _named(named[1]) if named else [""]
        body = _EXAMPLE.sub(rf"{_EDGE}\2{_EDGE}", _INSTRUCTIONS.sub("", _ADDED.sub("", source)))
        found = rendered(body, kind, lost, find)
        self._around_example = found.text.split(_EDGE)
        self.text = found.text.replace(_EDGE, "")
        self._rendered = replace(found, signed=found.signed.replace(_EDGE, ""))

    def dress(self, passage: Passage) -> Passage:
        """Give the passage that was made of `text` all that plain text could not hold."""
        keys = iter(passage.cloze.keys)
        signed = re.sub(HOLE, lambda _: next(keys, ""), self._rendered.signed)
        (passage,) = dressed([passage], replace(self._rendered, signed=signed))
        passage = replace(passage, instructions=self._instructions, example=self._example(passage))
        return self._with_task(passage)

    def _with_task(self, passage: Passage) -> Passage:
        """The question may have been edited since, so only what still holds is believed."""
        if self._task not in TASKS or is_typed(passage) != (TASKS[self._task].response == "typing"):
            return passage
        cues = dict(zip([passage.example, *passage.gaps], self._cues, strict=False))

        def cued(gap: Gap) -> Gap:
            named = replace(gap, cue=cues.get(gap, ""))
            return named if is_cue_shown(passage, named) else gap

        return replace(with_each_gap(passage, cued), task=self._task)

    def _example(self, passage: Passage) -> Gap | None:
        if len(self._around_example) != 3 or not self._around_example[1]:
            return None
        before, key, _ = self._around_example
        (span,) = follow(self.text, passage.text, [Span(len(before), len(before + key))])
        if not span or passage.has_gap_in(span):
            return None
        return Gap("", *span, tuple(option(text, right=False) for text in self._options))


def _named(attribute: str) -> list[str]:
    """Return the task, and then the cues of the example and the gaps."""
    try:
        return [*map(str, json.loads(html.unescape(attribute)))] or [""]
    except (ValueError, TypeError, RecursionError):
        return [""]


def _texts(attribute: str) -> list[str]:
    try:
        texts = [text[:MAX_KEY] for text in json.loads(html.unescape(attribute)) if text.strip()]
        return texts[: MAX_OWN_OPTIONS - 1]
    except (ValueError, TypeError, AttributeError, RecursionError):
        return []
