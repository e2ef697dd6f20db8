"""What students were given, and what they answered. Edits to the exam never change these."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Asked:
    """A gap as students saw it."""

    id: str
    options: tuple[str, ...]
    """The key, then the distractors. Everything else names an option by its index here."""
    around: str
    """The words on each side, by which the gap is found again if it is removed and remade."""
    passage: int = 0
    part: int = 0
    """Which of its passage's questions it is in, in Moodle's gapselect layout."""
    marks: int = 1
    also_right: tuple[int, ...] = ()
    task: str = "choice"
    """If it has no options, these are its answers, and in a class's record the students' too."""


@dataclass(frozen=True)
class Handout:
    """One state of the exam that was printed or exported."""

    gaps: tuple[Asked, ...]
    date: str = ""
    versions: tuple[str, ...] = ()
    """For each version on paper, each gap's options as printed: "2013 0312", in base 36."""
    presumed: bool = False
    """The exam was like this in format 1 or 2, which did not record what was printed."""


@dataclass(frozen=True)
class Student:
    """One student's answers, with nothing that says who they are."""

    answers: str
    """An option for each gap, as in "0 2 - 1|3": - is blank, and | joins what it may have been."""
    grade: float | None = None
    """From 0 to 1, as the platform gave it. It stands in for answers that a file has lost."""


@dataclass(frozen=True)
class Tally:
    """How many students chose an option: in all, and in the top and the bottom 27% of the class.

    Students who tie at the edge of a group share its last places, so those two may be fractions.
    """

    text: str
    right: bool
    students: int
    top: float
    bottom: float


@dataclass(frozen=True)
class Results:
    """What a class made of a gap, with the options that it had then, the key first."""

    tallies: tuple[Tally, ...]
    students: int
    """Those of whom it is known whether they were right."""
    right: int
    top: float
    bottom: float
    """The sizes of the two groups among them."""
    unknown: int = 0
    """Students whose choice the file had lost."""
    is_open: bool = False
    """The gap had no options, so the wrong answers are the students' own."""


@dataclass(frozen=True)
class Sitting:
    """One class's answers."""

    name: str
    gaps: tuple[Asked, ...]
    students: tuple[Student, ...]
    """Sorted by their answers, so that their order gives nobody away."""
    roster: str = ""
    """One digest of the whole class list, which tells a corrected file from another class."""
    source: str = ""
    """One digest of the whole file, so that reading it again counts it once."""
    counts: tuple[Results, ...] = ()
    """For each gap, in place of `students`: all that format 2 kept of a class."""
