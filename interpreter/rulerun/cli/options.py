"""The arguments that several commands share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from rulerun.diagnostics import limits
from rulerun.diagnostics.phrases import quoted

players_option = click.option("-p", "--players", type=int, metavar="N", help="How many play.")
options_option = click.option(
    "-o", "--option", "options", multiple=True, metavar="KEY=VALUE", help="Sets an option."
)
jobs_option = click.option(
    "-j", "--jobs", type=int, metavar="J", help="How many cores to use (default: all)."
)
seed_option = click.option("--seed", type=int, metavar="N", help="Makes the chance repeatable.")
json_option = click.option("--json", "as_json", is_flag=True, help="Prints the result as JSON.")
trained_option = click.option(
    "--trained", is_flag=True, help="Adds games by the trained bot, which learns the game first."
)
step_limit_option = click.option(
    "--step-limit",
    type=click.IntRange(1, limits.LARGEST),
    default=limits.STEPS,
    metavar="N",
    help=f"Ends a game as truncated after this many steps (default {limits.STEPS:,}).",
)


def takes_game(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds GAME and its settings to a command, which gets them loaded, as `game`."""

    @click.argument("game")
    @players_option
    @options_option
    @step_limit_option
    @wraps(command)
    def loading(
        game: str, players: int | None, options: tuple[str, ...], step_limit: int, **others: Any
    ) -> Any:
        from rulerun.api.game import load

        return command(game=load(game, players, settings(options), step_limit=step_limit), **others)

    return loading


def settings(options: tuple[str, ...]) -> dict[str, str]:
    given = {}
    for option in options:
        name, equals, value = option.partition("=")
        if not equals:
            raise click.UsageError(f"write an option as KEY=VALUE, not {quoted(option)}")
        given[name.strip()] = value
    return given
