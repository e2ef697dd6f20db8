"""The entry point of the Text2Text method."""

from typing import TYPE_CHECKING

from backends.cgr.backend import CgrBackend
from backends.interface import GeneratorBackend, ModelChoice, Progress
from backends.text2text.source import BUNDLED, Source

if TYPE_CHECKING:
    from backends.text2text.model import Text2Text


class Text2TextBackend(GeneratorBackend):
    summary = "T5 or BART writes the options, phrases included"

    @property
    def _source(self) -> Source:
        return Source(self.choice.model or str(BUNDLED))

    @property
    def _helper(self) -> CgrBackend | None:
        prompt = self._source.prompt
        choice = ModelChoice(prompt.candidates_from, self.choice.research_data)
        return CgrBackend(choice, self.report) if prompt.candidates else None

    def hub_models(self) -> list[str]:
        helpers = self._helper.hub_models() if self._helper else []
        return list(dict.fromkeys([self._source.name, self._source.checkpoint, *helpers]))

    def uses_research_data(self) -> bool:
        return self._source.research_data

    def generator(self) -> "Text2Text":
        source, bits = self._source, self.choice.bits
        folder = source.download(self.report)
        self.check_terms("generator 'text2text'")
        prompt, helper = source.prompt, self._helper
        candidates = helper.generator() if helper else None
        self.report(Progress("Loading the model"))
        from backends.text2text.loading import add_adapter, load_checkpoint, merged
        from backends.text2text.model import Text2Text
        from backends.text2text.network import Network

        tokenizer, model = load_checkpoint(folder, bits, half=True)
        if source.adapter:
            model = add_adapter(model, source.adapter)
            # Merged into quantised weights, most of an adapter would be rounded away.
            model = model if bits else merged(model)
        return Text2Text(Network(tokenizer, model), prompt, candidates)
