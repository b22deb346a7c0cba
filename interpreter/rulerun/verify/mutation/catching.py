"""Runs a definition's own tests on its mutants, as `rulerun test` would, until one fails.

A test catches a mutant if `rulerun test` would then give an error, and not just a warning.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rulerun.check.scenarios import Scenario
from rulerun.diagnostics import limits
from rulerun.engine.definition import Definition
from rulerun.engine.rules import Rules
from rulerun.lower.build import Build
from rulerun.model.claims import Claim
from rulerun.model.setup import Setup
from rulerun.verify.claims import weigh_claims
from rulerun.verify.scenarios import Stage
from rulerun.verify.trials import BUILD, Trial

# A scenario is over sooner than its program could be optimised.
STAGED = Build(events=True, invariants=True, passes=frozenset())


class Scenarios:
    """Plays the scenarios of one mutant after another.

    Compiling is most of the work, and each setting is compiled once. Neighbouring mutants tend to
    fail alike, so the setting that failed last is tried first. The order changes no verdict.
    """

    def __init__(self, scenarios: Sequence[Scenario]) -> None:
        self._order = list(dict.fromkeys(map(_setting, scenarios)))

    def catch(self, stage: Stage, by_wording: bool) -> bool:
        """Only with `by_wording` must a refusal be given in the right words."""
        scenarios = stage.definition.scenarios
        for scenario in sorted(scenarios, key=lambda each: self._order.index(_setting(each))):
            if _only_warns(scenario) or (by_wording and not _has_wording(scenario)):
                continue
            if stage.play(scenario if by_wording else _without_wording(scenario)):
                self._order.sort(key=lambda each: each != _setting(scenario))
                return True
        return False


def _setting(scenario: Scenario) -> object:
    return scenario.players, scenario.options


def _only_warns(test: Scenario | Claim) -> bool:
    return test.inherited and test.may_vary


def _has_wording(scenario: Scenario) -> bool:
    return any(line.because for line in scenario.lines)


def _without_wording(scenario: Scenario) -> Scenario:
    return replace(scenario, lines=tuple(replace(line, because="") for line in scenario.lines))


class RandomPlay:
    """The very games that `rulerun test` plays with this seed, a setting at a time."""

    def __init__(self, settings: Sequence[Setup], games: int, seed: int) -> None:
        self._settings, self._games, self._seed = settings, games, seed

    def catches(self, mutant: Definition, indexes: Iterable[int]) -> bool:
        each, spare = divmod(self._games, len(self._settings))
        mutant = replace(mutant, program=replace(mutant.program, probes=()))
        for index in indexes:
            setup, share = self._settings[index], each + 1 if index < spare else each
            if share:
                rules = Rules(mutant, setup.players, setup.given, limits.STEPS, build=BUILD)
                if Trial(rules, self._seed + index).run(share):
                    return True
        return False

    def claims_catch(self, mutant: Definition) -> bool:
        claims = tuple(each for each in mutant.program.claims if not _only_warns(each))
        mutant = replace(mutant, program=replace(mutant.program, claims=claims))
        found = weigh_claims(mutant, self._seed, limits.STEPS, self._settings)
        return any(each.diagnostic and each.diagnostic.severity == "error" for each in found)
