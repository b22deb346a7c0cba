import copy
import pickle
from collections import defaultdict

import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation, policy, rl_environment
from open_spiel.python.algorithms import cfr, expected_game_score, exploitability

import rulerun
from rulerun.adapters.openspiel import make
from support.adapters import (
    SECRETS,
    SHIPPED,
    after,
    every_state,
    loaded,
    sketched,
    wander,
)
from support.long import LONG, some_of

Utility = pyspiel.GameType.Utility
ASKING = "phases: {main: {turns: everyone, moves: {stay: pause, go: move hand to table}}}"
SMALL = "\n".join(["ranks: [A]", "deal: {from: stock, to: hand, cards: 1}", ASKING])


@some_of("name", SHIPPED, 4)
def test_openspiel_s_own_test_passes(name):
    pyspiel.random_sim_test(make(loaded(name)), num_sims=1, serialize=LONG, verbose=False)


@pytest.mark.parametrize("text", [SECRETS, ASKING], ids=["small", "large"])
def test_it_passes_with_serialization_and_an_observer_too(text):
    game = make(sketched(text))
    pyspiel.random_sim_test(game, 3, True, False, observer=game.make_observer({}))


def test_cfr_finds_the_value_of_kuhn_poker():
    game = make(loaded("kuhn"))
    solver = cfr.CFRPlusSolver(game)
    for _ in range(200):
        solver.evaluate_and_update_policy()
    found = solver.average_policy()
    values = expected_game_score.policy_value(game.new_initial_state(), [found, found])
    assert values == pytest.approx([-1 / 18, 1 / 18], abs=1e-4)
    assert exploitability.exploitability(game, found) < 1e-3


def test_the_solver_written_in_cpp_does_too():
    game = make(loaded("kuhn"))
    solver = pyspiel.CFRSolver(game)
    for _ in range(200):
        solver.evaluate_and_update_policy()
    values = pyspiel.expected_returns(game.new_initial_state(), solver.average_policy(), -1, True)
    assert values == pytest.approx([-1 / 18, 1 / 18], abs=1e-3)


@pytest.mark.parametrize(
    ("name", "count", "exploitable"), [("kuhn", 12, 0.458333), ("leduc", 936, 2.373611)]
)
def test_poker_has_the_published_figures(name, count, exploitable):
    game, tensors = make(loaded(name)), defaultdict(set)
    uniform = policy.TabularPolicy(game)
    assert len(uniform.state_lookup) == count
    found = pyspiel.exploitability(game, pyspiel.UniformRandomPolicy(game))
    assert found == pytest.approx(exploitable, abs=1e-6)
    for state in uniform.states:
        tensors[tuple(state.information_state_tensor())].add(state.information_state_string())
    assert len(tensors) == count


def test_kuhn_poker_for_three_is_openspiel_s():
    games = make(rulerun.load("kuhn", 3)), pyspiel.load_game("kuhn_poker(players=3)")
    ours, theirs = (
        (len(uniform.state_lookup), exploitability.nash_conv(uniform.game, uniform))
        for uniform in map(policy.TabularPolicy, games)
    )
    assert ours == pytest.approx(theirs)


def test_chance_draws_only_the_cards_that_are_dealt():
    state = make(loaded("kuhn")).new_initial_state()
    outcomes = [(state.action_to_string(each), p) for each, p in state.chance_outcomes()]
    assert outcomes == [("card JS", 1 / 3), ("card QS", 1 / 3), ("card KS", 1 / 3)]
    state = after(loaded("leduc"), "card KH, card JS, bet, call")
    assert [p for _, p in state.chance_outcomes()] == [1 / 4] * 4
    assert str(state) == "card KH, card JS, bet, call"
    assert after(loaded("kuhn"), "card JS, card KS, bet, call").returns() == [-2, 2]


@pytest.mark.parametrize(
    ("win", "utility", "total"),
    [
        ("{highest: 0, bounds: 0..0}", Utility.ZERO_SUM, 0),
        ("{lowest: 2}", Utility.CONSTANT_SUM, -4),
        ("{highest: count(hand)}", Utility.GENERAL_SUM, None),
    ],
)
def test_a_small_game_s_utility_is_proved(win, utility, total):
    game = make(sketched(f"{SMALL}\nwin: {win}"))
    assert (game.get_type().utility, game.utility_sum()) == (utility, total)
    pyspiel.random_sim_test(game, 2, False, False)


def test_a_small_game_s_bounds_on_length_are_exact():
    game = make(sketched(SECRETS))
    ends = [s.full_history() for s in every_state(game.new_initial_state()) if s.is_terminal()]
    assert game.max_game_length() == max(sum(a.player >= 0 for a in end) for end in ends) == 9
    assert game.max_chance_nodes_in_history() == 4
    assert game.max_history_length() == max(map(len, ends))


@pytest.mark.parametrize("step_limit", [4, 2**62])
def test_a_large_game_s_bound_counts_actions_and_not_moves(step_limit):
    text = """
        deal: {from: stock, to: hand, cards: 5}
        phases:
          main:
            while: table is empty
            turns: everyone
            moves: {lay: {choose: {cards: 5 of hand}, do: move cards to table}}
    """
    game = make(sketched(text, step_limit=step_limit))
    *_, end = wander(game.new_initial_state(), 0)
    assert sum(each.player >= 0 for each in end.full_history()) == 10
    assert game.max_game_length() == min(5 * step_limit, 2**30 - 1)
    assert len(end.history()) <= game.max_history_length()
    assert game.get_type().utility == Utility.GENERAL_SUM
    assert not game.get_type().provides_information_state_tensor


def test_a_rule_that_fails_does_so_when_it_is_played():
    game = sketched(SMALL.replace("move hand to table", "deal 9 from stock to table"))
    state = after(game, "dealer 0, card AC, card AD")
    with pytest.raises(rulerun.RuleError, match="too few cards"):
        state.apply_action(state.string_to_action("go"))
    with pytest.raises(rulerun.IllegalMove, match="Action 7 is not legal now"):
        state.apply_action(7)
    assert (len(state.history()), str(state)) == (3, "dealer 0, card AC, card AD")


@pytest.mark.parametrize(
    "copied",
    [
        lambda state: state.clone(),
        copy.deepcopy,
        lambda state: pickle.loads(pickle.dumps(state)),
        lambda state: pyspiel.deserialize_game_and_state(
            pyspiel.serialize_game_and_state(state.get_game(), state)
        )[1],
    ],
)
def test_a_copy_goes_on_alone_from_the_middle_of_a_move(copied):
    *_, state = wander(make(loaded("passing")).new_initial_state(), 1, actions=3)
    before, twin = state.information_state_string(), copied(state)
    assert (twin.information_state_string(), twin.history()) == (before, state.history())
    list(wander(twin, 2))
    assert state.information_state_string() == before
    list(wander(state, 2))
    assert (twin.returns(), str(twin)) == (state.returns(), str(state))


def test_a_game_s_string_stands_for_its_rules_and_settings():
    games = [make(loaded("kuhn")), make(rulerun.load("kuhn", options={"rotate": True}))]
    games += [make(sketched(ASKING)), make(sketched(ASKING, 3)), make(sketched(SMALL))]
    assert len(set(map(str, games))) == len(games)
    assert [pyspiel.load_game(str(game)).num_players() for game in games] == [2, 2, 2, 3, 2]
    with pytest.raises(rulerun.SetupError, match="first give the same game to"):
        pyspiel.load_game("rulerun(id=unknown)")


def test_the_observers():
    game = make(loaded("kuhn"))
    state = after(loaded("kuhn"), "card JS, card KS, bet")
    private = observation.make_observation(game)
    private.set_from(state, 1)
    assert private.dict["cards.hand"].tolist() == [[0, 0, 0], [0, 0, 1]]
    assert private.tensor.tolist() == state.observation_tensor(1)
    assert list(private.dict) == list(game.layout)
    kinds = pyspiel.PrivateInfoType
    public = pyspiel.IIGObservationType(perfect_recall=True, private_info=kinds.NONE)
    told = observation.make_observation(game, public).string_from(state, 1)
    assert '"move":"bet"' in told
    assert "KS" not in told
    everything = pyspiel.IIGObservationType(perfect_recall=False, private_info=kinds.ALL_PLAYERS)
    with pytest.raises(rulerun.SetupError, match="at most one seat's secrets"):
        observation.make_observation(game, everything)
    with pytest.raises(rulerun.SetupError, match="takes no parameters"):
        observation.make_observation(game, params={"size": 1})
    with pytest.raises(rulerun.UnknownName, match="no seat -1"):
        private.set_from(state, -1)


@pytest.mark.parametrize(("name", "size"), [("kuhn", 4 * 55), ("napoleon", None)])
def test_the_environment_for_learning_takes_it(name, size):
    game = make(loaded(name))
    sampler = rl_environment.ChanceEventSampler(seed=1)
    env = rl_environment.Environment(game, chance_event_sampler=sampler)
    step = env.reset()
    assert len(step.observations["info_state"][0]) == (size or game.observation_tensor_size())
    while not step.last():
        step = env.step([step.observations["legal_actions"][step.current_player()][0]])
    assert np.array_equal(step.rewards, env.get_state.returns())
