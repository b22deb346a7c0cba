"""The random seat."""

from rulerun.api.state import State, inside
from rulerun.engine.moves import Move


def random_move(state: State) -> Move:
    """One of the legal moves, each as likely as the next.

    It depends only on the seed, the game's number and how many moves have been made, and is the
    move that a random seat makes in a simulation.
    """
    rules, origin, _ = inside(state)
    legal, driver = state.legal_moves(), rules.driver
    driver.seed(origin.seed, origin.number)
    return legal[driver.call("random_move", state.move_count, len(legal))]
