"""Which types fit where, and the few conversions that the language makes unasked."""

from dataclasses import replace

from rulerun.check.advice import advice_on_type
from rulerun.check.group_advice import advice_on_groups
from rulerun.check.scope import Scope
from rulerun.diagnostics.phrases import one_line, quoted
from rulerun.model.types import (
    ANY,
    BROKEN,
    CARDS,
    NONE,
    ORDERED,
    ROW,
    SINGLE,
    ZONE,
    Kind,
    Type,
    list_of,
)
from rulerun.model.values import CardsIn, Listing, Value, broken

_STAND_INS = (ANY, SINGLE, ORDERED)


def is_place(kind: Type) -> bool:
    return kind.kind in (Kind.ZONE, Kind.ROW)


def as_list(value: Value) -> Value:
    """A zone stands for its cards wherever a list is wanted."""
    return CardsIn(CARDS, value.span, value) if is_place(value.type) else value


def fitted(value: Value, wanted: Type, lone: bool = False) -> Value | None:
    """`value` as a `wanted`, if it can be. With `lone`, one thing passes for a list of one."""
    if value.type == wanted or BROKEN in (value.type, wanted):
        return value
    if value.type == NONE and wanted.may_be_none:
        return replace(value, type=wanted)
    if value.type.kind == wanted.kind and is_place(wanted) and not wanted.zone:
        return value
    if wanted == CARDS and is_place(value.type):
        return as_list(value)
    if lone and wanted.is_list and value.type == wanted.item:
        return Listing(wanted, value.span, (value,))
    return None


def require(value: Value, wanted: Type, scope: Scope, lone: bool = False) -> Value:
    return fitted(value, wanted, lone) or mismatch(value, wanted, scope)


def mismatch(value: Value, wanted: Type | str, scope: Scope) -> Value:
    if isinstance(wanted, Type) and (is_place(wanted.single) or wanted == SINGLE):
        scope.names.places.want(value)
    if value.type != BROKEN:
        message = f"{quoted(one_line(value.span.text))} is {value.type}, but "
        if isinstance(wanted, str):
            message += f"{wanted} is needed here"
        elif wanted.zone and value.type.kind is wanted.kind:
            message += f"not {quoted(wanted.zone)}; a name keeps to one zone, and two are compared "
            message += 'by what they hold, as in "count(a) == count(b)"'
        else:
            advice = advice_on_groups(value, wanted) or advice_on_type(value, wanted)
            message += f"{wanted} is needed here" + (f"; {advice}" if advice else "")
        scope.error(value.span, "type-mismatch", message)
    return broken(value.span)


def common_type(first: Type, second: Type) -> Type:
    """The type that two branches or list entries should both fit."""
    if first == NONE:
        return second
    if is_place(first) and first != second:
        return ZONE if first.kind == second.kind == Kind.ZONE else CARDS
    return first


class Matcher:
    """Fits arguments to one signature, settling what its stand-in types mean."""

    def __init__(self) -> None:
        self.meant: Type | None = None

    def resolved(self, pattern: Type) -> Type:
        if pattern.item is not None:
            return list_of(self.resolved(pattern.item))
        return self.meant or pattern if pattern in _STAND_INS else pattern

    def fit(self, value: Value, pattern: Type) -> Value | None:
        stand_in = pattern.single.single
        if self.meant is None and stand_in in _STAND_INS:
            kind: Type | None = as_list(value).type.item if pattern.is_list else value.type
            if kind and pattern.entry.is_list:
                kind = kind.item
            if kind is None or kind in (NONE, ROW) or (stand_in != ANY and kind.is_list):
                return None
            if stand_in == ORDERED and not kind.has_order:
                return None
            self.meant = kind
        return fitted(
            value, self.resolved(pattern), lone=pattern.is_list and pattern.item == SINGLE
        )
