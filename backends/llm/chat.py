"""Has a chat model fill in a form, which is a JSON object with fixed fields."""

import json
from collections.abc import Mapping
from typing import Any

from backends.errors import BackendError
from backends.interface import Progress, Report
from backends.llm.server import Server

Schema = Mapping[str, object]
_MOST_NAMED = 12


class Chat:
    def __init__(self, server: Server, model: str | None, report: Report) -> None:
        self.server, self._report = server, report
        self.model = model or _only_model(server)

    def fill(
        self, instruction: str, question: str, form: Mapping[str, Schema], temperature: float = 0
    ) -> dict[str, Any]:
        """Return the model's object. A server may ignore the schema, so trust none of it."""
        self._report(Progress(f"Asking {self.server.address}"))
        schema = {
            "type": "object",
            "properties": form,
            "required": list(form),
            "additionalProperties": False,
        }
        # Servers enforce a schema without showing it to the model.
        fields = json.dumps(list(form), ensure_ascii=False)
        question += f"\n\nAnswer with one JSON object, on one line, with these fields: {fields}"
        request = {
            "model": self.model,
            "messages": [
                {"role": "system", "content": instruction},
                {"role": "user", "content": question},
            ],
            "temperature": temperature,
            "seed": 1,
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "answers", "strict": True, "schema": schema},
            },
        }
        match self.server.ask("/chat/completions", request):
            case {"choices": [{"finish_reason": "length"}, *_]}:
                raise self.server.fault(
                    "ran out of room for its answer. Give the model a context of 8,192 tokens, or "
                    "ask about fewer gaps at once with --set llm.gaps=5."
                )
            case {"choices": [{"message": {"content": str(content)}}, *_]}:
                return self._object_in(content)
            case {"choices": list()}:
                raise self.nonsense()
        raise self.server.not_compatible()

    def nonsense(self) -> BackendError:
        return self.server.fault(
            f"did not answer in the form that was asked for. Try a larger model than "
            f"“{self.server.quoted(self.model)}”, on a server that obeys a JSON schema."
        )

    def _object_in(self, content: str) -> dict[str, Any]:
        """Models think aloud first, and put JSON between fences."""
        answer = content.rpartition("</think>")[2]
        try:
            return dict(json.JSONDecoder().raw_decode(answer, answer.index("{"))[0])
        except (ValueError, RecursionError):
            raise self.nonsense() from None


def _only_model(server: Server) -> str:
    match server.ask("/models"):
        case {"data": [{"id": str(name)}]}:
            return name
        case {"data": [] | None}:
            raise server.fault("has no model. Load or download one there first.")
        case {"data": list(models)} if all(isinstance(one, dict) for one in models):
            names = ", ".join(server.quoted(str(one.get("id"))) for one in models[:_MOST_NAMED])
            raise server.fault(f"has several models. Name one with --set llm.model=NAME: {names}.")
    raise server.not_compatible()
