import pickle
from collections import Counter
from itertools import combinations

import pytest

import rulerun
from rulerun.bots.levels import LEVELS
from rulerun.diagnostics import limits
from support.deductions import hands, shown_voids
from support.games import ALL_GAMES, decks_of, game_of, names, played, sketch, stacked, walk
from support.long import LONG, UNLIKE_GAMES, each_game


@each_game(*UNLIKE_GAMES, "go_fish", "hanabi", "president", "scarto", "war")
def test_a_sample_looks_the_same_and_plays_on(name):
    game = rulerun.load(ALL_GAMES[name])
    for seed in range(6 if LONG else 1):
        whole = played(game, seed, 150 if LONG else 70)
        for moves in {0, whole.move_count // 3, whole.move_count}:
            state, seat = whole.rewound(moves), (seed + moves) % game.players
            sample = state.sample(seat, seed)
            assert sample.view(seat) == state.view(seat)
            *_, later = walk(sample, seed, moves + 20)
            assert later.is_over or later.move_count == moves + 20


def test_a_sample_depends_on_the_view_and_the_seed_alone():
    game = game_of("napoleon", 3, deals=2)
    deck = names(game.pack)
    # Cards 0, 3, 6, 9 and 12 go to seat 1. All the rest change places.
    others = [card for at, card in enumerate(deck) if at % 3 or at > 12]
    disguised = [others.pop() if at % 3 or at > 12 else card for at, card in enumerate(deck)]
    first, second = game.start(1, 0, [deck]), game.start(2, 0, [disguised])
    for state in (first, second):
        state.apply("bid 1")
    assert first.view(1) == second.view(1)
    assert hands(first, 3) != hands(second, 3)
    ends = [[*walk(state.sample(1, 9), 0)][-1] for state in (first, second)]
    assert decks_of(ends[0]) == decks_of(ends[1])
    assert len(decks_of(ends[0])) == 2
    assert hands(first.sample(1, 10), 3) != hands(first.sample(1, 9), 3)


def test_the_real_future_is_not_given_away_by_the_real_seed():
    game = game_of("napoleon", 3, deals=2)
    real = decks_of(played(game, 5))
    sampled = decks_of([*walk(game.start(5).sample(0, 5), 5)][-1])
    assert all(first != second for first, second in zip(real, sampled, strict=True))


@pytest.mark.parametrize(("name", "moves"), [("napoleon", 17), ("hearts", 40)])
def test_no_sample_breaks_a_shown_void(name, moves):
    game, tested = rulerun.load(name, 4, {"deals": 1}), 0
    for seed in range(8):
        state, seat = played(game, seed, moves), seed % 4
        voids = shown_voids(state.view(seat))
        for draw in range(3):
            for other, hand in enumerate(hands(state.sample(seat, draw), 4)):
                assert not voids[other] & {card[-1] for card in hand}
                tested += bool(other != seat and voids[other] and hand)
    assert tested > 20


def test_a_card_passed_to_a_neighbour_is_there():
    state = played(game_of("hearts", 4, deals=1), 3, 4)
    passed = str(state.moves[0]).split()[1:]
    assert all(set(passed) < set(hands(state.sample(0, seed), 4)[1]) for seed in range(5))


def test_undealt_cards_are_mixed_in():
    state = game_of("napoleon", 2, deals=1).start(0)
    held = Counter(card for seed in range(80) for card in hands(state.sample(0, seed), 2)[1])
    assert held.keys() == set(names(state.cards("stock"))) | set(hands(state, 2)[1])


def test_secret_choices_are_drawn_afresh():
    state = game_of("blind", 2, deals=1).start(0)
    state.apply("guess hearts")
    assert {state.sample(1, seed).value("guess", 0) for seed in range(25)} >= {"clubs", "hearts"}


def test_samples_are_uniform_among_the_hands_that_the_moves_allow():
    """Seat 1 has shown that it lacks one suit, which leaves it any two of five cards."""
    game = game_of(
        sketch("""
        players: 2
        deck: {suits: [clubs, hearts]}
        ranks: [1..6]
        phases:
          main:
            repeat: 3
            turns: everyone
            moves:
              play:
                choose: {card: hand}
                if_able: {follow: {when: player == seat(1) and suit == top(table).suit}}
                do: move card to table
        """)
    )
    state = game.start(0, 1, [stacked(game, "1C 1H 2C 2H 3C 3H")])
    state.apply("play 1C")
    state.apply("play 1H")
    drawn = Counter(tuple(hands(state.sample(0, seed), 2)[1]) for seed in range(400))
    assert drawn.keys() == set(combinations(["2H", "3H", "4H", "5H", "6H"], 2))
    # With 9 degrees of freedom, chance passes 27.9 once in a thousand.
    assert sum((count - 40) ** 2 / 40 for count in drawn.values()) < 27.9


LASTING_SECRET = sketch("""
    players: 2
    variables: {secret: {per: player}}
    match: {deals: 3}
    phases:
      main:
        turns: everyone
        do:
          - secret += highest(hand by rank).order if deal_number == 1
          - if deal_number == 3: say {player} kept {secret}.
        moves: {go: }
    """)


def test_a_secret_of_one_deal_that_shows_in_a_later_one():
    state = played(game_of(LASTING_SECRET), 4, 5)
    for seed in range(4):
        assert state.sample(0, seed).value("secret") == state.value("secret")
    assert rulerun.bot_move(state).name == "go"


def test_a_rule_that_fails_in_other_worlds_does_not_stop_sampling():
    game = game_of(
        sketch("""
        players: 2
        variables: {best: {per: player}}
        phases:
          main:
            before: best = highest(hand where suit == spades by rank).order for player in everyone
            turns: everyone
            moves: {go: }
        """)
    )
    state = game.start(0, 0, [stacked(game, "2S 3S")])
    for seed in range(10):
        assert any(card.suit == "spades" for card in state.sample(0, seed).cards("hand", 1))


NEEDLE = sketch("""
    players: 2
    rules:
      digest: sum(power(c.order + 7, 5) * (c.pips + 3) mod 1009 * 4096 for c in stock_top) + extra
      stock_top: last(stock, 20)
      extra: sum(item(stock, n).order * power(14, n) for n in 1..15) mod 1000000007 * 1000000007
    phases:
      main:
        before: say The stock comes to {digest}.
        turns: everyone
        moves: {go: , stay: }
    """)


def test_past_its_budget_a_sample_is_an_error_and_the_bot_still_moves(monkeypatch):
    monkeypatch.setattr(limits, "SAMPLE_STEPS", 100_000)
    monkeypatch.setattr(limits, "SEARCH_FINDING_STEPS", 100_000)
    state = game_of(NEEDLE).start(0)
    with pytest.raises(rulerun.SampleError, match="100,000 steps"):
        state.sample(0, 0)
    with pytest.warns(RuntimeWarning, match="did not look ahead"):
        assert rulerun.bot_move(state) in state.legal_moves()


def test_a_sample_is_a_whole_state(tmp_path):
    state = played(game_of("hearts", 4, deals=2), 0, 70)
    before, sample = state.view(0), state.sample(2, 0)
    rulerun.save_record(sample, tmp_path / "sample.json")
    for again in (
        pickle.loads(pickle.dumps(sample)),
        rulerun.load_record(tmp_path / "sample.json").state,
    ):
        assert again.view(1) == sample.view(1)
    assert state.view(0) == before


@pytest.mark.parametrize(("seat", "seed"), [(9, 0), (None, 0), (0, "one")])
def test_bad_arguments(seat, seed):
    with pytest.raises(rulerun.RulerunError):
        game_of("napoleon", 3).start(0).sample(seat, seed)


_TOGETHER = """
players: 2
zones:
  stock: {ordered: true, seen_by: nobody}
  hand: {per: player, seen_by: owner}
  table: {seen_by: everyone}
deal: {from: stock, to: hand, cards: 5}
phases:
  first:
    repeat: 2
    turns: %s together
    moves:
      lay: {choose: {card: hand}, do: move card to table}
      call: {choose: {number: 1..3}, do: %s}
  second:
    turns: everyone
    moves: {lay: {choose: {card: hand}, do: move card to table}}
"""


@pytest.mark.parametrize(
    ("seats", "effect"),
    [("(seat(0), seat(1), seat(0))", "say {number}"), ("everyone", "end phase")],
    ids=["a seat moves twice", "a round is cut short"],
)
def test_moves_made_together_are_matched_with_their_showing(seats, effect):
    game = game_of(sketch(_TOGETHER % (seats, f'"{effect}"')))
    for seed in range(6):
        for state in walk(game.start(seed), seed):
            for seat in range(2):
                assert state.sample(seat, seed).view(seat) == state.view(seat)


def test_a_move_seen_to_be_secret_is_never_guessed_to_be_an_open_one():
    text = """
        players: 2
        phases:
          main:
            repeat: 6
            turns: everyone
            moves:
              wait:
              hide: {secret: true}
              count: {choose: {number: 1..8}}
              pick: {secret: true, choose: {number: 1..2}}
        """
    state = game_of(sketch(text)).start(0)
    for move in ["wait", "hide"] * 6:
        state.apply(move)
    guessed = Counter(str(move) for seed in range(20) for move in state.sample(0, seed).moves[1::2])
    assert guessed.keys() == {"hide", "pick 1", "pick 2"}
    assert min(guessed.values()) > 20


def test_cards_that_have_gone_unseen_from_hand_to_hand_are_traced_within_a_bot_s_budget():
    states = [played(game_of("cheat"), seed, moves) for seed in range(4) for moves in (150, 240)]
    thoughts = [LEVELS["easy"].think(state) for state in states if not state.is_over]
    assert {(each.trouble, each.simulations > 0) for each in thoughts} == {("", True)}
    assert len(thoughts) >= 6
