"""Has a report's games played, and puts it together. It imports without the extra."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from importlib.util import find_spec
from math import comb
from typing import TYPE_CHECKING

from rulerun.api.game import Game, rules_of
from rulerun.balance.changes import changes
from rulerun.balance.counting import Contest, Counts, Following, Scoring
from rulerun.balance.report import Report
from rulerun.balance.results import Trained, Variant
from rulerun.balance.sizes import Size, sizes
from rulerun.balance.vetting import vetted
from rulerun.balance.watching import watched
from rulerun.balance.wording import findings
from rulerun.bots.seats import RANDOM
from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import RulerunError, SetupError
from rulerun.diagnostics.phrases import counted, how_to_install
from rulerun.engine.seeds import seed_or_new, whole_number
from rulerun.model.setup import spelt_option
from rulerun.simulation.batches import Plan, planned
from rulerun.simulation.cores import Cores, job_count
from rulerun.simulation.parts import Task, in_order

if TYPE_CHECKING:
    from rulerun.balance.estimates import Table
    from rulerun.balance.figures import Played
    from rulerun.balance.trained import TrainedPlay

SKILL_BOT = "easy"
TRAININGS = 7
MOST_VARIANTS = 8
_MOST_GAMES = 1_000_000
_LARGEST_PART = 5000
_TRAINING_COST = 0.1
"""Of a unit of effort, for the progress bar. See `sizes.Budget`."""


def report(
    game: Game,
    *others: Game,
    games: int | None = None,
    seed: int | None = None,
    bot: object = RANDOM,
    skill_bot: object = SKILL_BOT,
    skill_games: int | None = None,
    jobs: int | None = None,
    progress: Callable[[float], object] | None = None,
    trainings: int | None = None,
    effort: int | None = None,
) -> Report:
    """Measures a game's balance, and compares any `others` with it on the same deals.

    `bot` plays every seat of `games` games. In `skill_games` more, `skill_bot` plays against random
    seats; 0 leaves that out. Both numbers default to what suits the game's length. `progress` is
    called now and then with the share of the work that is done.

    The verdicts rest on so many `trainings` of each variant, each with this `effort`; 0 leaves them
    out, and is the default if there are no skill games.
    """
    if not all(map(find_spec, ("jinja2", "matplotlib"))):
        raise RulerunError(f"a report needs matplotlib and Jinja; {how_to_install('report')}")
    if len(others) >= MOST_VARIANTS:
        raise SetupError(f"a report compares at most {MOST_VARIANTS} variants")
    seed = seed_or_new(seed)
    job_count(jobs)
    plans = [_seated(each, seed, bot) for each in (game, *others)]
    contests = [_seated(plan.game, seed, skill_bot) for plan in plans]
    if games is not None:
        games = _count(games, "games", 2)
    if skill_games is not None:
        skill_games = _count(skill_games, "skill games", 0)
    if trainings is None and skill_games == 0:
        trainings = 0
    trainings, effort = _schooling(trainings, effort)
    from rulerun.balance.figures import Played
    from rulerun.balance.trained import TrainedPlay

    scoring, following, skill = sizes(plans, games, skill_games, jobs)
    learning = _TRAINING_COST * effort * trainings * sum(plan.has_decisions for plan in plans)
    cost = scoring.cost + following.cost + skill.cost + learning
    runs = _Runs(cost, jobs, progress or (lambda done: None))
    scored = followed = runs.tables([Following(plan) for plan in plans], following)
    if scoring.games:
        scored = runs.tables([Scoring(plan) for plan in plans], scoring)
    skilled = runs.tables([Contest(plan) for plan in contests], skill)
    played = list(map(Played, plans, scored, followed, skilled))
    variants = _variants(played)
    if trainings:
        rules = [rules_of(plan.game) for plan in plans]
        seen = watched(rules, seed, trainings, effort, job_count(jobs), runs.part(learning))
        variants = _judged(variants, [TrainedPlay(vetted(each)) for each in seen], played)
    variants[1:] = [
        replace(variant, changes=changes(game, other))
        for variant, other in zip(variants[1:], others, strict=True)
    ]
    runs.progress(1.0)
    bots = plans[0].seat_names[0], contests[0].seat_names[0]
    counts = scored[0].games, followed[0].games, max(table.games for table in skilled)
    return Report(seed, *bots, *counts, variants, trainings, effort)


def _seated(game: Game, seed: int, bot: object) -> Plan:
    return replace(planned(game, seed, "native", [bot]), seats=(bot,) * game.players)


def _count(games: int, what: str, least: int) -> int:
    if not least <= whole_number(games, f"the number of {what}") <= _MOST_GAMES:
        raise SetupError(f"the number of {what} must be from {least} to {_MOST_GAMES:,}")
    return int(games)


def _schooling(trainings: int | None, effort: int | None) -> tuple[int, int]:
    trainings = TRAININGS if trainings is None else trainings
    effort = limits.REPORT_EFFORT if effort is None else effort
    if whole_number(trainings, "the number of trainings") not in (
        0,
        *range(2, limits.MOST_TRAININGS + 1),
    ):
        raise SetupError(f"the number of trainings must be 0, or from 2 to {limits.MOST_TRAININGS}")
    if not 1 <= whole_number(effort, "the effort") <= limits.EFFORT:
        raise SetupError(f"the effort must be from 1 to {limits.EFFORT:,}")
    return int(trainings), int(effort)


@dataclass
class _Runs:
    cost: float
    jobs: int | None
    progress: Callable[[float], object]
    spent: float = 0

    def part(self, cost: float) -> Callable[[float], object]:
        """Takes the share that is done of the last part of the work."""
        return lambda done: self.progress(min(0.99, (self.spent + done * cost) / self.cost))

    def tables(self, tasks: Sequence[Task[list[Counts]]], size: Size) -> list["Table"]:
        """One for each variant. If time runs out for any, all keep the same whole rounds."""
        from rulerun.balance.estimates import Table

        tables, games, sides = [], size.games, tasks[0].plan.sides
        share = Size(size.games, size.cost / len(tasks), size.seconds / len(tasks))
        for task in tasks:
            is_moot = isinstance(task, Contest) and not task.plan.has_decisions
            tables.append(table := Table(0 if is_moot else games))
            if table.games:
                self._fill(table, task, share, max(2, sides))
            if table.filled < table.games:
                games = table.filled - table.filled % sides
            self.spent += share.cost
        for table in tables:
            table.keep(games)
        return tables

    def _fill(self, table: "Table", task: Task[list[Counts]], size: Size, least: int) -> None:
        with closing(Cores(task, self.jobs)) as cores:
            started = time.monotonic()
            for part in in_order(cores, table.games, _LARGEST_PART, threading.Event()):
                table.add(part.found)
                used = (time.monotonic() - started) / size.seconds
                done = min(1.0, max(used, table.filled / table.games))
                self.progress(min(1.0, (self.spent + done * size.cost) / self.cost))
                if used >= 1 and table.filled >= least:
                    return


def _variants(played: Sequence["Played"]) -> list[Variant]:
    from rulerun.balance.figures import histograms

    questions = [[], *(list(each.changes_from(played[0])) for each in played[1:])]
    tests, variants = sum(map(len, questions)), []
    labels = _labels([each.plan.game for each in played])
    for each, label, bins, asked in zip(played, labels, histograms(played), questions, strict=True):
        game, families = each.plan.game, (list(each.fairness()), list(each.skill()))
        figures = {
            topic: {name: ratio.estimate() for name, ratio in ratios.items()}
            for topic, ratios in each.figures.items()
        }
        edges = [question.answer(len(family)) for family in families for question in family]
        gaps = list(each.gaps())
        edges += [question.answer(len(gaps) * comb(game.players, 2)) for question in gaps]
        about = label, game.name, game.players, game.options, game.highest_wins
        has_goal = rules_of(game).setup.program.win.goal is not None
        found = findings(figures, edges, game.highest_wins, each.plan.sides, has_goal)
        differences = [question.answer(tests) for question in asked]
        variants.append(Variant(*about, found, figures, bins, edges, differences))
    return variants


def _judged(
    variants: Sequence[Variant], trained: Sequence["TrainedPlay"], played: Sequence["Played"]
) -> list[Variant]:
    """If the first has not been learnt, each of the others is judged by itself."""
    from rulerun.balance.verdicts import verdicts

    found, first = [], trained[0]
    rounds = played[0].rounds if len({each.rounds for each in played}) == 1 else None
    for variant, play in zip(variants, trained, strict=True):
        other = None if play is first or first.doubt or play.doubt else first
        differences = play.changes_from(other, len(trained) - 1) if other else []
        figures = {
            topic: {name: pooled.estimate() for name, pooled in each.items()}
            for topic, each in play.figures.items()
        }
        shown = Trained(len(play.watched.lots), play.games, play.doubt, figures, differences)
        judged = verdicts(play, other, differences, rounds)
        found.append(replace(variant, verdicts=judged, trained=shown))
    return found


def _labels(games: Sequence[Game]) -> list[str]:
    """What sets each game apart from the others."""
    parts = [
        {"": game.name, " players": counted(game.players, "player")}
        | {name: f"{name}={spelt_option(value)}" for name, value in game.options.items()}
        for game in games
    ]
    differing = [key for key in parts[0] if len({each[key] for each in parts if key in each}) > 1]
    if len({game.name for game in games}) == len(games):
        differing = [""]
    labels = [
        ", ".join(each[key] for key in differing if key in each) or each[""] for each in parts
    ]
    repeats = Counter(labels)
    return [
        f"{label} ({at + 1})" if repeats[label] > 1 else label for at, label in enumerate(labels)
    ]
