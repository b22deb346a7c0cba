"""Finds the zones whose shuffles can be left open until a card is taken out."""

from collections import Counter

from rulerun.model import steps
from rulerun.model.program import Program, walk
from rulerun.model.values import Call, CardsIn, Listing, Value, ZoneValue


def lazy_zones(program: Program) -> frozenset[str]:
    """Those that nobody sees, and that rules only count, shuffle, add to and take from."""
    starts = tuple(variable.start for variable in program.variables)
    reads = Counter[str]()
    for node in walk((program.flow, program.win, starts)):
        if isinstance(node, ZoneValue):
            reads[node.zone.name] += 1
        for use in _blind_uses(node):
            zone = use.place if isinstance(use, CardsIn) else use
            if isinstance(zone, ZoneValue):
                reads[zone.zone.name] -= 1
    hidden = (zone.name for zone in program.zones if zone.seen_by == "nobody")
    return frozenset(name for name in hidden if not reads[name])


def _blind_uses(node: object) -> tuple[Value, ...]:
    """The parts of a node that tell it nothing of a zone's order, but for the cards it moves."""
    match node:
        case steps.Deal():
            return node.source, node.target
        case steps.Transfer(cards=Listing(items=[Call() as call])) if call.builtin.name == "top":
            return *call.arguments, node.target
        case steps.Transfer():
            return node.cards, node.target
        case steps.Gather():
            return (node.target,)
        case steps.Shuffle():
            return (node.zone,)
        case Call() if node.builtin.name in ("count", "is empty"):
            return node.arguments
    return ()
