"""Any game with decisions as a PettingZoo AEC environment."""

from collections.abc import Mapping
from functools import reduce
from itertools import compress, count
from typing import Any, NoReturn

from rulerun.adapters.extras import needing

with needing("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv

from rulerun.adapters import strings
from rulerun.adapters.positions import Arena, Position, action_number, not_legal
from rulerun.adapters.tensors import Part, Tensors, Vector
from rulerun.api.game import Game
from rulerun.api.state import State
from rulerun.diagnostics.errors import IllegalMove, SetupError, UnknownName
from rulerun.diagnostics.phrases import listed, quoted
from rulerun.engine.log import Origin
from rulerun.engine.seeds import seed_or_new
from rulerun.engine.stepper import OUTCOMES, Outcome
from rulerun.observing.desk import Standing, desk_of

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
        self._standing: Standing | None = None
        self._history: list[int] = []
        self._told: tuple[Position, int] | None = None
        """The same game with its events, for text, and how many of the actions that has had."""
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
        self._standing = None  # In case the deal fails.
        standing = desk_of(self._arena.rules).start(self._origin.seed, self._origin.number)
        self._history, self._told = [], None
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._skip_agent_selection = None
        self._settle(None, [0.0] * len(self.agents))
        self._arrive(standing)

    def step(self, action: int | None) -> None:
        """Raises `IllegalMove` if the mask forbids the action, and then nothing has changed."""
        standing = self._standing or self._refuse_unready()
        if standing.status not in OUTCOMES:
            number = action_number(action)
            after = self._after(standing, number)
            self._history.append(number)
            self._arrive(after)
        elif self.agents and action is None:
            self._was_dead_step(None)
        else:
            advice = "each agent steps once more, with None" if self.agents else "call reset"
            raise IllegalMove(f"The game is over: {advice}.")

    def _after(self, standing: Standing, action: int) -> Standing:
        if not (0 <= action < len(standing.legal) and standing.legal[action]):
            legal = compress(count(), standing.legal)
            raise IllegalMove(not_legal(action, legal, self._arena.actions))
        return desk_of(self._arena.rules).step(standing.record, action)

    def _arrive(self, standing: Standing) -> None:
        self._standing = standing
        if outcome := OUTCOMES.get(standing.status):
            self._settle(outcome, self._arena.rewards(standing.scores))
        else:
            self.agent_selection = self.agents[standing.seat]
        if self.render_mode == "human":
            self.render()

    def _settle(self, outcome: Outcome | None, rewards: list[float]) -> None:
        self.rewards = dict(zip(self.agents, rewards, strict=True))
        self.terminations = dict.fromkeys(self.agents, outcome in ("finished", "endless"))
        self.truncations = dict.fromkeys(self.agents, outcome == "truncated")
        self.infos = {agent: {"outcome": outcome} if outcome else {} for agent in self.agents}
        self._accumulate_rewards()

    def observe(self, agent: str) -> dict[str, Any]:
        standing, seat = self._standing or self._refuse_unready(), self._seat(agent)
        legal = bytearray(standing.legal if seat == standing.seat else len(standing.legal))
        observation = self._tensors.of(standing.record, seat).copy()
        return {"observation": observation, "action_mask": np.frombuffer(legal, np.int8)}

    def render(self) -> str | None:
        """The table as an onlooker sees it."""
        text = strings.observation(self._position, None)
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _refuse_unready(self) -> NoReturn:
        raise SetupError("call reset before using the environment")

    @property
    def _position(self) -> Position:
        if self._standing is None:
            self._refuse_unready()
        position, told = self._told or (self._arena.start(self._origin), 0)
        for action in self._history[told:]:
            position = position.after(action)
        self._told = position, len(self._history)
        return position

    def __getstate__(self) -> dict[str, Any]:
        """A record suits only the release that made it, so the actions stand for it."""
        history = None if self._standing is None else self._history.copy()
        return vars(self) | {"_standing": None, "_told": None, "_history": history}

    def __setstate__(self, state: dict[str, Any]) -> None:
        history = state.get("_history")
        if reached := state.pop("_reached", None):  # From release 0.1.
            history = [action for action, _ in reached.history()]
        self.__dict__.update(state, _standing=None, _told=None, _history=list(history or ()))
        if history is not None and self._origin:
            start = desk_of(self._arena.rules).start(self._origin.seed, self._origin.number)
            self._standing = reduce(self._after, history, start)

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            agents = listed(self.possible_agents, "and")
            raise UnknownName(f"no agent is called {quoted(str(agent))}; there are {agents}")
        return self.possible_agents.index(agent)
