"""Ways to get a game, and to play it."""

import json
import random
import textwrap
from functools import cache
from pathlib import Path

import pytest

import rulerun
from rulerun.api.game import rules_of
from rulerun.api.state import play_of
from rulerun.engine.definition import read_definition
from rulerun.engine.log import Shuffle
from rulerun.engine.rules import Rules
from rulerun.lower.build import Build
from rulerun.syntax.sources import Bundle, shipped_games, shipped_libraries

ROOT = Path(__file__).parents[2]
TEST_GAMES = {path.stem: path for path in sorted((ROOT / "tests" / "games").glob("*.yaml"))}
ALL_GAMES = shipped_games() | TEST_GAMES

SKELETON = """\
rulerun: 1
name: Test
players: 2..4
deck: {suits: [clubs, diamonds, hearts, spades]}
ranks: [2..10, J, Q, K, A]
zones:
  stock: {ordered: true}
  hand: {per: player, seen_by: owner}
  table: {ordered: true, seen_by: everyone}
deal: {from: stock, to: hand, cards: 3}
phases:
  main: {do: pause}
win: {highest: count(hand)}
"""


def sketch(text):
    """A whole definition: these top-level sections, and the skeleton's for the rest."""
    text = textwrap.dedent(text).strip("\n") + "\n"
    own = {line.split(":")[0] for line in text.splitlines() if line[:1].isalpha()}
    kept, keeping = [], True
    for line in SKELETON.splitlines(keepends=True):
        keeping = keeping if line[0] == " " else line.split(":")[0] not in own
        if keeping:
            kept.append(line)
    return text + "".join(kept)


@cache
def definition(text):
    libraries = [
        (f"rulerun:{n}.yaml", p.read_text("utf-8")) for n, p in shipped_libraries().items()
    ]
    return read_definition(Bundle((("game.yaml", text), *libraries)))


@cache
def _game(source, players, options, step_limit):
    found = read_definition(ALL_GAMES[source]) if source in ALL_GAMES else definition(source)
    # Left to choose, a busy game would go native, and there would be nothing to compare that with.
    settings = players, dict(options), step_limit
    return rulerun.Game(Rules(found, *settings, engine="python", build=Build(invariants=True)))


def game_of(source, players=None, step_limit=1_000_000, **options):
    """By name or from a definition's text, stepped in Python with its invariants checked."""
    return _game(source, players, tuple(options.items()), step_limit)


@cache
def native(game):
    """The same game, stepped on the native back end."""
    rules = rules_of(game)
    settings = game.players, game.options, rules.step_limit
    return rulerun.Game(Rules(rules.definition, *settings, engine="native", build=rules.build))


back_ends = pytest.mark.parametrize("back_end", [lambda g: g, native], ids=["python", "native"])


def edited(name, *changes):
    """A definition's text with each `old, new` replaced."""
    text = ALL_GAMES[name].read_text("utf-8")
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def walk(state, seed, moves=None):
    """Yields the state at each decision and at the end, making random moves in between."""
    chooser = random.Random(seed)
    while not state.is_over and state.move_count != moves:
        yield state
        state.apply(chooser.choice(play_of(state).legal))
    yield state


def played(game, seed, moves=None):
    *_, state = walk(game.start(seed), seed, moves)
    return state


def names(cards):
    return [str(each) for each in cards]


def decks_of(state):
    play = play_of(state)
    shuffles = [entry.cards for entry in play.log if isinstance(entry, Shuffle)]
    return [[play.rules.notation.cards[card].name for card in cards] for cards in shuffles]


def stacked(game, top):
    """A deck with these cards on top, and the rest in pack order."""
    rest = names(game.pack)
    for name in top.split():
        rest.remove(name)
    return [*top.split(), *rest]


def snapshot(state):
    """All that can be learned from a state."""
    play = play_of(state)
    views = [state.view(seat) for seat in {state.to_move or 0, play.rules.setup.players - 1}]
    return json.dumps(views), state.scores, list(play.block), list(play.log)


def copy_card_list(definition, folder):
    """A copy of a definition needs the CSV file beside it, if there is one."""
    if (cards := definition.with_suffix(".csv")).exists():
        (folder / cards.name).write_bytes(cards.read_bytes())
