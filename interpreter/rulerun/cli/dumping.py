"""`dump`."""

from typing import TYPE_CHECKING

import click

from rulerun.cli.options import takes_game
from rulerun.diagnostics.phrases import inert

if TYPE_CHECKING:
    from rulerun.api.game import Game

# As in `verify.dumping`, which takes too long to import for every command.
PASSES = ("inlining", "folding", "pruning")
STAGES = ("lowered", *PASSES, "optimised", "python", "wasm")
BUILDS = ("stepping", "playouts", "events", "trace", "test", "sampling", "search")


@click.command()
@takes_game
@click.option(
    "--stage",
    type=click.Choice(STAGES),
    default="optimised",
    help="How far it is compiled (default optimised).",
)
@click.option(
    "--build",
    type=click.Choice(BUILDS),
    default="stepping",
    help="What it is compiled for (default stepping).",
)
@click.option("--without", type=click.Choice(PASSES), multiple=True, help="Leaves a pass out.")
@click.option("--function", "functions", multiple=True, metavar="NAME", help="Shows only this.")
@click.option("--own", is_flag=True, help="Leaves out the routines that every game has.")
def dump(
    game: "Game",
    stage: str,
    build: str,
    without: tuple[str, ...],
    functions: tuple[str, ...],
    own: bool,
) -> None:
    """Prints the machine program that a game is compiled to."""
    from rulerun.api.game import rules_of
    from rulerun.verify import dumping

    rules = rules_of(game)
    text = dumping.dump(rules, stage, build, without=without, functions=functions, only_own=own)
    click.echo(inert(text), nl=False)


COMMANDS = (dump,)
