"""Which models make the suggestions."""

from dataclasses import dataclass

NO_RANKER = "none"


@dataclass(frozen=True)
class Settings:
    backend: str = "cgr"
    ranker: str | None = None
    """None is the best for the backend, which today is always the generator's own order."""
    model: str | None = None
    """A folder or hub name for the backend."""
    research_data: bool = True
    """Whether models trained on data with non-commercial terms may be used."""
    bits: int | None = None
    """4 or 8 to quantise the backend's model."""
    judge: str = "fit"
    """The backend that looks for second right answers."""
