"""The entry point of a language model on the user's own server."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from backends.interface import Explainer, FitJudge, Generator, GeneratorBackend, JudgeBackend
from backends.llm.address import OLLAMA, parse_address

if TYPE_CHECKING:
    from backends.llm.model import LanguageModel


class LlmBackend(GeneratorBackend, JudgeBackend):
    summary = "A language model on your own OpenAI-compatible server, for any language"

    @dataclass(frozen=True)
    class Options:
        address: str = OLLAMA
        model: str = ""
        timeout: Annotated[float, Field(gt=0, le=86_400)] = 300
        """Seconds for one answer."""
        candidates: Annotated[int, Field(ge=1, le=30)] = 8
        gaps: Annotated[int, Field(ge=1, le=200)] = 20
        """In one request."""
        feedback: bool = True

    def reads(self, language: str) -> bool:
        return True

    def uses_research_data(self) -> bool:
        return False

    def address(self) -> str:
        return str(parse_address(self.options.address))

    def model_for(self, judge: str) -> str | None:
        return self.choice.model if judge == "llm" else None

    def generator(self) -> Generator:
        return self._open()

    def judge(self) -> FitJudge:
        return self._open()

    def explainer(self) -> Explainer | None:
        return self._open() if self.options.feedback else None

    def _open(self) -> "LanguageModel":
        from backends.llm.chat import Chat
        from backends.llm.model import LanguageModel
        from backends.llm.server import Server

        options = self.options
        server = Server(parse_address(options.address), options.timeout)
        chat = Chat(server, self.choice.model or options.model, self.report)
        return LanguageModel(chat, options.candidates, options.gaps)
