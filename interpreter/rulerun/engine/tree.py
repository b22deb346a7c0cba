"""A game as a tree that forks at chance, one card at a time, as well as at decisions.

Nodes never change. A shuffle leaves its cards *undrawn*: they lie in some stand-in order, and each
fork settles which of them lies in one place. In most zones every place is settled at once. In a
*lazy* zone, whose order the rules learn only by taking cards out, a place is settled when play
touches it: that run of the machine is thrown away, and made again with the right card there.
"""

import threading
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import RuleError
from rulerun.engine.chance import LeftOpen, Seeded
from rulerun.engine.driver import Driver, Events
from rulerun.engine.log import Origin
from rulerun.engine.moves import Move, Row
from rulerun.engine.rules import Rules
from rulerun.engine.stepper import Stepper
from rulerun.ir.nodes import Space
from rulerun.lower.build import Build
from rulerun.model.setup import first_twins
from rulerun.runtime.events import Event, Status

_TOUCHES = frozenset((int(Event.TRANSFER), int(Event.TURN), int(Event.MARK)))


@dataclass(frozen=True, slots=True)
class Luck:
    """What chance has settled so far."""

    seeded: Origin | None = None
    """If given, its seed settles everything, and the tree never forks at chance."""
    dealer: int | None = None
    decks: tuple[tuple[int, ...], ...] = ()
    """Each shuffle, top card first."""
    undrawn: Mapping[int, tuple[int, int]] = field(default_factory=dict)
    """By card: its zone, and which of `decks` put it there."""

    @property
    def origin(self) -> Origin:
        """What a `State` must start from to have the same luck."""
        return self.seeded or Origin(0, 0, self.dealer, self.decks)


class Leg(NamedTuple):
    """One run of the machine, up to chance, a decision or the end."""

    block: bytes
    row: Row | None
    """The move that it begins with."""


@dataclass(frozen=True, slots=True)
class Stop:
    """A decision or the end."""

    block: bytes
    luck: Luck
    stretches: tuple[Events, ...]
    """The events since the last stop, cut at pauses. They hold secrets: see `Sight`."""
    legs: tuple[Leg, ...]
    """The way here from the last stop."""
    status: Status
    seat: int
    decision: int
    moves: Sequence[Move]


@dataclass(frozen=True, slots=True)
class _Run:
    """The way from one stop to the next, as far as it is certain."""

    block: bytes
    luck: Luck
    row: Row | None = None
    """A move that is yet to be made in `block`."""
    stretches: tuple[Events, ...] = ()
    """The last one is still open."""
    legs: tuple[Leg, ...] = ()
    shuffling: int | None = None
    """A zone whose shuffle is yet to be carried out in `block`."""


@dataclass(frozen=True, slots=True)
class Fork:
    """A chance event. Outcomes are cards, each as the first of its twins, and then dealers."""

    weights: dict[int, int]
    """By outcome, ascending."""
    run: _Run
    stand_in: int | None
    """The card that lies in the place to be settled. The lot for the dealer has none."""
    lead_up: tuple[Events, ...] = ()
    """What a run that was thrown away did before it touched that card, and will do again."""
    is_moved: bool = False
    """That run was about to move the card."""

    @property
    def stretches(self) -> tuple[Events, ...]:
        """The events since the last stop, as `Stop` has them."""
        return _extended(self.run.stretches, self.lead_up) if self.lead_up else self.run.stretches


class Tree:
    def __init__(self, rules: Rules, lazy: Collection[str] = ()) -> None:
        """`lazy` names zones that nobody sees, and whose order no rule reads."""
        self._rules = rules
        self._pack, self._first_twin = rules.setup.pack, first_twins(rules.setup)
        self._is_lazy = [place.zone.name in lazy for place in rules.setup.places]
        self._threads = threading.local()
        dealers = (f"dealer {seat}" for seat in range(rules.setup.players))
        self.outcomes = (*(f"card {card}" for card in rules.notation.cards), *dealers)
        """Each outcome's name, by number."""

    def driver(self, block: bytes | None = None) -> Driver:
        """This thread's, with any block loaded and no events left over."""
        if not hasattr(self._threads, "driver"):
            self._threads.driver = self._rules.new_driver("python", Build(events=True))
        driver: Driver = self._threads.driver
        if block is not None:
            driver.load(block)
            driver.drain()
        return driver

    def root(self, seeded: Origin | None = None) -> Stop | Fork:
        driver = self.driver()
        driver.call("reset")
        return self._go(_Run(driver.block(), Luck(seeded)))

    def after_move(self, stop: Stop, move: Move) -> Stop | Fork:
        """`move` must be one of the stop's. Raises `RuleError` if a rule fails."""
        return self._go(_Run(stop.block, stop.luck, move._row))

    def after_chance(self, fork: Fork, outcome: int) -> Stop | Fork:
        """`outcome` must be one of the fork's. Raises `RuleError` if a rule fails."""
        if fork.stand_in is None:
            return self._go(self._lot(fork.run, outcome - len(self._pack)))
        return self._go(self._drawn(fork.run, fork.stand_in, outcome))

    def outcome_in(self, fork: Fork, dealer: int, decks: Sequence[Sequence[int]]) -> int:
        """The outcome that this fork has in a game with this first dealer and these shuffles."""
        if fork.stand_in is None:
            return len(self._pack) + dealer
        _, deck = fork.run.luck.undrawn[fork.stand_in]
        return self._first_twin[decks[deck][fork.run.luck.decks[deck].index(fork.stand_in)]]

    def scores(self, stop: Stop) -> list[int]:
        return self.driver(stop.block).judged("scores", self._rules.setup.players)

    def _go(self, run: _Run) -> Stop | Fork:
        while True:
            found = self._attempt(run) if run.shuffling is None else self._shuffle(run)
            if isinstance(found, _Run):
                run = found
            elif isinstance(found, Stop) or len(found.weights) > 1:
                return found
            elif found.stand_in is None:
                run = self._lot(found.run, 0)
            else:
                run = self._drawn(found.run, found.stand_in, *found.weights)

    def _attempt(self, run: _Run) -> Stop | Fork | _Run:
        """Runs the machine until it needs a decision, or chance that no seed settles."""
        driver = self.driver(run.block)
        driver.put("work_left", [limits.WORK])
        stepper = Stepper(driver, Seeded(run.luck.seeded) if run.luck.seeded else LeftOpen())
        if run.row is not None:
            stepper.decide(run.row)
        fresh: list[Events] = []
        try:
            status = stepper.to_decision(lambda: fresh.append(driver.drain()))
        except RuleError:
            # The failure may be the stand-in's doing.
            if isinstance(found := self._touching(run, [*fresh, driver.drain()]), Luck):
                raise
            return found
        fresh.append(driver.drain())
        if isinstance(luck := self._touching(run, fresh), Fork):
            return luck
        stretches, subject = _extended(run.stretches, fresh), driver.field("subject")
        run = _Run(driver.block(), luck, None, stretches, (*run.legs, Leg(run.block, run.row)))
        if status == Status.SHUFFLE:
            return self._unshuffled(replace(run, shuffling=subject), driver)
        if status == Status.LOT:
            if subject >= 0:
                return self._lot(run, None)
            dealers = range(len(self._pack), len(self.outcomes))
            return Fork(dict.fromkeys(dealers, 1), run, None)
        stepper.offer()
        decision = driver.field("decision")
        moves = self._rules.menus[decision].legal(driver) if status == Status.DECISION else []
        return Stop(run.block, luck, stretches, run.legs, status, subject, decision, moves)

    def _touching(self, run: _Run, fresh: list[Events]) -> Fork | Luck:
        """A fork at the first undrawn card that these events touch, or else the luck after them."""
        undrawn = run.luck.undrawn
        for number, stretch in enumerate(fresh if undrawn else ()):
            for at, event in enumerate(stretch):
                if event[0] in _TOUCHES and event[1] in undrawn:
                    lead_up = (*fresh[:number], stretch[:at])
                    return self._fork(run, event[1], lead_up, event[0] == Event.TRANSFER)
                if event[0] == Event.DEAL:
                    return replace(run.luck, undrawn={})
        return run.luck

    def _lot(self, run: _Run, dealer: int | None) -> _Run:
        """None is the dealer that the rules have fixed."""
        driver = self.driver(run.block)
        driver.settle(None if dealer is None else [dealer])
        luck = replace(run.luck, dealer=driver.field("subject"))
        return replace(run, block=driver.block(), luck=luck)

    def _unshuffled(self, run: _Run, driver: Driver) -> _Run:
        luck, zone = run.luck, driver.field("subject")
        # A shuffle leaves twins in pack order from the bottom up, and so must these stand-ins.
        deck = tuple(sorted(driver.cards(zone), reverse=True))
        undrawn = {**luck.undrawn, **dict.fromkeys(deck, (zone, len(luck.decks)))}
        return replace(run, luck=replace(luck, decks=(*luck.decks, deck), undrawn=undrawn))

    def _shuffle(self, run: _Run) -> Fork | _Run:
        assert run.shuffling is not None
        luck = run.luck
        if not self._is_lazy[run.shuffling]:
            for card in luck.decks[-1]:
                if card in luck.undrawn:
                    return self._fork(run, card)
        driver = self.driver(run.block)
        driver.stack(luck.decks[-1])
        stretches = _extended(run.stretches, [driver.drain()])
        return _Run(driver.block(), luck, None, stretches, run.legs)

    def _fork(
        self, run: _Run, stand_in: int, lead_up: tuple[Events, ...] = (), is_moved: bool = False
    ) -> Fork:
        weights = Counter(self._first_twin[card] for card in _rivals(run.luck, stand_in))
        return Fork(dict(sorted(weights.items())), run, stand_in, lead_up, is_moved)

    def _drawn(self, run: _Run, stand_in: int, outcome: int) -> _Run:
        """The same run, with the card drawn and its stand-in in each other's places."""
        luck = run.luck
        card = max(each for each in _rivals(luck, stand_in) if self._first_twin[each] == outcome)
        undrawn, decks = dict(luck.undrawn), list(luck.decks)
        zone, deck = undrawn.pop(card)
        decks[deck] = _exchanged(decks[deck], card, stand_in)
        driver = self.driver(run.block)
        _reorder(driver, len(self._pack) + zone, _exchanged(driver.cards(zone), card, stand_in))
        # A position saved in the run that was thrown away must not pass for a repetition.
        driver.put("snapshot_loop", [-1])
        luck = replace(luck, decks=tuple(decks), undrawn=undrawn)
        return replace(run, block=driver.block(), luck=luck)


def _rivals(luck: Luck, card: int) -> list[int]:
    """The undrawn cards that may lie where this one does."""
    return [each for each, home in luck.undrawn.items() if home == luck.undrawn[card]]


def _exchanged(cards: Sequence[int], one: int, other: int) -> tuple[int, ...]:
    """Both must be among the cards."""
    order = list(cards)
    order[cards.index(one)], order[cards.index(other)] = other, one
    return tuple(order)


def _extended(stretches: tuple[Events, ...], fresh: Sequence[Events]) -> tuple[Events, ...]:
    return (*stretches[:-1], stretches[-1] + fresh[0], *fresh[1:]) if stretches else tuple(fresh)


def _reorder(driver: Driver, ring: int, cards: Sequence[int]) -> None:
    """Links an ordered zone's own cards anew, bottom first. See `runtime.routines.cards`."""
    above, below = (driver.machine.layout.state[name].start for name in ("above", "below"))
    for lower, upper in pairwise([ring, *cards, ring]):
        if driver.state[above + lower] != upper or driver.state[below + upper] != lower:
            driver.instance.write(Space.STATE, above + lower, [upper])
            driver.instance.write(Space.STATE, below + upper, [lower])
