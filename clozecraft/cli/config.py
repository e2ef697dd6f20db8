"""`clozecraft config`: the defaults in force, and where each comes from."""

import os

from rich.console import Console
from rich.table import Table
from rich.text import Text

from clozecraft.console.config import Config
from clozecraft.console.defaults import RESEARCH_DATA_VARIABLE, config_path, read_defaults
from clozecraft.exam.model import Exam
from clozecraft.settings import Settings
from clozecraft.text import one_line


def config() -> None:
    """Show your defaults, where each comes from, and the file that can change them."""
    file, exam = read_defaults(), Exam()
    built_in = vars(exam) | vars(Settings()) | {"options": exam.options_per_gap, "focus": None}
    rows = {key: (built_in[key], "built in") for key in Config.model_fields if key in built_in}
    rows |= {key: (value, "file") for key, value in file.flags.items()}
    if typed := os.environ.get(RESEARCH_DATA_VARIABLE):
        rows["research_data"] = typed, RESEARCH_DATA_VARIABLE
    for name, options in file.backends.items():
        rows |= {f"backends.{name}.{key}": (value, "file") for key, value in options.items()}
    table = Table("Key", "Value", "From", box=None, header_style="bold")
    table.columns[1].overflow = "fold"
    for key, (value, origin) in rows.items():
        shown = "" if value is None else str(value).lower() if type(value) is bool else str(value)
        table.add_row(*(Text(one_line(cell)) for cell in (key, shown, origin)))
    path, console = config_path(), Console()
    console.print(Text(f"{path}{'' if path.exists() else ' (not made yet)'}"), soft_wrap=True)
    console.print(table)
