"""How many games a report plays.

The defaults count work and not time, to be the same on any machine. But nothing says beforehand
what a bot's move costs, so a bot's games have a time limit too.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from rulerun.simulation.batches import Plan
from rulerun.simulation.runs import simulate

_PILOT_GAMES = 20


@dataclass(frozen=True)
class Size:
    """Of one run of games, for all the variants."""

    games: int
    cost: float
    """For the progress bar."""
    seconds: float = math.inf


@dataclass(frozen=True)
class Budget:
    """By default, as many games as have about `units` decisions or steps, within limits."""

    units: int
    least: int
    most: int
    cost: float
    seconds: float = math.inf

    def games(self, length: float) -> int:
        fitting = int(self.units / max(1.0, length))
        return max(self.least, min(round(fitting, 2 - len(str(fitting))), self.most))

    def size(self, games: int, length: float, is_default: bool = False) -> Size:
        cost = self.cost * games * max(length / self.units, 0.25 / self.most)
        return Size(games, cost, self.seconds if is_default else math.inf)


SCORED = Budget(13_000_000, 20, 20_000, cost=1)
FOLLOWED = Budget(300_000, 4, 5000, cost=3)
THOUGHT = Budget(10_000, 24, 1000, cost=8, seconds=25)


def sizes(
    plans: Sequence[Plan], games: int | None, skill_games: int | None, jobs: int | None
) -> tuple[Size, Size, Size]:
    """Of all games (none if all are followed), of those followed, and of the skill games."""
    pilots = [simulate(plan.game, _PILOT_GAMES, plan.seed, jobs=jobs) for plan in plans]
    length = sum(pilot.length.mean for pilot in pilots)
    thinking = sum(p.mean_decisions / plan.sides for p, plan in zip(pilots, plans, strict=True))
    wanted = THOUGHT.games(thinking) if skill_games is None else skill_games
    wanted += -wanted % plans[0].sides
    if not any(plan.has_decisions for plan in plans):
        wanted = 0
    skill = THOUGHT.size(wanted, thinking, skill_games is None)
    if any(plan.is_stepped for plan in plans):
        followed = THOUGHT.size(games or THOUGHT.games(length), length, games is None)
        return Size(0, 0), followed, skill
    games = games or SCORED.games(length)
    more = max(1, games // SCORED.games(length))
    followed = FOLLOWED.size(min(games, more * FOLLOWED.games(length)), length)
    # Only playouts count a game's steps.
    is_scored = games > followed.games or not all(plan.has_decisions for plan in plans)
    return SCORED.size(games if is_scored else 0, length), followed, skill
