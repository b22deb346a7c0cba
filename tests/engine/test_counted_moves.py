"""Amounts and groups that are counted: the same moves as a listing gives, at any size."""

import json
import pickle
import random
import re
from collections import Counter
from math import comb

import pytest

import rulerun
from rulerun.adapters import pettingzoo
from rulerun.api.state import play_of
from rulerun.bots.random import random_move
from support.diffing import compared
from support.games import game_of, names, native, played, sketch
from support.properties import a_record_replays_to_the_same_game, every_move_has_its_actions
from support.screens import screens


def text_with(choose, held=5, twins=1, chips=200, more="", turns=2):
    return sketch(f"""
            players: 2
            deck: {{suits: [clubs, diamonds, hearts, spades], copies: {twins}}}
            ranks: [{"2..14" if twins < 3 else "2"}]
            zones:
              stock: {{ordered: true}}
              hand: {{per: player, seen_by: owner}}
              pile: {{}}
            variables:
              chips: {{start: {chips}, seen_by: everyone}}
            deal: {{from: stock, after: deal {held} from stock to dealer.hand}}
            phases:
              main:
                repeat: {turns}
                turns: dealer
                moves:
                  wait:
                  act:
                    choose: {{{choose}}}
                    {more}
                    do: {"move cards to pile" if "cards" in choose else "chips = max(9, amount)"}
                  stop: end game
            win: {{highest: chips - count(hand)}}
        """)


def game_with(choose, **settings):
    return game_of(text_with(choose, **settings))


def listed_twin(choose, **settings):
    """The same moves, listed because a condition that always holds reads the choice."""
    test = "count(cards) >= 0" if "cards" in choose else "amount == amount"
    return game_with(choose, more=f"when: {test}", **settings)


SMALL = {
    "some": ("cards: some of hand", {}),
    "from none": ("cards: 0..2 of hand", {}),
    "more than are held": ("cards: 6..9 of hand", {}),
    "twins": ("cards: some of hand", {"twins": 4, "held": 7}),
    "two words of twins": ("cards: 2..3 of hand", {"twins": 2, "held": 6}),
    "one size, and a choice after": ("cards: 2 of hand, side: [high, low]", {}),
    "a choice before": ("size: 1..2, cards: size of hand, side: [high, low]", {"held": 4}),
    "an amount": ("amount: -12..chips", {"chips": 31}),
    "no amount": ("amount: 10..chips", {"chips": 9}),
    "an amount between choices": ("low: 8..10, amount: low..chips, side: [up, down]", {"chips": 9}),
    "a fixed range": ("amount: 1..70", {}),
}


@pytest.mark.parametrize("name", SMALL)
def test_counted_moves_are_those_of_a_listing(name):
    choose, settings = SMALL[name]
    counted, listed = game_with(choose, **settings), listed_twin(choose, **settings)
    for seed in range(3):
        state, twin = counted.start(seed), listed.start(seed)
        lazy = play_of(state).legal
        assert type(state.legal_moves()) is list
        assert not isinstance(lazy, list)
        assert names(state.legal_moves()) == names(twin.legal_moves())
        assert [lazy[at] for at in range(len(lazy))] == twin.legal_moves()
        assert [lazy.index(move) for move in twin.legal_moves()] == [*range(len(lazy))]
        assert state.view(state.to_move) == twin.view(state.to_move)
        assert state.legal_actions() == twin.legal_actions()
        every_move_has_its_actions(counted, seed, 0)
    assert rulerun.simulate(counted, 50, seed=1).mean_scores == (
        rulerun.simulate(listed, 50, seed=1).mean_scores
    )


def test_some_of_forty_cards_is_a_lazy_sequence():
    game = game_with("cards: some of hand", held=40)
    for state in (each.start(1) for each in (game, native(game))):
        hand, legal = names(state.cards("hand", state.to_move)), state.legal_moves()
        assert len(legal) == 2**40 + 1
        assert names(legal[:3]) == ["wait", f"act {hand[0]}", f"act {hand[1]}"]
        assert names(legal[-2:]) == [f"act {' '.join(hand)}", "stop"]
        assert (len(legal[1:]), legal[1:][-1], legal[::-1][:2]) == (2**40, legal[-1], legal[:-3:-1])
        assert (legal[0] in legal[1:], legal[5] in legal[1:]) == (False, True)
        move = state.find(f"act {hand[7]} {hand[2]} {hand[30]}")
        assert move in legal
        assert legal[legal.index(move)] == move
        assert "wait" not in legal
        with pytest.raises(IndexError):
            legal[len(legal)]
        state.apply(random.Random(0).choice(legal))
        assert legal[-2] not in state.legal_moves()
        assert len(legal) == 2**40 + 1


def test_a_view_past_the_limit_gives_the_bounds():
    state = game_with("amount: 2..chips, side: [up, down]", chips=5_000_000).start(1)
    view = json.loads(json.dumps(state.view(state.to_move)))
    assert view["legal_count"] == 2 + 2 * 4_999_999
    assert view["counted_moves"] == [
        {
            "move": "act",
            "choice": "amount",
            "least": 2,
            "most": 5_000_000,
            "with": [{"side": ["up"]}, {"side": ["down"]}],
        }
    ]
    assert {"wait", "act 2 up", "act 5000000 down", "stop"} < set(view["legal_moves"])
    assert names(map(state.find, view["legal_moves"])) == view["legal_moves"]
    assert "legal_count" not in state.view(1 - state.to_move)


def test_random_is_even_over_whole_moves():
    """The sizes of groups are binomial, and a third of the way up a huge range is a third."""
    groups = game_with("cards: 1..3 of hand", held=30, turns=1)
    sizes = Counter(len(random_move(groups.start(seed)).choices[0]) for seed in range(300))
    assert abs(sizes[3] / 300 - comb(30, 3) / (30 + comb(30, 2) + comb(30, 3))) < 0.05
    bets = game_with("amount: 1..chips", chips=9 * 10**17, turns=1)
    summary = rulerun.simulate(bets, 4000, seed=1)
    assert abs(summary.mean_scores[0] / (9 * 10**17) - 0.5) < 0.015


@pytest.mark.parametrize(
    ("choose", "settings"),
    [
        ("cards: some of hand, side: [high, low]", {"held": 40}),
        ("cards: 3..9 of hand", {"held": 80, "twins": 2}),
        ("amount: 2..chips", {"chips": 10**15}),
    ],
)
def test_every_part_plays_past_the_limit(choose, settings, tmp_path):
    game = game_with(choose, **settings)
    state = played(game, 3)
    stepped = game.start(3)
    while not stepped.is_over:
        stepped.apply(random_move(stepped))
    assert rulerun.simulate(game, 1, seed=3).mean_scores == pytest.approx(stepped.scores)
    assert pickle.loads(pickle.dumps(state)).moves == state.moves
    a_record_replays_to_the_same_game(game, 3, 2, tmp_path / "game.json")
    for seat in range(2):
        assert state.sample(seat, 1).view(seat) == state.view(seat)
    start, begun, luck = game.start(3), [], random.Random(1)
    begun.append(start.legal_actions()[1])
    while following := start.legal_actions(begun):
        begun.append(luck.choice(following))
    assert start.move_of(begun) in start.legal_moves()


def test_an_amount_is_its_digits():
    game = game_with("amount: 250..chips", chips=5_000_000)
    state, number = game.start(1), game.actions.index

    def after(*words):
        begun = [number(f"act {word}") for word in words]
        return [game.actions[each].removeprefix("act ") for each in state.legal_actions(begun)]

    assert after("+200") == ["+50", "+60", "+70", "+80", "+90"]
    assert after("+5000000") == ["(done)"]
    assert "+100" not in after()
    actions = [number(f"act {word}") for word in ("+30000", "+5", "(done)")]
    assert str(state.move_of(actions)) == "act 30005"


def test_the_search_finds_the_best_amount_and_group(some_effort):
    bets = game_with("amount: 2..chips * 2", chips=10**6, turns=1)
    assert str(rulerun.bot_move(bets.start(1), "search:300")) == "act 2000000"
    state = game_with("cards: 1..9 of hand", held=40, turns=1).start(1)
    assert len(rulerun.bot_move(state, "search:2000").choices[0]) == 9


@pytest.mark.parametrize(
    ("typed", "more", "refusal"),
    [
        ("act 1", "", "Choose a number from 2 to 5000000."),
        ("act 9223372036854775807", "", "Choose a number from 2 to 5000000."),
        ("act 5000001", "refusal: You have {chips}.", "You have 5000000."),
        ("act lots", "", '"lots" is not a number.'),
    ],
)
def test_an_amount_out_of_bounds_is_told_them(typed, more, refusal):
    with pytest.raises(rulerun.IllegalMove) as error:
        game_with("amount: 2..chips", chips=5_000_000, more=more).start(1).apply(typed)
    assert str(error.value) == refusal


@pytest.mark.parametrize(
    ("choose", "settings", "remedy"),
    [
        ("amount: 1..chips", {"chips": 10**12, "more": "when: amount == 3"}, "least..chips"),
        ("amount: 1..chips", {"chips": 10**18}, "closer bounds"),
        ("amount: 1..chips, side: [up, down]", {"chips": 9 * 10**18}, "closer bounds"),
        ("cards: some of hand, amount: 1..chips", {"held": 40}, "largest choice last"),
        ("cards: some of pack", {"twins": 2}, "closer bounds"),
    ],
)
def test_past_a_limit_the_move_is_named_with_a_remedy(choose, settings, remedy):
    stepped = game_with(choose, **settings)
    for game in (stepped, native(stepped)):
        with pytest.raises(rulerun.RuleError, match=f'"act" takes.*{remedy}'):
            game.start(1)


@pytest.mark.parametrize(
    ("choose", "old", "new", "message"),
    [
        ("amount: 2..chips", "2..chips", "2..chips - 1", 'no longer make "act 5000000"'),
        ("amount: 2..chips", "2..chips", "1 + 1..chips", None),
        ("cards: 1..30 of hand", "1..30", "1..31", "may now make"),
    ],
)
def test_diff_compares_the_bounds(choose, old, new, message, tmp_path):
    text = text_with(choose, held=40, chips=5_000_000)
    found = compared(tmp_path, text, text.replace(old, new)).differences
    assert [message in each.message for each in found] == ([True] if message else [])


def test_the_adapters_go_piece_by_piece():
    game = game_with("cards: some of hand, side: [high, low]", held=40)
    env, luck = pettingzoo.make(game), random.Random(1)
    env.reset(1)
    state, begun = game.start(1), []
    while not state.is_over:
        legal = env.observe(env.agent_selection)["action_mask"].nonzero()[0].tolist()
        assert legal == state.legal_actions(begun)
        begun.append(luck.choice(legal[1:-1] or legal))
        env.step(begun[-1])
        if not state.legal_actions(begun):
            state.apply(state.move_of(begun))
            begun = []
    assert list(env.rewards.values()) == state.scores


@pytest.mark.parametrize(
    ("choose", "shown"),
    [
        ("amount: 2..chips", "wait │ act 2 to 5000000 │ stop"),
        ("cards: 2..9 of hand, side: [high, low]", "act 2 to 9 cards SIDE, as in"),
    ],
)
def test_the_terminal_gives_the_bounds(choose, shown):
    state = game_with(choose, held=40, chips=5_000_000).start(1, 0)
    assert shown in re.sub(r"\x1b\[[0-9;]*m", "", screens(state, [], 0, 2))
