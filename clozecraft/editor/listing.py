"""Which gaps the overview lists, and in what order. It knows nothing of Textual."""

from clozecraft.editor.session import Session
from clozecraft.picking.duplicates import near_duplicates
from clozecraft.picking.search import Entry, search

_SECONDS_TO_CHECK = 0.2


class Listing:
    """An edit never moves a row or hides it. That waits for the next search or sort."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.query = ""
        self.by_attention = any(gap.results for _, gap in session.exam.gaps())
        self.groups: dict[str, int] | None = None
        """While only near-duplicates are listed, the group of each."""
        self.ticked: set[str] = set()
        self.rows: list[str] = []
        """The gaps' ids."""
        self.row = 0
        self._numbers: dict[str, int] = {}

    @property
    def is_filtered(self) -> bool:
        return bool(self.query.strip()) or self.groups is not None

    def chosen(self) -> list[Entry]:
        """Return those that are ticked, or else all that are listed, in the exam's order."""
        entries = self.session.catalogue.entries
        wanted = (self.ticked & entries.keys()) or set(self.rows)
        return [entry for gap_id, entry in entries.items() if gap_id in wanted]

    def find_duplicates(self) -> None:
        groups = near_duplicates([*self.session.catalogue.entries.values()])
        self.groups = {entry.gap.id: n for n, own in enumerate(groups, start=1) for entry in own}

    def arrange(self) -> None:
        catalogue = self.session.catalogue
        self._numbers = catalogue.numbers
        rows = [entry.gap.id for entry in search([*catalogue.entries.values()], self.query)]
        if (groups := self.groups) is not None:
            rows = sorted(filter(groups.__contains__, rows), key=groups.__getitem__)
        elif self.by_attention:
            checks = self.session.checks
            checks.catch_up(_SECONDS_TO_CHECK)
            urgency = {gap_id: checks.urgency(gap_id) for gap_id in checks.faulty()}
            rows.sort(key=lambda gap_id: -urgency.get(gap_id, 0))
        self.rows = rows

    def follow(self) -> None:
        """Go to the cursor's gap or, if that is not listed, put the cursor on this row's."""
        numbers = self.session.catalogue.numbers
        if numbers is not self._numbers and numbers.keys() <= self._numbers.keys():
            self._numbers, self.rows = numbers, [*filter(numbers.__contains__, self.rows)]
        elif numbers is not self._numbers:
            self.arrange()
        here = gap.id if (gap := self.session.gap) else ""
        if self.rows[self.row : self.row + 1] != [here]:
            self.go_to(self.rows.index(here) if here in self.rows else self.row)

    def go_to(self, row: int) -> None:
        self.row = max(0, min(row, len(self.rows) - 1))
        if self.rows:
            self.session.go_to(self.session.catalogue.place(self.rows[self.row]))
