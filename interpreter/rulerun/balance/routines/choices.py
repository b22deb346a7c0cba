"""Counts which kinds of move the policy has on offer, and which it takes."""

from rulerun.balance.routines.memory import Unit, setting, sums, watch
from rulerun.balance.routines.results import credit_transfer
from rulerun.learning.routines.beliefs import notice_transfer
from rulerun.learning.routines.memory import net, plan
from rulerun.learning.routines.options import offer_moves
from rulerun.runtime.routines.chance import below, split
from rulerun.runtime.routines.memory import fixed, scratch, state


def on_transfer(card: int, zone: int, face_up: int, under: int) -> None:
    credit_transfer(card, zone)
    notice_transfer(card, zone, face_up)


def maybe_slip() -> None:
    """Leaves the move to the policy, or to chance."""
    is_slip = below(split(scratch.bot_key, -1 - state.decisions), Unit.SLIPS) < watch.slips
    net.seated = 0 if is_slip and state.subject % setting.sides != watch.careful else -1


def kind_of(shape: int, value: int) -> int:
    at = setting.first_kind[shape]
    while at + 1 < setting.first_kind[shape + 1] and setting.value[at] != value:
        at += 1
    return setting.kind[at]


def list_kind(kind: int) -> None:
    for at in range(watch.count):
        if watch.listed[at] == kind:
            return
    watch.listed[watch.count] = kind
    watch.count += 1


def credit_kinds(chosen: int) -> None:
    if watch.count > 1:
        sums.chosen[chosen] += 1
        for at in range(watch.count):
            sums.offered[watch.listed[at]] += 1
    watch.count = 0


def count_choice() -> None:
    """Of the move in `scratch.chosen`. Its card is set only against those of the same move."""
    shapes = plan.first_shape[state.decision]
    number = scratch.chosen[0]
    card_at = setting.card_at[shapes + number]
    kind = kind_of(shapes + number, scratch.chosen[setting.split_at[shapes + number]])
    card = scratch.chosen[card_at]
    for word in range(fixed.row):
        watch.kept[word] = scratch.chosen[word]
    offer_moves()
    for option in range(net.offered):
        shape = shapes + net.offer_row[option * fixed.row]
        list_kind(kind_of(shape, net.offer_row[option * fixed.row + setting.split_at[shape]]))
    credit_kinds(kind)
    if card_at != 0 and card >= 0:
        first = setting.first_pick[shapes + number]
        for option in range(net.offered):
            other = net.offer_row[option * fixed.row + card_at]
            if net.offer_row[option * fixed.row] == number and other >= 0:
                list_kind(first + fixed.face[other])
        credit_kinds(first + fixed.face[card])
    for word in range(fixed.row):
        scratch.chosen[word] = watch.kept[word]
