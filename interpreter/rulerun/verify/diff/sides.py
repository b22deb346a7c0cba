"""One of the two definitions in a comparison, compiled as each setting needs it."""

from collections.abc import Mapping as Table
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from rulerun.check.game import check_game
from rulerun.diagnostics.errors import DefinitionError
from rulerun.diagnostics.report import Report
from rulerun.engine.definition import Definition, read_definition
from rulerun.engine.driver import Driver
from rulerun.engine.rules import Rules
from rulerun.engine.settings import settle
from rulerun.lower.build import Build
from rulerun.lower.builtins import BUILTINS
from rulerun.model.setup import Setup, describe_settings
from rulerun.syntax.document import Document, add_scenarios, assemble
from rulerun.syntax.nodes import Mapping, Scalar, copied
from rulerun.syntax.paths import TESTS
from rulerun.syntax.sources import Bundle, Finder
from rulerun.verify.diff.preparing import prepared

STEPPED = Build(events=True, coverage=True)
NATIVE = Build(playouts=True, coverage=True)
STEPS = 20_000
"""Where a game is cut short. Python must be able to get there when a rule loops."""


@dataclass(frozen=True)
class Setting:
    players: int
    options: tuple[tuple[str, str], ...] = ()
    """As typed after `-o`. Each side takes those that it has."""

    def __str__(self) -> str:
        return describe_settings(self.players, dict(self.options))


class Side:
    """Keep one for as long as its definition is compared: it remembers all that it compiles."""

    def __init__(self, definition: Definition, origin: Path | Bundle | None = None) -> None:
        self.definition = definition
        self.aliases: Table[str, str] = {}
        """What the subject calls the things that it has renamed."""
        self._origin = origin or definition.bundle
        self._setups: dict[Setting, Setup | None] = {}
        self._rules: dict[object, Rules] = {}

    @classmethod
    def read(cls, origin: Path | Bundle) -> "Side":
        """Raises `DefinitionError`, but not for a mistake in a scenario."""
        return cls(read_definition(origin), origin)

    @cached_property
    def document(self) -> Document:
        finder, report = Finder(self._origin), Report()
        document = assemble(finder, report)
        try:
            if beside := finder.scenarios_for(finder.main, document.source.beginning):
                add_scenarios(beside, document.root, report)
        except DefinitionError:
            pass  # Scenarios only suggest games to try, and `rulerun check` speaks of their faults.
        return document

    def rewritten(self, root: Mapping, scenarios: Mapping | None = None) -> "Side":
        """The same files, were they to come to this tree. Raises `DefinitionError`."""
        tree, report = Mapping(root.span), Report()
        for key, node in root:
            if key.text not in TESTS or (key.text == "invariants" and root is self.document.root):
                tree.put(key, copied(node))
        if scenarios:
            tree.put(Scalar("scenarios", scenarios.span), copied(scenarios))
        document = replace(self.document, root=tree)
        program, checked = check_game(document, BUILTINS, report, with_scenarios=True)
        if report.errors:
            raise DefinitionError(*report.diagnostics)
        side = Side(replace(self.definition, program=program, scenarios=checked))
        side.document = document
        return side

    @property
    def scenarios(self) -> Mapping:
        return self.document.root.mapping("scenarios")

    @cached_property
    def playable(self) -> Definition:
        return replace(self.definition, program=prepared(self.definition.program))

    def _given(self, setting: Setting) -> dict[str, str]:
        own = {option.name for option in self.definition.program.options}
        return {name: value for name, value in setting.options if name in own}

    def setup(self, setting: Setting) -> Setup | None:
        """None if the game cannot be played so."""
        if setting not in self._setups:
            try:
                found = settle(self.definition, setting.players, self._given(setting))
            except DefinitionError:
                found = None
            self._setups[setting] = found
        return self._setups[setting]

    def rules(self, setting: Setting, build: Build = STEPPED) -> Rules:
        """Raises `DefinitionError` if the game cannot be played so."""
        if (key := self._key(setting, build)) not in self._rules:
            given = self._given(setting)
            self._rules[key] = Rules(self.playable, setting.players, given, STEPS, build=build)
        return self._rules[key]

    def has_compiled(self, setting: Setting) -> bool:
        return self._key(setting, STEPPED) in self._rules

    def _key(self, setting: Setting, build: Build) -> object:
        """The same whether or not a default is spelt out."""
        setup = self.setup(setting)
        return setting.players, tuple(setup.options.values()) if setup else setting, build

    def native(self, setting: Setting) -> Driver:
        return self.rules(setting, NATIVE).own_driver("native", NATIVE)
