"""Any game with decisions as a PettingZoo AEC environment."""

from collections.abc import Mapping
from typing import Any

from rulerun.adapters.extras import needing

with needing("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv

from rulerun.adapters import strings
from rulerun.adapters.positions import Arena, Position
from rulerun.adapters.tensors import Part, Tensors, Vector
from rulerun.api.game import Game
from rulerun.api.state import State
from rulerun.diagnostics.errors import IllegalMove, SetupError, UnknownName
from rulerun.diagnostics.phrases import listed, quoted
from rulerun.engine.log import Origin
from rulerun.engine.seeds import seed_or_new

__all__ = ["make"]

_RENDER_MODES = ["ansi", "human"]


def make(game: Game, render_mode: str | None = None) -> "Environment":
    """Raises `SetupError` for a game with no decisions."""
    return Environment(game, render_mode)


class Environment(AECEnv):  # type: ignore[misc]
    """Agent `player_N` is seat N. Rewards come at the end."""

    def __init__(self, game: Game, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            modes = listed(map(quoted, _RENDER_MODES))
            raise SetupError(f"render_mode is {modes}, not {quoted(str(render_mode))}")
        self._arena = Arena(game)
        self._tensors = Tensors(self._arena)
        self._origin: Origin | None = None
        self._reached: Position | None = None
        self.game, self.render_mode = game, render_mode
        self.metadata = {
            "name": game.name,
            "render_modes": _RENDER_MODES.copy(),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self.agents: list[str] = []
        actions, (low, high) = len(self._arena.actions), self._tensors.bounds()
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(low, high, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def layout(self) -> dict[str, Part]:
        """The parts of an observation, in order."""
        return dict(self._tensors.parts)

    def named(self, observation: Vector | Mapping[str, Any]) -> dict[str, Vector]:
        """An observation cut into its parts, each in its own shape."""
        vector = observation["observation"] if isinstance(observation, Mapping) else observation
        return self._tensors.named(vector)

    def rulerun_state(self) -> State:
        """The referee's copy of the game so far."""
        return self._position.state()

    def information_state(self, agent: str) -> str:
        """All that the agent has seen and done."""
        return strings.information_state(self._position, self._seat(agent))

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[self.possible_agents[self._seat(agent)]]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self.possible_agents[self._seat(agent)]]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """A seed starts a run of games, and a reset without one deals the next of the run.

        Players and options were settled when the game was loaded, so `options` may not name them.
        """
        if fixed := [name for name in options or () if name in {"players", *self.game.options}]:
            raise SetupError(f"a reset keeps the rules; give {quoted(fixed[0])} to rulerun.load")
        if seed is None and self._origin:
            self._origin = Origin(self._origin.seed, self._origin.number + 1, None, ())
        else:
            self._origin = Origin(seed_or_new(seed), 0, None, ())
        position = self._arena.start(self._origin)
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._skip_agent_selection = None
        self._arrive(position)

    def step(self, action: int | None) -> None:
        """Raises `IllegalMove` if the mask forbids the action, and then nothing has changed."""
        if not self._position.outcome:
            self._arrive(self._position.after(action))  # type: ignore[arg-type]
        elif self.agents and action is None:
            self._was_dead_step(None)
        else:
            advice = "each agent steps once more, with None" if self.agents else "call reset"
            raise IllegalMove(f"The game is over: {advice}.")

    def _arrive(self, position: Position) -> None:
        self._reached, outcome = position, position.outcome
        if position.seat is not None:
            self.agent_selection = self.agents[position.seat]
        self.rewards = dict(zip(self.agents, position.rewards, strict=True))
        self.terminations = dict.fromkeys(self.agents, outcome in ("finished", "endless"))
        self.truncations = dict.fromkeys(self.agents, outcome == "truncated")
        self.infos = {agent: {"outcome": outcome} if outcome else {} for agent in self.agents}
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        position, seat = self._position, self._seat(agent)
        mask = np.zeros(len(self._arena.actions), np.int8)
        if seat == position.seat:
            mask[list(position.legal)] = 1
        return {"observation": self._tensors.of(position, seat), "action_mask": mask}

    def render(self) -> str | None:
        """The table as an onlooker sees it."""
        text = strings.observation(self._position, None)
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    @property
    def _position(self) -> Position:
        if self._reached is None:
            raise SetupError("call reset before using the environment")
        return self._reached

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            agents = listed(self.possible_agents, "and")
            raise UnknownName(f"no agent is called {quoted(str(agent))}; there are {agents}")
        return self.possible_agents.index(agent)
