"""Plays a log again with events on, from stop to stop. Views and front ends are built on this."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulerun.engine.log import Entry, Lot, Made, Shuffle
from rulerun.engine.rules import Rules
from rulerun.lower.build import Build
from rulerun.runtime.events import Status
from rulerun.views.sight import WITH_EVENTS, Events


@dataclass(frozen=True)
class Stretch:
    """The events up to a pause, a decision or the end. They hold secrets: see `Sight`."""

    events: Events
    status: Status


class Playback:
    def __init__(self, rules: Rules, build: Build = WITH_EVENTS) -> None:
        self.driver = rules.new_driver("python", build)
        """Its state is the table at the last stop."""
        self.driver.call("reset")
        self._status = Status.PAUSE
        self._entries = 0

    def advance(self, log: Sequence[Entry]) -> Stretch | None:
        """The next stretch, or None if the log holds no more. The log may grow between calls."""
        if self._status >= Status.FINISHED:
            return None
        while True:
            if self._status != Status.PAUSE:
                if self._entries == len(log):
                    return None
                self._enter(log[self._entries])
                self._entries += 1
            self._status = Status(self.driver.call("run"))
            if self._status not in (Status.SHUFFLE, Status.LOT):
                return Stretch(self.driver.drain(), self._status)

    def _enter(self, entry: Entry) -> None:
        match entry:
            case Lot(dealer):
                self.driver.settle([dealer])
            case Shuffle(cards):
                self.driver.stack(cards)
            case Made(move=move):
                self.driver.decide(move._row)
