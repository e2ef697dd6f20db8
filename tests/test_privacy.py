"""With the models here, nothing connects and nothing leaves an id behind."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import write

from backends.hub import fetch

WATCH = """
import os, sys

def watch(event, details):
    # asyncio on Windows wakes itself through a pair of sockets.
    is_network = event in ("socket.connect", "socket.getaddrinfo", "socket.sendto")
    if is_network and "socketpair" not in sys._getframe(1).f_code.co_name:
        with open(os.environ["WATCH_LOG"], "a") as log:
            print(event, details, file=log)

sys.addaudithook(watch)
"""
EDITOR = """
from clozecraft.editor.app import Editor
from clozecraft.editor.document import Document
from clozecraft.settings import Settings

async def use(pilot):
    while pilot.app.advisor.state not in ("ready", "failed"):
        await pilot.pause(0.1)
    pilot.app.exit(pilot.app.advisor.state)

assert Editor(Settings(), Document.example()).run(headless=True, auto_pilot=use) == "ready"
"""
COMMANDS = """
from clozecraft.cli.parser import app

for command in {}:
    assert not app(command.split(), standalone_mode=False), command
"""


def watched(hub, script):
    """Runs it as a user would, who has none of the settings that we make for ourselves."""
    Path("watch").mkdir(exist_ok=True)
    write("watch/sitecustomize.py", WATCH)
    log = write("connections", "").resolve()
    env = {k: v for k, v in os.environ.items() if not k.endswith(("TELEMETRY", "KERNELS"))}
    env["PYTHONPATH"] = os.pathsep.join([str(Path("watch").resolve()), env["PYTHONPATH"]])
    # Compiled code is out of Python's sight, but not out of a proxy's.
    env |= dict.fromkeys(["HF_ENDPOINT", "HTTP_PROXY", "HTTPS_PROXY"], hub.url)
    env |= {"WATCH_LOG": str(log)}
    env.pop("CI", None)  # libraries keep quiet there
    result = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True)
    assert result.returncode == 0, result.stderr.decode(errors="replace")
    left = [path.name for path in Path(".home").rglob("*") if "clozecraft" not in path.parts[1:]]
    traces = [name for name in left if name.lower() in ("microsoft", "deviceid", "onnxruntime")]
    return log.read_text().splitlines() + hub.requests + traces


def test_the_watch_sees_a_connection(hub):
    script = f"import socket; socket.create_connection(('127.0.0.1', {hub.server_port}))"
    assert watched(hub, script)


def test_the_commands_and_the_editors_model_keep_to_themselves(cli, hub):
    assert cli("models", "download").status == 0
    write("a.txt", "It began. Then the waves broke against her window.")
    commands = ["generate a.txt -o e.cloze", "check e.cloze", "export e.cloze --pdf", "models"]
    commands.append("suggest [[left]]")
    assert watched(hub, COMMANDS.format(commands) + EDITOR) == []


def test_the_libraries_on_top_of_torch_keep_to_themselves(hub):
    """bitsandbytes would fetch code as it is imported, on processors with bfloat16."""
    pytest.importorskip("torch")
    fetch("google-t5/t5-small", print)
    write("a.txt", "We [[left]].")
    command = "generate a.txt -o e.cloze --backend text2text --bits 4"
    assert watched(hub, COMMANDS.format([command])) == []
