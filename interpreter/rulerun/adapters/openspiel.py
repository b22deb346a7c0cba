"""Any game with decisions as an OpenSpiel game."""

import hashlib
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any
from weakref import WeakValueDictionary

from rulerun.adapters.extras import needing

with needing("openspiel"):
    import numpy as np
    import pyspiel

from rulerun.adapters import strings
from rulerun.adapters.positions import Arena, Position, checked
from rulerun.adapters.resampling import resampled
from rulerun.adapters.survey import Survey, survey
from rulerun.adapters.tensors import Part, Tensors, Vector
from rulerun.api.game import Game, rules_of
from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import DefinitionError, SetupError, UnknownName
from rulerun.diagnostics.phrases import quoted
from rulerun.engine.rules import rebuilt
from rulerun.engine.settings import fixed_value
from rulerun.model.lengths import Length, longest_game
from rulerun.model.totals import constant_total

__all__ = ["make"]

_LONGEST = 2**30 - 1
"""OpenSpiel adds two lengths in 32 bits. No history of this length fits in memory."""
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_Type = pyspiel.GameType

_recipes: dict[str, tuple[Any, ...]] = {}
"""By the `id` in a game's string: the arguments of `rebuilt`. OpenSpiel copies games by string."""
_loaded: WeakValueDictionary[str, Game] = WeakValueDictionary()


def make(game: Game) -> "SpielGame":
    """Raises `SetupError` for a game with no decisions."""
    rules = rules_of(checked(game))
    recipe = rules.definition.bundle, game.players, tuple(game.options.items()), rules.step_limit
    texts = [text for _, text in rules.definition.bundle.texts]
    digest = hashlib.sha256(ascii((texts, recipe[1:])).encode()).hexdigest()[:16]
    key = "_".join([*(re.findall("[a-z0-9]+", game.name.lower()) or ["game"]), digest])
    _recipes[key], _loaded[key] = recipe, game
    return SpielGame({"id": key})


class _Shared:
    """What is slow to make, and the same for every copy of one game."""

    def __init__(self, game: Game) -> None:
        self.arena = Arena(game)
        self.tensors = Tensors(self.arena)
        self.root = self.arena.start()
        self.survey = survey(self.root)
        self.length, self.total = _facts(self.arena, self.survey)


def _facts(arena: Arena, found: Survey | None) -> tuple[Length, float | None]:
    """How long a game can be, and what its rewards always add up to, if that is known."""
    if found:
        return found.length, min(found.totals) if len(found.totals) == 1 else None
    rules, most, total = arena.rules, Length(_LONGEST, _LONGEST), None
    fixed = partial(fixed_value, rules.setup)
    with suppress(
        DefinitionError
    ):  # Such as a division by zero, in a rule that play never reaches.
        most, total = longest_game(rules.setup, fixed), constant_total(rules.setup, fixed)
    actions = min(most.actions, rules.step_limit * rules.actions.longest, _LONGEST)
    length = Length(actions, min(most.chances, _LONGEST))
    return length, total if total is None or arena.game.highest_wins else -total


@lru_cache(maxsize=8)
def _shared(key: str) -> _Shared:
    if key not in _recipes:
        raise SetupError(
            f"no game has the id {quoted(key)} in this process; "
            "first give the same game to rulerun.adapters.openspiel.make"
        )
    return _Shared(_loaded.get(key) or Game(rebuilt(*_recipes[key])))


def _game_type(name: str, players: range, total: float | None, is_small: bool) -> Any:
    constant = _Type.Utility.CONSTANT_SUM if total else _Type.Utility.ZERO_SUM
    return _Type(
        short_name="rulerun",
        long_name=name,
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=_Type.ChanceMode.EXPLICIT_STOCHASTIC,
        information=_Type.Information.IMPERFECT_INFORMATION,
        utility=_Type.Utility.GENERAL_SUM if total is None else constant,
        reward_model=_Type.RewardModel.TERMINAL,
        max_num_players=players[-1],
        min_num_players=players[0],
        provides_information_state_string=True,
        provides_information_state_tensor=is_small,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"id": ""},
        default_loadable=False,
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """Player N is seat N. Only what the definition shows or declares is passed on."""

    def __init__(self, params: Mapping[str, str]) -> None:
        self._shared = shared = _shared(params["id"])
        arena, total, is_small = shared.arena, shared.total, shared.survey is not None
        players = arena.game.players
        facts = pyspiel.GameInfo(
            num_distinct_actions=len(arena.actions),
            max_chance_outcomes=len(arena.tree.outcomes),
            num_players=players,
            min_utility=arena.least,
            max_utility=max(arena.most, arena.least + 1),  # OpenSpiel refuses equal bounds.
            utility_sum=total,
            max_game_length=shared.length.actions,
        )
        kind = _game_type(arena.game.name, range(players, players + 1), total, is_small)
        super().__init__(kind, facts, dict(params))

    @property
    def layout(self) -> dict[str, Part]:
        """The parts of an observation tensor, in order."""
        return dict(self._shared.tensors.parts)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self, self._shared.root)

    def max_chance_nodes_in_history(self) -> int:
        return self._shared.length.chances

    def action_to_string(self, player: int, action: int) -> str:
        return _name(self._shared.arena, player, action)

    def make_py_observer(self, iig_obs_type: Any = None, params: object = None) -> "_Observer":
        """A seat's or an onlooker's, with or without recall."""
        if isinstance(iig_obs_type, Mapping):  # C++ leaves out the type, not the parameters.
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params:
            raise SetupError("an observer takes no parameters")
        if not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise SetupError("an observer sees what is public, and at most one seat's secrets")
        is_seated = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        return _Observer(self._shared, is_seated, kind.perfect_recall)

    def __reduce__(self) -> tuple[Any, ...]:
        return make, (self._shared.arena.game,)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel clones a state by copying its attributes, so the position is the only one."""

    def __init__(self, game: SpielGame, position: Position) -> None:
        super().__init__(game)
        self._position = position

    def current_player(self) -> int:
        if (seat := self._position.seat) is not None:
            return seat
        return _CHANCE if self._position.is_chance else _TERMINAL

    def is_terminal(self) -> bool:
        return self._position.outcome is not None

    def returns(self) -> list[float]:
        position = self._position
        if (
            position.outcome in (None, "finished")
            or (total := self.get_game().utility_sum()) is None
        ):
            return position.rewards.copy()
        return _adding_up(position.rewards, total, position.arena)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self._position.chances.copy()

    def resample_from_infostate(
        self, player: int, probability_sampler: Callable[[], float]
    ) -> "SpielState":
        """Raises `SampleError` at a chance node, or if no state is found."""
        game, seat = self.get_game(), self._position.arena.rules.seat(player)
        found = resampled(game._shared.root, self._position, seat, probability_sampler)
        return _replayed(game, [action for action, _ in found.history()])

    def _legal_actions(self, player: int) -> list[int]:
        return list(self._position.legal)

    def _apply_action(self, action: int) -> None:
        self._position = self._position.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        return _name(self._position.arena, player, action)

    def __str__(self) -> str:
        """The referee's list of every outcome and action."""
        return ", ".join([name for _, name in self._position.history()])

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self.get_game(), self.history())

    def __deepcopy__(self, _: object) -> Any:
        return self.clone()


def _adding_up(rewards: list[float], total: float, arena: Arena) -> list[float]:
    """A game that is cut short may leave chips in a pot. Seats share them by the room they have."""
    short = total - sum(rewards)
    room = [(arena.most if short > 0 else arena.least) - reward for reward in rewards]
    if not (short and sum(room)):
        return rewards.copy()
    return [reward + short * own / sum(room) for reward, own in zip(rewards, room, strict=True)]


def _replayed(game: SpielGame, history: Iterable[int]) -> SpielState:
    state = game.new_initial_state()
    for action in history:
        state.apply_action(action)
    return state


def _name(arena: Arena, player: int, action: int) -> str:
    names = arena.tree.outcomes if player == _CHANCE else arena.actions
    if action not in range(len(names)):
        raise UnknownName(f"there is no action {action!r}; they are 0 to {len(names) - 1}")
    return names[action]


class _Observer:
    """What `open_spiel.python.observation` asks of one."""

    def __init__(self, shared: _Shared, is_seated: bool, recalls: bool) -> None:
        self._tensors, self._is_seated, self._recalls = shared.tensors, is_seated, recalls
        self._rows = shared.length.actions + 1 if shared.survey else 0
        self.tensor: Vector | None = None
        self.dict: dict[str, Vector] = {}
        if not recalls:
            self.tensor = np.zeros(self._tensors.size, np.float32)
            self.dict = self._tensors.named(self.tensor)
        elif self._rows:
            self.tensor = np.zeros(self._rows * self._tensors.size, np.float32)
            self.dict = {"observations": self.tensor}

    def set_from(self, state: SpielState, player: int) -> None:
        position, seat = state._position, self._seat(state, player)
        if self.tensor is not None and self._recalls:
            self._tensors.write_recalled(self.tensor.reshape(self._rows, -1), position, seat)
        elif self.tensor is not None:
            self._tensors.write(self.tensor, position, seat)

    def string_from(self, state: SpielState, player: int) -> str:
        write = strings.information_state if self._recalls else strings.observation
        return write(state._position, self._seat(state, player))

    def _seat(self, state: SpielState, player: int) -> int | None:
        return state._position.arena.rules.seat(player) if self._is_seated else None


pyspiel.register_game(
    _game_type("A rulerun game", range(1, limits.PLAYERS + 1), None, False), SpielGame
)
