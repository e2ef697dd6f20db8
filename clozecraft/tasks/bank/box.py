"""The words in a passage's box."""

from dataclasses import replace

from backends.errors import ClozecraftError
from clozecraft.exam.answers import distinct
from clozecraft.exam.model import Gap, Option, Passage

_MOST_LISTED = 500


def spare_words(passage: Passage) -> list[Option]:
    """Return those that no gap has as its key."""
    return distinct(passage.spare, passage.cloze.keys)


def box(passage: Passage) -> list[str]:
    """Return each word once, in an order that says nothing about the gaps."""
    words = {*passage.cloze.keys, *(option.text for option in spare_words(passage))}
    return sorted(words, key=lambda word: (word.casefold(), word))


def with_box_as_options(passage: Passage) -> Passage:
    """Return a given passage with the box in every gap, for a format that has no word bank."""

    if len(words := box(passage)) > _MOST_LISTED:
        raise ClozecraftError(f"A box of over {_MOST_LISTED} words cannot be listed in every gap.")

    def listed(gap: Gap) -> Gap:
        known = {option.text: option for option in gap.distractors}
        others = (word for word in words if word != passage.key(gap))
        return replace(gap, distractors=tuple(known.get(w, Option(w, "teacher")) for w in others))

    return replace(passage, gaps=tuple(map(listed, passage.gaps)))
