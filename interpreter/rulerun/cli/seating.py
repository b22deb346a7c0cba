"""Who sits where in `play` and `resume`."""

import sys
from collections.abc import Sequence
from functools import partial

import click

from rulerun.api.game import Game, rules_of
from rulerun.bots.seats import (
    DEFAULT_BOT,
    HUMAN,
    RANDOM,
    TRAINED,
    chooser,
    is_built_in,
    school,
    seat_names,
)
from rulerun.bots.trained import Trained
from rulerun.cli.progress import progress_bar
from rulerun.diagnostics import limits
from rulerun.diagnostics.phrases import quoted
from rulerun.learning.cache import Schooling

_FILE = f"{TRAINED}:"
_UNWATCHED = "easy"
"""Quick enough to print a whole match at once."""


def named_seats(written: str, bots_only: bool) -> list[str]:
    kinds = seat_names(written)
    if bots_only and HUMAN in kinds:
        raise click.UsageError("with --watch or --json, bots play every seat")
    for kind in kinds:
        if kind != HUMAN:
            chooser(kind, others=[HUMAN])
    return kinds


def saved_seats(saved: Sequence[str]) -> list[str]:
    """A record may come from anyone, so it is never allowed to bring in code."""
    for kind in saved:
        if kind != HUMAN and not is_built_in(kind):
            raise click.UsageError(
                f"this game was played with the bot {quoted(kind)}, and a record cannot load one; "
                "say who sits where with --seats"
            )
    return list(saved)


def ready_policies(game: Game, kinds: Sequence[str], jobs: int | None = None) -> None:
    """Before play: checks that a policy from a file fits, and trains any that bots need."""
    rules = rules_of(game)
    named = [kind for kind in dict.fromkeys(kinds) if is_built_in(kind) or kind.startswith(_FILE)]
    for kind, bot in zip(named, map(chooser, named), strict=True) if rules.decisions else ():
        if isinstance(bot, Trained) and bot.given:
            bot.given.check_fit(rules)
        school(bot, rules, partial(_learn, kind, jobs=jobs))


def _learn(kind: str, schooling: Schooling, jobs: int | None) -> None:
    """A log is not told of a short wait."""
    if not schooling.cached():
        if sys.stderr.isatty() or schooling.effort > limits.QUICK_EFFORT or kind == TRAINED:
            click.echo(f"The {kind} bot is learning this game. It needs to only once.", err=True)
        with progress_bar(1) as progress:
            schooling.policy(jobs, progress)


def filled(game: Game, kinds: list[str], rest: str | None = None) -> list[str]:
    """With `rest`, or else the usual bot, in the seats that are not named."""
    if not rules_of(game).decisions:
        return [RANDOM] * game.players
    if len(kinds) > game.players:
        raise click.UsageError(
            f"{len(kinds)} seats are named, but {game.players} play; add -p {len(kinds)}"
        )
    rest = rest or (DEFAULT_BOT if HUMAN in kinds else _UNWATCHED)
    kinds = kinds + [rest] * (game.players - len(kinds))
    ready_policies(game, kinds)
    return kinds
