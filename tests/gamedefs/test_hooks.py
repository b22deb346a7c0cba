"""A variant that replaces a library's rule must find that the game goes by it."""

import random

import pytest

import rulerun
from rulerun.api.game import rules_of
from rulerun.engine.definition import read_definition
from rulerun.model.program import children, walk
from rulerun.model.steps import Transfer
from rulerun.model.values import Call, FormulaCall, ZoneValue
from rulerun.syntax.sources import shipped_games
from support.authoring import write

pytestmark = pytest.mark.usefixtures("in_empty_folder")

TEXTS = {name: path.read_text("utf-8") for name, path in shipped_games().items()}
HOOKS = ("suit_of", "strength")


def using(library):
    uses = [
        name
        for name, text in TEXTS.items()
        for line in text.splitlines()
        if (line.startswith("use:") and library in line)
    ]
    return uses + [
        name for name, text in TEXTS.items() if any(f"\nextends: {game}\n" in text for game in uses)
    ]


def variant(name, change):
    return rulerun.load(
        write("game.yaml", f"extends: {name}\nreplace:\n  {change}"), None, {"deals": 1}
    )


def cards_in(state, name):
    """The table's zone of that name, or that of the seat to move, from the top down."""
    seat = state.to_move
    zones = state.view(seat)["zones"]
    return next(z["cards"] for z in zones if z["zone"] == name and z.get("seat", seat) == seat)


def asked_of_cards(node):
    """The built-ins that are called, other than by a hook."""
    if isinstance(node, FormulaCall) and node.formula.name in HOOKS:
        return
    if isinstance(node, Call):
        yield node.builtin.name
    for child in [*children(node), *([node.formula.body] if isinstance(node, FormulaCall) else ())]:
        yield from asked_of_cards(child)


def plays_to_the_trick(move):
    targets = [children(each) for each in walk(move.effect) if isinstance(each, Transfer)]
    return any(isinstance(z, ZoneValue) and z.zone.name == "trick" for t in targets for z in t)


@pytest.mark.parametrize("name", using("tricks"))
def test_what_may_be_played_to_a_trick_is_asked_only_of_the_hooks(name):
    program = read_definition(shipped_games()[name]).program
    plays = [move for ask in program.asks for move in ask.moves if plays_to_the_trick(move)]
    assert plays
    for move in plays:
        rules = (move.choices, move.conditions, move.duties, move.exempt)
        assert {"suit", "rank", "order"} & set(asked_of_cards(rules)) == set()


@pytest.mark.parametrize("name", ["hearts", "klaverjassen", "napoleon", "pitch", "spades", "whist"])
def test_a_card_that_is_given_another_suit_follows_that_suit(name):
    """Diamonds count as hearts. Whoever holds a red card must play one to a red lead."""
    game = variant(name, "rules.suit_of: if suit == diamonds then hearts else suit")
    chooser, seen = random.Random(name), 0
    for seed in range(8):
        state = game.start(seed)
        while not state.is_over:
            moves = state.legal_moves()
            trick, hand = cards_in(state, "trick"), cards_in(state, "hand")
            red = {f"play {card}" for card in hand if card[-1] in "DH"}
            if trick and trick[-1][-1] in "DH" and red:
                offered = {str(move) for move in moves}
                assert offered & red if name in ("klaverjassen", "pitch") else offered == red
                seen += any(card[-1] == "D" for card in offered & red)
            state.apply(chooser.choice(moves))
    assert seen


@pytest.mark.parametrize("name", using("lives"))
def test_a_game_of_lives_may_be_played_on_with_none(name):
    assert rules_of(variant(name, "rules.last_life: 0")).setup.score_bounds[0] == -1


def test_a_player_who_counts_as_having_no_cards_is_not_asked():
    state = variant("president", "rules.has_cards: count(hand) > 1").start(0)
    while not state.is_over:
        assert len(cards_in(state, "hand")) > 1
        state.apply(state.legal_moves()[0])
