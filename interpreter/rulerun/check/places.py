"""Tells from its uses whether a name from `let` stands for a zone, or for the cards in it.

It keeps the cards, as they are at the time, unless something needs it to be a zone. That shows only
further on, so the definition is then checked again.
"""

from collections.abc import Callable
from typing import TypeVar

from rulerun.diagnostics.report import Report
from rulerun.diagnostics.source import Span
from rulerun.model.values import CardsIn, Conditional, Local, LocalValue, Value

_MOST_READINGS = 5
"""One such name can hide another only by standing in its value, so few are ever needed."""

_Checked = TypeVar("_Checked")


class Places:
    def __init__(self) -> None:
        self.wanted: set[Span] = set()
        """Where the names are given that are used as zones."""
        self._given: dict[Local, Value] = {}

    def note(self, local: Local, value: Value) -> None:
        self._given[local] = value

    def want(self, value: Value) -> None:
        """A zone is needed, and this is a list. Notes the names that made it one."""
        waiting, names = [value], set[Span]()
        while waiting:
            match waiting.pop():
                case LocalValue(local=local) if local in self._given:
                    if local.span not in names:
                        names.add(local.span)
                        waiting.append(self._given[local])
                case Conditional(then=then, otherwise=otherwise):
                    waiting += [then, otherwise]
                case CardsIn():
                    pass
                case _:
                    return
        self.wanted |= names


def with_places(check: Callable[[Report, Places], _Checked], report: Report) -> _Checked:
    """Runs a check until it finds no more names that are used as zones. The last run reports."""
    places = Places()
    try:
        for _ in range(_MOST_READINGS):
            known, trial = len(places.wanted), Report()
            trial.errors = report.errors
            checked = check(trial, places)
            if len(places.wanted) == known:
                break
        return checked
    finally:
        for diagnostic in trial.diagnostics:
            report.add(diagnostic)
        report.errors = trial.errors
