"""Seats named from another, as `player.left` is, and whether that other sees what is theirs."""

from dataclasses import dataclass

from rulerun.model.knowledge.audiences import EVERYONE, NOBODY, Who
from rulerun.model.setup import Setup
from rulerun.model.values import Call, Holder, Literal, Variable

_AMONG_THE_FIRST = ("first", "last", "item", "highest", "lowest", "sorted", "from", "-", "team")
"""Built-ins that give some of the seats in their first argument, or the team of one."""


@dataclass(frozen=True)
class Relative:
    """A seat, its team, or each of a list of seats: one of so many places left of `origin`."""

    origin: Who
    places: frozenset[int] = frozenset([0])

    @property
    def is_origin(self) -> bool:
        return self.places == {0}


def either_seat(first: Relative | None, second: Relative | None) -> Relative | None:
    if first and second and first.origin is second.origin:
        return Relative(first.origin, first.places | second.places)
    return None


def seats_given(call: Call, first: Relative, setup: Setup) -> Relative | None:
    """Where a built-in's result sits, given where its first argument does."""
    steps: range | list[int]
    match call.builtin.name, call.arguments[1:]:
        case "left", ():
            steps = [1]
        case "left", (Literal(number=number),):
            steps = [number]
        case "right", _:
            steps = [-1]
        case "others", _:
            steps = range(1, setup.players)
        case "members", _ if setup.players % setup.teams == 0:
            steps = range(0, setup.players, setup.teams)
        case name, _:
            return first if name in _AMONG_THE_FIRST else None
    places = {(place + step) % setup.players for place in first.places for step in steps}
    return Relative(first.origin, frozenset(places))


def who_sees(holder: Holder, owner: Relative | None, setup: Setup) -> Who:
    """Who is sure to be shown a zone or a variable."""
    if holder.seen_by == "nobody" or (isinstance(holder, Variable) and holder in setup.unshown):
        return NOBODY
    if holder.seen_by == "everyone":
        return EVERYONE
    if owner is None:
        return NOBODY
    sides = setup.teams if "team" in (holder.per, holder.seen_by) else setup.players
    is_own = {
        seat % sides == (seat + place) % setup.players % sides
        for seat in range(setup.players)
        for place in owner.places
    }
    return owner.origin if is_own == {holder.seen_by != "others"} else NOBODY
