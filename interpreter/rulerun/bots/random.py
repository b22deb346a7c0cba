"""The random seat."""

from rulerun.api.state import State, play_of
from rulerun.engine.moves import Move


def random_move(state: State) -> Move:
    """One of the legal moves, each as likely as the next.

    It depends only on the seed, the game's number and how many moves have been made, and is the
    move that a random seat makes in a simulation.
    """
    play = play_of(state)
    driver = play.rules.driver
    driver.seed(play.origin.seed, play.origin.number)
    return play.legal[driver.call("random_move", play.move_count, len(play.legal))]
