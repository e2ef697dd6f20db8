"""Which models make the suggestions."""

from dataclasses import dataclass

NO_RANKER = "none"


@dataclass(frozen=True)
class Settings:
    backend: str = "cgr"
    """A generator, or several joined by +, whose candidates are pooled."""
    ranker: str | None = None
    """None is the best for the backend, which today is always the generator's own order."""
    model: str | None = None
    """A folder or hub name for the first generator."""
    research_data: bool = True
    """Whether models trained on data with non-commercial terms may be used."""
    bits: int | None = None
    """4 or 8 to quantise the backend's model."""
    ranker_model: str | None = None
    glossary: tuple[str, ...] = ()
    """The teacher's own list of words, which comes before any generator's."""
    judge: str = "fit"
    """The backend that looks for second right answers."""
    rater: str | None = "gaps"
    """The backend that rates words as gaps. Without one, a rule does."""
