"""What a move is sure to show everyone of the cards that it names."""

from collections.abc import Callable

from rulerun.model import steps
from rulerun.model.program import walk
from rulerun.model.values import Listing, Local, LocalValue, Value, Zone

_INTERVENING = (steps.Transfer, steps.Deal, steps.Swap, steps.Shuffle, steps.Ask, steps.End)


def reveals(effect: steps.Steps, cards: Local, zone_of: Callable[[Value], Zone | None]) -> bool:
    step = _first_use(effect, cards)
    if not isinstance(step, steps.Transfer):
        return step is not None
    zone = zone_of(step.target)
    return step.face_up or (zone is not None and zone.seen_by == "everyone")


def reveals_size(effect: steps.Steps, cards: Local) -> bool:
    """How many cards move is public. Turning them up says nothing of those that are up already."""
    return isinstance(_first_use(effect, cards), steps.Transfer | steps.Show)


def _first_use(effect: steps.Steps, cards: Local) -> steps.Step | None:
    """The step that is sure to move these cards, or show them to all, before any other card moves.

    Nobody decides again before it, either.
    """
    for step in effect:
        match step:
            case (
                steps.Show(_, used, None) | steps.Turn(_, used, True) | steps.Transfer(_, used)
            ) if _names(used, cards):
                return step
        if any(isinstance(node, _INTERVENING) for node in walk(step)):
            return _first_use_inside(step, cards)
    return None


def _first_use_inside(step: steps.Step, cards: Local) -> steps.Step | None:
    match step:
        case steps.Section(body=body):
            return _first_use(body, cards)
        case steps.Perform(_, rule, arguments):
            for parameter, argument in zip(rule.parameters, arguments, strict=True):
                if _names(argument, cards):
                    return _first_use(rule.body, parameter)
    return None


def _names(value: Value, cards: Local) -> bool:
    if isinstance(value, Listing) and len(value.items) == 1:
        value = value.items[0]
    return isinstance(value, LocalValue) and value.local is cards
