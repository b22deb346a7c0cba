"""Decides which trainings have learnt a game well enough for a verdict to rest on them."""

from dataclasses import replace
from statistics import fmean, stdev

from rulerun.balance.routines.memory import Unit
from rulerun.balance.watching import Lot, Run, Watched
from rulerun.simulation.intervals import mean_interval

_LEAST_GAIN = 0.75
"""Of the best training's gain over random play. One that has less is stuck in some poor habit."""
_MOST_UNFINISHED = 0.1
_FEWEST_GOALS = 0.01
_UNLEARNT = "The trained bot has not learnt this game"


def vetted(watched: Watched) -> Watched:
    """With only the trainings that went well. If those are not most of them, it has a `doubt`."""
    lots, setup = watched.lots, watched.rules.setup
    if watched.doubt or not watched.rules.decisions:
        return watched
    gains = [_gain(lot, setup.sides) for lot in lots]
    ending = [lot for lot in lots if _mean(lot.careful, "finished") >= 1 - _MOST_UNFINISHED]
    good = [lot for lot in ending if _gain(lot, setup.sides) >= _LEAST_GAIN * max(gains)]
    wins = fmean(sum(lot.careful["seat_wins"]) / lot.careful["games"][0] for lot in lots)
    surely, _ = mean_interval(fmean(gains), stdev(gains), len(gains)) or (0, 0)
    if 2 * len(ending) <= len(lots):
        doubt = f"{_UNLEARNT}: many of its games never end."
    elif surely <= 0:
        doubt = f"{_UNLEARNT}, or else choices do not matter: it does not surely beat random play."
    elif 2 * len(good) <= len(lots):
        counts = f"{len(lots) - len(good)} of its {len(lots)} trainings"
        doubt = f'{_UNLEARNT}: {counts} fell well short of the best. More "--effort" may do.'
    elif setup.program.win.goal and wins < _FEWEST_GOALS * Unit.WIN:
        doubt = f"{_UNLEARNT}, or else it cannot be won: it hardly ever reaches the goal."
    else:
        return replace(watched, lots=good)
    return replace(watched, doubt=doubt)


def _mean(run: Run, name: str) -> float:
    return run[name][0] / run["games"][0]


def _gain(lot: Lot, sides: int) -> float:
    """Over random play."""
    if sides > 1:
        return _mean(lot.blind, "careful_lead")
    return _mean(lot.careful, "score") - _mean(lot.blind, "score")
