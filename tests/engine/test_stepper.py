"""One stepper, whatever the source of chance."""

import pickle

import pytest

from rulerun import IllegalMove, SetupError
from rulerun.api.game import rules_of
from rulerun.api.state import play_of, state_of
from rulerun.engine.chance import LeftOpen, Logged, Seeded
from rulerun.engine.log import Made, Origin
from rulerun.engine.starting import start
from rulerun.engine.stepper import OUTCOMES, Stepper
from rulerun.engine.tree import Fork, Tree
from rulerun.lower.build import Build
from rulerun.runtime.events import Status
from support.games import TEST_GAMES, game_of, names, played, sketch

TWO_DEALS = sketch("""
    match: {deals: 2}
    phases:
      wait: {do: pause}
      main: {turns: everyone, moves: {pass: }}
""")


def stepper_of(game, chance):
    stepper = Stepper(rules_of(game).new_driver("python", Build(events=True)), chance)
    stepper.begin()
    return stepper


def test_chance_that_is_left_open_stops_it_until_a_log_has_the_outcome():
    game, reader = game_of(TWO_DEALS), Logged()
    assert stepper_of(game, LeftOpen()).to_decision() == Status.LOT
    stepper, play = stepper_of(game, reader), play_of(game.start(3))
    stops = []
    for length in range(3):
        reader.log = play.log[:length]
        stops.append(stepper.to_pause())
    assert stops == [Status.LOT, Status.SHUFFLE, Status.PAUSE]
    assert stepper.to_decision() == stepper.to_decision() == Status.DECISION
    assert stepper.driver.block() == play.block


@pytest.mark.parametrize("name", TEST_GAMES)
def test_a_seed_gives_the_game_s_log_with_pauses_or_without(name):
    play = play_of(played(game_of(name), 2))
    chance = Seeded(play.origin)
    stepper = stepper_of(game_of(name), chance)
    for move in play.moves:
        assert stepper.to_decision() == Status.DECISION
        stepper.decide(move._row)
    assert OUTCOMES[stepper.to_decision()] == play.outcome
    assert chance.entries == [entry for entry in play.log if not isinstance(entry, Made)]
    assert stepper.driver.block() == play.block


def test_a_tree_forks_only_without_a_seed():
    rules = rules_of(game_of(TWO_DEALS))
    assert isinstance(Tree(rules).root(), Fork)
    assert Tree(rules).root(Origin(3, 0, None, ())).block == start(rules, 3).block


def test_a_state_and_its_play_are_one_game():
    play = start(rules_of(game_of(TWO_DEALS)), 3, dealer=1)
    state, before = state_of(play), play.clone()
    play.apply("PASS")
    assert play_of(state) is play and names(state.moves) == ["pass"] and before.moves == []
    assert pickle.loads(pickle.dumps(play)).log == play.log


def test_a_refusal_is_in_the_words_that_the_caller_supplies():
    play = start(rules_of(game_of("hearts")), 0)
    text = "pass " + " ".join(names(state_of(play).cards("hand", (play.to_move + 1) % 4))[:3])
    with pytest.raises(IllegalMove, match=f"^no {text}$"):
        play.apply(text, lambda rules, block, request: f"no {request.move}")
    assert play.move_count == 0


@pytest.mark.parametrize("wrong", [7, ["2C", "no card"], ["2C"]])
def test_an_error_about_a_deck_says_which(wrong):
    game = game_of(TWO_DEALS)
    with pytest.raises(SetupError, match=r"^deck 2 ") as caught:
        play = start(rules_of(game), 0, decks=[game.pack, wrong])
        while not play.is_over:
            play.apply("pass")
    assert caught.value.deck == pickle.loads(pickle.dumps(caught.value)).deck == 1
