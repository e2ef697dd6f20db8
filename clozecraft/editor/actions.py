"""The one table from which key bindings, the footer, the palette and the help screen are made."""

from typing import NamedTuple

from textual.binding import Binding, BindingType

from clozecraft.editor.widgets.gap_rows import SWAP_KEYS


class Action(NamedTuple):
    keys: str
    """Textual's names, between commas. Empty if it is only in the palette."""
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
        Action("n", "n", "jump_gap(1)", "Go to the next gap", "Next"),
        Action("p", "p", "jump_gap(-1)", "Go to the previous gap"),
        Action("exclamation_mark", "!", "next_problem", "Go to the next problem"),
    ],
    "Options": [
        Action("s", "s", "next_slot", "Move ▸ to the next distractor"),
        Action("t", "t", "type_option", "Type your own distractor at ▸", "Type"),
        Action("x,delete", "x", "reject", "Reject the word at ▸, or the highlighted one, for good"),
        Action("r", "r", "other_options", "Try other distractors for this gap"),
        Action("R", "R", "regenerate_all", "Regenerate the distractors of every gap"),
        Action("g", "g", "toggle_grammar", "Test grammar at this gap, or vocabulary again"),
        Action("w", "w", "warnings", "Dismiss a warning, or accept a second answer"),
        Action("l", "l", "toggle_lock", "Lock or unlock the gap"),
        Action("f", "f", "feedback", "Write feedback and set marks"),
    ],
    "Exam": [
        Action("e", "e", "edit_text", "Edit the passage's text"),
        Action(
            "d", "d", "details", "Set the title, category, tags, number of options and difficulty"
        ),
        Action("plus", "+", "paste_passage", "Add a passage by pasting"),
        Action("", "", "file_passage", "Add a passage from a file"),
        Action("minus", "-", "remove_passage", "Remove this passage"),
        Action("right_square_bracket", "]", "jump_passage(1)", "Go to the next passage"),
        Action("left_square_bracket", "[", "jump_passage(-1)", "Go to the previous passage"),
        Action("v", "v", "preview", "Preview: take the exam as a student"),
        Action("A", "A", "analyse", "Analyse a class's responses"),
        Action("u,ctrl+z", "u or ctrl+z", "undo", "Undo", "Undo"),
        Action("U,ctrl+y", "U or ctrl+y", "redo", "Redo"),
    ],
    "Files": [
        Action("ctrl+e", "ctrl+e", "export", "Export", "Export"),
        Action("ctrl+s", "ctrl+s", "save", "Save", "Save"),
        Action("S", "S", "save_as", "Save under another name"),
        Action("ctrl+o", "ctrl+o", "close", "Close this exam and open another"),
        Action("q", "q or ctrl+q", "app.quit", "Quit"),
    ],
    "Models and looks": [
        Action("m", "m", "models", "Switch or compare backends and rankers, or use a glossary"),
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
    ("[3…word]", "It is waiting for the model"),
    ("[3=word]", "It is locked"),
    ("[3?word]", "It has a warning"),
    ("[3!word]", "It has an error, which stops an export"),
    ("━━━╸", "How tempting a word is"),
    ("?", "The word might also be right"),
    ("✓", "It is graded as right"),
    ("you", "You typed or picked it, so regenerating keeps it"),
    ("✎", "It has feedback, so regenerating keeps it"),
]

ACTIONS = [action for group in GROUPS.values() for action in group]


def bindings() -> list[BindingType]:
    moves = {
        "left": "move_word(-1)",
        "right": "move_word(1)",
        "up": "move_line(-1)",
        "down": "move_line(1)",
        "pageup": "move_page(-1)",
        "pagedown": "move_page(1)",
        "home": "move_to_end(-1)",
        "end": "move_to_end(1)",
        "enter": "app.focus_next",
        **{key: f"swap({number})" for number, key in enumerate(SWAP_KEYS)},
    }
    return [
        *(Binding(key, action, show=False) for key, action in moves.items()),
        *(Binding(a.keys, a.action, a.footer, show=bool(a.footer)) for a in ACTIONS if a.keys),
    ]


def help_sections() -> dict[str, list[tuple[str, str]]]:
    keys = {
        name: [(action.shown or "ctrl+p", action.title) for action in group]
        for name, group in GROUPS.items()
    }
    return {"Getting around": MOVING, **keys, "Signs": SIGNS}
