"""Checks a scenario's `sees` and `hidden`: what some seats can and cannot see."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rulerun.check.literals import unknown_word
from rulerun.check.scope import Scope
from rulerun.diagnostics.observer import observer
from rulerun.diagnostics.phrases import quoted
from rulerun.diagnostics.source import Span
from rulerun.model.values import Holder, Variable, Zone
from rulerun.syntax.nodes import Mapping, Scalar

LAST_MOVE = "the move"
_THING = re.compile(r"the +move\b|[^\s,]+")
_HOLDER = re.compile(r"(?:(seat|team)\(([0-9]{1,9})\)\.)?(\w+)(?:\((\w{1,99})\))?")


@dataclass(frozen=True)
class Held:
    """A zone or a variable."""

    holder: Holder
    owner: int | None
    """A seat, which for a team's stands for its team. None is the seat that looks."""
    slot: int | None


@dataclass(frozen=True)
class Sighting:
    span: Span
    text: str
    seats: tuple[int, ...]
    """Who looks. With none, every seat does."""
    thing: Held | int | None
    """A number is the face of a card, and None the last move."""


def read_sightings(
    step: Mapping, key: str, scope: Scope, face: Callable[[Scalar], int | None]
) -> Iterator[Sighting]:
    """One for each thing that `key` lists. `face` reads the name of a card."""
    seats = _seats(step, scope)
    holders = {each.name: each for each in scope.names.all() if isinstance(each, Holder)}
    for scalar in step.scalars(key):
        for found in _THING.finditer(scalar.text):
            word = Scalar(" ".join(found[0].split()), scalar.locate(*found.span()))
            parts = _HOLDER.fullmatch(word.text)
            if word.text == LAST_MOVE:
                yield Sighting(word.span, word.text, seats, None)
            elif parts and parts[3] in holders:
                observer().mention(word.locate(*parts.span(3)), holders[parts[3]].span)
                held = _held(holders[parts[3]], parts, word.span, scope)
                yield Sighting(word.span, word.text, seats, held)
            elif (card := face(word)) is not None:
                yield Sighting(word.span, word.text, seats, card)
            elif parts:
                unknown_word(parts[3], word.span, "zone, variable or card", list(holders), scope)
            else:
                forms = f'"hand", "seat(1).hand", "row(2)", a card or "{LAST_MOVE}"'
                scope.error(word.span, "bad-value", f"write what is looked at as {forms}")


def _seats(step: Mapping, scope: Scope) -> tuple[int, ...]:
    seats = []
    for scalar in step.scalars("seat"):
        for word in scalar.text.replace(",", " ").split():
            if re.fullmatch(r"[0-9]{1,9}", word):
                seats.append(int(word))
            else:
                scope.error(scalar.span, "bad-value", f"{quoted(word)} is no number of a seat")
    return tuple(seats)


def _held(holder: Holder, parts: re.Match[str], span: Span, scope: Scope) -> Held:
    side, owner, name, slot = parts.groups()
    if side and not holder.per:
        scope.error(span, "bad-value", f"{quoted(name)} is the table's; write it alone")
    elif side == "team" and holder.per != "team":
        message = f'{quoted(name)} is a player\'s; write "seat({owner}).{name}"'
        scope.error(span, "bad-value", message)
    if isinstance(holder, Variable) and holder.is_mark:
        message = f'who sees {quoted(name)} depends on where its card lies; test it with "expect"'
        scope.error(span, "bad-value", message)
    return Held(holder, int(owner) if owner else None, _slot(holder, slot, span, scope))


def _slot(holder: Holder, written: str | None, span: Span, scope: Scope) -> int | None:
    if not written:
        return None
    if not (isinstance(holder, Zone) and holder.slots):
        scope.error(span, "bad-value", f"{quoted(holder.name)} has no slots")
    elif written in holder.suits:
        return holder.suits.index(written) + 1
    elif holder.suits:
        unknown_word(written, span, "suit", list(holder.suits), scope)
    elif re.fullmatch(r"[0-9]{1,9}", written):
        return int(written)
    else:
        scope.error(span, "bad-value", f"the slots of {quoted(holder.name)} go by number")
    return None
