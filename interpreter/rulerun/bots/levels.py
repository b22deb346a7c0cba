"""The bots that search: how well each has learnt the game, and how long it thinks."""

import warnings
from dataclasses import dataclass, replace

from rulerun.api.state import State, play_of
from rulerun.bots.random import random_move
from rulerun.bots.search import Budget, Thought, think
from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import RuleError, SetupError
from rulerun.engine.moves import Move
from rulerun.engine.rules import Rules
from rulerun.learning.cache import Schooling
from rulerun.learning.training import untrained


@dataclass(frozen=True)
class Level:
    budget: Budget
    is_fully_trained: bool = False

    def schooling(self, rules: Rules) -> Schooling:
        effort = limits.DEFAULT_EFFORT if self.is_fully_trained else limits.QUICK_EFFORT
        return Schooling(rules, effort)

    def think(self, state: State, shown: int = 1) -> Thought:
        """`shown` is how many moves to give the worth of."""
        play = play_of(state)
        if len(play.legal) == 1:
            return Thought(play.legal[0])
        try:
            policy = self.schooling(play.rules).policy()
        except SetupError as error:
            return Thought(random_move(state), trouble=f"moves at random, since {error}")
        except RuleError as error:
            thought = think(state, untrained(play.rules), self.budget, shown)
            failure = f"a rule failed in its training, at line {error.diagnostic.line}"
            return replace(thought, trouble=f"has not learnt the game, since {failure}")
        return think(state, policy, self.budget, shown)

    def __call__(self, state: State) -> Move:
        if (thought := self.think(state)).trouble:
            warnings.warn(f"the search bot {thought.trouble}", RuntimeWarning, stacklevel=1)
        return thought.move


LEVELS = {
    "easy": Level(Budget(24, 20_000)),
    "normal": Level(Budget(560, 270_000)),
    "hard": Level(Budget(5_600, 2_700_000), is_fully_trained=True),
}
"""The cap on steps keeps a game of long deals from being slow."""
