"""`rulerun.batch`."""

import gc
import pickle

import numpy as np
import pytest

import rulerun
from rulerun.adapters import pettingzoo
from rulerun.diagnostics import limits
from support.adapters import loaded, sketched, varied_games
from support.long import LONG

RISKY = """
    variables: {n: {seen_by: everyone}}
    phases:
      main:
        repeat: 3
        turns: seat(0)
        moves: {add: n += 1, fail: n = 1 / (n - n), barred: {when: false}}
"""


def arrays(tables):
    return [a.tolist() for a in (tables.observations, tables.masks, tables.to_move, tables.numbers)]


def at_random(tables, chooser):
    return [chooser.choice(np.flatnonzero(mask)) for mask in tables.masks]


def environment(game, seed, number):
    env = pettingzoo.make(game)
    env.reset(seed)
    for _ in range(number):
        env.reset()
    return env


@pytest.mark.long
@varied_games
def test_each_row_plays_the_games_of_an_environment(name):
    game, chooser, size = loaded(name), np.random.default_rng(0), 3
    tables = rulerun.batch(game, size, seed=5)
    envs = [environment(game, 5, number) for number in tables.numbers]
    for _ in range(150 if LONG else 50):
        for row, env in enumerate(envs):
            assert env.agent_selection == f"player_{tables.to_move[row]}"
            found = env.last()[0]
            assert np.array_equal(tables.observations[row], found["observation"])
            assert np.array_equal(tables.masks[row], found["action_mask"])
        actions, numbers = at_random(tables, chooser), tables.numbers.copy()
        rewards, ended = tables.step(actions)
        for row, env in enumerate(envs):
            env.step(actions[row])
            assert rewards[row].tolist() == list(env.rewards.values())
            assert tables.truncated[row] == env.truncations["player_0"]
            assert ended[row] == (env.terminations["player_0"] or env.truncations["player_0"])
            assert tables.numbers[row] == numbers[row] + size * ended[row]
            for _ in range(size if ended[row] else 0):
                env.reset()


def test_the_arrays_have_the_shapes_and_types_of_the_manual():
    tables = rulerun.batch(rulerun.load("hearts"), size=7, seed=1)
    rewards, ended = tables.step(tables.masks.argmax(axis=1))
    found = tables.observations, tables.masks, tables.to_move, rewards, ended
    assert [(each.shape, each.dtype.name) for each in found] == [
        ((7, max(part.stop for part in tables.layout.values())), "float32"),
        ((7, len(tables.game.actions)), "int8"),
        ((7,), "int64"),
        ((7, 4), "float32"),
        ((7,), "bool"),
    ]
    assert tables.named(tables.observations)["cards.hand"].sum(axis=(1, 2)).tolist() == [13] * 7


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([0, 0, 2], r"In row 2: Action 2 \(barred\) is not legal now. Choose 0 \(add\) or 1"),
        (np.array([0, 2, 2]), r"In row 1: Action 2 \(barred\)"),
        (np.array([0, -1, 0]), "In row 1: Action -1 is not legal"),
        (np.array([0, 0, 2**64 - 1], np.uint64), f"In row 2: Action {2**64 - 1} is not legal"),
        ([0, 2**80, 0], f"In row 1: Action {2**80} is not legal"),
        ([0, 0.5, 0], 'In row 1: An action is a whole number, not "0.5"'),
        (np.zeros(3), 'In row 0: An action is a whole number, not "0.0"'),
        ([0, None, "add"], 'In row 1: An action is a whole number, not "None"'),
        ([0, [0], 0], r'In row 1: An action is a whole number, not "\[0\]"'),
        ([0, 0], "one action for each of 3 games, not 2. Row 2 has none"),
        ([0] * 4, "not 4. There is no row 3"),
        (np.zeros((3, 1), int), r"the shape \(3,\), not \(3, 1\). Row 0"),
        (0, r"the shape \(3,\), not \(\)"),
    ],
)
def test_a_refused_step_names_its_row_and_changes_nothing(actions, message):
    tables, twin = (rulerun.batch(sketched(RISKY), 3, seed=0) for _ in range(2))
    with pytest.raises(rulerun.IllegalMove, match=message):
        tables.step(actions)
    for _ in range(4):
        assert arrays(tables) == arrays(twin)
        assert tables.step([0] * 3)[1].tolist() == twin.step([0] * 3)[1].tolist()


def test_a_rule_that_fails_names_its_game_and_changes_nothing():
    tables = rulerun.batch(sketched(RISKY), 3, seed=8)
    for _ in range(5):
        tables.step([0] * 3)
    before = arrays(tables)
    with pytest.raises(rulerun.RuleError, match=r"zero \(in row 2, which plays game 5 of seed 8\)"):
        tables.step([0, 0, 1])
    assert arrays(tables) == before
    assert tables.step([0] * 3)[1].all()


def test_writing_in_the_arrays_makes_nothing_legal():
    tables = rulerun.batch(sketched(RISKY), 1, seed=0)
    tables.masks[:] = 1
    with pytest.raises(rulerun.IllegalMove, match=r"Choose 0 \(add\) or 1 \(fail\)\."):
        tables.step([2])


def test_an_array_outlives_its_batch():
    tables = rulerun.batch(loaded("kuhn"), 2000, seed=0)
    masks, expected = tables.masks, tables.masks.copy()
    del tables
    gc.collect()
    assert np.array_equal(masks, expected)


def test_a_game_that_ends_before_any_decision_is_passed_over():
    text = "phases: {main: {if: '%s', turns: dealer, moves: {go: pause}}}"
    game = sketched(text % "dealer == seat(0)")
    tables = rulerun.batch(game, 4, seed=3)
    wanted = [n for n in range(1, 200, 4) if not game.start(3, number=n).is_over][:5]
    for number in wanted:
        assert tables.numbers[1] == number
        tables.step([0] * 4)
    with pytest.raises(rulerun.SetupError, match="1,000 games of Test in a row ended before any"):
        rulerun.batch(sketched(text % "count(stock) > 52"), 1)


@pytest.mark.parametrize(
    ("game", "size", "message"),
    [
        (lambda: loaded("kuhn"), 0, "at least one game, not 0"),
        (lambda: loaded("kuhn"), 2.5, "the size must be a whole number"),
        (
            lambda: loaded("kuhn"),
            10**30,
            f"at most {limits.BATCH_BYTES:,} bytes, which is .* games",
        ),
        (lambda: loaded("war"), 4, "has no decisions"),
        (lambda: "kuhn", 4, r"takes what rulerun\.load returns"),
    ],
)
def test_what_cannot_be_a_batch_is_refused(game, size, message):
    with pytest.raises(rulerun.SetupError, match=message):
        rulerun.batch(game(), size)


def test_batches_without_a_seed_do_not_share_one_and_none_pickles():
    one, other = (rulerun.batch(loaded("kuhn"), 1) for _ in range(2))
    assert one.seed != other.seed
    with pytest.raises(rulerun.SetupError, match="make one in each process"):
        pickle.dumps(one)
