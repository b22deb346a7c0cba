"""Takes a machine from stop to stop. Whoever steps it says where chance comes from."""

from collections.abc import Callable
from typing import Literal, Protocol

from rulerun.engine.driver import Driver
from rulerun.engine.moves import Row
from rulerun.runtime.events import Status

Outcome = Literal["finished", "endless", "truncated"]
OUTCOMES: dict[int, Outcome] = {
    Status.FINISHED: "finished",
    Status.ENDLESS: "endless",
    Status.TRUNCATED: "truncated",
}
_STATUSES = {int(status): status for status in Status}
_PAUSE, _LOT, _SHUFFLE = Status.PAUSE, Status.LOT, Status.SHUFFLE


class Chance(Protocol):
    """Each method carries out what the machine waits for, or leaves it open and returns False."""

    def draw_lot(self, driver: Driver) -> bool: ...

    def shuffle(self, driver: Driver) -> bool: ...


class Stepper:
    def __init__(self, driver: Driver, chance: Chance, status: int = Status.PAUSE) -> None:
        """`status` is what the driver's game waits for. At a pause that is nothing."""
        self.driver, self._chance, self.status = driver, chance, _STATUSES[status]

    def begin(self) -> None:
        """Clears the table for a new game."""
        self.driver.call("reset")
        self.status = _PAUSE

    def decide(self, row: Row) -> None:
        """Answers the decision. The move is carried out when the game runs on."""
        self.driver.decide(row)
        self.status = _PAUSE

    def to_pause(self) -> Status:
        """Runs on to a pause, a decision, the end, or chance that is left open."""
        while self._can_run():
            self.status = _STATUSES[self.driver.call("run")]
            if self.status is _PAUSE:
                break
        return self.status

    def to_decision(self, at_pause: Callable[[], object] | None = None) -> Status:
        """Like `to_pause`, but it passes the pauses."""
        while self.to_pause() is _PAUSE:
            if at_pause:
                at_pause()
        return self.status

    def offer(self) -> None:
        """At a decision, has the machine make the offers that a `Menu` reads."""
        if self.status is Status.DECISION:
            self.driver.call("list_moves")

    def _can_run(self) -> bool:
        """Settles any chance that the game waits for."""
        if self.status is _LOT:
            return self._chance.draw_lot(self.driver)
        if self.status is _SHUFFLE:
            return self._chance.shuffle(self.driver)
        return self.status is _PAUSE
