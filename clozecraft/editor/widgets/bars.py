"""The lines at the top and bottom of a screen."""

from collections.abc import Callable

from rich.cells import cell_len
from textual.content import Content
from textual.widget import Widget

from clozecraft.editor.models.advisor import Advisor
from clozecraft.editor.widgets.gap_rows import name_of
from clozecraft.text import one_line

_PROGRESS_CELLS = 12


class Bar(Widget):
    """Plain text on the left and on the right. It redraws without a new layout of the screen."""

    ALLOW_SELECT = False

    def __init__(self, sides: Callable[[], tuple[str, str]], id: str) -> None:
        super().__init__(id=id)
        self._sides, self._drawn = sides, ("", "")

    def refresh_changed(self) -> None:
        if self._sides() != self._drawn:
            self.refresh()

    def render(self) -> Content:
        self._drawn = self._sides()
        left, right = map(one_line, self._drawn)
        room = max(0, self.size.width - cell_len(right) - 1)
        return Content(left).truncate(room, ellipsis=True, pad=True) + Content(f" {right}")


def destination(advisor: Advisor) -> str:
    return f"Text goes to {', '.join(advisor.addresses)}" if advisor.addresses else ""


def model_status(advisor: Advisor) -> str:
    if advisor.state == "ready":
        return f"● {name_of(advisor.settings)} is ready"
    if advisor.state != "busy":
        return f"○ Model {advisor.state}: ^r starts it again"
    step = advisor.progress
    if not step.done:
        return f"◌ {step.what}… (esc cancels)"
    filled = _PROGRESS_CELLS * step.done // max(step.done, step.total) if step.total else 0
    bar = ("█" * filled).ljust(_PROGRESS_CELLS, "░")
    return f"◌ Downloading {bar} {step.size} (esc cancels)"
