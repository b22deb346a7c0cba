"""Plays a definition's scenarios."""

from collections.abc import Callable
from dataclasses import replace

from rulerun.api.state import play_of
from rulerun.check.scenarios import Line, Scenario
from rulerun.diagnostics.errors import DefinitionError, IllegalMove, RuleError
from rulerun.diagnostics.phrases import listed, quoted
from rulerun.diagnostics.report import Diagnostic
from rulerun.engine.definition import Definition
from rulerun.engine.legal import notable
from rulerun.engine.log import Origin
from rulerun.engine.rules import Rules
from rulerun.lower.build import Build
from rulerun.verify.sightings import check_sighting
from rulerun.verify.staged import StagedState

_BUILD = Build(events=True, invariants=True, coverage=True, passes=frozenset())
"""A scenario is over in less time than the passes would take."""
# Enough for any real deal, and few enough for Python to get through when a rule loops.
_STEPS = 50_000


class Stage:
    """Plays the scenarios of one definition, compiling once for those with the same settings."""

    def __init__(self, definition: Definition, build: Build = _BUILD) -> None:
        self.definition, self.build = definition, build
        self.rules: dict[object, Rules] = {}

    def play(self, scenario: Scenario) -> Diagnostic | None:
        """What went wrong first, if anything did."""
        notes = [f"in the scenario {quoted(scenario.name)}, at {scenario.span}"]
        try:
            fault = scenario.mistake or self._play(scenario)
        except RuleError as error:
            fault = error.diagnostic
        except DefinitionError as error:
            fault = next(iter(error.diagnostics), Diagnostic(scenario.span, "scenario", str(error)))
        return replace(fault, notes=(*notes, *fault.notes)) if fault else None

    def _play(self, scenario: Scenario) -> Diagnostic | None:
        key = scenario.players, scenario.options
        if key not in self.rules:
            options = dict(scenario.options)
            self.rules[key] = Rules(
                self.definition, scenario.players, options, _STEPS, build=self.build
            )
        rules, dealer = self.rules[key], scenario.dealer
        seats = range(rules.setup.players)
        if dealer is None and not rules.setup.program.fixes_dealer:
            dealer = seats[-1]
        if dealer is not None and dealer not in seats:
            return Diagnostic(
                scenario.span, "scenario", f"the dealer is a seat from 0 to {seats[-1]}"
            )
        state = StagedState(rules, Origin(scenario.seed, 0, dealer, ()), scenario.shuffles)
        for line in scenario.lines:
            if complaint := _CHECKS[line.kind](state, line):
                hints = (state.hint,) if state.hint else ()
                return Diagnostic(line.span, "scenario", complaint, notes=hints)
            rules.driver.drain()
        for given in (each for shuffle in state.unused for each in shuffle):
            return Diagnostic(given.span, "scenario", "the scenario ends before this shuffle")
        return None


def _attempt(state: StagedState, text: str) -> tuple[str | None, str]:
    """The move that a text means if it is legal, or else the refusal."""
    try:
        return str(state.find(text)), ""
    except IllegalMove as error:
        return None, str(error)


def _move(state: StagedState, line: Line) -> str:
    complaint = _allowed(state, line)
    if not complaint:
        state.apply(line.words[0])
    return complaint


def _allowed(state: StagedState, line: Line) -> str:
    for text in line.words:
        move, refusal = _attempt(state, text)
        if move is None:
            mover = "" if state.is_over else f" for seat {state.to_move}"
            return f"{quoted(text)} should be legal{mover}, but is refused: {refusal}"
    return ""


def _legal(state: StagedState, line: Line) -> str:
    expected = {_attempt(state, text)[0] for text in line.words}
    legal = play_of(state).legal
    others = [quoted(str(move)) for move in notable(legal) if str(move) not in expected]
    extra = f"seat {state.to_move} may also make {listed(others, 'and', 8)}" if others else ""
    return _allowed(state, line) or extra


def _refused(state: StagedState, line: Line) -> str:
    for text in line.words:
        move, refusal = _attempt(state, text)
        if move is not None:
            return f"{quoted(text)} should be refused, but is legal for seat {state.to_move}"
        because = line.because.casefold()
        if because not in refusal.casefold() and because not in state.true_reason(text).casefold():
            return f"{quoted(text)} is refused, but not because {quoted(line.because)}: {refusal}"
    return ""


def _expect(state: StagedState, line: Line) -> str:
    held, said = state.probe(line.probe)
    if held:
        return ""
    return f"this does not hold: {said}" if said else "this does not hold"


def _do(state: StagedState, line: Line) -> str:
    if state.is_over:
        return "the game is over, so these steps come too late"
    state.probe(line.probe)
    return ""


def _first_legal(state: StagedState, line: Line) -> str:
    to_the_end = line.words == ("all",)
    for _ in range(_STEPS if to_the_end else int(line.words[0])):
        if state.is_over:
            return "" if to_the_end else "the game is over before so many moves are made"
        state.apply(play_of(state).legal[0])
    return ""


def _equals(
    what: str, read: Callable[[StagedState], list[object]]
) -> Callable[[StagedState, Line], str]:
    def compare(state: StagedState, line: Line) -> str:
        found = tuple(str(each) for each in read(state) if each is not None)
        wanted, actual = (", ".join(words) or "none" for words in (line.words, found))
        return "" if found == line.words else f"{what} should be {wanted}, not {actual}"

    return compare


_CHECKS: dict[str, Callable[[StagedState, Line], str]] = {
    "move": _move,
    "allowed": _allowed,
    "legal": _legal,
    "refused": _refused,
    "expect": _expect,
    "sees": check_sighting,
    "hidden": check_sighting,
    "do": _do,
    "first_legal": _first_legal,
    "to_move": _equals("the seat to move", lambda state: [state.to_move]),
    "outcome": _equals("the outcome", lambda state: [state.outcome]),
    "scores": _equals("the scores", lambda state: [*state.scores]),
    "winners": _equals("the winners", lambda state: [*state.winners]),
}
