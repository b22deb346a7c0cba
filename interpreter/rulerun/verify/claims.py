"""Plays games until each of a definition's claims is decided, or its budget is spent."""

import re
import shlex
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rulerun.api.game import Game
from rulerun.bots.seats import BOTS, RANDOM
from rulerun.diagnostics.errors import DefinitionError, RuleError, SetupError
from rulerun.diagnostics.phrases import counted, either, quoted
from rulerun.diagnostics.report import Diagnostic
from rulerun.engine.definition import Definition
from rulerun.engine.rules import Rules
from rulerun.lower.layout import GAUGE_WORDS
from rulerun.model.claims import Claim, Moment
from rulerun.model.setup import Setup, spelt_option
from rulerun.simulation.batches import LENGTH, Plan, batches, planned
from rulerun.verify.evidence import Evidence, Verdict


@dataclass(frozen=True)
class _Budget:
    first_look: int
    games: int
    length: int | None
    """In decisions, or in steps if the game has none. No look is begun past half of it."""


_RANDOM = _Budget(500, 128_000, 20_000_000)
_WITH_BOTS = _Budget(25, 1_600, 40_000)
_ELSEWHERE = _Budget(500, 2_000, 1_000_000)
"""For each other setting, when `sometimes` has found nothing in the usual one."""


class Finding(NamedTuple):
    claim: Claim
    diagnostic: Diagnostic | None
    """None if the claim holds."""
    account: str = ""
    """What was seen, if it holds."""


def weigh_claims(
    definition: Definition,
    seed: int,
    step_limit: int,
    settings: Sequence[Setup] = (),
    progress: Callable[[str], object] = lambda _: None,
) -> Iterator[Finding]:
    """Claims with the same settings share their games. `sometimes` may go on to `settings`."""
    groups: dict[object, list[Claim]] = {}
    for claim in definition.program.claims:
        key = claim.players, frozenset(claim.options), claim.seats, claim.games
        groups.setdefault(key, []).append(claim)
    scales = _Scales(definition, seed, step_limit, progress)
    for claims in groups.values():
        for finding in scales.weigh(claims):
            yield scales.looked_for_in(settings, finding)


@dataclass(frozen=True)
class _Scales:
    definition: Definition
    seed: int
    step_limit: int
    progress: Callable[[str], object]

    def weigh(self, claims: list[Claim], budget: _Budget | None = None) -> list[Finding]:
        try:
            return self._play(claims, budget)
        except (RuleError, DefinitionError, SetupError) as error:
            if len(claims) > 1:
                return [found for claim in claims for found in self.weigh([claim], budget)]
            return [Finding(claims[0], _unplayable(claims[0], error))]

    def looked_for_in(self, settings: Sequence[Setup], finding: Finding) -> Finding:
        claim, missed = finding.claim, finding.diagnostic
        is_open = claim.kind == "sometimes" and not claim.seats and not claim.games
        if not (is_open and missed and missed.span == claim.gauge.value.span):
            return finding
        others = [
            replace(claim, players=setup.players, options=(*_given(setup), *claim.options))
            for setup in settings
            if claim.players in (None, setup.players)
        ]
        for other in others:
            (found,) = self.weigh([other], _ELSEWHERE)
            if found.diagnostic is None:
                return found._replace(claim=claim)
        note = f"nor was it found in {counted(len(others), 'setting')} of players and options"
        return finding._replace(diagnostic=replace(missed, notes=(note,))) if others else finding

    def _plan(self, claims: list[Claim]) -> Plan:
        first = claims[0]
        program = replace(
            self.definition.program, probes=(), gauges=tuple(each.gauge for each in claims)
        )
        definition = replace(self.definition, program=program)
        game = Game(Rules(definition, first.players, dict(first.options), self.step_limit))
        seats = [_bot(name) for name in first.seats]
        return planned(
            game, self.seed, "native", seats * game.players if len(seats) == 1 else seats
        )

    def _play(self, claims: list[Claim], budget: _Budget | None) -> list[Finding]:
        plan = self._plan(claims)
        budget = budget or (_RANDOM if plan.is_played_out else _WITH_BOTS)
        if claims[0].games:
            budget = replace(budget, games=claims[0].games, length=None)
        waiting = {at: Evidence(claim) for at, claim in enumerate(claims)}
        found: dict[int, Finding] = {}
        played = length = 0
        while waiting:
            games = min(budget.games, 2 * played or budget.first_look)
            length += self._gather(plan, range(played, games), waiting)
            played = games
            is_last = played == budget.games or 2 * length > (budget.length or 2 * length)
            for at, evidence in list(waiting.items()):
                if (verdict := evidence.look(is_last)) != "undecided" or is_last:
                    found[at] = self._finding(waiting.pop(at), verdict, plan)
        return [found[at] for at in sorted(found)]

    def _gather(self, plan: Plan, numbers: range, waiting: dict[int, Evidence]) -> int:
        """Returns the length of these games."""
        first_gauge, length = len(plan.tallies), 0
        for batch in batches(plan, numbers, threading.Event()):
            length += sum(batch.column(LENGTH))
            for at, evidence in waiting.items():
                word = first_gauge + at * GAUGE_WORDS
                evidence.add(batch.first, batch.tally(word), batch.tally(word + 1))
            first = next(iter(waiting.values()))
            self.progress(f"{counted(first.games, 'game')} for {quoted(first.claim.name)}")
        return length

    def _finding(self, evidence: Evidence, verdict: Verdict, plan: Plan) -> Finding:
        claim = evidence.claim
        name, games = quoted(claim.name), counted(evidence.games, "game")
        if claim.bounds is None:
            if evidence.example is None:
                message = f"the claim {name} fails: this never came about in {games}"
                return Finding(claim, Diagnostic(claim.gauge.value.span, "claim", message))
            share = _figure(100 * evidence.witnesses / evidence.games)
            replay = self._command(claim, plan, evidence.example)
            return Finding(claim, None, f"in {share}% of {games}; to see one: {replay}")
        seen = _seen(evidence)
        if verdict == "holds":
            return Finding(claim, None, seen)
        span, notes = claim.bounds.span, (f"with {_setting(plan)}",)
        if verdict == "fails":
            message = f"the claim {name} fails: {seen}"
            return Finding(claim, Diagnostic(span, "claim", message, notes=notes))
        message = f'the claim {name} is undecided: {seen}; widen the range, or give more "games"'
        return Finding(
            claim, Diagnostic(span, "claim-undecided", message, severity="warning", notes=notes)
        )

    def _command(self, claim: Claim, plan: Plan, number: int) -> str:
        words = ["rulerun", "play", self.definition.source.name]
        words += ["-p", str(claim.players)] if claim.players else []
        for option, value in dict(claim.options).items():
            words += ["-o", f"{option}={value}"]
        words += ["--seed", str(self.seed), "--number", str(number)]
        words += ["--seats", ",".join(plan.seat_names)] if plan.has_decisions else []
        return shlex.join(words)


def _given(setup: Setup) -> list[tuple[str, str]]:
    return [(name, spelt_option(setup.options[name])) for name in setup.given]


def _bot(written: str) -> str:
    """A definition reaches no Python, so it cannot name a user's own bot, or one with a clock."""
    name = written.lower()
    if name in BOTS or re.fullmatch(r"search(:[0-9]+)?", name):
        return name
    raise SetupError(f"no built-in bot is called {quoted(written)}{either(name, BOTS)}")


def _unplayable(claim: Claim, error: RuleError | DefinitionError | SetupError) -> Diagnostic:
    causes = [error.diagnostic] if isinstance(error, RuleError) else []
    causes += error.diagnostics if isinstance(error, DefinitionError) else []
    if not causes:
        message = f"the claim {quoted(claim.name)} cannot be tried: {error}"
        return Diagnostic(claim.span, "claim", message)
    note = f"in trying the claim {quoted(claim.name)}, at {claim.span}"
    return replace(causes[0], notes=(note, *causes[0].notes))


def _setting(plan: Plan) -> str:
    seats = "" if set(plan.seat_names) == {RANDOM} else f", seats {', '.join(plan.seat_names)}"
    return f"{counted(plan.game.players, 'player')}{seats}"


def _seen(evidence: Evidence) -> str:
    claim, games = evidence.claim, counted(evidence.games, "game")
    if not evidence.readings:
        return f'its "if" never held in {games}'
    basis = games
    if claim.gauge.moment is Moment.DEAL:
        basis = f"{counted(evidence.readings, 'deal')} of {games}"
    elif evidence.readings < evidence.games:
        basis = f"{evidence.readings:,} of {games}"
    sign = "%" if claim.kind == "share" else ""
    estimate, low, high = (_figure(each) + sign for each in (evidence.estimate, *evidence.interval))
    return f"the {claim.kind} is {estimate} ({low} to {high}) in {basis}"


def _figure(number: float) -> str:
    return f"{number:z,.1f}" if abs(number) >= 10 else f"{number:z.3g}"
