"""Writes a viewer's observation, which `observing.layout` lays out."""

from rulerun.observing.routines.actions import place_of
from rulerun.observing.routines.memory import (
    Told,
    Way,
    add_one,
    clear_bytes,
    compare_marks,
    plan,
    put_float,
    table,
    walk,
    write_marks,
    write_values,
)
from rulerun.observing.routines.noticing import sees
from rulerun.runtime.events import Status
from rulerun.runtime.routines.cards import bit_of, is_face_up, word_of
from rulerun.runtime.routines.memory import bit_count, fixed, lowest_bit, scratch, seldom, state


def put(at: int, number: int) -> None:
    put_float(walk.out + at, number)


def write_ordered(viewer: int, zone: int, size: int, is_open: int) -> None:
    """From the bottom up, so that of twins the upper one gives the depth."""
    card = state.above[fixed.cards + zone]
    depth = size
    while card < fixed.cards:
        if is_open | is_face_up(card):
            add_one(walk.out + plan.cards_at[zone] + plan.kind[card])
            put(plan.depth_at[zone] + plan.kind[card], depth)
        if plan.has_marks:
            write_marks(viewer, zone, card, depth - 1)
        card = state.above[card]
        depth -= 1


def list_by_marks(viewer: int, zone: int, card: int, at: int) -> None:
    """Twins go by their marks, since their numbers say how they lay after the shuffle."""
    while at > 0:
        before = scratch.cards[at - 1]
        if plan.kind[before] != plan.kind[card]:
            break
        if compare_marks(viewer, zone, card, before) >= 0:
            break
        scratch.cards[at] = before
        at -= 1
    scratch.cards[at] = card


def write_unordered(viewer: int, zone: int, is_open: int) -> None:
    seen = 0
    for word in range(fixed.words):
        cards = state.mask[zone * fixed.words + word]
        if not is_open:
            cards &= state.face_up[word] if fixed.keeps_facing else 0
        while cards != 0:
            card = 63 * word + lowest_bit(cards)
            add_one(walk.out + plan.cards_at[zone] + plan.kind[card])
            if plan.has_marks:
                list_by_marks(viewer, zone, card, seen)
                seen += 1
            cards &= cards - 1
    for position in range(seen):
        write_marks(viewer, zone, scratch.cards[position], position)


def write_zones(viewer: int) -> None:
    for zone in range(fixed.zones):
        size = state.size[zone] if fixed.words > 1 else bit_count(state.mask[zone])
        put(plan.size_at[zone], size)
        is_open = sees(viewer, zone)
        if zone >= fixed.ordered:
            write_unordered(viewer, zone, is_open)
        elif is_open | fixed.keeps_facing | plan.has_marks:
            write_ordered(viewer, zone, size, is_open)
    for kind in range(plan.kinds):
        zone = table.last_seen[viewer * plan.kinds + kind] - 1
        if zone >= 0 and plan.seen_at[zone]:
            put(plan.seen_at[zone] + kind, 1)


def write_value(viewer: int, seat: int, choice: int, value: int) -> None:
    """Of a seat's last move, if the viewer has seen it."""
    if viewer != seat and plan.told[choice] == Told.CARDS_IN_SIGHT:
        named = table.named[(viewer * fixed.players + seat) * fixed.words + word_of(value)]
        if named & bit_of(value) == 0:
            return
    put(plan.last_move_at + seat * plan.words + plan.word[place_of(choice, value)], 1)


def write_choice(viewer: int, seat: int, choice: int) -> None:
    at = seat * fixed.row + plan.offset[choice]
    if plan.way[choice] == Way.ONE:
        write_value(viewer, seat, choice, table.last_row[at])
    elif plan.way[choice] == Way.AMOUNT:
        for index in range(plan.numeric_words):
            if plan.numeric_value[index] == table.last_row[at]:
                put(plan.last_move_at + seat * plan.words + plan.numeric_word[index], 1)
    else:
        for word in range(fixed.words):
            cards = table.last_row[at + word]
            while cards != 0:
                write_value(viewer, seat, choice, 63 * word + lowest_bit(cards))
                cards &= cards - 1


def write_last_moves(viewer: int) -> None:
    for seat in range(fixed.players):
        shape = table.last_shape[seat] - 1
        if shape >= 0 and (viewer == seat or not table.is_hidden[seat]):
            put(plan.last_move_at + seat * plan.words + plan.name_word[shape], 1)
            for choice in range(plan.first_choice[shape], plan.first_choice[shape + 1]):
                if viewer == seat or plan.told[choice] != Told.NOTHING:
                    write_choice(viewer, seat, choice)


@seldom
def write_observation(viewer: int, out: int) -> None:
    walk.out = out
    clear_bytes(4 * out, 4 * plan.size)
    if viewer < fixed.players:
        put(plan.seat_at + viewer, 1)
    if state.status == Status.DECISION:
        put(plan.to_move_at + state.subject, 1)
        put(plan.phase_at[state.decision], 1)
        for index in range(table.begun_count if viewer == state.subject else 0):
            add_one(out + plan.begun_at + table.begun[index])
    write_zones(viewer)
    write_values(viewer)
    write_last_moves(viewer)
