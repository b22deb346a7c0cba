"""Works out whose zone or variable a name means, and which card or seat is the subject."""

from collections.abc import Callable
from dataclasses import replace

from rulerun.check.fitting import require
from rulerun.check.scope import Scope
from rulerun.diagnostics.phrases import quoted
from rulerun.diagnostics.source import Span
from rulerun.model.steps import Procedure
from rulerun.model.types import (
    BROKEN,
    CARD,
    NUMBER,
    ROW,
    SEAT,
    SUIT,
    TEAM,
    ZONE,
    Type,
)
from rulerun.model.values import (
    Call,
    Declaration,
    Formula,
    Holder,
    LocalValue,
    Value,
    Variable,
    VariableValue,
    Zone,
    ZoneValue,
    broken,
)
from rulerun.syntax.terms import Term

Check = Callable[[Term, Scope, Type | None], Value]
"""Checks an expression, given the type that is expected."""


def takes_nothing(declared: Declaration) -> bool:
    if isinstance(declared, Formula | Procedure):
        return not declared.parameters
    return not any(getattr(declared, key, None) for key in ("per", "slots", "by"))


def _is_by_suit(holder: Holder) -> bool:
    return isinstance(holder, Zone) and bool(holder.suits)


def held_by(holder: Holder, arguments: list[Value], span: Span, scope: Scope) -> Value:
    is_row = isinstance(holder, Zone) and holder.slots is not None
    slot = owner = None
    if is_row and arguments and arguments[-1].type not in (SEAT, TEAM):
        slot = require(arguments.pop(), SUIT if _is_by_suit(holder) else NUMBER, scope)
    if len(arguments) > bool(holder.per):
        scope.error(span, "wrong-arguments", f"{quoted(holder.name)} is given too much here")
        return broken(span)
    if holder.per:
        kind = SEAT if holder.per == "player" else TEAM
        owner = arguments[0] if arguments else subject(kind, holder.name, span, scope)
        if kind == TEAM and owner.type == SEAT:
            owner = Call(TEAM, owner.span, scope.names.builtins["team"][0], (owner,))
        owner = require(owner, kind, scope)
    if isinstance(holder, Variable):
        return VariableValue(holder.type, span, holder, owner)
    assert isinstance(holder, Zone)
    kind = Type((ROW if is_row and slot is None else ZONE).kind, zone=holder.name)
    return ZoneValue(kind, span, holder, owner, slot)


def subject(kind: Type, name: str, span: Span, scope: Scope) -> Value:
    """The card, seat or team that a bare name is about."""
    local = scope.card if kind == CARD else scope.seat
    if kind == TEAM and scope.team:
        local = scope.team
    if local:
        scope.names.doubts.use(local.span)
        return LocalValue(local.type, span, local)
    if not scope.incomplete and not any(each.type == BROKEN for each in scope.locals.values()):
        question = "which card's" if kind == CARD else "whose"
        example = "top(stock)" if kind == CARD else "dealer"
        message = f'{question} {quoted(name)}? Nothing here says; write it like "{example}.{name}"'
        word = "card" if kind == CARD else "player"
        near = {each.name: each.span for each in scope.locals.values() if each.type in (kind, SEAT)}
        scope.names.doubts.unknown(word, span, message, near, "no-subject")
    return broken(span)


def holder_named(
    holder: Holder, arguments: list[Term], span: Span, scope: Scope, check: Check
) -> Value:
    if isinstance(holder, Variable) and holder.by:
        return _keyed(holder, holder.by, arguments, span, scope, check)
    hint = SUIT if _is_by_suit(holder) else None
    return held_by(holder, [check(each, scope, hint) for each in arguments], span, scope)


def _keyed(
    variable: Variable, by: Type, arguments: list[Term], span: Span, scope: Scope, check: Check
) -> Value:
    """One value of a variable that has several. Its key comes last."""
    if variable.is_mark and not arguments:
        card = subject(CARD, variable.name, span, scope)
        return (
            VariableValue(variable.type, span, variable, None, card) if card.type == CARD else card
        )
    if not arguments:
        example = by.words[0] if by.words else "card" if by == CARD else f"card.{by.kind}"
        several = "several counts" if variable.is_tally else "a value for each suit"
        message = f'{quoted(variable.name)} has {several}; name one: "{variable.name}({example})"'
        scope.error(span, "wrong-arguments", message)
        return broken(span)
    held = held_by(variable, [check(each, scope, None) for each in arguments[:-1]], span, scope)
    key = require(check(arguments[-1], scope, by), by, scope)
    return replace(held, key=key) if isinstance(held, VariableValue) else held
