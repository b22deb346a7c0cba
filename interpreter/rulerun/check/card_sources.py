"""Finds the zones and variables that the cards of a list of groups are taken from."""

from dataclasses import replace
from typing import Any

from rulerun.check.fitting import fitted
from rulerun.check.warnings.comparing import form
from rulerun.model import values as typed
from rulerun.model.program import locals_read
from rulerun.model.types import CARD, CARDS
from rulerun.model.values import Formula, Local, Value

_MOST = 8
"""More sources than this are no better than the whole pack."""


def card_sources(groups: Value) -> list[Value]:
    """Lists of cards that can be worked out wherever `groups` can, or none if there are no such."""
    try:
        sources = _Tracer().trace(groups)
    except _Untraceable:
        return []
    return [fitted(each, CARDS, lone=True) or each for each in sources]


class _Untraceable(Exception):
    """Which zone is meant depends on the entry of a loop."""


class _Tracer:
    def __init__(self) -> None:
        self._rules: dict[Formula, list[Value]] = {}
        """The sources of each rule's cards, in terms of its parameters."""

    def trace(self, value: Value) -> list[Value]:
        sources = list({form(each): each for each in self._sources(value)}.values())
        if len(sources) > _MOST:
            raise _Untraceable
        return sources

    def _sources(self, value: Value) -> list[Value]:
        match value:
            case typed.Filter(source=source):
                return self.trace(source)
            case typed.Listing(items=parts):
                return [each for part in parts for each in self.trace(part)]
            case typed.Conditional(then=then, otherwise=otherwise):
                return self.trace(then) + self.trace(otherwise)
            case typed.Call(builtin=builtin, arguments=(first, *others)) if _has_cards(first):
                parts = {"+": (first, *others), "from": tuple(others)}.get(builtin.name, (first,))
                return [each for part in parts for each in self.trace(part)]
            case typed.Mapped(source=source, entry=entry, result=result):
                return self._outside(self.trace(result), {entry: source}, are_entries=True)
            case typed.FormulaCall(formula=rule, arguments=arguments):
                if rule not in self._rules:
                    self._rules[rule] = self.trace(rule.body)
                given = dict(zip(rule.parameters, arguments, strict=True))
                return self._outside(self._rules[rule], given, are_entries=False)
        if value.type not in (CARD, CARDS):
            raise _Untraceable
        return [value]

    def _outside(
        self, sources: list[Value], given: dict[Local, Value], are_entries: bool
    ) -> list[Value]:
        """The sources, with no mention of these locals."""
        found: list[Value] = []
        for source in sources:
            if isinstance(source, typed.LocalValue) and source.local in given:
                found += self.trace(given[source.local])
            elif locals_read(source).isdisjoint(given):
                found.append(source)
            elif are_entries:
                raise _Untraceable
            else:
                found.append(_substituted(source, given))
        return found


def _has_cards(value: Value) -> bool:
    return value.type.single.single == CARD


def _substituted(part: Any, given: dict[Local, Value]) -> Any:
    if isinstance(part, typed.LocalValue):
        return given.get(part.local, part)
    if isinstance(part, tuple):
        return tuple(_substituted(each, given) for each in part)
    if isinstance(part, Value):
        return replace(part, **{key: _substituted(each, given) for key, each in vars(part).items()})
    return part
