"""The pages that are open at a table, and what waits to be sent to each."""

import asyncio
import json

from rulerun.session.session import Viewer
from rulerun.views.happenings import Json
from rulerun.web import limits


class Listener:
    """One connection. A None in its outbox means that it has fallen too far behind to go on."""

    def __init__(self) -> None:
        self.key = ""
        self.viewer: Viewer = None
        """Its table sets both when it joins, and keeps this one true to the key."""
        self.outbox: asyncio.Queue[str | None] = asyncio.Queue()

    def send(self, message: Json | str) -> None:
        if self.outbox.qsize() < limits.UNSENT_MESSAGES:
            self.outbox.put_nowait(message if isinstance(message, str) else encoded(message))
        elif self.outbox.qsize() == limits.UNSENT_MESSAGES:
            self.outbox.put_nowait(None)


def encoded(message: Json) -> str:
    return json.dumps(message, separators=(",", ":"))
