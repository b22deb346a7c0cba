"""One game at a time, as bytes that never change: starts it, steps it and observes it."""

import struct
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from rulerun.diagnostics.errors import RuleError
from rulerun.engine.rules import Rules
from rulerun.engine.tree import Leg
from rulerun.ir.arithmetic import signed
from rulerun.ir.nodes import Space
from rulerun.observing.hook import FOR_OBSERVING
from rulerun.runtime.events import Status


class Standing(NamedTuple):
    """A game at a decision or at its end."""

    record: bytes
    legal: bytes
    """For each action, 1 if it can come next."""
    status: int
    seat: int
    scores: Sequence[int]
    """Only at the end."""


class Desk:
    """For one thread. Get it with `desk_of`."""

    def __init__(self, rules: Rules) -> None:
        self._driver = driver = rules.new_driver("native", FOR_OBSERVING)
        layout, scratch = driver.machine.layout, driver.instance.words(Space.SCRATCH)
        assert isinstance(scratch, memoryview)

        def field(name: str) -> memoryview:
            place = layout.scratch[f"walk.{name}"]
            return scratch[place.start : place.start + place.size]

        self._words, self._peek = field("record"), field("peek").cast("B")
        self._record = self._words.cast("B")
        self._legal = field("legal").cast("B")[: len(rules.actions.names)]
        self._observation = field("observation").cast("B")
        self._status_at, self._players = layout.state["status"].start, rules.setup.players
        table = layout.scratch["table.number"].start - driver.machine.module.state_size
        self._begun_at = layout.scratch["table.begun_count"].start - table
        self._step, self._observe = map(driver.instance.function, ("step_one", "observe_one"))

    def start(self, seed: int, number: int) -> Standing:
        self._driver.call("start_one", signed(seed), number)
        return self._standing()

    def step(self, record: bytes, action: int) -> Standing:
        """The action must be legal. Raises `RuleError` if a rule fails."""
        self._record[:] = record
        self._step(action)
        return self._standing()

    def _standing(self) -> Standing:
        status, seat = self._words[self._status_at], self._words[self._driver.subject_at]
        scores = self._driver.take("scores", self._players) if status else ()
        return Standing(self._record.tobytes(), self._legal.tobytes(), status, seat, scores)

    def observe(self, record: bytes, seat: int | None, begun: Sequence[int] = ()) -> memoryview:
        """Floats, until the next call. None is an onlooker. `begun` goes in place of any such."""
        self._record[:] = record
        if begun:
            words = f"{1 + len(begun)}q"
            struct.pack_into(words, self._record, 8 * self._begun_at, len(begun), *begun)
        self._observe(self._players if seat is None else seat)
        return self._observation

    def retraced(self, record: bytes | None, legs: Iterable[Leg], block: bytes) -> bytes:
        """The record of a tree's game, which has come to this block from an earlier record."""
        self._record[:] = record or bytes(len(self._record))
        for leg in legs:
            self._retrace(leg)
        self._record[: len(block)] = block
        return self._record.tobytes()

    def peeked(self, record: bytes, leg: Leg, card: int | None) -> bytes:
        """The game where that leg is about to move the card, or else at its start."""
        self._record[:] = self._peek[:] = record
        if card is not None:
            self._driver.put("walk.peek_card", [card + 1])
            with suppress(RuleError):  # The card is a stand-in, and may be the cause.
                self._retrace(leg)
            self._driver.put("walk.peek_card", [0])
        self._peek.cast("q")[self._status_at] = Status.SHUFFLE
        return self._peek.tobytes()

    def _retrace(self, leg: Leg) -> None:
        self._record[: len(leg.block)] = leg.block
        if leg.row is not None:
            self._driver.choose(*leg.row)
        self._driver.call("retrace", leg.row is not None)


def desk_of(rules: Rules) -> Desk:
    return rules.for_this_thread(Desk)
