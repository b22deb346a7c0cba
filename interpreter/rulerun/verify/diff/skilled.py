"""Games that the trained bot plays, which reach what chance seldom does."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from rulerun.bots.trained import Trained
from rulerun.diagnostics.errors import RuleError, SetupError
from rulerun.diagnostics.source import Span
from rulerun.engine.log import Origin
from rulerun.engine.play import Play
from rulerun.engine.rules import Rules
from rulerun.ir.arithmetic import signed
from rulerun.learning.hook import Learner
from rulerun.learning.player import policy_move, seat_policy
from rulerun.learning.policy import Policy
from rulerun.verify.diff.openings import decks_of
from rulerun.verify.diff.reach import Reach, taken
from rulerun.verify.diff.runs import Script
from rulerun.verify.diff.search import Budget
from rulerun.verify.diff.sides import NATIVE, STEPS, Setting, Side

_BUILD = replace(NATIVE, hook=Learner)
_EACH_GOAL = 12
"""Games that reach one changed line."""
_PLAIN_GAMES = 1_000


class SkilledPlay:
    """Of one side, with its usual players and options."""

    def __init__(self, side: Side, seed: int) -> None:
        self._side, self._seed = side, seed
        self._setting = Setting(side.definition.program.default_players)

    @property
    def _rules(self) -> Rules:
        return self._side.rules(self._setting, NATIVE)

    def games(
        self, changed: Sequence[Span], budget: Budget, tell: Callable[[str], None]
    ) -> Iterator[Script]:
        """Those that reach the changed text come first. None if the game cannot be learnt."""
        try:
            schooling = Trained().schooling(self._rules)
            policy = schooling.policy(None, lambda done: tell(f"{done:.0%} of training"))
        except (RuleError, SetupError):
            return
        for number in dict.fromkeys(
            [*self._reaching(policy, changed, budget), *range(_PLAIN_GAMES)]
        ):
            yield self._script(policy, number)

    def _reaching(self, policy: Policy, changed: Sequence[Span], budget: Budget) -> list[int]:
        """The games' numbers, with those that reach the rarest change first."""
        rules = self._rules
        driver = rules.new_driver("native", _BUILD)
        seat_policy(driver, rules, policy, range(self._setting.players))
        found = {goal: list[int]() for goal in Reach(self._side).goals(changed)}
        number = work = 0
        while work < budget.native // 4 and any(len(each) < _EACH_GOAL for each in found.values()):
            with suppress(RuleError):
                driver.call("playouts", signed(self._seed), number, 1)
            for goal in taken(driver) & found.keys():
                found[goal].append(number)
            number, work = number + 1, work + driver.field("steps") + 20
        rarest = sorted(found.values(), key=lambda numbers: (len(numbers), numbers))
        return [number for numbers in rarest for number in numbers[:_EACH_GOAL]]

    def _script(self, policy: Policy, number: int) -> Script:
        moves, decks = list[str](), tuple[tuple[str, ...], ...]()
        with suppress(RuleError):
            play = Play(self._rules, Origin(self._seed, number, None, ()))
            try:
                while not play.is_over and len(moves) < STEPS:
                    moves.append((move := policy_move(play, policy)).text)
                    play.apply(move)
            finally:
                decks = decks_of(play)
        return Script(self._setting, self._seed, number, None, decks, tuple(moves))
