"""Asks the machine why a move is not legal, and puts its answer into words."""

from contextlib import suppress

from rulerun.diagnostics.errors import RuleError
from rulerun.engine.play import plain_refusal
from rulerun.engine.rules import Rules
from rulerun.engine.typed import Request
from rulerun.lower.build import Build
from rulerun.views.happenings import Said
from rulerun.views.pieces import Sentence
from rulerun.views.sight import WITH_EVENTS, Sight


def refusal(rules: Rules, block: bytes, request: Request, build: Build = WITH_EVENTS) -> str:
    """Why a move is not legal, in the definition's words, as far as the seat to move can tell.

    A build for an author's checks gives the referee's reason instead, secrets and all.
    """
    driver = rules.new_driver("python", build)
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
    # A test may fail on a move that was never on offer, and a refusal's gap may have no value.
    with suppress(RuleError):
        driver.call("explain", decision)
        said = Sight(rules, [driver.field("subject")], build).happenings(driver.drain())
        if said and isinstance(said[0], Said):
            return Sentence.of(said[0].pieces)
    return plain_refusal(rules, block, request)
