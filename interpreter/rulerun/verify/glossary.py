"""Names a game's memory and functions in its own words, for the printer."""

from rulerun.diagnostics.phrases import listed
from rulerun.engine.notation import Notation
from rulerun.ir.naming import Glossary, Meaning
from rulerun.ir.nodes import Chain, Space
from rulerun.lower.game import Machine
from rulerun.model.setup import Place
from rulerun.model.sizes import mask_words
from rulerun.model.types import CARD
from rulerun.runtime.events import Event, Status

_PURPOSES = {
    "run": "goes on from where play stopped",
    "score": "works out each seat's score",
    "invariants": "checks the invariants",
    "last_readings": "reads the gauges of any claims at the end of a game",
    "list_decision": "makes the offers of a decision, by its number",
    "pick_decision": "chooses a move of a decision, by its number",
    "explain": "says why a move of a decision is refused, by its number",
}


def glossary_of(machine: Machine, notation: Notation) -> Glossary:
    events = [event.name.lower() for event in sorted(Event)]
    return Glossary(_regions(machine, notation), _purposes(machine), events)


def _regions(machine: Machine, notation: Notation) -> dict[tuple[Space, int], Meaning]:
    layout, setup = machine.layout, machine.layout.setup
    zones, cards = [_zone(place) for place in setup.places], [each.name for each in notation.cards]
    words = range(mask_words(setup))
    masks = [f"{zone}, word {word}" for zone in zones for word in words]
    links = [*cards, *(f"end of {zone}" for zone in zones[: layout.ordered])]
    chains = [each for each in machine.module.functions["run"].body if isinstance(each, Chain)]
    fields = {
        "status": Meaning(values=[status.name.lower() for status in sorted(Status)]),
        "pc": Meaning(values=chains[0].functions),
        "mask": Meaning(indices=masks if len(words) > 1 else zones),
        "size": Meaning(indices=zones),
        "place": Meaning(indices=cards, values=zones),
        "above": Meaning(indices=links, values=links),
        "below": Meaning(indices=links, values=links),
        "owner": Meaning(indices=cards),
    }
    meanings = {layout.state[name]: meaning for name, meaning in fields.items()}
    for variable, field in layout.variables.items():
        kind = variable.type
        values = () if kind.is_list else cards if kind == CARD else notation.words(kind)
        meanings[field] = Meaning(f"game.{variable.name}", values=values)
    return {(each.space, each.start): meaning for each, meaning in meanings.items() if each.size}


def _zone(place: Place) -> str:
    name = place.zone.name if place.slot is None else f"{place.zone.name} {place.label}"
    if not place.zone.per:
        return name
    return f"{name} of {'seat' if place.zone.per == 'player' else 'team'} {place.owner}"


def _purposes(machine: Machine) -> dict[str, str]:
    purposes = dict(_PURPOSES)
    for number, decision in enumerate(machine.decisions):
        moves = listed((move.rule.name for move in decision.moves), most=6)
        if decision.ask.phase:
            moves += f", in the phase {decision.ask.phase}"
        purposes[f"list{number}"] = f"offers {moves}"
        purposes[f"pick{number}"] = f"chooses the n-th legal {moves}"
        purposes[f"explain{number}"] = f"refuses {moves}"
    return purposes
