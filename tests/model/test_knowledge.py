"""What the analysis finds that the seat to move can work out."""

import pytest

import rulerun
from rulerun.api.game import rules_of
from rulerun.model.knowledge.flow import insights
from support.games import game_of, sketch

FRAME = """
players: 4
teams: 2
deck: {{suits: [clubs, hearts], copies: {copies}}}
zones:
  stock: {{ordered: true}}
  hand: {{per: player, seen_by: owner}}
  shared: {{per: player, seen_by: team}}
  brow: {{per: player, seen_by: others}}
  table: {{ordered: true, seen_by: everyone}}
  kitty: {{}}
variables:
  led: {{type: suit}}
  leader: {{start: dealer}}
  own: {{per: player}}
  unshown: {{seen_by: everyone, shown_if: players == 3}}
phases:
  main:
    until: {until}
    before: led = none
    turns: everyone from leader
    moves:
      play:
        choose: {{card: hand}}
        do: [{effect}]
      ask: {{when: false, refusal: "{{{asked}}}"}}
    after: [{after}]
"""
USUAL = {
    "copies": 1,
    "until": "leader.hand is empty",
    "effect": "move card to table",
    "after": "leader = top(table).owner",
}


def knows(asked, **parts):
    setup = rules_of(game_of(sketch(FRAME.format(asked=asked, **USUAL | parts)))).setup
    [(moves, insight)] = insights(setup).items()
    [gap] = [part for part in moves[1].refusal.parts if not isinstance(part, str)]
    return insight.knows(gap)


@pytest.mark.parametrize(
    ("known", "secret"),
    [
        ("hand", "left.hand"),
        ("count(left.hand + stock)", "count(left.hand - hand)"),
        ("left.left.shared", "left.shared"),
        ("sum(c.pips for p in members(player.team) for c in p.shared)", "leader.shared"),
        ("sum(c.pips for p in others(player) for c in p.brow)", "brow"),
        ("left.hand where face_up and rank > 3", "left.hand where face_up or rank > 3"),
        ("count(stock where not face_up)", "stock where not face_up"),
        ("top(stock).face_up", "top(kitty).face_up"),
        ("top(table).owner", "2C.owner"),
    ],
)
def test_a_seat_knows_what_it_sees(known, secret):
    assert (knows(known), knows(secret)) == (True, False)


@pytest.mark.parametrize(
    ("asked", "known", "secret"),
    [
        ("led", "led = card.suit, move card to table", "led = card.suit, move card to kitty"),
        ("led", "led = card.suit, show card", "led = card.suit, show card to left"),
        ("led", "led = clubs if table is empty", "led = clubs if 2C in hand"),
        ("own", "own = card.pips", "left.own = card.pips"),
        ("left.own", "own += 1", "own += card.pips"),
        ("unshown", "unshown = 1", "unshown = card.pips"),
        ("leader", "move card to table", "move card to kitty, move kitty to table"),
    ],
)
def test_a_hidden_variable_is_known_if_every_change_to_it_is(asked, known, secret):
    assert (knows(asked, effect=known), knows(asked, effect=secret)) == (True, False)


def test_a_secret_that_only_ends_a_loop_or_picks_a_seat_spoils_nothing_else():
    effect = "led = card.suit, move card to table"
    assert knows("led", effect=effect, until="2C in stock", after="leader = 2C.owner")
    assert not knows("leader", effect=effect, until="2C in stock", after="leader = 2C.owner")


def test_twins_cannot_be_told_apart():
    assert knows("hand where face_up", copies=2)
    assert knows("first(hand).face_up")
    assert not knows("first(hand).face_up", copies=2)


@pytest.mark.parametrize(
    ("first", "doubled", "step"),
    [
        ("[pause]", "[r{0}, r{0}]", "r26 if players > 2"),
        ("1", "r{0} + r{0}", "let total = if players > 2 then r26 else 0"),
    ],
)
def test_a_game_plays_if_its_settings_leave_out_rules_too_large_to_follow(first, doubled, step):
    rules = "".join(f"\n  r{n + 1}: {doubled.format(n)}" for n in range(26))
    text = f"""
rules:
  r0: {first}{rules}
phases:
  main:
    turns: dealer
    do: {step}
    moves: {{pass: , take: {{when: false, refusal: Never.}}}}
"""
    with pytest.raises(rulerun.IllegalMove, match='"take" is not allowed now'):
        game_of(sketch(text)).start(0).apply("take")
