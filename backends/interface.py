"""What a backend is. Importing this loads no model library."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from typing import Any, ClassVar, Literal, NamedTuple

from backends.errors import BackendError
from backends.options import parse_options

Level = Literal["A1", "A2", "B1", "B2", "C1", "C2"]
Focus = Literal["vocabulary", "collocation", "grammar", "terms"]


class Span(NamedTuple):
    """Half-open character offsets."""

    start: int
    end: int


@dataclass(frozen=True)
class Cloze:
    """A passage with its keys in place, and all its gaps in reading order."""

    text: str
    gaps: tuple[Span, ...]
    level: Level | None = None
    """The students' CEFR level, if the teacher gave it."""
    focuses: tuple[Focus | None, ...] = ()
    """What each gap tests. It is empty if that is not known for any."""
    language: str = "en"

    def focus(self, gap: int) -> Focus | None:
        """Return what the gap with this index tests, or None for the usual mixture."""
        return self.focuses[gap] if self.focuses else None

    @property
    def keys(self) -> list[str]:
        return [self.text[start:end] for start, end in self.gaps]


@dataclass(frozen=True)
class Candidate:
    text: str
    score: float
    """How good a distractor it is, from 0 to 1."""


@dataclass(frozen=True)
class Progress:
    """A step of loading. `done` and `total` are bytes, and 0 where the size is unknown."""

    what: str
    done: int = 0
    total: int = 0
    once: bool = False
    """It takes long, and later runs are spared it."""

    @property
    def size(self) -> str:
        if not self.total:
            return f"{self.done / 1e6:,.0f} MB" if self.done else ""
        return f"{self.done / 1e6:,.0f} of {self.total / 1e6:,.0f} MB"


Report = Callable[[Progress], None]


@dataclass(frozen=True)
class ModelChoice:
    model: str | None = None
    """A folder or a hub name. None means the backend's own default."""
    research_data: bool | None = None
    """About data sets with non-commercial terms. True asks for the weights that learned from them,
    and False bars all such weights. With None they run only if the user named them."""
    bits: int | None = None
    """4 or 8 asks a backend that can to quantise its model."""
    options: tuple[tuple[str, str], ...] = ()
    """Names and values for the backend's `Options`, as the user typed them."""


class Generator(ABC):
    @abstractmethod
    def generate(self, cloze: Cloze, top: int) -> list[list[Candidate]]:
        """Up to `top` candidates for each gap, best first, without the key or repeats."""

    def prepare(self, cloze: Cloze) -> None:  # noqa: B027
        """Optional: start on a passage that comes next. Another thread calls it during a call."""

    def raw_outputs(self, cloze: Cloze) -> list[list[str]] | None:
        """For evaluation: each gap's first three outputs with no constraint on decoding, if any."""
        return None


class Ranker(ABC):
    @abstractmethod
    def score(self, cloze: Cloze, words: Sequence[Sequence[str]]) -> list[list[float]]:
        """A score from 0 to 1 for each gap's words, in the order given. They may be any text."""


class FitJudge(ABC):
    @abstractmethod
    def also_fits(self, cloze: Cloze, words: Sequence[Sequence[str]]) -> list[list[float]]:
        """For each gap's words, the probability of being a second right answer."""

    def settled(self, cloze: Cloze) -> list[float]:
        """Optional: for each gap, from 0 to 1, how far its context points to the key."""
        return [1.0] * len(cloze.gaps)

    def fitting(
        self, cloze: Cloze, starts: Sequence[tuple[str, ...]], top: int
    ) -> list[dict[str, float]]:
        """Optional: for each gap, the probabilities of the key and of the `top` likeliest words.

        Only words that begin with one of the gap's `starts`, in lower case, are considered.
        """
        return [{} for _ in cloze.gaps]


class GapRater(ABC):
    @abstractmethod
    def rate(self, text: str, words: Sequence[Span]) -> list[float]:
        """For each of these words of the passage, the probability that a teacher would test it."""


class Explainer(ABC):
    @abstractmethod
    def explain(self, cloze: Cloze, words: Sequence[Sequence[str]]) -> list[list[str]]:
        """For each gap's wrong options, a line for the student who chose it, or ""."""


class Backend(ABC):
    """What an entry point in the group `clozecraft.backends` names: one or more of the roles below.

    Importing and constructing one must be cheap. Models load in the role's own method.
    """

    summary: str
    Options: ClassVar[type | None] = None
    """A dataclass of the backend's own options, each with a type and a default."""
    needs: ClassVar[tuple[str, ...]] = ()
    """Packages that not every install has. Without one it is refused, before any download."""

    def __init__(self, choice: ModelChoice, report: Report) -> None:
        self.choice = choice
        self.report = report

    @cached_property
    def options(self) -> Any:
        """An instance of `Options`, with what the user has set."""
        return parse_options(self.Options, dict(self.choice.options))

    def reads(self, language: str) -> bool:
        """Return whether it knows a language. A model that the user named is trusted to."""
        return language == "en" or bool(self.choice.model)

    def missing_package(self) -> str | None:
        return next((package for package in self.needs if not find_spec(package)), None)

    def address(self) -> str | None:
        """The server to which it sends text, which the user is shown. Asking contacts nothing."""
        return None

    def model_for(self, judge: str) -> str | None:
        """The user's model for this generator, if it is also one for the judge of that name."""
        return None

    def explainer(self) -> Explainer | None:
        """Load what drafts feedback, if this backend can."""
        return None

    def hub_models(self) -> list[str]:
        """The models that loading would download if they were not on this machine."""
        return []

    def uses_research_data(self) -> bool:
        """Whether it would load anything derived from a data set with non-commercial terms."""
        return True

    def check_terms(self, name: str) -> None:
        """Refuse forbidden research data. Call it again after a download, which may reveal some."""
        if self.choice.research_data is False and self.uses_research_data():
            raise BackendError(
                f"The {name} would use a model trained on non-commercial data, which "
                "--no-research-data forbids. Choose another, or leave the choice to clozecraft."
            )


class GeneratorBackend(Backend):
    @abstractmethod
    def generator(self) -> Generator:
        """Load the generator. If it is also a `Ranker`, it scores a teacher's own words."""


class RankerBackend(Backend):
    @abstractmethod
    def ranker(self) -> Ranker:
        """Load the ranker."""


class JudgeBackend(Backend):
    @abstractmethod
    def judge(self) -> FitJudge:
        """Load the judge."""


class RaterBackend(Backend):
    @abstractmethod
    def rater(self) -> GapRater:
        """Load the rater."""
