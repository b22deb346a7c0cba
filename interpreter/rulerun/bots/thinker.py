"""Bots for a front end, which makes a new state for each move."""

import threading

from rulerun.api.state import State
from rulerun.bots.seats import Chooser, chooser
from rulerun.engine.moves import Move


class Thinker:
    """Thinks in its own copy of one game, which it brings up to date.

    What a seat has seen is worked out once and kept with the state, so a new copy for each move
    would have to start over.
    """

    def __init__(self) -> None:
        self._copy: State | None = None
        self._bots: dict[tuple[int | None, str], Chooser] = {}
        self._lock = threading.Lock()

    def choose(self, bot: str, state: State) -> Move:
        with self._lock:
            moves = state.moves
            if self._copy is None or self._copy.moves != moves[: self._copy.move_count]:
                self._copy = state.clone()
            for move in moves[self._copy.move_count :]:
                self._copy.apply(move)
            if (state.to_move, bot) not in self._bots:
                self._bots[state.to_move, bot] = chooser(bot)
            return self._bots[state.to_move, bot](self._copy)
