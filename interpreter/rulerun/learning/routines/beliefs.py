"""Keeps each seat's memory of the deal. Nothing that a seat has not seen is written to its part."""

from rulerun.learning.routines.memory import Size, mind, plan
from rulerun.runtime.routines.cards import is_face_up
from rulerun.runtime.routines.memory import (
    clear,
    copy,
    fixed,
    lowest_bit,
    scratch,
    shift_right,
    state,
)


def forget() -> None:
    copy(mind.place, plan.forgotten, fixed.players * fixed.cards)
    clear(mind.lacks, fixed.players)
    mind.told = 0


def notice(seat: int, card: int, source: int, zone: int) -> None:
    """The seat sees a card go from one zone to another. It cannot tell which twin that is."""
    at = seat * fixed.cards + card
    if fixed.has_twins:
        first = seat * fixed.cards + fixed.first_twin[fixed.face[card]]
        best = -1
        for twin in range(first, first + plan.twins[fixed.face[card]]):
            place = mind.place[twin]
            is_hidden = shift_right(plan.seers[place], seat) & 1 == 0
            fit = 3 if place == source else is_hidden * (1 + (place == plan.stock))
            if fit > best:
                best = fit
                at = twin
            if fit == 3:
                break
    mind.place[at] = zone


def notice_all(seats: int, card: int, source: int, zone: int) -> None:
    while seats != 0:
        notice(lowest_bit(seats), card, source, zone)
        seats &= seats - 1


def notice_transfer(card: int, zone: int, face_up: int) -> None:
    source = state.place[card]
    seats = plan.seers[source] | plan.seers[zone]
    if fixed.keeps_facing:
        is_up = face_up | is_face_up(card)
        seats = (1 << fixed.players) - 1 if is_up else seats
    notice_all(seats, card, source, zone)
    layer = fixed.zone_owner[source]
    mind.laid_by[card] = layer
    if plan.is_public_pile[zone] and layer >= 0:
        first = state.above[fixed.cards + zone]
        if first < fixed.cards and plan.suit[first] != plan.suit[card]:
            mind.lacks[layer] |= 1 << plan.suit[first]


def on_transfer(card: int, zone: int, face_up: int, under: int) -> None:
    notice_transfer(card, zone, face_up)


def on_sight(seats: int, card: int) -> None:
    """A card is turned or shown where it lies."""
    notice_all(seats, card, state.place[card], state.place[card])


def note_move() -> None:
    """Everyone hears the move in `scratch.chosen`, but for its cards and its secrets."""
    shape = plan.first_shape[state.decision] + scratch.chosen[0]
    if plan.told_name[shape] < 0:
        return
    value = scratch.chosen[plan.told_value_at[shape]] if plan.told_value_at[shape] else 0
    if plan.told_seat_at[shape]:
        value = (scratch.chosen[plan.told_seat_at[shape]] - state.subject) % fixed.players
    value = 0 if value < 0 else value
    while value >= Size.TOLD:
        value = shift_right(value, 1) + 4
    at = mind.told & (Size.TOLD - 1)
    mind.told += 1
    mind.told_seat[at] = state.subject
    mind.told_key[at] = plan.told_name[shape] * Size.TOLD + value
    mind.told_decision[at] = state.decision
    mind.told_suit[at] = 0
    if plan.told_suit_at[shape]:
        mind.told_suit[at] = scratch.chosen[plan.told_suit_at[shape]] + 1
