from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import rulerun
from rulerun.api.game import rules_of
from rulerun.api.state import play_of
from rulerun.bots.levels import LEVELS, Level
from rulerun.bots.search import Budget
from rulerun.diagnostics import limits
from support.games import ALL_GAMES, game_of, names, played, sketch, snapshot, stacked
from support.long import each_game, only_long


@each_game("blackjack", "blind", "melds", "passing")
def test_it_finds_a_world_and_a_move_at_every_decision(name):
    game = rulerun.load(ALL_GAMES[name])
    state, searches = game.start(0), 0
    while not state.is_over and state.move_count < 80:
        thought = Level(Budget(20)).think(state)
        assert (thought.trouble, thought.simulations < 23) == ("", True)
        searches += thought.simulations > 0
        state.apply(thought.move)
    assert searches or not rules_of(game).decisions


def choice(win, steps, more=""):
    return game_of(
        sketch(f"""
        players: 2
        {more}
        variables: {{points: {{per: player, seen_by: everyone}}}}
        phases:
          main:
            turns: seat(0)
            moves:
              take: {{choose: {{number: 1..9}}, do: [{steps}]}}
        win: {{{win}: points}}
        """)
    )


@pytest.mark.parametrize(
    ("game", "best"),
    [
        (("highest", "points += number"), "take 9"),
        (("lowest", "points += number"), "take 1"),
        (("highest", "player.left.points += number"), "take 1"),
        (("highest", "points += number, player.left.points += number"), "take 9"),
        (("highest", "points += 9 / (9 - number)"), "take 8"),
        (("highest", "points += number * 100000000000000000"), "take 9"),
    ],
    ids=["highest", "lowest", "spite", "shared score", "a rule that fails", "huge scores"],
)
@pytest.mark.filterwarnings("ignore:the search bot has not learnt")
def test_it_takes_the_best_move(game, best):
    """The policy has had no training, so the search alone finds it."""
    assert str(rulerun.bot_move(choice(*game).start(0), "search:300")) == best


@only_long
def test_it_chooses_the_best_group_of_many(real_effort):
    game = game_of(
        sketch("""
        players: 2
        deal: {from: stock, to: hand, cards: 20}
        phases:
          main:
            turns: seat(0)
            moves: {lay: {choose: {cards: 4 of hand}, do: move cards to table}}
        win: {highest: sum(c.order for c in hand)}
        """)
    )
    low = "2C 2D 2H 2S"
    high = [rank + suit for rank in "JQKA" for suit in "CDHS"]
    rest = [name for name in names(game.pack) if name not in [*high, *low.split()]]
    deck = [card for pair in zip([*low.split(), *high], rest, strict=False) for card in pair]
    state = game.start(0, 1, [stacked(game, " ".join(deck))])
    assert len(state.legal_moves()) == 4845
    assert str(rulerun.bot_move(state, "search:4000")) == f"lay {low}"


def test_it_does_not_look_at_the_stock():
    """With a peek it would be right every time."""
    game = game_of(
        sketch("""
        players: 2
        variables: {points: {per: player}}
        phases:
          main:
            turns: seat(0)
            moves: {guess: {choose: {named: suits}, do: points += 1 if top(stock).suit == named}}
        win: {highest: points}
        """)
    )
    summary = rulerun.simulate(game, 60, seed=0, seats=["search:100"], jobs=1)
    assert 0.1 < summary.mean_scores[0] < 0.45


@only_long
@pytest.mark.parametrize("name", ["napoleon", "hearts", "goofspiel"])
def test_states_that_a_seat_cannot_tell_apart_give_the_same_move(name):
    game = rulerun.load(name, 3, {} if name == "goofspiel" else {"deals": 3})
    differ = 0
    for moves in (1, 5, 11, 28):
        real = played(game, 1, moves)
        other = real.sample(real.to_move, moves)
        # Only the seed, which a bot draws its own chance from, has to be the same.
        play_of(other).origin = replace(play_of(other).origin, seed=real.seed)
        differ += play_of(other).block != play_of(real).block
        for bot in ("easy", "search:3"):
            assert rulerun.bot_move(other, bot) == rulerun.bot_move(real, bot)
    assert differ >= 3


def test_a_move_does_not_depend_on_earlier_thinking_or_on_the_thread():
    state, made = rulerun.load("napoleon", 3).start(2), []
    while not state.is_over:
        made.append(rulerun.bot_move(state, "search:40"))
        state.apply(made[-1])
    copies = [state.rewound(moves) for moves in range(len(made))]
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(lambda copy: rulerun.bot_move(copy, "search:40"), copies)) == made


def test_thinking_changes_nothing():
    state = played(game_of("hearts", 4, deals=1), 0, 9)
    before = snapshot(state)
    for bot in ("easy", "normal", "search", "search:0.01s"):
        assert rulerun.bot_move(state, bot) in state.legal_moves()
    assert snapshot(state) == before


@pytest.mark.parametrize("seed", range(4))
@only_long
def test_it_calls_napoleon_on_five_sure_tricks(seed, real_effort):
    """Random play throws such a hand away, so the call looks bad until its play has been learnt."""
    game = game_of("napoleon", 2, deals=1)
    state = game.start(seed, 0, [stacked(game, "6C AS 7C KS 8C QS 9C JS 10C 10S")])
    assert str(rulerun.bot_move(state)) == "napoleon"


@only_long
def test_it_beats_random_seats_at_napoleon_and_seldom_fails_a_call(real_effort):
    game = rulerun.load("napoleon", 3, {"deals": 1})
    assert rulerun.simulate(game, 40, 0, seats=["search:300"], jobs=1).mean_scores[0] > 15
    calls = 0
    for number in range(20):
        state = game.start(0, number=number)
        for _ in range(3):
            calls += (move := rulerun.bot_move(state, "search:1000")).name == "napoleon"
            state.apply(move)
    assert calls <= 2


@only_long
def test_a_weighted_pass_is_not_lost_among_many_bids(real_effort):
    game = rulerun.load("bridge", options={"deals": 1})
    openings = {rulerun.bot_move(game.start(seed)).text for seed in range(5)}
    assert openings.isdisjoint(m.text for m in game.start(0).legal_moves()[-15:])


def test_the_best_few_moves_come_with_what_they_gain_on_the_other_side():
    state = choice("highest", "points += 2 * number, player.left.points += number").start(0)
    thought = LEVELS["normal"].think(state, shown=3)
    assert [str(move) for move, _ in thought.worths] == ["take 9", "take 8", "take 7"]
    assert [worth for _, worth in thought.worths] == pytest.approx([9, 8, 7], abs=0.3)


TELL = (
    sketch("""
    players: 2
    variables: {points: {per: player, seen_by: everyone}}
    deal: {from: stock, to: hand, cards: 1}
    rules:
      is_red(player): top(hand).suit in (hearts, diamonds)
    phases:
      telling:
        turns: seat(0)
        moves:
          red: points += 9 if is_red
          black: points += 9 if not is_red
      guessing:
        turns: seat(1)
        moves:
          believe: points += 1 if seat(0).points > 0
          doubt: points += 2 if seat(0).points == 0
    win: {highest: points}
""")
    .replace("per: player, seen_by: everyone", "per: player")
    .replace("top(hand)", "first(hand)")
)


def test_worlds_are_weighted_by_what_the_others_chose(some_effort):
    """The card could as well be of either colour, were it not that seat 0 gains by the truth."""
    state = game_of(TELL).start(0)
    state.apply("red")
    worths = {str(move): worth for move, worth in LEVELS["normal"].think(state, 2).worths}
    assert worths["believe"] > worths["doubt"]
    assert worths["believe"] > 0.75  # It would be 0.5 if every world counted alike.


def test_it_says_when_it_has_not_learnt_or_cannot_search(monkeypatch, some_effort):
    failing = choice("highest", "points += 9 / (9 - number)").start(0)
    with pytest.warns(RuntimeWarning, match="has not learnt the game, since a rule failed"):
        assert str(rulerun.bot_move(failing)) == "take 8"
    state = choice("highest", "points += number").start(0)
    monkeypatch.setattr("rulerun.bots.worlds._TRIES", 0)
    with pytest.warns(RuntimeWarning, match="did not look ahead"):
        assert str(rulerun.bot_move(state)) in ("take 9", "take 8")
    monkeypatch.setattr(limits, "LEARNING_PLAYERS", 1)
    with pytest.warns(RuntimeWarning, match="moves at random, since learning is past its limit"):
        rulerun.bot_move(choice("highest", "points += 3 * number").start(0))
