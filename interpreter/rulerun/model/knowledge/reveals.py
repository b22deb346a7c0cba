"""Whether a move is sure to show everyone the cards that it names."""

from collections.abc import Callable

from rulerun.model import steps
from rulerun.model.program import walk
from rulerun.model.values import Listing, Local, LocalValue, Value, Zone

_INTERVENING = (steps.Transfer, steps.Deal, steps.Swap, steps.Shuffle, steps.Ask, steps.End)
ZoneOf = Callable[[Value], Zone | None]


def reveals(effect: steps.Steps, cards: Local, zone_of: ZoneOf) -> bool:
    """They must be shown before any other card moves, and before anyone decides again."""
    for step in effect:
        match step:
            case steps.Show(_, shown, None) | steps.Turn(_, shown, True) if _names(shown, cards):
                return True
        if any(isinstance(node, _INTERVENING) for node in walk(step)):
            return _lays_open(step, cards, zone_of)
    return False


def _lays_open(step: steps.Step, cards: Local, zone_of: ZoneOf) -> bool:
    match step:
        case steps.Transfer(_, moved, target, _, face_up) if _names(moved, cards):
            zone = zone_of(target)
            return face_up or (zone is not None and zone.seen_by == "everyone")
        case steps.Section(body=body):
            return reveals(body, cards, zone_of)
        case steps.Perform(_, rule, arguments):
            for parameter, argument in zip(rule.parameters, arguments, strict=True):
                if _names(argument, cards):
                    return reveals(rule.body, parameter, zone_of)
    return False


def _names(value: Value, cards: Local) -> bool:
    if isinstance(value, Listing) and len(value.items) == 1:
        value = value.items[0]
    return isinstance(value, LocalValue) and value.local is cards
