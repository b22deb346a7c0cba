"""What the machine observes and offers is what the views and the engine's own actions give."""

import random

import numpy as np
import pytest

import rulerun
from reference.random_games import game_numbered
from rulerun.adapters import pettingzoo
from rulerun.adapters.positions import Arena
from rulerun.adapters.tensors import Tensors
from rulerun.engine.rules import Rules
from support.adapters import SECRETS, loaded, sketched, varied_games
from support.games import definition
from support.long import LONG, some_of
from support.observations import differences

AMOUNTS = """
    variables: {chips: {per: player, start: 1050, seen_by: everyone}}
    phases:
      main:
        repeat: 6
        turns: everyone
        moves:
          bet: {choose: {amount: 995..chips}, do: pause}
          owe: {choose: {amount: -chips..-990}, do: pause}
          swing: {choose: {amount: -12..chips / 100, card: hand}, do: pause}
          odd: {choose: {amount: "(chips, 0, -7, 3)"}, do: pause}
          vast: {choose: {amount: -9223372036854775807 - 1..chips - 9223372036854775807}, do: pause}
          name: {choose: {number: 1..70, few: "(3, 9, 400)"}, do: pause}
"""
TWINS = """
    deck: {suits: [spades], copies: 3}
    ranks: [1..4]
    zones:
      stock: {ordered: true}
      hand: {per: player, seen_by: owner}
      spare: {per: player, seen_by: others}
    variables:
      wear: {per: card, seen_by: everyone}
      kin: {per: card, type: ranks, seen_by: owner}
    deal: {from: stock, to: hand, cards: 6}
    phases:
      main:
        repeat: 5
        turns: everyone
        moves:
          rub: {choose: {cards: 1..3 of hand}, do: c.wear += count(cards) for c in cards}
          tag: {choose: {card: hand, kind: ranks}, do: card.kin += kind if kind not in card.kin}
          flash: {choose: {cards: 2 of hand}, do: [show cards to left, turn first(cards) face up]}
          lend: {choose: {card: hand}, do: [pause, move card to spare, move card to hand]}
"""


def play_in_step(env, seed, actions):
    """Says how many observations it has held against the views."""
    chooser, compared = random.Random(seed), 0
    env.reset(seed)
    for turn in range(actions):
        position = env._position
        for seat in {position.seat or 0, turn % env.game.players}:
            found = env.observe(f"player_{seat}")
            assert differences(env.layout, position, seat, found["observation"]) == []
            legal = position.legal if seat == position.seat else ()
            assert tuple(np.flatnonzero(found["action_mask"])) == legal
            compared += 1
        if position.outcome:
            assert list(env.rewards.values()) == position.rewards
            break
        env.step(chooser.choice(position.legal))
    return compared


def walk_the_tree(game, seed, actions):
    """As the OpenSpiel adapter does, with an onlooker too."""
    arena, chooser = Arena(game), random.Random(seed)
    tensors, position = Tensors(arena), arena.start()
    vector = np.empty(tensors.size, np.float32)
    while actions and not position.outcome:
        position = position.after(chooser.choice(position.legal))
        actions -= not position.is_chance
        for seat in (None, actions % game.players) if position.scene else ():
            tensors.write(vector, position, seat)
            assert differences(tensors.parts, position, seat, vector) == []


@pytest.mark.long
@varied_games
def test_written_games(name):
    assert play_in_step(pettingzoo.make(loaded(name)), 1, 60 if LONG else 12)
    walk_the_tree(loaded(name), 2, 20 if LONG else 4)


@pytest.mark.parametrize("text", [AMOUNTS, TWINS, SECRETS], ids=["amounts", "twins", "secrets"])
def test_every_way_to_break_a_move_into_actions(text):
    env = pettingzoo.make(sketched(text))
    assert sum(play_in_step(env, seed, 40) for seed in range(5)) > 50
    walk_the_tree(sketched(text), 0, 20)


def holds_for(number):
    """How many observations were compared, before any rule failed."""
    try:
        game = rulerun.Game(Rules(definition(game_numbered(number)), step_limit=60))
        compared = play_in_step(pettingzoo.make(game), number, 25)
        walk_the_tree(game, number, 8)
    except (rulerun.RuleError, rulerun.SetupError):
        return 0
    return compared


@some_of("first", range(0, 60, 6), 10)
def test_generated_games(first):
    assert sum(map(holds_for, range(first, first + 6)))
