"""A definition with its players and options settled, compiled as each use needs it."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Literal, TypeVar, cast

from rulerun.backends.locks import ForkSafeLock
from rulerun.backends.python import PythonProgram
from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import SetupError, UnknownName
from rulerun.diagnostics.phrases import counted
from rulerun.engine.actions import Actions
from rulerun.engine.definition import Definition, read_definition
from rulerun.engine.driver import Driver
from rulerun.engine.menus import Menu
from rulerun.engine.notation import Notation
from rulerun.engine.settings import settle
from rulerun.ir.nodes import Module
from rulerun.ir.passes import ALL_PASSES, optimised
from rulerun.lower.build import Build
from rulerun.lower.game import Machine, lower_game
from rulerun.model.setup import OptionValue, spelt_option
from rulerun.model.shapes import MoveShape
from rulerun.model.steps import PASS, MoveRule
from rulerun.syntax.sources import Bundle

if TYPE_CHECKING:
    from rulerun.backends.native import NativeProgram

Engine = Literal["python", "native"]
ENGINES: tuple[Engine, ...] = ("native", "python")
_Tool = TypeVar("_Tool")
_WARM_UP = 3000
"""About as many moves as Python steps in the time that it takes to compile natively."""


def _compiled(
    engine: Engine, module: Module, entries: frozenset[str]
) -> "PythonProgram | NativeProgram":
    if engine == "python":
        return PythonProgram(module)
    from rulerun.backends.native import NativeProgram

    return NativeProgram(module, entries)


class Rules:
    def __init__(
        self,
        definition: Definition,
        players: int | None = None,
        options: Mapping[str, object] | None = None,
        step_limit: int = limits.STEPS,
        *,
        engine: Engine | None = None,
        build: Build = Build(),  # noqa: B008 (frozen)
    ) -> None:
        """`engine` and `build` are what states are stepped with."""
        if type(step_limit) is not int or not 0 < step_limit <= limits.LARGEST:
            raise SetupError("the step limit must be a positive whole number of at most 63 bits")
        self.definition = definition
        self.step_limit = step_limit
        self.engine = engine
        self.build = build
        self.setup = settle(definition, players, options or {})
        self.options = self.setup.options
        self.notation = Notation(self.setup)
        self._machines: dict[Build, Machine] = {}
        self._menus: dict[object, list[Menu]] = {}
        self._modules: dict[Build, Module] = {}
        self._programs: dict[tuple[Engine, Build], PythonProgram | NativeProgram] = {}
        self._uses = 0
        self._threads = threading.local()
        self._compiling: dict[Build, ForkSafeLock] = {}
        self.decisions = self.machine(build).decisions
        self.menus = self.menus_of(build)

    def __str__(self) -> str:
        options = [f"{name}={spelt_option(value)}" for name, value in self.options.items()]
        return ", ".join([self.setup.program.name, counted(self.setup.players, "player"), *options])

    def __reduce__(self) -> tuple[object, ...]:
        options = tuple(self.options.items())
        return rebuilt, (self.definition.bundle, self.setup.players, options, self.step_limit)

    def seat(self, number: int) -> int:
        """A caller's number for a seat. Raises `UnknownName` if there is no such seat."""
        if number not in range(players := self.setup.players):
            raise UnknownName(f"there is no seat {number!r}; the seats are 0 to {players - 1}")
        return int(number)

    def machine(self, build: Build) -> Machine:
        """As lowered, which is the same whatever the build's passes."""
        build = replace(build, passes=ALL_PASSES)
        with self._lock(build):
            if build not in self._machines:
                self._machines[build] = lower_game(self.setup, build)
        return self._machines[build]

    def menus_of(self, build: Build) -> list[Menu]:
        """By decision. Builds that offer their moves in the same way share them."""
        machine = self.machine(build)
        way = tuple((d.spread, *(bool(m.counted) for m in d.moves)) for d in machine.decisions)
        if way not in self._menus:
            self._menus[way] = [
                Menu(each, machine.row, self.notation) for each in machine.decisions
            ]
        return self._menus[way]

    def new_driver(self, engine: Engine, build: Build, spare: int = 0) -> Driver:
        """A native one can have `spare` words of memory besides its program's own."""
        machine = self.machine(build)
        with self._lock(build):
            if build not in self._modules:
                given = machine.module, machine.entries, build.passes, None, build.is_busy
                self._modules[build] = optimised(*given)
            if (engine, build) not in self._programs:
                program = _compiled(engine, self._modules[build], machine.entries)
                self._programs[engine, build] = program
            program = self._programs[engine, build]
            if isinstance(program, PythonProgram):
                return Driver(machine, program.instantiate(), self.step_limit)
            return Driver(machine, program.instantiate(spare), self.step_limit)

    def _lock(self, build: Build) -> ForkSafeLock:
        """One for each build, so that compiling for a bot holds up no other use of the game."""
        return self._compiling.setdefault(build, ForkSafeLock())

    @property
    def driver(self) -> Driver:
        """This thread's. Every state shares it, and loads its own block before each use."""
        try:
            driver: Driver = self._threads.driver
        except AttributeError:
            driver = self._unsettled_driver()
        return driver

    def _unsettled_driver(self) -> Driver:
        """Left to choose, it starts with Python, and compiles once the game has proved busy."""
        self._uses += 1
        threads, engine = self._threads, self.engine
        if engine or self.build.events or self._uses > _WARM_UP:
            fastest: Engine = "python" if self.build.events else "native"
            threads.driver = self.new_driver(engine or fastest, self.build)
        elif not hasattr(threads, "first"):
            threads.first = self.new_driver("python", self.build)
        driver: Driver = getattr(threads, "driver", None) or threads.first
        return driver

    def own_driver(self, engine: Engine, build: Build) -> Driver:
        """This thread's, which is kept. Whoever uses it loads the state that they need."""
        kept: dict[tuple[Engine, Build], Driver] = vars(self._threads).setdefault("kept", {})
        if (engine, build) not in kept:
            kept[engine, build] = self.new_driver(engine, build)
        return kept[engine, build]

    def for_this_thread(self, make: Callable[["Rules"], _Tool]) -> _Tool:
        """Something that is made once for each thread, and kept."""
        tools = vars(self._threads)
        if (tool := tools.get(make.__qualname__)) is None:
            tool = tools[make.__qualname__] = make(self)
        return cast(_Tool, tool)

    def lets_by(self, move: MoveShape | None) -> bool:
        """Whether it is a window's pass. To tell of those would show who is taking their time."""
        return move is not None and move.rule in self._window_passes

    @cached_property
    def _window_passes(self) -> set[MoveRule]:
        windows = (each.ask for each in self.decisions if each.ask.is_window)
        return {move for ask in windows for move in ask.moves if move.name == PASS}

    @cached_property
    def actions(self) -> Actions:
        return Actions(self.decisions, self.notation)


def spelt_options(options: Mapping[str, OptionValue]) -> tuple[tuple[str, str], ...]:
    """For `rebuilt`, whose cache would take true for 1."""
    return tuple((name, spelt_option(value)) for name, value in options.items())


@lru_cache(maxsize=16)
def rebuilt(
    bundle: Bundle, players: int, options: tuple[tuple[str, OptionValue], ...], step_limit: int
) -> Rules:
    return Rules(read_definition(bundle), players, dict(options), step_limit)
