"""`rulerun test` for one file: its checks, its scenarios, random play, and what none reached."""

import os
import shlex
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path

from rulerun.diagnostics.errors import DefinitionError, RecordError
from rulerun.diagnostics.phrases import counted
from rulerun.diagnostics.report import Diagnostic
from rulerun.engine.definition import Definition
from rulerun.engine.driver import Driver
from rulerun.engine.rules import Rules
from rulerun.lower.watch import Point, points
from rulerun.model.setup import Setup
from rulerun.records.writing import save_record_text
from rulerun.verify.agreement import Agreement
from rulerun.verify.checking import Checked, check_file
from rulerun.verify.scenarios import Stage
from rulerun.verify.trials import BUILD, Failure, Trial


@dataclass(frozen=True)
class Case:
    """One thing tested. It fails if it has an error, or under `--strict` a warning."""

    name: str
    diagnostics: list[Diagnostic]


@dataclass
class Tested:
    path: Path
    cases: list[Case] = field(default_factory=list)
    summary: str = ""


def run_tests(path: Path, games: int, seed: int, step_limit: int, failures: Path) -> Tested:
    """`games` are shared among the settings. A record of each failure goes in `failures`."""
    checked = check_file(path)
    tested = Tested(path, [Case("check", checked.diagnostics)])
    definition = checked.definition
    if definition is None or definition.is_library:
        tested.summary = "a library, checked" if definition else "not played, for its errors"
        return tested
    stage, reached = Stage(definition), set[Point]()
    for scenario in definition.scenarios:
        fault = stage.play(scenario)
        tested.cases.append(Case(f"scenario: {scenario.name}", [fault] if fault else []))
    for rules in stage.rules.values():
        reached |= _reached(rules.driver)
    play = _RandomPlay(definition, seed, step_limit, failures)
    play.run(checked, games)
    tested.cases.append(Case("random play", play.faults))
    every = points(definition.program)
    reached |= play.reached
    # After a failure, much goes unreached that is not at fault.
    if not any(each.severity == "error" for case in tested.cases for each in case.diagnostics):
        warned = {(each.span, each.notes) for each in checked.diagnostics}
        missed = [p for p in points(definition.program, reached.__contains__) if p not in reached]
        found = [definition.at_home(_missed(point)) for point in missed]
        fresh = [each for each in found if (each.span, each.notes) not in warned]
        tested.cases.append(Case("coverage", fresh))
    parts = [
        counted(len(definition.scenarios), "scenario"),
        f"{counted(play.games, 'random game')} in {counted(play.settings, 'setting')}",
        f"{len(reached)} of {len(every)} moves and branches reached",
    ]
    tested.summary = ", ".join(parts)
    return tested


def _reached(driver: Driver) -> set[Point]:
    known = driver.machine.watch.points
    return {
        point for point, hit in zip(known, driver.take("reached", len(known)), strict=True) if hit
    }


def _missed(point: Point) -> Diagnostic:
    message = f"{point.complaint}, in random play or a scenario; fix the rule, or add a scenario"
    return Diagnostic(point.span, "never-reached", message, "warning")


def _usual(settings: list[Setup]) -> Setup:
    """The one that people get by default, or else the first."""
    usual = (s for s in settings if s.players == s.program.default_players and not s.given)
    return next(usual, settings[0])


class _RandomPlay:
    def __init__(self, definition: Definition, seed: int, step_limit: int, folder: Path) -> None:
        # Without the scenarios' probes, the game is just what its records will replay.
        self.definition = replace(definition, program=replace(definition.program, probes=()))
        self.seed, self.step_limit, self.folder = seed, step_limit, folder
        self.faults: list[Diagnostic] = []
        self.reached: set[Point] = set()
        self.games = self.settings = 0

    def run(self, checked: Checked, games: int) -> None:
        each, spare = divmod(games, len(checked.settings))
        settings = checked.settings[:games]
        for index, setup in enumerate(settings):
            share = each + 1 if index < spare else each
            try:
                # Each setting has its own seed, or they would all be dealt the same few games.
                self._play(checked.path, setup, self.seed + index, share, setup is _usual(settings))
            except DefinitionError as error:
                self.faults += filter(self._is_new, error.diagnostics)

    def _play(self, path: Path, setup: Setup, seed: int, games: int, compares: bool) -> None:
        """`compares`: some games are played on the other builds too, each of which is compiled."""
        rules = Rules(self.definition, setup.players, setup.given, self.step_limit, build=BUILD)
        trial, agreement = Trial(rules, seed), Agreement(rules, seed)
        fault = trial.run(games)
        self.games, self.settings = self.games + trial.games, self.settings + 1
        self.reached |= _reached(trial.driver)
        if fault is None:
            found = agreement.on_sound_games(games) if compares else None
        elif self._is_new(fault):
            found = agreement.on_faulty_game(trial.number) or self._shown(path, trial, fault)
        else:
            found = None
        if found and self._is_new(found):
            self.faults.append(found)

    def _shown(self, path: Path, trial: Trial, fault: Diagnostic) -> Diagnostic:
        failure = trial.shrunk(fault)
        when = f"with {trial.rules.setup}, after {counted(failure.moves, 'move')}"
        return replace(fault, notes=(when, self._saved(path, failure)))

    def _is_new(self, fault: Diagnostic) -> bool:
        return not any((each.span, each.code) == (fault.span, fault.code) for each in self.faults)

    def _saved(self, path: Path, failure: Failure) -> str:
        """Names come from the content, so a record is never overwritten with a different one."""
        digest = sha256(failure.record.encode("utf-8", "replace")).hexdigest()[:8]
        file = self.folder / f"{path.stem}-{failure.diagnostic.code}-{digest}.json"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            save_record_text(failure.record, file)
        except OSError as error:
            return f"its record could not be saved in {self.folder}: {error.strerror}"
        except RecordError as error:
            return f"its record could not be saved: {error}"
        return f"to see it: rulerun replay {shlex.quote(os.fspath(file))} --trace"
