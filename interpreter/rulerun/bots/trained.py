"""The bot that plays by a policy, with no search."""

from dataclasses import dataclass

from rulerun.api.state import State, play_of
from rulerun.diagnostics import limits
from rulerun.engine.moves import Move
from rulerun.engine.rules import Rules
from rulerun.learning.cache import Schooling
from rulerun.learning.player import policy_move
from rulerun.learning.policy import Policy


@dataclass(frozen=True)
class Trained:
    given: Policy | None = None
    """Without one, it has that of a default training."""

    def schooling(self, rules: Rules) -> Schooling:
        return Schooling(rules, limits.DEFAULT_EFFORT)

    def policy(self, rules: Rules) -> Policy:
        return self.given or self.schooling(rules).policy()

    def __call__(self, state: State) -> Move:
        play = play_of(state)
        return policy_move(play, self.policy(play.rules))
