"""Steps, turns, matches and the ways a game ends."""

import pytest

import rulerun
from rulerun.api.game import rules_of
from rulerun.api.state import play_of
from rulerun.lower.build import Build
from rulerun.views.playback import Playback
from support.games import back_ends, game_of, names, native, played, sketch, stacked
from support.long import each_game


def run(steps, back_end=lambda game: game, extra="", **settings):
    """Plays these steps with two players; seat 1 holds 2C 4C 6C, and the stock starts 8C 9C 10C."""
    phases = "phases:\n  main:\n    do:\n" + "".join(f"      - {step}\n" for step in steps)
    game = back_end(
        game_of(
            sketch(f"variables: {{n: , trail: {{type: numbers}}}}\n{extra}{phases}"), **settings
        )
    )
    return game.start(0, dealer=0, decks=[stacked(game, "")])


@back_ends
@pytest.mark.parametrize(
    ("steps", "table"),
    [
        (["deal 3 from stock to table"], "10C 9C 8C"),
        (["deal 1 from stock to table", "move seat(1).hand under table"], "8C 2C 4C 6C"),
        (["deal 3 from stock to table", "move 9C to table"], "9C 10C 8C"),
        (["deal 3 from stock to table", "move table under table"], "8C 9C 10C"),
        (["deal 3 from stock to table", "swap 8C with 10C"], "8C 9C 10C"),
        (["deal 3 from stock to table", "swap 9C with 10C", "swap 8C with 10C"], "9C 8C 10C"),
        (["deal 3 from stock to table", "swap 9C with 2C", "swap 8C with 8C"], "10C 2C 8C"),
        (["deal 1 from stock to table", "swap table with seat(1).hand"], "6C 4C 2C"),
        (
            ["let held = seat(1).hand", "deal 1 from stock to each hand", "move held to table"],
            "6C 4C 2C",
        ),
        (["move top(p.hand) to table for p in everyone from seat(1)"], "7C 6C"),
    ],
)
def test_moving_cards(steps, table, back_end):
    assert names(run(steps, back_end).cards("table")) == table.split()


@back_ends
@pytest.mark.parametrize("stop", ["n += 0", "pause", "shuffle stock"])
def test_loops_and_rules_mean_the_same_whether_or_not_they_stop(stop, back_end):
    rules = f"rules:\n  note(number): [{stop}, end note if number == 12, trail += number]\n"
    steps = [
        "let base = 10",
        "{for: i in 1..3, do: [note(base + i), base = base * 1]}",
        f"{{repeat: 2, do: [{stop}, n += 1, note(n)]}}",
        f"{{while: n < 4, do: [n += 1, {stop}], after: note(n)}}",
        f"{{if n == 4: [{stop}, note(100)], else: note(200)}}",
        "end phase",
        "note(300)",
    ]
    assert run(steps, back_end, rules).value("trail") == [11, 13, 1, 2, 3, 4, 100]


def seats_asked(text, moves="go", players=4):
    state, seats = game_of(sketch(text), players).start(0, dealer=1), []
    for move in moves.split():
        seats.append(state.to_move)
        state.apply(move)
    assert state.is_over
    return seats


def test_turns_that_go_around_can_skip_repeat_and_end():
    text = """
        phases:
          main:
            turns: around from dealer.left
            skip: player == seat(3)
            moves:
              go:
              again: {do: next_player = player}
              stop: {do: end main}
    """
    assert seats_asked(text, "go go again go stop") == [2, 0, 1, 1, 2]


def test_a_rule_can_hold_a_decision_and_a_match_ends_at_its_goal():
    text = """
        variables: {n: , each_deal: {lasts: deal, start: 5}}
        match: {deals: 9, until: n == 15, next_dealer: dealer.right}
        rules:
          consult(player): {moves: {go: {do: each_deal += 1}}}
        phases:
          main: {do: [n += each_deal, consult(dealer), end deal, consult(dealer)]}
    """
    assert seats_asked(text, "go go go") == [1, 0, 3]


@back_ends
def test_a_repeating_position_is_endless_even_though_a_tally_rises(back_end):
    text = "variables: {n: , laps: {type: tally}}\n"
    text += "phases: {main: {while: true, do: [laps += 1, n = (n + 1) mod 1000]}}"
    state = back_end(game_of(sketch(text))).start(0)
    assert (state.outcome, state.winners, state.to_move) == ("endless", [], None)
    assert 1000 <= state.value("laps") < 4000


@back_ends
@pytest.mark.parametrize(
    "loop",
    [
        "{while: true, do: n += 1}",
        "{while: true, do: shuffle stock}",
        "{repeat: 9000000000000000000, do: n = 0}",
        "n = 0 for i in 1..9000000000000000000",
    ],
)
def test_what_does_not_provably_repeat_is_truncated(loop, back_end):
    state = run([loop], back_end, step_limit=300)
    assert (state.outcome, state.winners) == ("truncated", [])


def test_decisions_count_as_steps():
    text = sketch("phases: {main: {turns: around from dealer, moves: {go: }}}")
    state = played(game_of(text, step_limit=101), 0)
    assert (state.outcome, state.move_count) == ("truncated", 50)


def test_an_expression_cannot_run_for_ever():
    with pytest.raises(rulerun.RuleError, match="list entries between decisions"):
        run(["n = count(subsets(pack))"], native)


@back_ends
def test_a_failed_rule_leaves_the_state_as_it_was(back_end):
    text = """
        phases:
          main:
            turns: everyone
            moves:
              greedy: {do: [move hand to table, deal 50 from stock to hand]}
              modest:
    """
    state = back_end(game_of(sketch(text))).start(0)
    with pytest.raises(rulerun.RuleError, match='"stock" has too few cards') as error:
        state.apply("greedy")
    assert (error.value.line, state.to_move, state.cards("table")) == (5, 0, [])
    state.apply("modest")
    assert state.to_move == 1


def test_a_player_with_no_legal_move_is_an_error():
    text = sketch("phases: {main: {turns: dealer, moves: {take: {choose: {card: table}}}}}")
    with pytest.raises(rulerun.RuleError, match='no legal move here, in "main"'):
        game_of(text).start(0)


def test_a_score_outside_its_bounds_is_an_error():
    with pytest.raises(rulerun.RuleError, match="outside these bounds, 0 to 2"):
        game_of(sketch("win: {highest: count(hand), bounds: 0..players}")).start(0)


def test_a_deal_that_cannot_work_is_refused_at_load():
    text = sketch("deal: {from: stock, to: hand, cards: 14}")
    assert game_of(text, 3).start(0).scores == [14] * 3
    with pytest.raises(rulerun.DefinitionError, match=r"with 4 players .* cards dealt to 56"):
        game_of(text, 4)


def test_the_pack_can_depend_on_options():
    text = sketch("""
        options: {short: {default: false}}
        deck: {suits: [clubs, spades], without: short and rank < 10 or card == AS}
        win: {highest: "if 2C in pack then 1 else 0"}
    """)
    assert len(game_of(text).pack) == 25
    assert names(game_of(text, short=True).pack)[-5:] == ["AC", "10S", "JS", "QS", "KS"]
    assert game_of(text, short=True).start(0).scores == [0, 0]


@each_game()
def test_the_state_block_is_the_same_in_every_build(name):
    rules = rules_of(game_of(name))
    machines = [rules.machine(b) for b in (Build(), Build(events=True), Build(invariants=True))]
    shapes = [(m.module.state_size, m.layout.state, m.layout.variables) for m in machines]
    assert shapes[0] == shapes[1] == shapes[2]
    state = played(game_of(name), 1, moves=9)
    playback = Playback(rules)
    while playback.advance(play_of(state).log):
        pass
    assert playback.driver.block() == play_of(state).block


@back_ends
def test_end_turn_among_moves_made_together_ends_only_that_seat_s(back_end):
    text = """
        variables: {n: {per: player}}
        phases:
          main:
            turns: everyone together
            moves:
              stop: {do: [n += 1, end turn, n += 10]}
              go: {do: n += 100}
            after: dealer.n += 1000
    """
    state = back_end(game_of(sketch(text), 3)).start(0, dealer=2)
    for move in ("stop", "go", "stop"):
        state.apply(move)
    assert state.value("n") == [1, 100, 1001]


def test_a_move_in_a_loop_need_not_use_up_the_turn():
    rules = """
        phases:
          main:
            turns: everyone
            do:
              - while: true
                moves: {think: , pass: end turn}
    """
    state, movers = game_of(sketch(rules)).start(0), []
    for move in ("think", "think", "pass", "pass"):
        movers.append(state.to_move)
        state.apply(move)
    assert (movers, state.outcome) == ([0, 0, 0, 1], "finished")
