"""Starts, asks and stops the model process."""

import asyncio
import os
import subprocess
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from contextlib import suppress

from backends.interface import Report
from clozecraft.editor.models import protocol
from clozecraft.editor.models.protocol import Reply, Request

_LONGEST_REPLY = 2**28


class ProcessDiedError(Exception):
    pass


class ModelProcess:
    def __init__(self) -> None:
        self._child: Process | None = None

    @property
    def pid(self) -> int | None:
        return self._child.pid if self._child else None

    async def ask(self, request: Request, report: Report) -> Reply:
        """One request at a time. The first starts the process."""
        child = self._child = self._child or await self._start()
        assert child.stdin and child.stdout
        with suppress(ConnectionError):
            child.stdin.write(protocol.requests().dump_json(request) + b"\n")
            await child.stdin.drain()
            while (line := await child.stdout.readline()).endswith(b"\n"):
                reply = protocol.replies().validate_json(line)
                if not reply.progress:
                    return reply
                report(reply.progress)
        raise ProcessDiedError

    async def watch(self) -> None:
        """Raise when an idle process dies. Without one, wait for ever."""
        await (self._child.wait() if self._child else asyncio.Future())
        raise ProcessDiedError

    async def stop(self) -> None:
        """It holds no work of the teacher's, so it is simply killed."""
        child, self._child = self._child, None
        if child:
            with suppress(ProcessLookupError):
                child.kill()
            await child.communicate()

    @staticmethod
    async def _start() -> Process:
        return await asyncio.create_subprocess_exec(
            # -P: a folder of the teacher's called "backends" must not stand in for ours.
            *(sys.executable, "-P", "-m", "clozecraft.editor.models.worker"),
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,
            # Keystrokes come first. Elsewhere the child lowers its priority itself.
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
            limit=_LONGEST_REPLY,
            # Idle threads that spin would take the core that draws the screen.
            env={"OMP_WAIT_POLICY": "PASSIVE", **os.environ},
        )
