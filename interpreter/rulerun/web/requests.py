"""Reads what clients send, trusting none of it."""

import json
import time
from typing import TypeVar

from rulerun.diagnostics.errors import RulerunError
from rulerun.views.happenings import Json

_KINDS = {str: "text", int: "a whole number", bool: "true or false", list: "a list"}
_Kind = TypeVar("_Kind")


class Refused(RulerunError):
    """A request that is not carried out. The message is for whoever sent it."""

    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status


class Stale(Refused):
    def __init__(self) -> None:
        super().__init__("The table has moved on since then.")


def parsed(data: str | bytes) -> Json:
    try:
        message = json.loads(data)
    except (ValueError, RecursionError):
        raise Refused("This is not JSON.") from None
    if not isinstance(message, dict):
        raise Refused("A message must be a JSON object.")
    return message


def field(message: object, key: str, kind: type[_Kind], default: _Kind | None = None) -> _Kind:
    value = message.get(key, default) if isinstance(message, dict) else None
    if type(value) is not kind:
        raise Refused(f'"{key}" must be {_KINDS.get(kind, "an object")}.')
    return value


def optional(message: Json, key: str, kind: type[_Kind]) -> _Kind | None:
    return None if message.get(key) is None else field(message, key, kind)


class Allowance:
    """A token bucket."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._rate, self._burst = per_second, burst
        self._left, self._when = float(burst), time.monotonic()

    def take(self) -> float:
        """Takes one and gives 0, or else gives the seconds until there is one to take."""
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._when) * self._rate)
        self._when = now
        if self._left < 1:
            return (1 - self._left) / self._rate
        self._left -= 1
        return 0
