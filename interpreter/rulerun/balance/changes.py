"""What a variant changes in the rules, as `rulerun diff` finds it."""

from collections.abc import Iterator
from pathlib import Path

from rulerun.api.game import Game, rules_of
from rulerun.balance.results import Change
from rulerun.diagnostics.errors import DefinitionError
from rulerun.diagnostics.phrases import counted
from rulerun.diagnostics.source import Span
from rulerun.model.setup import spelt_option
from rulerun.verify.diff.comparison import compare
from rulerun.verify.diff.sides import Side


def changes(first: Game, game: Game) -> list[Change]:
    return [*_settings(first, game), *_rules(first, game)]


def _settings(first: Game, game: Game) -> Iterator[Change]:
    usual = [rules_of(each).setup.program.default_players for each in (first, game)]
    if game.players != first.players:
        yield Change("settings", f"{counted(game.players, 'player')}, in place of {first.players}")
    elif usual[0] != usual[1] != game.players:
        yield Change(
            "settings",
            f"its default is {counted(usual[1], 'player')}, but here it has {game.players}, as the "
            f'first has; to give each its own number, write "-p {game.players},{usual[1]}"',
        )
    for name, value in game.options.items():
        if first.options.get(name, value) != value:
            now, was = spelt_option(value), spelt_option(first.options[name])
            yield Change("settings", f"{name}={now}, in place of {was}")


def _rules(first: Game, game: Game) -> Iterator[Change]:
    old, new = (rules_of(each).definition for each in (first, game))
    if old.bundle == new.bundle:
        return
    try:
        found = compare(Side(old), Side(new))
    except DefinitionError as error:
        yield Change("uncompared", f"the rules could not be played side by side: {error}")
        return
    told = set()
    for each in found.differences:
        # One difference is enough for a line, and wording matters only if nothing else does.
        line = each.span.source.name, each.span.line
        if line not in told and (each.kind != "wording" or found.is_same):
            told.add(line)
            yield _placed(each.kind, each.message, each.span)
    for missed in found.uncompared:
        yield _placed("uncompared", missed.message, missed.span)


def _placed(kind: str, message: str, span: Span) -> Change:
    """A page is passed around, so it has the file's name and not its path."""
    text = span.source.text.splitlines()[span.line - 1 : span.line]
    return Change(kind, message, Path(span.source.name).name, span.line, "".join(text).strip())
