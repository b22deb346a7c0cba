"""A game in progress."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal, TypeVar

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import IllegalMove, RuleError, SampleError, SetupError, UnknownName
from rulerun.diagnostics.phrases import either, listed, quoted
from rulerun.diagnostics.report import Diagnostic
from rulerun.engine.driver import Driver
from rulerun.engine.log import Course, Entry, Lot, Made, Origin, Shuffle
from rulerun.engine.moves import Move, readings
from rulerun.engine.notation import Card, Plain
from rulerun.engine.rules import Rules
from rulerun.engine.seeds import seed_or_new, stream
from rulerun.model.values import Holder
from rulerun.runtime.events import Status
from rulerun.sampler.facts import Knowledge
from rulerun.sampler.sampling import guesses
from rulerun.views.history import Views
from rulerun.views.refusals import refusal

Outcome = Literal["finished", "endless", "truncated"]
OUTCOMES: dict[int, Outcome] = {
    Status.FINISHED: "finished",
    Status.ENDLESS: "endless",
    Status.TRUNCATED: "truncated",
}
_DECISION = int(Status.DECISION)


class FailedInPlay(RuleError):
    """Carries the game up to the failure, the failing move included."""

    def __init__(self, diagnostic: Diagnostic, rules: Rules, course: Course) -> None:
        super().__init__(diagnostic)
        self.rules, self.course = rules, course

    def __reduce__(self) -> tuple[Any, ...]:
        return RuleError, (self.diagnostic,)


class State:
    """Made by `Game.start`. It always stands at a decision or at the end."""

    def __init__(self, rules: Rules, origin: Origin) -> None:
        self._rules = rules
        self._origin = origin
        self._log: list[Entry] = []
        self._shuffles = 0
        self._views: Views | None = None
        driver = rules.driver
        driver.call("reset")
        self._advance(driver, None)

    def _advance(self, driver: Driver, move: Move | None) -> None:
        """Makes any move that the driver was given, and runs to the next decision.

        Nothing changes unless that succeeds.
        """
        entries: list[Entry] = [Made(self._seat, move)] if move else []
        try:
            status = driver.make_move() if move else driver.call("go_on")
            if status != _DECISION:
                status = self._through_chance(driver, status, entries)
        except RuleError as error:
            course = Course(self._origin, (*self._log, *entries))
            raise FailedInPlay(error.diagnostic, self._rules, course) from None
        self._log += entries
        self._stop(driver, status)

    def _stop(self, driver: Driver, status: int) -> None:
        self._status: int = status
        self._block: bytes = driver.block()
        self._seat: int = driver.state[driver.subject_at]
        self._decision: int = driver.state[driver.decision_at]
        self._moves: list[Move] = (
            self._rules.menus[self._decision].legal(driver) if status == _DECISION else []
        )

    def _through_chance(self, driver: Driver, status: int, entries: list[Entry]) -> int:
        shuffles = self._shuffles
        while status != _DECISION and status not in OUTCOMES:
            if status == Status.LOT:
                entries.append(self._lot(driver))
            elif status == Status.SHUFFLE:
                entries.append(self._shuffle(driver, shuffles))
                shuffles += 1
            status = driver.call("go_on")
        self._shuffles = shuffles
        return status

    def _lot(self, driver: Driver) -> Lot:
        origin = self._origin
        driver.seed(origin.seed, origin.number)
        driver.settle(None if origin.dealer is None else [origin.dealer])
        return Lot(driver.field("subject"))

    def _shuffle(self, driver: Driver, index: int) -> Shuffle:
        if (cards := self._stacked(driver, index)) is not None:
            driver.stack(cards)
        else:
            driver.seed(self._origin.seed, self._origin.number)
            driver.settle(None)
        return Shuffle(tuple(driver.cards(driver.field("subject"))[::-1]))

    def _stacked(self, driver: Driver, index: int) -> list[int] | None:
        """The cards that a shuffle must give, top first, unless it is left to the seed."""
        if index >= len(self._origin.decks):
            return None
        names = self._rules.notation.cards
        present, deck = driver.cards(driver.field("subject")), self._origin.decks[index]
        have, want = (Counter(names[card].name for card in cards) for cards in (present, deck))
        if have != want:
            faults = [("lacks", have - want), ("should not have", want - have)]
            wrong = [
                f"{verb} {listed(cards.elements(), 'and', 8)}" for verb, cards in faults if cards
            ]
            message = f"must hold exactly the {len(present)} cards shuffled"
            raise SetupError(f"deck {index + 1} {message}, but it {' and '.join(wrong)}")
        twins: dict[Card, list[int]] = {}
        for card in present:
            twins.setdefault(names[card], []).append(card)
        return [twins[names[card]].pop() for card in deck]

    def _loaded(self) -> Driver:
        driver = self._rules.driver
        driver.load(self._block)
        return driver

    @property
    def seed(self) -> int:
        """The seed given to `start`, or the one that it drew."""
        return self._origin.seed

    @property
    def to_move(self) -> int | None:
        """The seat to decide, or None when the game is over."""
        return self._seat if self._moves else None

    @property
    def is_over(self) -> bool:
        return not self._moves

    @property
    def outcome(self) -> Outcome | None:
        return OUTCOMES.get(self._status)

    @property
    def scores(self) -> list[int]:
        """Each seat's score as it stands."""
        return self._judged("scores")

    @property
    def winners(self) -> list[int]:
        """The winning seats, ascending. There are none unless the game is `finished`."""
        if self._status != Status.FINISHED:
            return []
        return [seat for seat, won in enumerate(self._judged("winners")) if won]

    def _judged(self, name: str) -> list[int]:
        driver = self._loaded()
        driver.call("judge")
        return driver.take(name, self._rules.setup.players)

    @property
    def moves(self) -> list[Move]:
        """The moves made so far. Secrets and all: this is the referee's list."""
        return [entry.move for entry in self._log if isinstance(entry, Made)]

    @property
    def move_count(self) -> int:
        return len(self._log) - self._shuffles - 1

    def legal_moves(self) -> list[Move]:
        """In the order the definition lists them. Empty when the game is over."""
        return self._moves.copy()

    def apply(self, move: Move | str) -> None:
        """Makes a move, given as itself or as text.

        Raises `IllegalMove` if it is refused and `RuleError` if a rule fails. Either way the state
        is as it was.
        """
        move, driver = self.find(move), self._rules.driver
        driver.load(self._block)
        driver.choose(*move._row)
        self._advance(driver, move)

    def find(self, move: Move | str) -> Move:
        """The legal move that a text means, without making it. Raises `IllegalMove` if none."""
        for legal in self._moves:
            if legal is move:
                return legal
        return self._moves[self._find(move, self._moves)]

    def _find(self, move: Move | str, legal: list[Move]) -> int:
        if not legal:
            raise IllegalMove("The game is over.")
        if not isinstance(move, Move | str):
            raise IllegalMove(f"A move is a Move or its text, not {type(move).__name__}.")
        text, texts = str(move), [each.text for each in legal]
        if text in texts:
            return texts.index(text)
        rules = self._rules
        requests = readings(text, rules.decisions[self._decision], legal, rules.notation)
        meant = [request.move.text for request in requests if request.move.text in texts]
        if len(meant) > 1:
            raise IllegalMove(f"That could mean {listed(map(quoted, meant))}.")
        if not meant:
            raise IllegalMove(refusal(rules, self._block, requests[0]))
        return texts.index(meant[0])

    def legal_actions(self, begun: Sequence[int] = ()) -> list[int]:
        """The numbers of `Game.actions` that can follow `begun`; none once those are a move."""
        following = self._after(begun)
        return [] if isinstance(following, Move) else following

    def move_of(self, actions: Sequence[int]) -> Move:
        """The legal move that these actions add up to. Raises `IllegalMove` if there is none."""
        if not isinstance(move := self._after(actions), Move):
            raise IllegalMove("These actions are not a whole legal move.")
        return move

    def _after(self, begun: Sequence[int]) -> list[int] | Move:
        if self.is_over:
            return []
        decision = self._rules.decisions[self._decision]
        return self._rules.actions.after(decision, self.legal_moves(), begun)

    def value(self, name: str, seat: int | None = None) -> Any:
        """The referee's look at a variable. With no seat, a player's or a team's gives a list."""
        setup = self._rules.setup
        variable = _named(setup.program.variables, name, "variable")
        driver = self._loaded()
        values: list[Plain | list[Plain]] = [
            self._rules.notation.values(variable.type, driver.variable(variable, owner))
            for owner in range(setup.owners(variable))
        ]
        return values if variable.per and seat is None else values[self._owner(variable, seat)]

    def cards(self, zone: str, seat: int | None = None, slot: int | None = None) -> list[Card]:
        """The referee's look at a zone: top card first if it is ordered, or else in pack order.

        A team's zone is found by any of its seats. With no slot, a row gives those of every slot.
        """
        setup = self._rules.setup
        declared = _named(setup.program.zones, zone, "zone")
        slots = range(1, setup.slots(declared) + 1)
        if slot is not None and (slot not in slots or not declared.slots):
            raise UnknownName(f"{quoted(zone)} has no slot {slot!r}")
        first = setup.first_place[zone] + self._owner(declared, seat) * len(slots) - 1
        driver, order = self._loaded(), -1 if declared.ordered else 1
        cards = [driver.cards(first + each)[::order] for each in slots if slot in (None, each)]
        return [self._rules.notation.cards[card] for held in cards for card in held]

    def _owner(self, holder: Holder, seat: int | None) -> int:
        if seat is None and holder.per:
            raise UnknownName(f"each {holder.per} has a {quoted(holder.name)}; give a seat")
        return 0 if seat is None else self._rules.seat(seat) % self._rules.setup.owners(holder)

    def view(self, seat: int | None) -> dict[str, Any]:
        """JSON-ready: all that this seat sees and has seen, and no more. None is an onlooker."""
        seat = None if seat is None else self._rules.seat(seat)
        self._views = self._views or Views(self._rules)
        own_turn = seat is not None and seat == self.to_move
        return {
            "seat": seat,
            "to_move": self.to_move,
            "phase": None if self.is_over else self._rules.decisions[self._decision].ask.phase,
            "legal_moves": [move.text for move in self.legal_moves()] if own_turn else [],
            "outcome": self.outcome,
            "scores": self.scores if self.is_over else None,
            "winners": self.winners,
            **self._views.of(seat, self._log),
        }

    def sample(self, seat: int, seed: int | None = None) -> "State":
        """A playable state that this seat cannot tell from this one, with all else drawn afresh.

        It depends only on the seat's view and `seed`. Raises `SampleError` if none is found.
        """
        known, view = knowledge(self, self._rules.seat(seat)), self.view(seat)
        key = stream(seed_or_new(seed), "sample")
        for guess in guesses(self._rules, known, key):
            origin = Origin(
                stream(key, "future") % 2**32, 0, known.first_dealer, tuple(guess.decks)
            )
            with suppress(RuleError, IllegalMove, SetupError):
                if (state := replayed(self._rules, origin, guess.moves)).view(seat) == view:
                    return state
        raise SampleError(
            f"no game that looks the same to seat {seat} was found within the limit on sampling, "
            f"{limits.SAMPLE_STEPS:,} steps"
        )

    def clone(self) -> "State":
        """An independent copy."""
        twin = object.__new__(State)
        twin.__dict__.update(self.__dict__)
        twin._log, twin._views = self._log.copy(), None
        return twin

    def rewound(self, moves: int) -> "State":
        """A copy of the game as it stood after its first `moves` moves."""
        if moves not in range(self.move_count + 1):
            raise SetupError(
                f"{self.move_count} moves have been made; it cannot go back to {moves!r}"
            )
        return replayed(self._rules, self._origin, self.moves[:moves])

    def __copy__(self) -> "State":
        return self.clone()

    def __deepcopy__(self, _: object) -> "State":
        return self.clone()

    def __reduce__(self) -> tuple[object, ...]:
        return replayed, (self._rules, self._origin, [move.text for move in self.moves])

    def __repr__(self) -> str:
        where = self.outcome or f"seat {self.to_move} to move"
        return f"<State of {self._rules.setup.program.name}, {where}>"


def replayed(rules: Rules, origin: Origin, moves: Sequence[Move | str]) -> State:
    state = State(rules, origin)
    for move in moves:
        state.apply(move)
    return state


def inside(state: State) -> tuple[Rules, Origin, Sequence[Entry]]:
    """What the rest of the package may read of a state, beyond what anyone may."""
    return state._rules, state._origin, state._log


def knowledge(state: State, seat: int) -> Knowledge:
    state._views = state._views or Views(state._rules)
    history = state._views.history(seat, state._log)
    legal = len(state._moves) if seat == state.to_move else 0
    scores = state.scores if state.is_over else ()
    return Knowledge(seat, history, state._status, state.to_move, legal, scores)


_Held = TypeVar("_Held", bound=Holder)


def _named(holders: Sequence[_Held], name: str, what: str) -> _Held:
    for holder in holders:
        if holder.name == name:
            return holder
    advice = either(str(name), [holder.name for holder in holders])
    raise UnknownName(f"no {what} is called {quoted(str(name))}{advice}")
