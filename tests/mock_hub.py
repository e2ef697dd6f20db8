"""A model hub on this computer, with as much of the protocol as the client needs."""

import hashlib
import json
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

FILES = {"config.json": b"{}", "tokenizer.json": b"{ }"}


class MockHub(ThreadingHTTPServer):
    """Any name is a model, whose weights are the bytes of the commit that was asked for."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.main = "a" * 40
        self.weights = "model.safetensors"
        self.refusal = None
        """A status and headers, to answer everything with."""
        self.requests = []
        self.sending_weights = threading.Event()
        self.endless = False
        """The weights trickle in and never end."""

    def start(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self.endless = False
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        pass  # clients that hang up are part of the tests


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.requests.append((self.path, self.headers["User-Agent"]))
        if hub.refusal:
            return self._send(b"<html>No.</html>", *hub.refusal)
        asked = re.search(r"/(revision|tree|resolve)/(\w+)/?([^?]*)", self.path)
        kind, revision, name = asked.groups() if asked else ("revision", "main", "")
        commit = hub.main if revision == "main" else revision
        files = FILES | {hub.weights: commit.encode()}
        if kind == "revision":
            return self._send(json.dumps({"id": "a/model", "sha": commit}).encode())
        if kind == "tree":
            listing = [
                {"type": "file", "path": path, "size": len(data), "oid": _oid(data)}
                for path, data in files.items()
            ]
            return self._send(json.dumps(listing).encode())
        if name == hub.weights and self.command == "GET":
            hub.sending_weights.set()
            if hub.endless:
                return self._trickle()
        return self._send(files[name], 200, {"X-Repo-Commit": commit, "ETag": _oid(files[name])})

    do_HEAD = do_CONNECT = do_POST = do_GET

    def _send(self, body, status=200, headers=None):
        self.send_response(status)
        for header in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(*header)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def _trickle(self):
        self.send_response(200)
        self.end_headers()
        while self.server.endless:
            self.wfile.write(b"0")
            time.sleep(0.05)

    def log_message(self, *_):
        pass


def _oid(data):
    return hashlib.sha1(b"blob %d\0%s" % (len(data), data)).hexdigest()
