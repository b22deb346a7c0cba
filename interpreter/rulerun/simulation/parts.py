"""Divides a run into parts, has workers play them, and gives them back in order."""

import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from rulerun.simulation.batches import Plan

PATIENCE = 0.1
"""The longest that anything waits, in seconds, before it looks whether it should stop."""
_AHEAD = 3
"""Parts under way for each worker, so that none idles while an earlier part is awaited."""
_GROWTH = 32

Found = TypeVar("Found")


@dataclass
class Part(Generic[Found]):
    found: Found
    games: int = 0
    seconds: float = 0
    failure: Exception | None = None
    """That of the game after those counted."""


class Work(ABC, Generic[Found]):
    """Numbered jobs, from which something is to be found out."""

    @property
    def is_portable(self) -> bool:
        """Other threads and processes may do it."""
        return True

    @property
    @abstractmethod
    def is_native(self) -> bool:
        """Its time goes in native calls, which let go of the interpreter's lock."""

    @abstractmethod
    def prepare(self) -> Found:
        """Compiles what is needed, so that this is not timed, and gives the findings of no game."""

    @abstractmethod
    def fill(self, part: Part[Found], numbers: range, stop: threading.Event) -> None: ...

    def play(self, numbers: range, stop: threading.Event) -> Part[Found]:
        part, started = Part(self.prepare()), time.perf_counter()
        try:
            self.fill(part, numbers, stop)
        except Exception as error:
            part.failure = error
        part.seconds = time.perf_counter() - started
        return part


@dataclass(frozen=True)
class Task(Work[Found]):
    """Its jobs are the games of a plan. It pickles if the plan does."""

    plan: Plan

    @property
    def is_portable(self) -> bool:
        """A caller's own object stays in this process, and is not assumed to be safe in threads."""
        return all(isinstance(seat, str) for seat in self.plan.seats)


class Workers(Protocol[Found]):
    def width(self) -> int:
        """How many parts can be played at once, as things stand."""

    def part_seconds(self) -> float:
        """How long a part should take, to repay the handing of it out."""

    def submit(self, numbers: range) -> Callable[[], Part[Found] | None]:
        """The function gives the part, or None if it is not ready within `PATIENCE`."""

    def close(self) -> None: ...


def in_order(
    workers: Workers[Found], games: int, largest: int, stop: threading.Event
) -> Iterator[Part[Found]]:
    """The parts of a run, none of more than `largest` games, until `stop` is set.

    Only a few parts exist at a time. Their sizes follow the clock, and change no result.
    """
    awaited: deque[Callable[[], Part[Found] | None]] = deque()
    given, size = 0, 1
    while (awaited or given < games) and not stop.is_set():
        width = workers.width()
        while given < games and len(awaited) < _AHEAD * width:
            # Parts shrink near the end, so that the workers finish together.
            left = games - given
            count = min(size, left, max(1, left // width, size // 8))
            awaited.append(workers.submit(range(given, given + count)))
            given += count
        if part := awaited[0]():
            awaited.popleft()
            yield part
            if part.failure:
                raise part.failure
            fitting = part.games * workers.part_seconds() / max(part.seconds, 1e-6)
            size = max(1, min(int(fitting), _GROWTH * part.games, largest))
