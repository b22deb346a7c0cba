"""One side's half of a game that two sides play together."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rulerun.diagnostics.errors import RuleError
from rulerun.diagnostics.report import Diagnostic
from rulerun.engine.driver import Driver, Events
from rulerun.engine.moves import Move
from rulerun.engine.stepper import Stepper
from rulerun.runtime.events import Event, Status
from rulerun.verify.diff.shuffles import Order, Shuffles
from rulerun.verify.diff.sides import Setting, Side

Action = str | int
"""A move's text, or the number of a scenario's `do`."""


@dataclass(frozen=True)
class Script:
    """All that it takes to play a game again."""

    setting: Setting
    seed: int
    number: int
    dealer: int | None = None
    decks: tuple[tuple[str, ...], ...] = ()
    """What the subject's first shuffles give, top first."""
    actions: tuple[Action, ...] = ()


@dataclass
class Shuffled:
    zone: int
    cards: tuple[str, ...]
    at: int
    """How many events came before it."""


@dataclass
class Record:
    """What has happened in a run."""

    dealer: int = 0
    shuffles: list[Shuffled] = field(default_factory=list)
    events: Events = field(default_factory=list)
    stops: list[int] = field(default_factory=list)
    """How many events came before each place where the machine stopped."""


class Run:
    """It stands at a decision, at the end, or at a `failure`. It is its own stepper's chance."""

    def __init__(self, side: Side, script: Script, shuffles: Shuffles, game: int) -> None:
        """`game` is 0 for the subject, and 1 for the other."""
        self.side, self.rules = side, side.rules(script.setting)
        self.driver = self.rules.driver
        self.record = Record()
        self.failure: Diagnostic | None = None
        self.legal: Sequence[Move] = []
        self._script, self._shuffles, self._game = script, shuffles, game
        self._stepper = Stepper(self.driver, self)
        self._read = 0
        self.driver.drain()
        self._stepper.begin()
        self.driver.seed(script.seed, script.number)
        self.act(None)

    @property
    def status(self) -> Status:
        return self._stepper.status

    @property
    def seat(self) -> int | None:
        return self.driver.state[self.driver.subject_at] if self.legal else None

    def act(self, action: Move | int | None) -> None:
        stepper, driver = self._stepper, self.driver
        try:
            if isinstance(action, int):
                driver.call(f"probe{action}")
            elif action is not None:
                stepper.decide(action._row)
            stepper.to_decision(self._stop)
            stepper.offer()
        except RuleError as error:
            self.failure = error.diagnostic
        self._stop()
        self.legal = []
        if self.failure is None and stepper.status is Status.DECISION:
            self.legal = self.rules.menus[driver.state[driver.decision_at]].legal(driver)

    def _stop(self) -> None:
        self.record.events += self.driver.drain()
        self.record.stops.append(len(self.record.events))

    def news(self) -> Events:
        """The events since the last call."""
        start, self._read = self._read, len(self.record.events)
        return self.record.events[start:]

    def draw_lot(self, driver: Driver) -> bool:
        dealer = self._script.dealer
        driver.settle(None if dealer is None else [dealer])
        self.record.dealer = driver.field("subject")
        return True

    def shuffle(self, driver: Driver) -> bool:
        self._stop()
        zone, names, done = driver.field("subject"), self.rules.notation.cards, self.record.shuffles
        name = self.rules.setup.places[zone].zone.name
        name = self.side.aliases.get(name, name)
        present = driver.cards(zone)
        held = [names[card].name for card in present]
        decks = () if self._game else self._script.decks
        is_new = False
        if self._is_still_shuffled(zone):
            order: tuple[str, ...] | None = done[-1].cards
        elif len(done) < len(decks) and sorted(decks[len(done)]) == sorted(held):
            order, is_new = decks[len(done)], True
        else:
            order = self._shuffles.take(self._game, name, held)
            is_new = order is None
        if order is None:
            driver.settle(None)
            order = tuple(names[card].name for card in reversed(driver.cards(zone)))
        else:
            twins: dict[str, list[int]] = {}
            for card, text in zip(present, held, strict=True):
                twins.setdefault(text, []).append(card)
            driver.stack([twins[text].pop() for text in order])
        if is_new:
            self._shuffles.leave(self._game, Order(name, order))
        done.append(Shuffled(zone, order, len(self.record.events)))
        return True

    def _is_still_shuffled(self, zone: int) -> bool:
        """Shuffling twice running is shuffling once."""
        record = self.record
        if not record.shuffles or record.shuffles[-1].zone != zone:
            return False
        since = record.events[record.shuffles[-1].at :]
        return all(event[0] in _IDLE for event in since)


_IDLE = (Event.ITEM, Event.VALUE, Event.SHUFFLE, Event.SET, Event.SAY)
