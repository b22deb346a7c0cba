"""Effects, events and variables that last a turn, as docs/cards.md states them."""

import textwrap

import pytest

import rulerun
from rulerun.api.game import rules_of
from rulerun.lower.build import Build
from rulerun.lower.game import lower_game
from support.games import back_ends, decks_of, game_of, names, played, sketch, walk

BASE = """\
rulerun: 1
name: Test
players: 2
cards: {Ant: {kind: bug}, Bee: {copies: 2, kind: bug}, Night Owl: }
zones:
  stock: {ordered: true}
  hand: {per: player, seen_by: owner}
  yard: {per: player, ordered: true, seen_by: everyone}
  pond: {ordered: true, seen_by: everyone}
variables:
  log: {type: numbers, seen_by: everyone}
  zeal: {lasts: turn, start: 1, seen_by: everyone}
  mine: {lasts: turn, per: player, seen_by: everyone}
match: {first_dealer: seat(1)}
deal: {from: stock}
win: {highest: 0}
"""
DECK = "Ant Bee Night Owl Bee"


def started(text, back_end=lambda game: game):
    return back_end(game_of(BASE + textwrap.dedent(text))).start(0, decks=[DECK])


def log(text, back_end=lambda game: game):
    *_, state = walk(started(text, back_end), 0)
    return state.value("log")


@back_ends
def test_every_effect_that_fits_runs_in_the_order_written(back_end):
    text = """
        effects:
          Bee: log += 1
          any card: [log += 2, end effect if kind == bug, log += 3]
          bug: log += 4
        phases: {main: {turns: dealer, do: [resolve(Bee), log += 0, resolve(Night_Owl)]}}
    """
    assert log(text, back_end) == [1, 2, 4, 0, 2, 3]


@back_ends
def test_an_effect_inside_itself_comes_back_to_its_own_names_and_caller(back_end):
    text = """
        rules: {"again(player)": [resolve(Ant)]}
        effects:
          Ant:
            - let before = count(log)
            - log += if player == dealer then 11 else 10
            - moves: {deeper: {when: before < 2, do: again(player.left)}, stop: {otherwise: true}}
            - log += before
        phases: {main: {turns: dealer, do: [again, log += 99, again]}}
    """
    assert log(text, back_end) == [11, 10, 11, 2, 1, 0, 99, 11, 7]


@back_ends
def test_one_effect_too_many_names_its_card(back_end):
    text = """
        effect_depth: 2
        effects: {Ant: resolve(Bee), Bee: resolve(Night_Owl), %s}
        phases: {main: {turns: dealer, do: [resolve(Ant), log += 1]}}
    """
    assert log(text % "", back_end) == [1]
    with pytest.raises(
        rulerun.RuleError, match=r"Night Owl would run inside 2 others.*effect_depth"
    ):
        log(text % "Night Owl: pause", back_end)


def test_a_program_grows_in_step_with_the_depth():
    def blocks(depth):
        calls = ", ".join(["resolve(top(stock)) if zeal > 5"] * 6)
        text = f"effect_depth: {depth}\neffects: {{any card: [{calls}]}}\n"
        game = game_of(BASE + text + "phases: {main: {turns: dealer, do: resolve(Ant)}}")
        return len(lower_game(rules_of(game).setup, Build()).module.functions)

    assert blocks(10) - blocks(6) == 2 * (blocks(4) - blocks(2))


@back_ends
def test_cards_enter_in_the_order_moved_once_all_have_arrived(back_end):
    text = """
        rules: {"put(place as zone)": [deal 3 from stock to place]}
        effects:
          any card enters yard: log += 10 * count(yard) + order
          Ant enters yard: move card to pond
          Ant enters pond: log += if player == dealer then 1 else 0
        phases: {main: put(dealer.yard)}
    """
    assert log(text, back_end) == [31, 1, 22, 23]


def test_the_copy_that_enters_is_the_one_that_moved():
    text = """
        effects:
          Bee enters pond: log += if player == dealer then 1 else 0
        phases:
          giving: [move 1 Bee from stock to p.hand for p in everyone]
          main: {turns: everyone, do: move Bee to pond}
    """
    assert log(text) == [0, 1]


@back_ends
@pytest.mark.parametrize("asked", ["nothing.kind == bug", "worth(nothing) > 0"])
def test_a_property_or_a_table_that_is_given_none_blames_the_line_that_asked(back_end, asked):
    text = """
        tables: {worth: {Ant: 2, else: 1}}
        rules: {nothing: if pond is empty then none else first(pond)}
        phases: {main: {turns: dealer, do: [pause, log += 1 if %s]}}
    """
    with pytest.raises(rulerun.RuleError, match='"nothing" gives no card here'):
        log(text % asked, back_end)


def test_moving_more_copies_than_there_are_is_an_error():
    with pytest.raises(rulerun.RuleError, match='"stock" has too few copies of Bee'):
        started("phases: {main: move 3 Bee from stock to pond}")


TURNS = """
        effects:
          Bee in yard at turn start: [log += 10 + zeal, zeal += 1]
          Ant in yard at turn start: log += 20 + zeal
          any card in yard at turn end: log += 30 + order
        phases:
          giving: [move 1 Ant from stock to seat(0).yard, move 2 Bee from stock to seat(0).yard]
          main:
"""
START, END = [11, 12, 23], [31, 32, 32]


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        ("{turns: everyone, do: [log += zeal, end turn]}", [*START, 3, *END, 1]),
        ("{turns: everyone, do: end phase}", START),
        ("{turns: everyone, skip: player != dealer, do: log += zeal}", [1]),
        ("{turns: seat(0), do: {turns: everyone, do: log += zeal}}", [*START, 3, 3, *END]),
        ("{turns: any of everyone, moves: {pass: log += zeal}}", [1, 1]),
        ("{turns: everyone together, moves: {go: log += zeal}}", [*START, 3, 3, *END]),
    ],
    ids=["end turn", "end phase", "skip", "a turn in a turn", "a window", "together"],
)
def test_what_counts_as_a_turn(block, expected):
    assert log(f"{TURNS}            {block}\n") == expected


def test_one_rule_takes_real_turns_in_one_place_and_inner_ones_in_another():
    text = """
        rules: {round: {turns: everyone, do: [dealer.mine += 1, log += dealer.mine]}}
        phases: {alone: round, inside: {turns: dealer, do: round}}
    """
    assert log(text) == [1, 1, 1, 2]


def test_a_decision_that_copies_of_an_effect_share_comes_after_an_event():
    text = """
        players: 2
        effects:
          any card enters table:
            - deal 2 - count(table) from stock to table
            - {turns: dealer, moves: {go: , wait: {when: hand is empty, refusal: Play on.}}}
        phases: {main: {turns: dealer, do: move first(hand) to table}}
        """
    with pytest.raises(rulerun.IllegalMove, match="Play on"):
        game_of(sketch(text)).start(0).apply("wait")


def test_seats_are_told_when_a_variable_starts_afresh():
    state = started("phases: {main: {turns: everyone, moves: {go: mine += 5}}}")
    state.apply("go")
    changes = [each for each in state.view(1)["history"] if each.get("name") == "mine"]
    assert [each["value"] for each in changes] == [5, 0]


def test_a_deck_builder_shows_nothing_of_another_hand_or_of_any_deck():
    game = game_of("quayside")
    plain = ["Herring"] * 6 + ["Net Loft"] * 2
    first, second = [plain, plain], [plain, plain[::-1]]
    box = decks_of(game.start(0))[0]
    views = [
        [game.start(0, 1, [box, *decks]).view(seat) for decks in (first, second)] for seat in (0, 1)
    ]
    assert views[0][0] == views[0][1]
    assert views[1][0] != views[1][1]


@pytest.mark.parametrize(("name", "moves"), [("quayside", 25), ("missing_guest", 4)])
def test_samples_agree_with_all_that_effects_have_shown(name, moves):
    game, differed = rulerun.load(name, 3), False
    for seed in range(6):
        state, seat = played(game, seed, moves + seed), seed % 3
        sample = state.sample(seat, seed)
        assert sample.view(seat) == state.view(seat)
        other = (seat + 1) % 3
        differed |= names(sample.cards("hand", other)) != names(state.cards("hand", other))
    assert differed
