"""An action takes as much work late in a match as early."""

from rulerun.adapters import openspiel, pettingzoo
from support.games import game_of
from support.work import LONG_MATCH, growth


def test_in_pettingzoo():
    env = pettingzoo.make(game_of(LONG_MATCH))
    env.reset(0)

    def step():
        env.information_state(env.agent_selection)
        env.step(env.observe(env.agent_selection)["action_mask"].argmax())

    assert growth(step) < 1.15


def test_in_openspiel():
    state = openspiel.make(game_of(LONG_MATCH)).new_initial_state()

    def step():
        while state.is_chance_node():
            state.apply_action(state.legal_actions()[0])
        state.clone().information_state_string()
        state.observation_tensor()
        state.apply_action(state.legal_actions()[0])

    assert growth(step) < 1.15
