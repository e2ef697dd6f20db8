"""The entry point of the Text2Text method."""

from typing import TYPE_CHECKING

from backends.bundled import bundled
from backends.cgr.backend import CgrBackend
from backends.encoder.device import torch_gpu
from backends.fallback import FallbackRanker
from backends.interface import Candidate, Cloze, Generator, GeneratorBackend, ModelChoice, Progress
from backends.text2text.source import Source

if TYPE_CHECKING:
    from backends.text2text.model import Text2Text


class Text2TextBackend(GeneratorBackend):
    summary = "T5 or BART writes the options, phrases included"
    needs = ("torch",)

    @property
    def _source(self) -> Source:
        return Source(self.choice.model or str(bundled("text2text", self.choice.research_data)))

    @property
    def _helper(self) -> CgrBackend | None:
        prompt = self._source.prompt
        # A model reads the candidates of the bundled `cgr` that has its own terms, as in training.
        terms = self.choice.research_data if prompt.candidates_from else self._source.research_data
        choice = ModelChoice(prompt.candidates_from, terms)
        return CgrBackend(choice, self.report) if prompt.candidates else None

    def hub_models(self) -> list[str]:
        helpers = self._helper.hub_models() if self._helper else []
        return list(dict.fromkeys([self._source.name, self._source.checkpoint, *helpers]))

    def uses_research_data(self) -> bool:
        return self._source.research_data

    def generator(self) -> Generator:
        # Before the GPU is tried, so that a failed download is neither blamed on it nor repeated.
        self._source.download(self.report)
        self.check_terms("generator 'text2text'")
        return _Fallback(self.load, torch_gpu(), self.report)

    def load(self, device: str | None = None) -> "Text2Text":
        source, bits = self._source, self.choice.bits
        folder = source.download(self.report)
        prompt, helper = source.prompt, self._helper
        candidates = helper.generator() if helper else None
        self.report(Progress("Loading the model"))
        from backends.text2text.loading import add_adapter, load_checkpoint, merged
        from backends.text2text.model import Text2Text
        from backends.text2text.network import Network

        tokenizer, model = load_checkpoint(folder, bits, half=True, device=device)
        if source.adapter:
            model = add_adapter(model, source.adapter)
            # Merged into quantised weights, most of an adapter would be rounded away.
            model = model if bits else merged(model)
        return Text2Text(Network(tokenizer, model), prompt, candidates)


class _Fallback(FallbackRanker["Text2Text"], Generator):
    def generate(self, cloze: Cloze, top: int) -> list[list[Candidate]]:
        return self.run(lambda model: model.generate(cloze, top))

    def raw_outputs(self, cloze: Cloze) -> list[list[str]]:
        return self.run(lambda model: model.raw_outputs(cloze))
