"""The numbers that steer training. `benchmarks/learning.py` measures what a change to them does.

Rewards are scaled by how far scores usually move in a deal, and advantages by how far outcomes
usually lie from the critic's guess. So the same numbers serve every game.
"""

from dataclasses import dataclass
from math import sqrt

from rulerun.learning.kernels import RATE_ONE
from rulerun.learning.routines.memory import Size

Ramp = tuple[float, float]
"""It goes evenly from its first to its second as the training goes on."""


@dataclass(frozen=True)
class Recipe:
    learners: int = 4
    unit: int = 10**8
    """Of effort, in passes through loops and rows of weights: about a third of a second."""
    stint: int = 25 * 10**6
    """The most work for one learner before the weights are averaged."""
    fewest_rounds: int = 16

    rate: float = 0.004
    """Of learning. It falls to nothing, and lingers near there, so that mixed strategies settle."""
    decay: float = 0.07
    batch: int = 500
    """The choices that one step of the weights rests on."""
    averaged: float = 0.3
    """The last share of the rounds, whose weights are averaged to give the policy."""
    discount: Ramp = (0.85, 1.15)
    """Short sight at first, so that a point is sought even where a later blunder will undo it.

    It stops at 1, halfway."""
    trace: float = 0.8
    """How far a choice is judged by what came of it, and not by the critic."""

    # Where a move names cards, the net gives logits.
    entropy: Ramp = (0.1, 0.01)
    exploring: Ramp = (0.03, 0)
    """The share of choices that are made at random."""

    # Elsewhere it gives values, since logits soon shun a bid or a bet for good.
    softness: Ramp = (0.3, 0.12)
    """The gap in value that makes one option e times as likely as another."""
    trying: Ramp = (0.3, 0.05)
    """The share of choices that are made with a softness of 1."""
    decisive: float = 0.01
    """The softness in play, where there is nobody to keep guessing."""

    def final_sharpness(self, sides: int) -> int:
        return round(Size.ONE / (self.softness[1] if sides > 1 else self.decisive))

    def settings(self, done: float) -> dict[str, int]:
        """The machine's fields, when this share of the training is done."""

        def now(ramp: Ramp) -> float:
            return ramp[0] + done * (ramp[1] - ramp[0])

        left = 1 - done
        fractions = {
            "lesson.discount": min(1, now(self.discount)),
            "lesson.trace": self.trace,
            "lesson.entropy": now(self.entropy),
            "lesson.exploring": now(self.exploring),
            "lesson.trying": now(self.trying),
            "net.sharpness": 1 / now(self.softness),
        }
        return {
            **{name: round(Size.ONE * fraction) for name, fraction in fractions.items()},
            "lesson.rate": round(RATE_ONE * self.rate * left * sqrt(left)),
            "lesson.decay": round(RATE_ONE * self.decay),
            "lesson.batch": self.batch,
        }


_LONG = Recipe()
_BRIEF = Recipe(learners=2, rate=0.01, batch=250, discount=(0.95, 1.2), trace=0.7)
"""More and bolder steps. In a few seconds it learns what the other does in three times as long."""


def recipe_for(effort: int) -> Recipe:
    return _BRIEF if effort <= 100 else _LONG
