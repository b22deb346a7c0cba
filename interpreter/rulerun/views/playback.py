"""Plays a log again with events on, from stop to stop. Views and front ends are built on this."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulerun.engine.chance import Logged
from rulerun.engine.driver import Driver, Events
from rulerun.engine.log import Entry, Made
from rulerun.engine.rules import Rules
from rulerun.engine.stepper import OUTCOMES, Stepper
from rulerun.lower.build import Build
from rulerun.runtime.events import Status
from rulerun.views.sight import WITH_EVENTS


@dataclass(frozen=True)
class Stretch:
    """The events up to a pause, a decision or the end. They hold secrets: see `Sight`."""

    events: Events
    status: Status


@dataclass(frozen=True)
class Bookmark:
    """A stop, for any playback of the same game to turn to."""

    block: bytes
    status: Status
    entries_read: int


class Playback:
    def __init__(
        self, rules: Rules, build: Build = WITH_EVENTS, driver: Driver | None = None
    ) -> None:
        """It makes a driver of its own unless it is lent one."""
        self.driver = driver or rules.new_driver("python", build)
        """Its state is the table at the last stop."""
        self.driver.drain()
        self._reader = Logged()
        self._stepper = Stepper(self.driver, self._reader)
        self._stepper.begin()

    def bookmark(self) -> Bookmark:
        return Bookmark(self.driver.block(), self._stepper.status, self._reader.entries_read)

    def turn_to(self, bookmark: Bookmark) -> None:
        self.driver.load(bookmark.block)
        self._stepper.status, self._reader.entries_read = bookmark.status, bookmark.entries_read

    def advance(self, log: Sequence[Entry]) -> Stretch | None:
        """The next stretch, or None if the log holds no more. The log may grow between calls."""
        stepper, self._reader.log = self._stepper, log
        if stepper.status in OUTCOMES:
            return None
        if stepper.status == Status.DECISION:
            if (entry := self._reader.next_entry()) is None:
                return None
            assert isinstance(entry, Made)
            stepper.decide(entry.move._row)
        if stepper.to_pause() in (Status.SHUFFLE, Status.LOT):
            return None
        return Stretch(self.driver.drain(), stepper.status)
