"""The one table from which key bindings, the footer, the palette and the help screen are made."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.binding import Binding, BindingType

from clozecraft.editor.widgets.gap_rows import SWAP_KEYS


class Action(NamedTuple):
    keys: str
    """Textual's names, between commas."""
    shown: str
    action: str
    title: str
    footer: str = ""


GROUPS: dict[str, list[Action]] = {
    "Gaps": [
        Action("space", "space", "toggle_gap", "Make or remove a gap", "Gap"),
        Action("a", "a", "auto_gaps", "Choose gaps automatically", "Auto"),
        Action(
            "shift+right,greater_than_sign",
            "shift+→ or >",
            "stretch(True)",
            "Stretch the gap over the next word",
        ),
        Action(
            "shift+left,less_than_sign",
            "shift+← or <",
            "stretch(False)",
            "Shrink the gap, or stretch it back",
        ),
        Action("T", "T", "task", "Change the task: choice, typed, bank, formation or C-test"),
        Action("c", "c", "cue", "Give a typed gap a cue"),
        Action("n", "n", "jump_gap(1)", "Go to the next gap", "Next"),
        Action("p", "p", "jump_gap(-1)", "Go to the previous gap"),
        Action(
            "exclamation_mark", "!", "next_problem", "Go to the next problem, or the weakest gap"
        ),
    ],
    "Options": [
        Action("s", "s", "next_slot", "Move ▸ to the next distractor"),
        Action("t", "t", "type_option", "Type your own distractors, between commas"),
        Action("x,delete", "x", "reject", "Reject the word at ▸, or the highlighted one, for good"),
        Action("r", "r", "other_options", "Try other distractors for this gap"),
        Action("R", "R", "regenerate_all", "Regenerate the distractors of every gap"),
        Action("g", "g", "toggle_grammar", "Test grammar at this gap, or vocabulary again"),
        Action("k", "k", "key_place", "Fix the order of this gap's options"),
        Action("w", "w", "warnings", "Settle a warning, or accept a second answer"),
        Action("y", "y", "take_replacement", "Take the suggested replacement"),
        Action("W", "W", "settle_all", "Settle many warnings at once"),
        Action("l", "l", "toggle_lock", "Lock or unlock the gap"),
        Action("f", "f", "feedback", "Write feedback and set marks"),
        Action("F", "F", "draft_feedback", "Have your language model draft the passage's feedback"),
    ],
    "Overview and bank": [
        Action("o", "o", "overview", "Switch between the passage and the overview", "Overview"),
        Action("enter,t", "enter or t", "type_in_place", "Edit the row's distractors"),
        Action("f", "f", "feedback_in_place", "Edit the row's feedback"),
        Action("slash", "/", "search", "Search by words and #tags"),
        Action("O", "O", "sort", "Sort by what needs attention, or by number again"),
        Action("equals_sign", "=", "duplicates", "List only near-duplicates"),
        Action("space", "space", "tick", "Tick the row, for N, W and #", "Tick"),
        Action("number_sign", "#", "tags", "Change the tags"),
        Action("N", "N", "new_test", "Make a test of the listed gaps, or of a sample"),
        Action("J", "J", "file_passage", "Join another exam, a bank or a passage to this one"),
    ],
    "A class": [
        Action("A", "A", "analyse", "Analyse a class's responses"),
        Action("M", "M", "marks", "Show and save each student's mark"),
        Action("D", "D", "drop", "Drop the gap from the marks, or count it again"),
    ],
    "Exam": [
        Action("e", "e", "edit_text", "Edit the passage's text"),
        Action(
            "d",
            "d",
            "details",
            "Set the title, category, tags, options, difficulty, level and language",
        ),
        Action("i", "i", "part", "Set this part's heading, instructions and example"),
        Action("plus", "+", "paste_passage", "Add a passage by pasting"),
        Action("minus", "-", "remove_passage", "Remove this passage"),
        Action("right_square_bracket", "]", "jump_passage(1)", "Go to the next passage"),
        Action("left_square_bracket", "[", "jump_passage(-1)", "Go to the previous passage"),
        Action("v", "v", "preview", "Preview: take the exam as a student"),
        Action("u,ctrl+z", "u or ctrl+z", "undo", "Undo", "Undo"),
        Action("U,ctrl+y", "U or ctrl+y", "redo", "Redo"),
    ],
    "Files": [
        Action("ctrl+e", "ctrl+e", "export", "Export", "Export"),
        Action("P", "P", "sheet_setup", "Set up the sheet: paper, labels and order of options"),
        Action("ctrl+s", "ctrl+s", "save", "Save", "Save"),
        Action("S", "S", "save_as", "Save under another name"),
        Action("ctrl+o", "ctrl+o", "close", "Close this exam and open another"),
        Action("q", "q or ctrl+q", "app.quit", "Quit"),
    ],
    "Models and looks": [
        Action("m", "m", "models", "Switch or compare the models, or use a glossary"),
        Action("escape", "esc", "cancel", "Cancel the model's download or work"),
        Action("ctrl+r", "ctrl+r", "app.start_model", "Start the model again"),
        Action("ctrl+t", "ctrl+t", "app.toggle_theme", "Switch between light and dark"),
        Action("question_mark,f1", "?", "app.help", "Help", "Help"),
    ],
}

MOVING = [
    ("← → ↑ ↓", "Move word by word, or line by line; also home, end, page up and page down"),
    ("1 to 0", "Swap that candidate in at ▸"),
    ("tab", "Go between the passage and the list, where enter picks a row"),
    ("ctrl+p", "Find any command by name"),
    ("mouse", "Click a word to go there, twice to make it a gap, with ctrl to stretch the gap"),
    ("", "Click a distractor to move ▸, a candidate to swap it in, × to reject it"),
]
SIGNS = [
    ("[3 word]", "A gap, and its number"),
    ("[0 word]", "The example, which i turns back into a gap"),
    ("[3…word]", "It is waiting for the model"),
    ("[3=word]", "It is locked"),
    ("[3?word]", "It has a warning"),
    ("[3!word]", "It has an error, which stops an export"),
    ("━━━╸", "How tempting a word is"),
    ("?", "The word might also be right"),
    ("✓", "It is graded as right"),
    ("you", "You typed or picked it, so regenerating keeps it"),
    ("✎", "It has feedback. Regenerating keeps it, unless a model drafted that"),
]

ACTIONS = [action for group in GROUPS.values() for action in group]


_IN_PASSAGE = {
    "left": "move_word(-1)",
    "right": "move_word(1)",
    "up": "move_line(-1)",
    "down": "move_line(1)",
    "pageup": "move_page(-1)",
    "pagedown": "move_page(1)",
    "home": "move_to_end(-1)",
    "end": "move_to_end(1)",
    "enter": "to_panel",
    **{key: f"swap({number})" for number, key in enumerate(SWAP_KEYS)},
}
_IN_OVERVIEW = {
    "up,p": "move_rows(-1)",
    "down,n": "move_rows(1)",
    "pageup": "move_pages(-1)",
    "pagedown": "move_pages(1)",
    "home": "move_to_last_row(-1)",
    "end": "move_to_last_row(1)",
    "escape": "back",
    "down": "leave_search",
    ",".join([*SWAP_KEYS, "s", "x", "delete"]): "need_passage",
}


def _names(actions: Iterable[str]) -> set[str]:
    return {action.partition("(")[0] for action in actions}


PASSAGE_ONLY = _names(_IN_PASSAGE.values()) | set(
    "toggle_gap stretch jump_gap next_slot type_option reject feedback cancel jump_passage".split()
)
OVERVIEW_ONLY = _names(_IN_OVERVIEW.values()) | {"type_in_place", "feedback_in_place", "tick"}
"""A key may have an action in each, and runs the one that applies."""


def bindings() -> list[BindingType]:
    """With priority, each key is dealt with before the next, which may be for a field it opens."""
    moves = [*_IN_PASSAGE.items(), *_IN_OVERVIEW.items()]
    return [
        *(Binding(key, action, priority=True) for key, action in moves),
        *(Binding(a.keys, a.action, priority=True) for a in ACTIONS),
    ]


def help_sections() -> dict[str, list[tuple[str, str]]]:
    keys = {
        name: [(action.shown, action.title) for action in group] for name, group in GROUPS.items()
    }
    return {"Getting around": MOVING, **keys, "Signs": SIGNS}
