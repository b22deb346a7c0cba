"""Finds the moves that begin by taking what was chosen out of the zone it was chosen from."""

from rulerun.model.program import Program, unfiltered
from rulerun.model.steps import BlindChoice, Choice, GroupChoice, MoveRule, Transfer
from rulerun.model.values import CardsIn, Listing, LocalValue, Value, ZoneValue


def sources(program: Program) -> dict[int, Value]:
    """By the `id` of a `Transfer`: the zone that its cards are sure to lie in.

    Where seats choose together, another's move may have taken them first.
    """
    found: dict[int, Value] = {}
    together = (move for ask in program.asks if ask.seats is not None for move in ask.moves)
    unsure = {id(step) for move in together for step in move.effect}
    for move in (move for ask in program.asks for move in ask.moves):
        if (choice := _moved_first(move)) is None or isinstance(choice, BlindChoice):
            continue
        match unfiltered(choice.source):
            case CardsIn(place=ZoneValue() as zone) if zone.slot or not zone.zone.slots:
                found[id(move.effect[0])] = zone
    return {step: zone for step, zone in found.items() if step not in unsure}


def _moved_first(move: MoveRule) -> Choice | None:
    match move.effect:
        case [Transfer(cards=LocalValue() as named) | Transfer(cards=Listing(items=[named])), *_]:
            local = named.local if isinstance(named, LocalValue) else None
            choice = next((each for each in move.choices if each.local is local), None)
            return None if isinstance(choice, GroupChoice) and choice.groups else choice
    return None
