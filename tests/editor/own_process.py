"""Answers the editor in the test's own process, because a child takes two seconds to start."""

import asyncio
import os
from pathlib import Path

from clozecraft.editor.background import load_dictionaries
from clozecraft.editor.models import protocol, worker
from clozecraft.editor.models.process import ModelProcess
from clozecraft.failures import explain


class OwnProcess(ModelProcess):
    """The worker's own code, with every message passed through JSON as on the pipe."""

    async def ask(self, request, report):
        steering = {path.name for path in Path(os.environ["FAKE_CONTROL"]).iterdir()} - {"calls"}
        assert not steering, "A model that waits or dies needs `editing(child=True)`."
        await load_dictionaries()
        await asyncio.sleep(0)
        requests, replies = protocol.requests(), protocol.replies()
        try:
            reply = worker._answer(requests.validate_json(requests.dump_json(request)), report)
        except Exception as error:
            reply = protocol.Reply(error=explain(error))
        return replies.validate_json(replies.dump_json(reply))
