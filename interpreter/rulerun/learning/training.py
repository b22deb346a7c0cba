"""Trains a policy. `routines.selfplay` plays, and `routines.lessons` learns.

A few learners play games of their own, side by side, and after each round their weights are
averaged. Their number is fixed and a round is measured in work, so the cores change no result.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import product

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import SetupError
from rulerun.engine.driver import Driver
from rulerun.engine.rules import Rules
from rulerun.engine.seeds import stream
from rulerun.ir.arithmetic import signed
from rulerun.learning.hook import FOR_LEARNING
from rulerun.learning.kernels import RATE_ONE
from rulerun.learning.policy import Policy, bytes_of
from rulerun.learning.recipe import Recipe, recipe_for


def need_choices(rules: Rules) -> None:
    if not rules.decisions:
        raise SetupError(f"{rules.setup.program.name} has no choices, so there is nothing to learn")


def train(
    rules: Rules,
    seed: int = 0,
    effort: int = limits.DEFAULT_EFFORT,
    jobs: int | None = None,
    progress: Callable[[float], object] = lambda share: None,
    recipe: Recipe | None = None,
) -> Policy:
    """Raises `RuleError` if a rule fails in play."""
    need_choices(rules)
    recipe = recipe or recipe_for(effort)
    work = effort * recipe.unit // recipe.learners
    rounds = max(recipe.fewest_rounds, work // recipe.stint)
    first_kept = min(rounds - 1, int(rounds * (1 - recipe.averaged)))
    start = signed(stream(seed, "weights"))
    keeper, *learners = [
        rules.new_driver("native", FOR_LEARNING) for _ in range(1 + recipe.learners)
    ]
    for number, learner in enumerate(learners):
        learner.call("begin_learning", start, signed(stream(seed, "games", number)))
    with ThreadPoolExecutor(min(jobs or recipe.learners, recipe.learners), "rulerun") as pool:
        for done in range(rounds):
            settings = recipe.settings(done / rounds)
            for learner, name in product(learners, settings):
                learner.put(name, [settings[name]])
            goal = work * (done + 1) // rounds
            for game in [pool.submit(each.call, "self_play", goal) for each in learners]:
                game.result()
            _average(learners)
            if done >= first_kept:
                _blend(keeper, learners[0], done + 1 - first_kept)
            progress((done + 1) / rounds)
    keeper.call("drop_unlearnt", start)
    weights = bytes_of(keeper, "weights")
    decisions = sum(each.take("lesson.decisions", 1)[0] for each in learners)
    sharpness = recipe.final_sharpness(rules.setup.sides)
    return Policy.of(rules, seed, effort, decisions, sharpness, bytes(weights[: len(weights) // 2]))


def untrained(rules: Rules) -> Policy:
    """One that has no liking for any move."""
    size = len(bytes_of(rules.own_driver("native", FOR_LEARNING), "weights")) // 2
    return Policy.of(rules, 0, 0, 0, Recipe().final_sharpness(rules.setup.sides), bytes(size))


def _blend(mean: Driver, other: Driver, count: int) -> None:
    """Makes the mean of so many sets of weights, from that of one fewer."""
    bytes_of(mean, "slopes")[:] = bytes_of(other, "weights")
    mean.call("blend", RATE_ONE // count)


def _average(learners: list[Driver]) -> None:
    """The first one's slopes hold each other's weights in turn, so it loses a part of a batch."""
    first, *others = learners
    for count, other in enumerate(others, 2):
        _blend(first, other, count)
    for other in others:
        bytes_of(other, "weights")[:] = bytes_of(first, "weights")
