"""Rewrites a typed program so that it plays the same, and is easier to compare."""

from dataclasses import replace
from itertools import groupby

from rulerun.diagnostics.source import Span
from rulerun.model import steps
from rulerun.model.program import Program
from rulerun.model.types import TRUTH
from rulerun.model.values import Literal


def prepared(program: Program) -> Program:
    """Moves go by name, so that random seats choose alike however they were listed.

    Coverage takes in the libraries, and the steps that follow a possible `end`.
    """
    flow = _Rewriter().sequence(program.flow)
    # Only openings are played, and they have no conditions.
    probes = () if any(probe.test for probe in program.probes) else program.probes
    return replace(program, flow=flow, libraries=frozenset(), probes=probes)


class _Rewriter:
    def __init__(self) -> None:
        self._procedures: dict[steps.Procedure, tuple[steps.Procedure, set[str]]] = {}
        self._ending: set[str] = set()
        """What the steps rewritten so far may `end`, of the sections around them."""

    def sequence(self, sequence: steps.Steps) -> steps.Steps:
        found: list[steps.Step] = []
        for at, step in enumerate(sequence):
            before, self._ending = self._ending, set()
            found.append(self._step(step))
            may_leave, rest = bool(self._ending), sequence[at + 1 :]
            self._ending |= before
            if may_leave and rest:
                # An empty span, so that this point is no other.
                mark = Span(step.span.source, step.span.end, step.span.end)
                return (*found, steps.If(mark, Literal(TRUTH, mark, 1), self.sequence(rest)))
        return tuple(found)

    def _step(self, step: steps.Step) -> steps.Step:
        match step:
            case steps.End(_, name):
                self._ending.add(name)
            case steps.If(_, _, then, otherwise):
                return replace(step, then=self.sequence(then), otherwise=self.sequence(otherwise))
            case steps.Repeat() | steps.While() | steps.For():
                return replace(step, body=self.sequence(step.body))
            case steps.Section(_, name, body):
                step = replace(step, body=self.sequence(body))
                self._ending.discard(name)
            case steps.Perform(_, procedure):
                if procedure not in self._procedures:
                    rewritten = replace(procedure, body=self.sequence(procedure.body))
                    self._procedures[procedure] = rewritten, self._ending - {procedure.name}
                rewritten, ending = self._procedures[procedure]
                self._ending = set(ending)
                return replace(step, procedure=rewritten)
            case steps.Ask():
                moves = [replace(move, effect=self.sequence(move.effect)) for move in step.moves]
                return replace(step, moves=_by_name(moves))
        return step


def _by_name(moves: list[steps.MoveRule]) -> tuple[steps.MoveRule, ...]:
    """A move with `otherwise` depends on those above it, so none passes it."""
    found: list[steps.MoveRule] = []
    for stays, run in groupby(moves, lambda move: move.otherwise):
        found += sorted(run, key=lambda move: "" if stays else move.name)
    return tuple(found)
