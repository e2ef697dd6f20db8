"""Where a language model's server is."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from backends.errors import BackendError

OLLAMA = "http://127.0.0.1:11434/v1"
KEY_VARIABLE = "CLOZECRAFT_LLM_KEY"


class Address(NamedTuple):
    scheme: str
    host: str
    port: int | None
    path: str

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.scheme}://{host}{f':{self.port}' if self.port else ''}{self.path}"


def parse_address(typed: str) -> Address:
    """Read it as servers print it, with or without /v1. No message repeats what was typed."""
    typed = typed.strip()
    if re.search("[@?#]", typed):
        raise BackendError(
            "llm.address cannot hold a password or a query, because it is shown. Put the server's "
            f"key in the environment variable {KEY_VARIABLE}."
        )
    wrong = BackendError(f"llm.address must begin with http:// or https://, as in {OLLAMA}.")
    try:
        parts = urlsplit(typed)
        port, host = parts.port, (parts.hostname or "").encode("idna").decode()
    except ValueError:
        raise wrong from None
    is_plain = re.fullmatch("[!-~]+", host + parts.path)
    if parts.scheme not in ("http", "https") or not (host and is_plain) or port == 0:
        raise wrong
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    return Address(parts.scheme, host, port, path or "/v1")
