"""One thing that is wrong with a gap."""

from typing import Literal, NamedTuple

Severity = Literal["error", "warning"]


class Problem(NamedTuple):
    rule: str
    reason: str
    fix: str
    word: str = ""
    """The distractor at fault, if it is one."""
    severity: Severity = "warning"
    """An error cannot be graded, and stops an export. A warning is a judgement."""

    @property
    def message(self) -> str:
        return f"{self.reason} {self.fix}"

    @property
    def name(self) -> str:
        """Under which a warning is dismissed."""
        return f"{self.rule}:{self.word}" if self.word else self.rule
