"""Bots for a session, which makes a new state for each move."""

import threading

from rulerun.api.state import State, play_of
from rulerun.bots.seats import Chooser, chooser
from rulerun.engine.log import Made
from rulerun.engine.moves import Move


class Thinker:
    """Thinks for one seat in its own copy of the game, which it brings up to date.

    What a seat has seen is worked out once and kept with the state, so a new copy for each move
    would have to start over.
    """

    def __init__(self) -> None:
        self._copy: State | None = None
        self._followed: State | None = None
        """The state that the copy was last brought up to."""
        self._bots: dict[str, Chooser] = {}
        self._lock = threading.Lock()

    def choose(self, bot: str, state: State) -> Move:
        """Nobody may make a move in `state`, now or later."""
        with self._lock:
            # If catching up is interrupted, the copy is not used again.
            copy, followed, self._copy = self._copy, self._followed, None
            if copy and followed and _carries_on(state, followed):
                for entry in play_of(state).log[len(play_of(followed).log) :]:
                    if isinstance(entry, Made):
                        copy.apply(entry.move)
            else:
                copy = state.clone()
            self._copy, self._followed = copy, state
            if bot not in self._bots:
                self._bots[bot] = chooser(bot)
            return self._bots[bot](copy)


def _carries_on(state: State, earlier: State) -> bool:
    """An entry is made once, and shared only by copies, so the last vouches for all before it."""
    log, start = play_of(state).log, play_of(earlier).log
    return len(log) >= len(start) and log[len(start) - 1] is start[-1]
