"""Plays the same games on several builds and back ends. If they differ, rulerun is at fault.

Random play runs a build with invariants and coverage, which nobody plays. This holds it against
those that people do play, and against the program as it was lowered.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from rulerun.diagnostics.errors import RuleError
from rulerun.diagnostics.phrases import counted, listed
from rulerun.diagnostics.report import Diagnostic
from rulerun.engine.chance import Seeded
from rulerun.engine.driver import Driver
from rulerun.engine.legal import notable
from rulerun.engine.log import Origin
from rulerun.engine.random_seat import seeded_move
from rulerun.engine.rules import Engine, Rules
from rulerun.engine.stepper import OUTCOMES, Stepper
from rulerun.ir.arithmetic import signed
from rulerun.lower.build import Build
from rulerun.runtime.events import Status
from rulerun.verify.trials import BUILD, work_done

_GAMES_PLAYED_OUT = 100
_GAMES_STEPPED = 10
_STEPS = 1_000
"""In all: a whole match of most games, and for each build about as long as it takes to compile."""
_ENTRIES_A_STEP = 20
"""Going through so many list entries, or listing so many moves, counts as a step."""
_FAILURES = (RuleError, RuntimeError, ArithmeticError, LookupError, NameError, ValueError)
"""All but the first are what a miscompiled program raises."""
_AT_END = "at its end"

_Facts = dict[str, object]
"""What must be the same at some point of a game, by its name."""


@dataclass(frozen=True)
class _Way:
    name: str
    engine: Engine
    build: Build


_TEST_PLAYOUTS = _Way("in the test's playouts", "native", BUILD)
_PLAYOUTS = _Way("in a simulation", "native", Build(playouts=True))
_TEST_STEPPED = _Way("stepped by the test", "native", BUILD)
_TEST_UNOPTIMISED = _Way("unoptimised in Python", "python", replace(BUILD, passes=frozenset()))
_OTHERS_STEPPED = (
    _Way("stepped natively", "native", Build()),
    _Way("stepped in Python", "python", Build()),
    _Way("stepped with events", "python", Build(events=True)),
    _Way("unoptimised in Python", "python", Build(passes=frozenset())),
)


class Agreement:
    """Each method returns a finding, or None if the builds agree as far as it can afford to go."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self._rules, self._seed = rules, seed
        self._steps_left = _STEPS

    def on_sound_games(self, games: int) -> Diagnostic | None:
        """The test's own build must have found no fault in so many games."""
        for number in range(min(games, _GAMES_PLAYED_OUT)):
            ours, theirs = (self._played_out(way, number) for way in (_TEST_PLAYOUTS, _PLAYOUTS))
            if ours != theirs:
                return self._finding(number, _AT_END, (_TEST_PLAYOUTS, ours), (_PLAYOUTS, theirs))
        for number in range(min(games, _GAMES_STEPPED)):
            if found := self._compare_steps(number, _OTHERS_STEPPED):
                return found
        return None

    def on_faulty_game(self, number: int) -> Diagnostic | None:
        """Whether the author is to blame. Only the test's own build checks invariants."""
        return self._compare_steps(number, (_TEST_UNOPTIMISED,))

    def _compare_steps(self, number: int, ways: tuple[_Way, ...]) -> Diagnostic | None:
        if not (expected := self._affordable(number)):
            return None
        last = expected[-1]
        if "outcome" in last and (end := self._played_out(_TEST_PLAYOUTS, number)) != last:
            return self._finding(number, _AT_END, (_TEST_PLAYOUTS, end), (_TEST_STEPPED, last))
        for way in ways:
            stops = islice(self._stepped(way, number), len(expected))
            for moves, (ours, (theirs, _)) in enumerate(zip(expected, stops, strict=True)):
                if ours != theirs:
                    when = f"after {counted(moves, 'move')}"
                    return self._finding(number, when, (_TEST_STEPPED, ours), (way, theirs))
        return None

    def _affordable(self, number: int) -> list[_Facts]:
        """As much of a game as Python can be asked to follow. Native play finds what it costs."""
        found: list[_Facts] = []
        if self._steps_left > 0:
            for facts, steps in self._stepped(_TEST_STEPPED, number):
                self._steps_left -= steps
                if self._steps_left < 0:
                    break
                found.append(facts)
        return found

    def _played_out(self, way: _Way, number: int) -> _Facts:
        driver, players = self._rules.own_driver(way.engine, way.build), self._rules.setup.players
        try:
            driver.call("playouts", signed(self._seed), number, 1)
        except _FAILURES as error:
            # Or the driver would go on making its own moves when it is stepped.
            driver.put("automatic", [0])
            return _failure(error)
        return _ending(driver, driver.take("scores", players))

    def _stepped(self, way: _Way, number: int) -> Iterator[tuple[_Facts, int]]:
        """Each decision and then the end, with the steps' worth of effort that it took to reach."""
        rules = self._rules
        driver, menus = rules.own_driver(way.engine, way.build), rules.menus_of(way.build)
        stepper = Stepper(driver, Seeded(Origin(self._seed, number, None, ())))
        steps = 0
        stepper.begin()
        try:
            while stepper.to_decision() == Status.DECISION:
                work = work_done(driver)
                stepper.offer()
                legal = menus[driver.field("decision")].legal(driver)
                moves = [move.text for move in notable(legal)]
                work += work_done(driver) + len(moves)
                before, steps = steps, driver.field("steps")
                facts: _Facts = {"seat to move": driver.field("subject"), "legal moves": moves}
                facts["count of legal moves"] = len(legal)
                yield facts, steps - before + work // _ENTRIES_A_STEP
                driver.seed(self._seed, number)
                decision = rules.decisions[driver.field("decision")]
                stepper.decide(seeded_move(driver, decision, legal, driver.field("decisions"))._row)
            work = work_done(driver)
            facts = _ending(driver, driver.judged("scores", rules.setup.players))
            work += work_done(driver)
        except _FAILURES as error:
            facts, work = _failure(error), work_done(driver)
        yield facts, 1 + driver.field("steps") - steps + work // _ENTRIES_A_STEP

    def _finding(self, number: int, when: str, *sides: tuple[_Way, _Facts]) -> Diagnostic:
        (_, ours), (_, theirs) = sides
        fact = next(each for each in ours | theirs if ours.get(each) != theirs.get(each))
        setup = self._rules.setup
        notes = [f"with {setup}, in game {number} of seed {self._seed}, {when}"]
        for way, facts in sides:
            shown = fact if fact in facts else next(iter(facts))
            notes.append(f"{shown} {way.name}: {_spelt(facts[shown])}")
        message = (
            "rulerun plays one game in two ways; that is a fault in rulerun, not in this "
            "definition, so please report it"
        )
        return Diagnostic(setup.program.span, "miscompile", message, notes=tuple(notes))


def _ending(driver: Driver, scores: list[int]) -> _Facts:
    setup = driver.machine.layout.setup
    facts: _Facts = {"outcome": OUTCOMES.get(driver.field("status")), "scores": scores}
    facts |= {name: driver.field(name) for name in ("decisions", "steps")}
    for variable in setup.program.variables:
        owners = range(setup.owners(variable))
        facts[f'"{variable.name}"'] = [
            word for o in owners for word in driver.variable(variable, o)
        ]
    first = driver.machine.layout.state["place"].start
    return facts | {"each card's zone": list(driver.state[first : first + len(setup.pack)])}


def _failure(error: Exception) -> _Facts:
    if isinstance(error, RuleError):
        return {"outcome": f"fails at {error.diagnostic.span} [{error.diagnostic.code}]"}
    return {"outcome": f"crashes ({type(error).__name__}: {error})"}


def _spelt(value: object) -> str:
    if isinstance(value, list):
        return listed(map(str, value), "and") or "none"
    return str(value)
