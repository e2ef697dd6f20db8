"""The form that asks what new gaps should test."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import get_args

from textual.widget import Widget
from textual.widgets import Input, Static

from backends.errors import ClozecraftError
from backends.interface import Focus, Span
from backends.language.interface import WordClass
from clozecraft.authoring.aim import Aim, GapRequest
from clozecraft.authoring.open_gaps import open_task
from clozecraft.authoring.placing import wanted_count
from clozecraft.documents.reading import read_passage
from clozecraft.documents.word import Emphasis
from clozecraft.documents.word_lists import read_word_list
from clozecraft.editor.dialogs.base import Dialog, field, select, whole_number
from clozecraft.exam.model import Passage

_MORE_BY_DEFAULT, _MOST_AT_ONCE = 5, 1000
_MIXED, _ANY = "a mixture", "any"
_IN_WORD: dict[str, Emphasis] = {"the bold words": "bold", "the underlined words": "underline"}


class GapsForm(Dialog[GapRequest | Sequence[Span]]):
    """Gives the gaps themselves if a Word document says where they are."""

    def __init__(self, passage: Passage, source: Path | None) -> None:
        super().__init__(f"How many {'more ' if passage.gaps else ''}gaps?", accept="OK (enter)")
        self._passage = passage
        self._word_file = source if source and source.suffix.lower() == ".docx" else None
        self._is_ruled = bool((task := open_task(passage)) and task.places_by_rule)
        usual = _MORE_BY_DEFAULT if passage.gaps else wanted_count(passage, GapRequest())
        self._usual = "" if self._is_ruled else str(usual)

    def body(self) -> Iterable[Widget]:
        kinds = [_MIXED, *get_args(Focus), *(_IN_WORD if self._word_file else ())]
        yield Static("They are spread over the passage, on words worth testing.", classes="hint")
        yield field("Gaps", Input(self._usual, "all", id="number", compact=True))
        yield field("Test", select("focus", kinds, _MIXED))
        yield field("Word class", select("class", [_ANY, *get_args(WordClass)], _ANY))
        yield field(
            "These words", Input("", "a file, or as in go, give up", id="words", compact=True)
        )
        yield field("Every nth word", Input("", "such as 7", id="every", compact=True))

    def result(self) -> GapRequest | Sequence[Span]:
        focus, kind = map(self.selected, ("focus", "class"))
        if self._word_file and focus in _IN_WORD:
            marked = read_passage(self._word_file, _IN_WORD[focus])
            if marked.text != self._passage.text:
                raise ClozecraftError(f"This text is no longer that of {self._word_file.name}.")
            return marked.cloze.gaps
        number, words, every = (self.value(name).strip() for name in ("number", "words", "every"))
        aim = Aim(
            None if focus == _MIXED else focus,
            None if kind == _ANY else kind,
            read_word_list(words.strip("\"'")) if words else (),
            whole_number(every, "Every nth word", _MOST_AT_ONCE, 2) if every else None,
        )
        takes_all = (aim.names_words or self._is_ruled) and number in ("", self._usual)
        wanted = None if takes_all else whole_number(number, "The number", _MOST_AT_ONCE)
        return GapRequest(aim, wanted)
