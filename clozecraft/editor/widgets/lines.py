"""A view that is made of styled lines, and redraws only those that have changed."""

from collections.abc import Sequence
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Region
from textual.scroll_view import ScrollView
from textual.strip import Strip

from clozecraft.editor.widgets.fitting import Parts
from clozecraft.text import printable

_STYLES = (
    "key quiet right warning error bar cursor row gap waiting wrong-gap right-gap odd-gap".split()
)


class LinesView(ScrollView, inherit_bindings=False):
    """A style's name may be several, between spaces. The later ones win."""

    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"line--{name}" for name in _STYLES}

    def __init__(self) -> None:
        super().__init__()
        self._width = 0
        self._drawn: dict[int, Parts] = {}
        self._titles: tuple[str, str | None] = "", None
        self._styles: dict[str, Style] = {}

    def line(self, y: int) -> Parts:
        """Return what stands on this line of the screen, counted from the view's top."""
        raise NotImplementedError

    def entitle(self, title: str, subtitle: str | None = None) -> None:
        """Setting a title redraws the whole view, so the same one is not set again."""
        if (title, subtitle) != self._titles:
            self._titles, self.border_title = (title, subtitle), Content(printable(title))
            if subtitle is not None:
                self.border_subtitle = subtitle

    def refresh_changed(self) -> None:
        width, height = self.size
        changed = [y for y in range(height) if self._drawn.get(y) != self.line(y)]
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        parts = self._drawn[y] = self.line(y)
        segments = [Segment(text, self._style(names)) for text, names in parts if text]
        width = self._width or self.size.width
        return Strip(Segment.adjust_line_length(segments, width, self._style("")), width)

    def render_lines(self, crop: Region) -> list[Strip]:
        self._width = self.size.width  # asking for it takes longer than most lines do
        return super().render_lines(crop)

    def get_line_filters(self) -> Sequence[LineFilter]:
        """The themes have no ANSI colours, and looking for them would copy every line."""
        return [one for one in super().get_line_filters() if not isinstance(one, ANSIToTruecolor)]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._styles.clear()

    def _style(self, names: str) -> Style:
        if names not in self._styles:
            self._styles[names] = self._combined(names.split())
        return self._styles[names]

    def _combined(self, names: Sequence[str]) -> Style:
        style = self.rich_style
        for name in names:
            own = self.get_component_rich_style(f"line--{name}")
            style += Style(bgcolor=own.bgcolor) if name == "row" else own
        return style
