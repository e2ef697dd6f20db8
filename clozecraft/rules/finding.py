"""One thing that a rule finds wrong with a gap."""

from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "bar", "hint"]
"""An error cannot be graded, and stops an export. A warning is a judgement, which `check` prints
and selection avoids. A bar keeps a word or a gap from being chosen, but is no fault in a
teacher's own work. A hint only adds its penalty. Neither is ever shown."""


class Finding(NamedTuple):
    rule: str
    penalty: float
    reason: str = ""
    fix: str = ""
    word: str = ""
    """The distractor at fault, if it is one."""
    severity: Severity = "warning"

    @property
    def is_shown(self) -> bool:
        return self.severity in ("error", "warning")

    @property
    def bars(self) -> bool:
        return self.severity != "hint"

    @property
    def message(self) -> str:
        return f"{self.reason} {self.fix}"

    @property
    def name(self) -> str:
        """The name under which a warning is dismissed."""
        return f"{self.rule}:{self.word}" if self.word else self.rule


def hint(rule: str, penalty: float) -> Finding:
    return Finding(rule, penalty, severity="hint")


def error(rule: str, reason: str, fix: str, word: str = "") -> Finding:
    return Finding(rule, float("inf"), reason, fix, word, "error")
