"""Which models make the suggestions."""

from dataclasses import dataclass

from backends.interface import ModelChoice

NO_RANKER = "none"


@dataclass(frozen=True)
class Settings:
    backend: str = "cgr"
    """A generator, or several joined by +, whose candidates are pooled."""
    ranker: str | None = None
    """None is the best for the backend, which today is always the generator's own order."""
    model: str | None = None
    """A folder or hub name for the first generator."""
    research_data: bool | None = None
    """True chooses the models trained on data with non-commercial terms, and False bars them."""
    bits: int | None = None
    """4 or 8 to quantise the backend's model."""
    ranker_model: str | None = None
    glossary: tuple[str, ...] = ()
    """The teacher's own list of words, which comes before any generator's."""
    judge: str = "fit"
    """The backend that looks for second right answers."""
    rater: str | None = "gaps"
    """The backend that rates words as gaps. Without one, a rule does."""
    judge_model: str | None = None
    rater_model: str | None = None
    backend_options: tuple[tuple[str, str, str], ...] = ()
    """A backend's name, one of its own options, and the value as it was typed."""
    sources: tuple[str, ...] = ()
    """Texts on the subject, whose terms may be options."""

    def choice(self, backend: str, model: str | None) -> ModelChoice:
        """Return what to open a backend with."""
        own = tuple((key, value) for name, key, value in self.backend_options if name == backend)
        return ModelChoice(model, self.research_data, options=own)
