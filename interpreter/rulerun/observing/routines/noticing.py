"""Keeps what each viewer recalls of the deal. It goes by the rules of `views.sight`."""

from rulerun.observing.routines.memory import Told, Way, plan, table, walk
from rulerun.observing.routines.records import save_record
from rulerun.runtime.routines.cards import bit_of, flip_bit, is_face_up, list_zone, word_of
from rulerun.runtime.routines.memory import clear, copy, fixed, lowest_bit, scratch, seldom, state


def sees(viewer: int, zone: int) -> int:
    return plan.sees[viewer * fixed.zones + zone]


def see(viewer: int, card: int, zone: int) -> None:
    table.last_seen[viewer * plan.kinds + plan.kind[card]] = zone + 1


def name_card(viewer: int, card: int) -> None:
    word = (viewer * fixed.players + walk.mover) * fixed.words + word_of(card)
    table.named[word] |= bit_of(card)


def is_first_sight(card: int) -> int:
    """Whether this is the first thing that the move under way does with a card that it names."""
    word = word_of(card)
    bit = walk.unsighted[word] & bit_of(card)
    walk.unsighted[word] ^= bit
    return bit


def end_move() -> None:
    clear(walk.unsighted, fixed.words)


def begin_deal() -> None:
    clear(table.last_seen, plan.viewers * plan.kinds)
    clear(table.last_shape, fixed.players)


@seldom
def peek(card: int) -> None:
    """The card has been lifted, and is put back for as long as this takes."""
    flip_bit(state.place[card], card, 1)
    save_record(plan.peek_at)
    flip_bit(state.place[card], card, -1)
    walk.peek_card = 0


def on_transfer(card: int, zone: int, face_up: int, under: int) -> None:
    if card + 1 == walk.peek_card:
        peek(card)
    is_up = face_up | is_face_up(card)
    is_named = is_first_sight(card)
    for viewer in range(plan.viewers):
        if is_up | sees(viewer, state.place[card]) | sees(viewer, zone):
            see(viewer, card, zone)
            if is_named:
                name_card(viewer, card)


def on_turn(card: int) -> None:
    is_named = is_first_sight(card)
    for viewer in range(plan.viewers):
        see(viewer, card, state.place[card])
        if is_named:
            name_card(viewer, card)


def on_show(card: int) -> None:
    """To the seats in `walk.is_shown_to`. An onlooker sees what all of them do."""
    walk.is_shown_to[fixed.players] = 1
    for seat in range(fixed.players):
        walk.is_shown_to[fixed.players] &= walk.is_shown_to[seat]
    for viewer in range(plan.viewers):
        if walk.is_shown_to[viewer] | sees(viewer, state.place[card]):
            see(viewer, card, state.place[card])
    clear(walk.is_shown_to, plan.viewers)


@seldom
def on_shuffle(zone: int) -> None:
    for viewer in range(plan.viewers):
        if sees(viewer, zone):
            for index in range(list_zone(zone)):
                see(viewer, scratch.cards[index], zone)


def mention(card: int) -> None:
    word = word_of(card)
    walk.unsighted[word] |= bit_of(card)
    for viewer in range(plan.viewers):
        if sees(viewer, state.place[card]) | is_face_up(card):
            name_card(viewer, card)


def mention_choice(choice: int) -> None:
    if plan.way[choice] != Way.GROUP:
        mention(scratch.chosen[plan.offset[choice]])
        return
    for word in range(fixed.words):
        cards = scratch.chosen[plan.offset[choice] + word]
        while cards != 0:
            mention(63 * word + lowest_bit(cards))
            cards &= cards - 1


@seldom
def on_move(decision: int, seat: int, is_pending: int) -> None:
    """The move is in `scratch.chosen`. One that is pending will be carried out later."""
    shape = plan.first_shape[decision] + scratch.chosen[0]
    walk.mover = seat
    table.last_shape[seat] = shape + 1
    table.is_hidden[seat] = is_pending | plan.is_secret[shape]
    copy(table.last_row[seat * fixed.row :], scratch.chosen, fixed.row)
    for viewer in range(plan.viewers):
        clear(table.named[(viewer * fixed.players + seat) * fixed.words :], fixed.words)
    end_move()
    for choice in range(plan.first_choice[shape], plan.first_choice[shape + 1]):
        if plan.told[choice] == Told.CARDS_IN_SIGHT and not is_pending:
            mention_choice(choice)
