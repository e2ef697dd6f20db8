"""The entry points of the two generate-then-rank methods."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from backends.bundled import bundled
from backends.hub import fetch, local_folder
from backends.interface import Generator, GeneratorBackend, Progress, Ranker, RankerBackend
from backends.manifest import Manifest, read_manifest

if TYPE_CHECKING:
    from backends.cgr.cdgp import Cdgp
    from backends.cgr.model import Cgr
    from backends.encoder.model import Encoder
    from backends.examiner.model import Examiner

UNTRAINED = "FacebookAI/roberta-base"


class CdgpBackend(GeneratorBackend):
    summary = "CDGP: any masked language model, one pass per gap"
    needs: ClassVar[tuple[str, ...]] = ("torch",)

    @property
    def model(self) -> str:
        return self.choice.model or UNTRAINED

    @property
    def manifest(self) -> Manifest | None:
        folder = local_folder(self.model)
        return read_manifest(folder) if folder else None

    def hub_models(self) -> list[str]:
        return [self.model]

    def uses_research_data(self) -> bool:
        return bool(self.manifest and self.manifest.research_data)

    def generator(self) -> Generator:
        return self._cdgp()

    def _cdgp(self) -> "Cdgp":
        folder = fetch(self.model, self.report)
        self.check_terms("generator")
        if self.manifest:
            self.manifest.expect("cdgp", self.model)
        self.report(Progress("Loading the model"))
        from backends.cgr.cdgp import Cdgp

        return Cdgp(folder)


class CgrBackend(CdgpBackend, RankerBackend):
    """Given a plain masked language model in place of a trained one, it runs CDGP."""

    summary = "Finds candidates and ranks them; one read serves all the gaps"
    needs = ()

    @property
    def model(self) -> str:
        return self.choice.model or str(bundled("cgr", self.choice.research_data))

    @property
    def _base(self) -> str | None:
        manifest = self.manifest
        return manifest.exact_base if manifest and manifest.recipe == "cgr" else None

    def hub_models(self) -> list[str]:
        return [self._base or self.model]

    def model_for(self, judge: str) -> str | None:
        """An examiner that a teacher trained knows which words they accepted as right."""
        manifest = self.manifest if judge == "fit" and self.choice.model else None
        return self.choice.model if manifest and manifest.is_examiner else None

    def generator(self) -> Generator:
        return self._load()

    def ranker(self) -> Ranker:
        return self._load()

    def _load(self) -> "Examiner | Cgr | Cdgp":
        return self.trained() if self._base else self._cdgp()

    def trained(self) -> "Examiner | Cgr":
        from backends.encoder.model import shared_encoder
        from backends.examiner.model import load_examiner

        encoder = shared_encoder(fetch(str(self._base), self.report), self.report)
        self.report(Progress("Loading the model"))
        is_examiner = self.manifest and self.manifest.is_examiner
        return (load_examiner if is_examiner else _trained)(Path(self.model), encoder)


@cache
def _trained(folder: Path, encoder: "Encoder") -> "Cgr":
    from backends.cgr.model import Cgr

    return Cgr.load(folder, encoder)
