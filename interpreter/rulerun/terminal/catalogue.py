"""The list of shipped games."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from rich.console import Console
from rich.text import Text

from rulerun.model.program import Program
from rulerun.model.setup import describe_counts
from rulerun.narration.wording import summary
from rulerun.syntax.sources import shipped_base_games
from rulerun.terminal.layout import Layout

_WIDEST_NAME = 12
"""At a terminal. A longer name has a line to itself, and does not squeeze all the summaries."""
_NARROWEST_TABLE = 60


def catalogue(
    console: Console, games: Mapping[str, Path], read: Callable[[Path], Program]
) -> Iterator[Text]:
    """Each game as soon as it is read, and then the variants."""
    layout = Layout(console)
    variants = games.keys() - shipped_base_games()
    for heading, names in (("Game", games.keys() - variants), ("Variant", variants)):
        width = _WIDEST_NAME if console.is_terminal else max(map(len, games))
        head = f"{heading:{width}} Players  "
        if heading != "Game":
            yield Text()
        yield Text(head.rstrip(), "dim")
        for name in sorted(names):
            program = read(games[name])
            players, about = describe_counts(program.player_counts), summary(program)
            title, rest = Text.assemble((name, "bold")), f" {players:7}  {about}"
            if len(name) > width:
                yield title
                title = Text()
            row = title + " " * (width - title.cell_len) + rest
            indent = len(head) if console.width >= _NARROWEST_TABLE else 2
            yield from layout.wrapped([row], indent) if console.is_terminal else [row]
    if console.is_terminal:
        hint = Text('"rulerun GAME" plays one, and "rulerun rules GAME" explains it.', "dim")
        yield from layout.wrapped([Text(), hint])
