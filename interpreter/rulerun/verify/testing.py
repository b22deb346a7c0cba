"""`rulerun test` for one file: checks, scenarios, random play, claims, and what none reached."""

import os
import shlex
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path

from rulerun.bots.trained import Trained
from rulerun.diagnostics.errors import DefinitionError, RecordError, RuleError, SetupError
from rulerun.diagnostics.phrases import counted, quoted
from rulerun.diagnostics.report import Diagnostic
from rulerun.engine.definition import Definition
from rulerun.engine.driver import Driver
from rulerun.engine.rules import Rules
from rulerun.lower.watch import Point, points
from rulerun.model.claims import Broken
from rulerun.model.setup import Setup
from rulerun.records.writing import save_record_text
from rulerun.verify.agreement import Agreement
from rulerun.verify.checking import Checked, check_file
from rulerun.verify.claims import weigh_claims
from rulerun.verify.inherited import as_one
from rulerun.verify.leaks import Leaks
from rulerun.verify.scenarios import Stage
from rulerun.verify.trials import BUILD, Failure, Trial

_ADVISORY_GAMES = 500


@dataclass(frozen=True)
class Case:
    """One thing tested. It fails if it has an error, or under `--strict` a warning."""

    name: str
    diagnostics: list[Diagnostic]
    account: str = ""
    """What was measured, if it passed."""


@dataclass
class Tested:
    path: Path
    cases: list[Case] = field(default_factory=list)
    summary: str = ""


def run_tests(
    path: Path,
    games: int,
    seed: int,
    step_limit: int,
    failures: Path,
    progress: Callable[[str], object] = lambda _: None,
    trained: bool = False,
) -> Tested:
    """`games` are shared among the settings. A record of each failure goes in `failures`.

    Claims have budgets of their own, but with no `games` they too are left out. With `trained`,
    the trained bot plays as many games again, in the usual setting.
    """
    checked = check_file(path)
    tested = Tested(path, [Case("check", checked.diagnostics)])
    definition = checked.definition
    if definition is None or definition.is_library:
        tested.summary = "a library, checked" if definition else "not played, for its errors"
        return tested
    stage, reached = Stage(definition), set[Point]()
    broken = list(definition.program.lapsed)
    for scenario in definition.scenarios:
        progress(f"the scenario {quoted(scenario.name)}")
        fault = stage.play(scenario)
        if fault and scenario.inherited:
            broken.append(Broken("scenarios", scenario.name, fault, scenario.may_vary))
        else:
            tested.cases.append(Case(f"scenario: {scenario.name}", [fault] if fault else []))
    for rules in stage.rules.values():
        reached |= _reached(rules.driver)
    play = _Play(definition, seed, step_limit, failures, progress, Leaks(checked.warned))
    play.run(checked, games)
    tested.cases.append(Case("random play", [*play.faults, *play.leaks.found]))
    if trained and games and not any(each.severity == "error" for each in play.faults):
        known = len(play.faults)
        account = play.with_policy(path, _usual(checked.settings), games)
        tested.cases.append(Case("trained play", play.faults[known:], account))
    # A game that fails in play would fail again for each claim.
    if games and not any(each.severity == "error" for each in play.faults):
        broken += play.advisories_broken(_usual(checked.settings), games)
        for claim, fault, account in weigh_claims(
            definition, seed, step_limit, checked.settings, progress
        ):
            if fault and fault.severity == "error" and claim.inherited:
                broken.append(Broken("claims", claim.name, fault, claim.may_vary))
            else:
                tested.cases.append(Case(f"claim: {claim.name}", [fault] if fault else [], account))
    if broken:
        tested.cases.append(Case("inherited tests", as_one(definition, broken)))
    reached |= play.reached
    # After a failure, much goes unreached that is not at fault.
    if not any(each.severity == "error" for case in tested.cases for each in case.diagnostics):
        missed = [p for p in points(definition.program, reached.__contains__) if p not in reached]
        fresh = [_missed(point, trained) for point in missed if point.span not in checked.warned]
        tested.cases.append(Case("coverage", fresh))
    tested.cases = [
        replace(case, diagnostics=definition.reported(case.diagnostics)) for case in tested.cases
    ]
    parts = [
        counted(len(definition.scenarios), "scenario"),
        f"{counted(play.games, 'random game')} in {counted(play.settings, 'setting')}",
        f"{len(reached)} of {len(points(definition.program))} moves and branches reached",
    ]
    tested.summary = ", ".join(parts)
    return tested


def _reached(driver: Driver) -> set[Point]:
    known = driver.machine.watch.points
    return {
        point for point, hit in zip(known, driver.take("reached", len(known)), strict=True) if hit
    }


def _missed(point: Point, trained: bool) -> Diagnostic:
    play, more = ("play", "") if trained else ("random play", ", or try --trained")
    message = f"{point.complaint}, in {play} or a scenario; fix the rule, or add a scenario{more}"
    return Diagnostic(point.span, "never-reached", message, "warning")


def _usual(settings: list[Setup]) -> Setup:
    """The one that people get by default, or else the first."""
    usual = (s for s in settings if s.players == s.program.default_players and not s.given)
    return next(usual, settings[0])


class _Play:
    def __init__(
        self,
        definition: Definition,
        seed: int,
        step_limit: int,
        folder: Path,
        progress: Callable[[str], object],
        leaks: Leaks,
    ) -> None:
        self.progress, self.leaks = progress, leaks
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
            self.progress(f"{self.games:,} of {counted(games, 'random game')}")
            try:
                # Each setting has its own seed, or they would all be dealt the same few games.
                self._play(checked.path, setup, self.seed + index, share, setup is _usual(settings))
            except DefinitionError as error:
                self.faults += filter(self._is_new, error.diagnostics)

    def advisories_broken(self, setup: Setup, games: int) -> list[Broken]:
        """Inherited invariants that may vary stop no other test, so each has games of its own."""
        program, found = self.definition.program, []
        for name in dict.fromkeys(each.name for each in program.advisories):
            tests = tuple(each for each in program.advisories if each.name == name)
            definition = replace(self.definition, program=replace(program, invariants=tests))
            rules = Rules(definition, setup.players, setup.given, self.step_limit, build=BUILD)
            if fault := Trial(rules, self.seed).run(min(games, _ADVISORY_GAMES)):
                found.append(Broken("invariants", name, fault, may_vary=True))
        return found

    def _play(self, path: Path, setup: Setup, seed: int, games: int, compares: bool) -> None:
        """`compares`: some games are played on the other builds too, each of which is compiled."""
        rules = Rules(self.definition, setup.players, setup.given, self.step_limit, build=BUILD)
        trial, agreement = Trial(rules, seed), Agreement(rules, seed)
        fault = trial.run(games)
        self.games, self.settings = self.games + trial.games, self.settings + 1
        self.reached |= _reached(trial.driver)
        if fault is None:
            self.leaks.search(rules, seed, games)
            found = agreement.on_sound_games(games) if compares else None
        elif self._is_new(fault):
            found = agreement.on_faulty_game(trial.number) or self._shown(path, trial, fault)
        else:
            found = None
        if found and self._is_new(found):
            self.faults.append(found)

    def with_policy(self, path: Path, setup: Setup, games: int) -> str:
        """In half of the games it has every seat, and in half one side. Says what that added."""
        rules = Rules(self.definition, setup.players, setup.given, self.step_limit, build=BUILD)
        if not rules.decisions:
            return "none, as there are no choices"
        try:
            schooling = Trained().schooling(rules)
            policy = schooling.policy(None, lambda done: self.progress(f"{done:.0%} of training"))
        except SetupError as error:
            return f"none, as {error}"
        except RuleError as error:
            note = f"with {setup}, while the bot was learning, so there is no record"
            self.faults.append(replace(error.diagnostic, notes=(note,)))
            return ""
        before = len(self.reached)
        for step, share in ((1, games - games // 2), (setup.sides, games // 2)):
            self.progress(f"{counted(games, 'game')} of the trained bot's")
            trial = Trial(rules, self.seed + step, policy, range(0, setup.players, step))
            fault = trial.run(share)
            self.reached |= _reached(trial.driver)
            if fault:
                self.faults.append(self._shown(path, trial, fault))
                return ""
        more = len(self.reached) - before
        return f"{counted(games, 'game')}, reaching {more} more of the moves and branches"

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
