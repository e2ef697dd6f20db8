"""Sends requests to one address, and puts each failure into words.

It uses http.client, which knows neither proxies nor redirects, so the text can go nowhere else.
"""

import http.client
import json
import os
import re
import socket
import ssl
import threading
from contextlib import closing, suppress
from typing import Any

from backends.errors import BackendError
from backends.llm.address import KEY_VARIABLE, Address

_SECONDS_TO_CONNECT = 10
_MAX_BYTES = 2 * 10**6
_LONGEST_QUOTE = 200
_SHORTEST_SECRET = 8
"""A shorter key is a placeholder such as "none", and may well be a word of the reply."""


class Server:
    def __init__(self, address: Address, timeout: float) -> None:
        self.address, self._timeout = address, timeout
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not re.fullmatch("[!-~]*", self._key):
            raise BackendError(f"{KEY_VARIABLE} has a character that no key has. Set it again.")

    def ask(self, path: str, request: object = None) -> Any:
        """Post the request, or without one get the path. Return the reply's JSON."""
        status, data = self._exchange(path, request)
        if len(data) > _MAX_BYTES:
            raise self.fault(f"sent more than {_MAX_BYTES // 10**6} MB. Try another model.")
        try:
            reply = json.loads(data)
        except (ValueError, RecursionError):
            reply = None
        if status != 200:
            raise self._refusal(status, reply)
        if reply is None:
            raise self.not_compatible()
        return reply

    def without_key(self, text: str) -> str:
        """Servers repeat what they were sent, and their words reach screens and exams."""
        return text.replace(self._key, "…") if len(self._key) >= _SHORTEST_SECRET else text

    def quoted(self, text: str) -> str:
        line = " ".join(self.without_key(text).split())
        return "".join(filter(str.isprintable, line[:_LONGEST_QUOTE]))

    def fault(self, what: str) -> BackendError:
        return BackendError(f"The language model's server at {self.address} {what}")

    def not_compatible(self) -> BackendError:
        return self.fault("does not answer as an OpenAI-compatible one does. Check llm.address.")

    def _exchange(self, path: str, request: object) -> tuple[int, bytes]:
        headers = {"Content-Type": "application/json", "User-Agent": "clozecraft"}
        if self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        body = None if request is None else json.dumps(request).encode()
        is_late = threading.Event()
        with closing(self._connect()) as connection:
            # A socket's own timeout would never stop a server that sends a byte now and then.
            connection.sock.settimeout(self._timeout + 1)
            watch = threading.Timer(self._timeout, _hang_up, (connection.sock, is_late))
            watch.daemon = True
            watch.start()
            try:
                method = "POST" if body else "GET"
                connection.request(method, self.address.path + path, body, headers)
                with connection.getresponse() as response:
                    answer = response.status, response.read(_MAX_BYTES + 1)
                    is_cut = bool(response.length) and len(answer[1]) <= _MAX_BYTES
            except (OSError, ValueError, http.client.HTTPException):
                is_cut = True
            finally:
                watch.cancel()
        if is_late.is_set():
            raise self.fault(
                f"did not answer in {self._timeout:g} seconds. Use a smaller model, or wait longer "
                f"with --set llm.timeout={self._timeout * 3:g}."
            )
        if is_cut:
            raise self.fault("broke off its answer. Check llm.address, and the server's log.")
        return answer

    def _connect(self) -> http.client.HTTPConnection:
        scheme, host, port, _ = self.address
        kind = http.client.HTTPSConnection if scheme == "https" else http.client.HTTPConnection
        connection = kind(host, port or kind.default_port, timeout=_SECONDS_TO_CONNECT)
        try:
            connection.connect()
        except ssl.SSLCertVerificationError:
            raise self.fault(
                "has a certificate that is not trusted. SSL_CERT_FILE can name its issuer's."
            ) from None
        except ssl.SSLError:
            raise self.fault("does not speak https. Check llm.address.") from None
        except OSError:
            raise BackendError(
                f"No language model answers at {self.address}. Start your server, such as Ollama "
                "or llama.cpp, or give its address with --set llm.address=URL."
            ) from None
        return connection

    def _refusal(self, status: int, reply: Any) -> BackendError:
        if status in (401, 403):
            what = "refused the key in" if self._key else "wants a key. Put it in"
            return self.fault(f"{what} the environment variable {KEY_VARIABLE}.")
        if 300 <= status < 400:
            return self.fault(
                "points to another address, and your text was not sent on. If you trust that one, "
                "give it as llm.address."
            )
        match reply:
            case {"error": {"message": str(said)}} | {"error": str(said)} | {"message": str(said)}:
                return self.fault(f"refused the request (status {status}): “{self.quoted(said)}”.")
        if status in (404, 405):
            return self.not_compatible()
        return self.fault(f"failed (status {status}). See its log, or try again later.")


def _hang_up(connected: socket.socket, is_late: threading.Event) -> None:
    is_late.set()
    with suppress(OSError):
        connected.shutdown(socket.SHUT_RDWR)
