"""An OpenAI-compatible server on this computer, which fills in any schema that it is sent."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

WORDS = "sank broke stayed jumped melted grew slept cooked wrote paid burned sang".split()


def completion(content, **more):
    return json.dumps({"choices": [{"message": {"content": content}, **more}]}).encode()


class MockLlm(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.models, self.words, self.right = ["small"], WORDS, ()
        self.line = "“{}” does not fit."
        self.requests, self.keys = [], []
        self.canned = lambda request: None
        """Gives a body, with or without a status and headers, in place of the usual answer."""
        self.drips = False
        self._stopped = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._stopped.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        pass  # clients that hang up are part of the tests

    def value(self, label, schema):
        word = label.partition(" ")[2]
        if schema["type"] == "array":
            return self.words[: schema["maxItems"]]
        if "enum" in schema:
            return "right" if word in self.right else "wrong"
        return self.line.format(word)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._send(json.dumps({"data": [{"id": name} for name in self.server.models]}).encode())

    def do_POST(self):
        mock = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        mock.requests.append(request)
        mock.keys.append(self.headers["Authorization"])
        while mock.drips and not mock._stopped.wait(0.02):
            self.wfile.write(b"H")
        form = request["response_format"]["json_schema"]["schema"]["properties"]
        filled = {label: mock.value(label, schema) for label, schema in form.items()}
        answer = mock.canned(request) or completion(json.dumps(filled))
        self._send(*answer) if isinstance(answer, tuple) else self._send(answer)

    def _send(self, body, status=200, headers=None):
        self.send_response(status)
        for header in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
