"""The games that may be loaded: the shipped ones, and the one named at start-up."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rulerun.diagnostics.limits import STEPS
from rulerun.diagnostics.phrases import describe_counts, first_sentence, quoted
from rulerun.engine.definition import Definition, read_definition
from rulerun.engine.rules import Rules, rebuilt, spelt_options
from rulerun.engine.settings import settle
from rulerun.syntax.headings import shipped_headings
from rulerun.syntax.sources import Bundle, scenario_paths, shipped_games
from rulerun.verify.changed import files_asked_for
from rulerun.verify.checking import check_file
from rulerun.views.happenings import Json
from rulerun.views.sight import WITH_EVENTS
from rulerun.web.explanations import finding
from rulerun.web.requests import Refused


@dataclass(frozen=True)
class Draft:
    """The author's file as it was last saved."""

    definition: Definition | None
    """None while it has errors."""
    findings: tuple[Json, ...]
    edition: int
    """Goes up with each save that changes the rules or the findings."""


class Catalogue:
    """A game's key is its shipped name, or `./` and the name of the author's file."""

    def __init__(self, named: Path | None = None) -> None:
        self._paths = dict(shipped_games())
        self._stamps: dict[Path, object] = {}
        self.first = next((key for key, path in self._paths.items() if path == named), None)
        self.own: str | None = None
        self.draft = Draft(None, (), 0)
        if named and not self.first:
            self.first = self.own = f"./{named.name}"
            self._paths = {self.own: named, **self._paths}
            self.look_again()

    def __contains__(self, key: str) -> bool:
        return key in self._paths

    def definition(self, key: str) -> Definition:
        if key not in self._paths:
            raise Refused(f"No game here is called {quoted(key)}.", 404)
        if key == self.own:
            if (definition := self.draft.definition) is None:
                raise Refused(f"{key} cannot be played until its mistakes are put right.", 409)
            return definition
        return _shipped(self._paths[key])

    def rules(self, key: str, players: int | None, options: Mapping[str, str]) -> Rules:
        """The very rules that the table's record will be opened with, so they compile once."""
        definition = self.definition(key)
        setup = settle(definition, players, options)
        rules = rebuilt(definition.bundle, setup.players, spelt_options(setup.options), STEPS)
        rules.new_driver("python", WITH_EVENTS)
        return rules

    def entries(self) -> list[Json]:
        """The author's game, which has only its key while it has errors, and the shipped ones."""
        shipped = [
            _entry(game.key, game.name, game.summary, game.player_counts) | {"family": game.family}
            for game in shipped_headings()
        ]
        if self.own is None:
            return shipped
        if self.draft.definition is None:
            return [{"key": self.own}, *shipped]
        program = self.draft.definition.program
        own = _entry(self.own, program.name, first_sentence(program.about), program.player_counts)
        return [own, *shipped]

    @property
    def watched(self) -> list[Path]:
        """The author's file and all that it draws on, or would if it were there."""
        return list(self._stamps)

    def look_again(self) -> bool:
        """Checks the author's file if it, or one that it draws on, was saved. True for news."""
        if self.own is None:
            return False
        path = self._paths[self.own]
        # Stamps are taken before the reading, so that a save in the middle of it is seen next time.
        stamps = {each: _stamp(each) for each in self._stamps}
        if stamps and stamps == self._stamps:
            return False
        files = {*files_asked_for(path), *scenario_paths(path)}
        self._stamps = {each: stamps[each] if each in stamps else _stamp(each) for each in files}
        checked = check_file(path)
        definition = checked.definition
        findings = tuple(finding(each, files) for each in checked.diagnostics)
        if definition and definition.is_library:
            text = f"{path.name}: error: this is a rule library, not a game"
            definition, findings = None, ({"severity": "error", "text": text},)
        old = self.draft
        if (findings, _bundle(definition)) == (old.findings, _bundle(old.definition)):
            return False
        # Read again as a record will be: from its texts, and without its scenarios.
        definition = read_definition(definition.bundle) if definition else None
        self.draft = Draft(definition, findings, old.edition + 1)
        return True

    def notice(self, key: str, rules: Rules) -> Json | None:
        """What a table that plays by these rules is told of the author's file."""
        if key != self.own:
            return None
        draft = self.draft
        is_newer = _bundle(draft.definition) not in (None, rules.definition.bundle)
        return {"type": "draft", "findings": draft.findings, "is_newer": is_newer}


def _entry(key: str, name: str, summary: str, player_counts: tuple[int, ...]) -> Json:
    return {"key": key, "name": name, "summary": summary, "players": describe_counts(player_counts)}


def _bundle(definition: Definition | None) -> Bundle | None:
    return definition.bundle if definition else None


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


@cache
def _shipped(path: Path) -> Definition:
    return read_definition(path)
