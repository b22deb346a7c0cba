"""Asks the machine why a move is not legal, and puts its answer into words."""

from rulerun.engine.moves import Request
from rulerun.engine.rules import Rules
from rulerun.views.happenings import Said
from rulerun.views.pieces import Sentence
from rulerun.views.sight import WITH_EVENTS, Sight


def refusal(rules: Rules, block: bytes, request: Request) -> str:
    """Why a move is not legal, in the definition's words."""
    driver = rules.new_driver("python", WITH_EVENTS)
    driver.load(block)
    driver.call("list_moves")
    decision = driver.field("decision")
    row, wanted = [request.number] * driver.machine.row, [0] * len(rules.setup.program.deck.faces)
    choices = rules.decisions[decision].moves[request.number].choices
    for shape, numbers in zip(choices, request.picks, strict=True):
        if shape.is_group:
            for card in numbers:
                wanted[rules.setup.pack[card]] += 1
        else:
            row[shape.offset] = numbers[0]
    driver.put("chosen", row)
    driver.put("wanted", wanted)
    driver.call("explain", decision)
    said = Sight(rules, [driver.field("subject")]).happenings(driver.drain())
    if said and isinstance(said[0], Said):
        return Sentence.of(said[0].pieces)
    return f'"{request.move}" is not allowed now.'
