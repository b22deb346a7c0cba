"""The search bot: it tries the policy's best few moves in sampled worlds, and rolls each out."""

import time
from dataclasses import dataclass
from math import ceil, log

from rulerun.api.state import State, play_of
from rulerun.bots.hook import FOR_SEARCH
from rulerun.bots.race import Candidate, Outcome, Race
from rulerun.bots.worlds import Worlds
from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import RuleError, SampleError
from rulerun.engine.moves import Move, Row
from rulerun.engine.play import Play
from rulerun.engine.seeds import stream
from rulerun.ir.arithmetic import signed
from rulerun.learning.player import hold, policy_move
from rulerun.learning.policy import Policy
from rulerun.learning.routines.memory import Size, Tag

_HORIZON = 1_000
"""The most steps in one rollout. A deal that goes on is scored as it stands."""
_CHOICE_STEPS = 30
"""A choice by the policy takes about as long as so many steps."""
_ROLLOUTS_EACH, _FEWEST_EACH = 40, 10
"""A search starts with as many moves as it can give so many rollouts: fewer, if they are alike."""
_ALIKE = log(2)
"""A move that the policy finds half as likely as its favourite is not told apart from it."""
_LONG, _DITHERING = 1_200, 1.5
"""If a rollout is so much work, and has so many times the steps of a random one, all are random.

A policy that draws a deal out has learnt to count on the others doing so too, and they will not."""
_ROLLOUTS_A_SECOND = 20_000
"""Roughly. It only decides how many moves a search with a clock starts with."""
_GROUPS = 48
"""How many times the policy is asked to make up a group of cards."""
_LEAST_CHANCE = 1 / 400
"""The policy may be wrong, so no move starts further behind than this would put it."""


@dataclass(frozen=True)
class Budget:
    """A search ends when any part runs out. It can be repeated unless `seconds` is set."""

    simulations: int = limits.SIMULATIONS
    steps: int = limits.LARGEST
    seconds: float | None = None


@dataclass(frozen=True)
class Thought:
    move: Move
    simulations: int = 0
    worths: tuple[tuple[Move, float], ...] = ()
    """The best few moves, best first: the points that each gains on the others in this deal."""
    trouble: str = ""
    """What it had to do without, as words that follow "the bot"."""


def think(state: State, policy: Policy, budget: Budget, shown: int = 1) -> Thought:
    """It depends only on what the seat to move has seen, and the game's seed and number."""
    play = play_of(state)
    # Compiling does not count against the time.
    hold(play.rules.own_driver("native", FOR_SEARCH), play.rules, policy)
    try:
        return _Search(play, budget, shown).run()
    except (SampleError, RuleError):
        trouble = "found no way that the unseen cards could lie, so it did not look ahead"
        return Thought(policy_move(play, policy), trouble=trouble)


class _Search:
    def __init__(self, play: Play, budget: Budget, shown: int) -> None:
        self._play, self._budget, self._shown = play, budget, shown
        self._finalists = max(2, shown)
        self._began = time.perf_counter()
        self._key = stream(play.origin.seed, "search", play.origin.number, play.move_count)
        self._worlds = Worlds(play, self._key)
        self._driver = self._worlds.driver
        self._driver.put("search.choices", [0])
        self._simulations = self._steps = 0
        self._most = (
            int(_ROLLOUTS_A_SECOND * budget.seconds) if budget.seconds else budget.simulations
        )
        setup = play.rules.setup
        self._rivals = max(1, setup.players - setup.players // setup.sides)

    def run(self) -> Thought:
        likelihood = self._worlds.enter()
        race = Race(self._candidates())
        race.keep(widest := self._widest(race.running))
        while len(race.running) > 1:
            self._try_each(race, race.weight(likelihood))
            race.drop_stragglers(self._shown)
            if (spent := self._spent()) >= 1:
                break
            # The field narrows evenly by ratio, and the finalists have the last third alone.
            width = widest * (self._finalists / widest) ** min(1, 1.5 * spent)
            if ceil(width - 1e-9) < len(race.running):
                race.keep(ceil(width - 1e-9))
            self._worlds.move_on()
            likelihood = self._worlds.enter()
        race.keep(self._shown)
        moves = [each.move for each in race.running]
        worths = zip(moves, race.worths(), strict=True) if len(moves) > 1 else ()
        return Thought(moves[0], self._simulations, tuple(worths))

    def _candidates(self) -> list[Candidate]:
        """Those that the policy weighs, the likeliest first, with some groups of its making."""
        driver, key, found = self._driver, signed(self._key), list[Candidate]()
        count = driver.call("weigh_root", key)
        tags, shares = driver.take("net.offer_tag", count), driver.take("net.chance", count)
        likeliest = sorted(range(count), key=shares.__getitem__, reverse=True)
        for option in likeliest[: self._most // _FEWEST_EACH + self._finalists]:
            chance = shares[option] / Size.ONE
            draws = 1 + int(_GROUPS * chance) if tags[option] == Tag.GROUP else 1
            found += self._drawn(key, option, chance, draws)
        return list({each.move: each for each in reversed(found)}.values())[::-1]

    def _drawn(self, key: int, option: int, chance: float, draws: int) -> list[Candidate]:
        """The moves that an option comes to. The likeliest has the option's whole chance."""
        driver, paths = self._driver, dict[Row, tuple[int, int]]()
        for draw in range(draws):
            path = driver.call("choose_at_root", key, option, draw), draw
            row = tuple(driver.take("chosen", driver.machine.row))
            paths[row] = max(path, paths.get(row, path))
        menu, (most, _) = self._play.rules.menus[driver.field("decision")], max(paths.values())
        return [
            Candidate(
                self._play.find(menu.move(row)),
                (key, option, draw),
                log(chance * path / most + _LEAST_CHANCE),
            )
            for row, (path, draw) in paths.items()
        ]

    def _widest(self, candidates: list[Candidate]) -> int:
        """How many moves the budget has room for, going by a rollout of the first."""
        first = candidates[0]
        steps, work = self._pilot(first, is_hasty=False)
        if work > _LONG and self._play.rules.setup.sides > 1:
            hasty_steps, hasty_work = self._pilot(first, is_hasty=True)
            is_hasty = _DITHERING * hasty_steps < steps
            self._driver.put("search.is_hasty", [is_hasty])
            work = hasty_work if is_hasty else work
        self._simulations = 0
        rollouts = min(self._most, self._budget.steps // work)
        alike = min(
            rollouts // _FEWEST_EACH,
            sum(each.liking > first.liking - _ALIKE for each in candidates),
        )
        return max(self._finalists, rollouts // _ROLLOUTS_EACH, alike)

    def _pilot(self, candidate: Candidate, is_hasty: bool) -> tuple[int, int]:
        """The steps of one rollout, and its work."""
        self._driver.put("search.is_hasty", [is_hasty])
        steps, work = self._steps, self._work()
        self._roll_out(candidate, 0)
        return self._steps - steps, 1 + self._work() - work

    def _try_each(self, race: Race, weight: float) -> None:
        """A move after which a rule fails counts as the worst."""
        luck = signed(self._key + self._simulations + 1)
        outcomes = [self._roll_out(each, luck) for each in race.running]
        if known := [each for each in outcomes if each]:
            worst = min(known, key=lambda each: each.lead)
            failure = Outcome(worst.own - 1, worst.lead - 1, worst.wins)
            race.add(weight, [each or failure for each in outcomes])

    def _roll_out(self, candidate: Candidate, luck: int) -> Outcome | None:
        self._simulations += 1
        try:
            self._steps += self._driver.call("roll_out", *candidate.handle, luck, _HORIZON)
        except RuleError:
            self._steps += _HORIZON
            return None
        own, theirs, won, lost = self._driver.take("search.own", 4)
        return Outcome(own, own - theirs / self._rivals, won - lost / self._rivals)

    def _work(self) -> int:
        choices = self._driver.take("search.choices", 1)[0]
        return self._steps + self._worlds.steps + _CHOICE_STEPS * choices

    def _spent(self) -> float:
        """The share of the budget."""
        budget = self._budget
        late = (time.perf_counter() - self._began) / budget.seconds if budget.seconds else 0
        return max(late, self._simulations / budget.simulations, self._work() / budget.steps)
