"""`list`, `rules` and `schema`."""

from typing import TYPE_CHECKING

import click

from rulerun.cli.options import takes_game

if TYPE_CHECKING:
    from rulerun.api.game import Game


@click.command("list")
def list_games() -> None:
    """Lists the shipped games."""
    from rulerun.engine.definition import read_definition
    from rulerun.syntax.sources import shipped_games
    from rulerun.terminal.catalogue import catalogue
    from rulerun.terminal.pen import new_console
    from rulerun.terminal.printed import write

    console, games = new_console(), shipped_games()
    write(console, catalogue(console, games, lambda path: read_definition(path).program))


@click.command()
@takes_game
def rules(game: "Game") -> None:
    """Shows a game's rules, pack, options and rulings."""
    from rulerun.api.game import rules_of
    from rulerun.terminal.pen import new_console
    from rulerun.terminal.printed import write
    from rulerun.terminal.rulebook import rule_book

    console = new_console()
    write(console, rule_book(rules_of(game), console.width))


@click.command()
def schema() -> None:
    """Prints the JSON Schema of definitions."""
    from rulerun.syntax.schema import schema_text

    click.echo(schema_text(), nl=False)


COMMANDS = (list_games, rules, schema)
