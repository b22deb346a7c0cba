"""Plays numbered games of a seed, and gives their results a column at a time."""

import shlex
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from weakref import WeakKeyDictionary

from rulerun.api.game import Game, rules_of
from rulerun.api.state import State, play_of
from rulerun.backends.locks import ForkSafeLock
from rulerun.bots.guests import name_of
from rulerun.bots.seats import RANDOM, TRAINED, Chooser, chooser, school, seat_names
from rulerun.bots.trained import Trained
from rulerun.diagnostics.errors import RuleError, RulerunError, SetupError
from rulerun.diagnostics.phrases import listed
from rulerun.engine.driver import Driver
from rulerun.engine.rules import ENGINES, Engine, Rules
from rulerun.engine.seeds import seed_or_new
from rulerun.engine.stepper import OUTCOMES
from rulerun.ir.arithmetic import signed
from rulerun.learning.hook import FOR_LEARNING
from rulerun.learning.player import seat_policy
from rulerun.lower.build import Build
from rulerun.lower.layout import BATCH, COLUMNS
from rulerun.model.tallies import Cell, cells

STATUS, LENGTH, WINNERS, SCORES = range(4)
"""The columns of a batch. From `SCORES` come each seat's score, and then whether each seat won."""
_PLAYOUTS = Build(playouts=True)
_STATUSES = {outcome: int(status) for status, outcome in OUTCOMES.items()}


class Stopped(Exception):
    """Nobody wants these games any more."""


@dataclass(frozen=True, eq=False)
class Plan:
    """With a game's number, all that decides how it goes."""

    game: Game
    seed: int
    engine: Engine
    seats: tuple[object, ...]

    @property
    def seat_names(self) -> list[str]:
        return [seat if isinstance(seat, str) else name_of(seat) for seat in self.seats]

    @property
    def has_decisions(self) -> bool:
        return bool(rules_of(self.game).decisions)

    @property
    def unit(self) -> str:
        """What a game's length is measured in."""
        return "decisions" if self.has_decisions else "steps"

    @property
    def is_stepped(self) -> bool:
        return self.has_decisions and any(map(_is_a_bot, self.seats))

    @property
    def is_played_out(self) -> bool:
        """Whether whole games can be played in one call of the machine."""
        return not self.is_stepped or self.trained is not None

    @cached_property
    def trained(self) -> Trained | None:
        """The bot in every seat that is not random, if it is a policy that playouts can follow."""
        first, *others = [seat for seat in self.seats if _is_a_bot(seat)] or [RANDOM]
        is_trained = isinstance(first, Trained) or str(first).partition(":")[0] == TRAINED
        if not (is_trained and self.has_decisions and self.engine == "native"):
            return None
        bot = chooser(first)
        return bot if isinstance(bot, Trained) and all(each == first for each in others) else None

    @property
    def sides(self) -> int:
        """Seat s plays for side s mod this."""
        return rules_of(self.game).setup.sides

    @property
    def tallies(self) -> list[Cell]:
        return cells(rules_of(self.game).setup)


def _is_a_bot(seat: object) -> bool:
    return not isinstance(seat, str) or seat != RANDOM


def planned(game: Game, seed: int | None, engine: Engine, seats: Iterable[object] | None) -> Plan:
    """Checks what a user gave. Seats that are not named are random."""
    if not isinstance(game, Game):
        raise SetupError("this takes a Game; get one with rulerun.load")
    if engine not in ENGINES:
        raise SetupError(f"the engine must be {listed(ENGINES)}")
    if isinstance(seats, str):
        seats = seat_names(seats)
    if seats is not None and not isinstance(seats, Iterable):
        raise SetupError("seats are a list, with a bot or its name for each")
    named = tuple(seats or ())
    for seat in named:
        chooser(seat)
    if len(named) > game.players:
        raise SetupError(f"{len(named)} seats are named, but {game.players} play")
    return Plan(game, seed_or_new(seed), engine, named + (RANDOM,) * (game.players - len(named)))


@dataclass(frozen=True)
class Batch:
    """Games with consecutive numbers. It can be read only until the next one is asked for."""

    first: int
    games: int
    column: Callable[[int], Sequence[int]]
    counted: Callable[[int], Mapping[int, int]]
    """How often each value comes in a column."""
    tally: Callable[[int], Sequence[int]]
    """A column for each of the plan's `tallies`, and then for each word of its gauges."""


@dataclass
class _Kept:
    """What one game has compiled for one engine."""

    drivers: dict[Build, list[Driver]] = field(default_factory=dict)
    """Those that no thread is using."""
    stepped: Game | None = None


_KEPT: WeakKeyDictionary[Rules, dict[Engine, _Kept]] = WeakKeyDictionary()
_COMPILING = ForkSafeLock()
_SEATED = threading.local()


def _kept(plan: Plan) -> _Kept:
    with _COMPILING:
        return _KEPT.setdefault(rules_of(plan.game), {}).setdefault(plan.engine, _Kept())


@contextmanager
def lent_driver(plan: Plan, build: Build) -> Iterator[Driver]:
    """It goes back only after a clean run: a failure leaves it in the middle of a game."""
    with _COMPILING:
        idle = _kept(plan).drivers.setdefault(build, [])
        driver = idle.pop() if idle else rules_of(plan.game).new_driver(plan.engine, build)
    yield driver
    idle.append(driver)


def stepped_game(plan: Plan) -> Game:
    """The game, with states that step on the plan's engine from the first move."""
    with _COMPILING:
        kept, rules = _kept(plan), rules_of(plan.game)
        if kept.stepped is None:
            settings = plan.game.players, rules.options, rules.step_limit
            twin = Rules(rules.definition, *settings, engine=plan.engine)
            _ = twin.driver
            kept.stepped = Game(twin)
        return kept.stepped


def bots_of(plan: Plan) -> list[Chooser]:
    """By seat. Each thread makes its own, once for a run."""
    if getattr(_SEATED, "plan", None) is not plan:
        _SEATED.bots, _SEATED.plan = [chooser(seat) for seat in plan.seats], plan
    bots: list[Chooser] = _SEATED.bots
    return bots


def prepare(plan: Plan) -> None:
    """Compiles now, so that it is not timed as play."""
    if not plan.is_played_out:
        game = stepped_game(plan)
        for bot in bots_of(plan):
            school(bot, rules_of(game))
    else:
        with _playing_out(plan):
            pass


@contextmanager
def _playing_out(plan: Plan) -> Iterator[Driver]:
    if plan.trained is None:
        with lent_driver(plan, _PLAYOUTS) as driver:
            yield driver
        return
    rules = rules_of(plan.game)
    with lent_driver(plan, FOR_LEARNING) as driver:
        seats = [at for at, seat in enumerate(plan.seats) if _is_a_bot(seat)]
        seat_policy(driver, rules, plan.trained.policy(rules), seats)
        yield driver


def batches(plan: Plan, numbers: range, stop: threading.Event) -> Iterator[Batch]:
    """If a game fails, those before it are given first, and then the error names it."""
    if not plan.is_played_out:
        yield from _stepped(plan, numbers, stop)
    else:
        with _playing_out(plan) as driver:
            yield from _played_out(plan, driver, numbers, stop)


def _played_out(
    plan: Plan, driver: Driver, numbers: range, stop: threading.Event
) -> Iterator[Batch]:
    places = [COLUMNS.index(name) for name in ("status", plan.unit, "winners")]
    places += range(len(COLUMNS), len(COLUMNS) + 2 * plan.game.players)

    def batch(first: int, games: int) -> Batch:
        return Batch(
            first,
            games,
            lambda column: driver.take("results", games, places[column] * BATCH),
            lambda column: driver.counted(places[column], games),
            lambda word: driver.tallied(word, games),
        )

    most = driver.machine.layout.batch
    for first in numbers[::most]:
        if stop.is_set():
            raise Stopped
        games = min(most, numbers.stop - first)
        try:
            driver.call("playouts", signed(plan.seed), first, games)
        except RuleError as error:
            failed = driver.failed_game()
            if failed > first:
                yield batch(first, failed - first)
            raise _blamed(error, plan, failed) from None
        yield batch(first, games)


def _stepped(plan: Plan, numbers: range, stop: threading.Event) -> Iterator[Batch]:
    game, bots = stepped_game(plan), bots_of(plan)
    for number in numbers:
        with blaming(plan, number):
            state = game.start(plan.seed, number=number)
            row = result(finished(state, bots, stop), game.players)
            driver = play_of(state).loaded()
            if driver.machine.layout.state["gauges"].size:
                driver.call("judge")
                driver.call("last_readings")
        yield _single(number, row, driver.tallies())


def _single(number: int, row: list[int], tallies: list[int]) -> Batch:
    return Batch(number, 1, lambda at: [row[at]], lambda at: {row[at]: 1}, lambda at: [tallies[at]])


def finished(state: State, bots: Sequence[Chooser], stop: threading.Event) -> State:
    while (seat := state.to_move) is not None:
        if stop.is_set():
            raise Stopped
        state.apply(bots[seat](state))
    return state


def result(state: State, players: int) -> list[int]:
    """A game's row of a batch."""
    assert state.outcome is not None
    winners = state.winners
    won = [int(seat in winners) for seat in range(players)]
    return [_STATUSES[state.outcome], state.move_count, len(winners), *state.scores, *won]


@contextmanager
def blaming(plan: Plan, number: int) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise _blamed(error, plan, number) from error.__cause__


def _blamed(error: Exception, plan: Plan, number: int) -> Exception:
    """The error, saying which game it came from."""
    where = f"in game {number} of seed {plan.seed}"
    if isinstance(error, RuleError):
        found = error.diagnostic
        flags = f"--seed {plan.seed} --number {number}"
        if plan.has_decisions:
            flags += f" --seats {shlex.quote(','.join(plan.seat_names))}"
        notes = (*found.notes, f'To watch it, give "rulerun play" this game and: {flags}')
        return RuleError(replace(found, message=f"{found.message} ({where})", notes=notes))
    if isinstance(error, RulerunError) and error.args and isinstance(error.args[0], str):
        error.args = (f"{error.args[0]} ({where})", *error.args[1:])
    else:
        error.add_note(f"This was {where}.")
    return error
