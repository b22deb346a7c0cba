"""What each part of an observation holds."""

import numpy as np
import pytest

from rulerun.adapters.pettingzoo import make
from support.adapters import loaded, sketched, varied_games
from support.games import ROOT

EVERYTHING = """
    players: 2
    deck: {suits: [spades], extra: {jokers: {ranks: [Joker], copies: 2}}}
    ranks: [Q, K]
    zones:
      stock: {ordered: true}
      hand: {per: player, seen_by: owner}
      table: {ordered: true, seen_by: everyone}
      slot: {per: player, slots: 2}
    variables:
      debt: {per: player, start: -3, seen_by: owner}
      ready: {start: true, seen_by: everyone}
      mood: {values: [calm, wild], seen_by: everyone}
      best: {type: card, seen_by: everyone}
      order: {type: seats, seen_by: everyone}
      bids: {type: numbers, seen_by: everyone}
      hidden: {start: 7}
    match: {first_dealer: seat(1)}
    deal: {from: stock}
    phases:
      opening:
        turns: seat(0)
        moves:
          open:
            choose: {number: 1..2}
            do:
              - move stock where rank == Joker to table
              - move QS to table
              - move QS to slot(number)
              - move KS to hand
              - mood = wild
              - order = (seat(1), seat(0))
              - bids = (4, -2)
      closing:
        turns: seat(0)
        moves:
          close: {choose: {card: hand, side: [high, low]}, do: pause}
"""


def filled(env, agent):
    """The entries that are not zero, by part and then by index or label."""
    found = {}
    for name, values in env.named(env.observe(agent)).items():
        for *row, last in np.argwhere(values).tolist():
            label = env.layout[name].labels[last] if env.layout[name].labels else last
            found[name, *row, label] = values[*row, last]
    return found


def everything():
    env = make(sketched(EVERYTHING))
    env.reset(0)
    for name in ["open 2", "close card: KS"]:
        env.step(env.game.actions.index(name))
    return env


def test_every_kind_of_part():
    public = {
        ("to_move", 0): 1,
        ("phase", "closing"): 1,
        ("last_move", 0, "open"): 1,
        ("last_move", 0, "2"): 1,
        ("size.hand", 0): 1,
        ("size.table", 0): 2,
        ("cards.table", "Joker"): 2,
        ("depth.table", "Joker"): 1,
        ("size.slot", 0, 1): 1,
        ("last_seen.slot", 0, 1, "QS"): 1,
        ("value.dealer", "1"): 1,
        ("value.deal_number", 0): 1,
        ("value.ready", 0): 1,
        ("value.mood", "wild"): 1,
        ("length.order", 0): 2,
        ("value.order", "1"): 1,
        ("value.order", "0"): 2,
        ("length.bids", 0): 2,
        ("value.bids", 0): 4,
        ("value.bids", 1): -2,
    }
    env = everything()
    assert filled(env, "player_1") == {**public, ("seat", 1): 1, ("value.debt", 1): -3}
    assert filled(env, "player_0") == {
        **public,
        ("seat", 0): 1,
        ("begun", "close card: KS"): 1,
        ("cards.hand", 0, "KS"): 1,
        ("last_seen.hand", 0, "KS"): 1,
        ("value.debt", 0): -3,
    }
    assert "value.hidden" not in env.layout


def test_the_manual_lists_every_kind_of_part():
    rows = (ROOT / "docs" / "adapters.md").read_text("utf-8").split("| Part |")[1].split("\n\n")[0]
    listed = {line.split("`")[1].split(".")[0] for line in rows.splitlines()[2:]}
    assert listed == {name.split(".")[0] for name in everything().layout}


def test_a_new_deal_wipes_what_was_last_seen_and_done():
    env = make(
        sketched("""
        match: {deals: 2}
        phases:
          main: {turns: dealer, moves: {go: [move hand to table, move table to stock]}}
    """)
    )
    env.reset(0)
    env.step(0)
    parts = env.named(env.observe("player_0"))
    assert parts["value.deal_number"] == 2
    assert (parts["last_seen.stock"].sum(), parts["last_move"].sum()) == (0, 0)


@pytest.mark.long
@varied_games
def test_the_parts_fill_the_vector_and_agree_with_the_view(name):
    env = make(loaded(name))
    parts = list(env.layout.values())
    assert [part.start for part in parts] == [0, *(part.stop for part in parts[:-1])]
    assert env.observation_space("player_0")["observation"].shape == (parts[-1].stop,)
    env.reset(4)
    for _ in range(25):
        if (mask := env.last()[0]["action_mask"]).any():
            env.step(mask.argmax())
    named = env.named(env.observe("player_0"))
    piles = env.rulerun_state().view(0)["zones"]
    suits = list(dict.fromkeys(pile["suit"] for pile in piles if "suit" in pile))
    for pile in piles:
        owner = [pile[key] for key in ("seat", "team") if key in pile]
        slot = [pile["slot"] - 1] if "slot" in pile else []
        suit = [suits.index(pile["suit"])] if "suit" in pile else []
        row, zone = (*owner, *slot, *suit), pile["zone"]
        assert named[f"size.{zone}"][row] == len(pile["cards"])
        counts = [pile["cards"].count(card) for card in env.layout[f"cards.{zone}"].labels]
        assert named[f"cards.{zone}"][row].tolist() == counts
