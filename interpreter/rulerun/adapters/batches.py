"""Many games of one definition, stepped together in one native call."""

from typing import Any

from rulerun.adapters.extras import needing

with needing("batch"):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

from rulerun.adapters.positions import Arena, action_number, not_legal
from rulerun.adapters.tensors import Part, Tensors, Vector
from rulerun.api.game import Game
from rulerun.diagnostics.errors import IllegalMove, SetupError
from rulerun.diagnostics.phrases import counted
from rulerun.engine.seeds import seed_or_new, whole_number
from rulerun.observing.rows import Rows
from rulerun.runtime.events import Status


class Batch:
    """Made by `rulerun.batch`. Each step writes over its arrays, which have a row for each game."""

    def __init__(self, game: Game, size: int, seed: int | None) -> None:
        arena = Arena(game)
        self.game, self.size, self.seed = game, whole_number(size, "the size"), seed_or_new(seed)
        if self.size < 1:
            raise SetupError(f"a batch has at least one game, not {size}")
        self._names, self._tensors = arena.actions, Tensors(arena)
        self._rows = Rows(arena.rules, self.size, self.seed, self._tensors.size)
        self.observations: Vector = self._array("observations", np.float32).reshape(self.size, -1)
        self.masks: NDArray[np.int8] = self._array("masks", np.int8).reshape(self.size, -1)
        self.to_move: NDArray[np.int64] = self._array("to_move", np.int64)
        self.numbers: NDArray[np.int64] = self._array("numbers", np.int64)
        """Which game of the seed's run each row is playing."""
        self.truncated: NDArray[np.bool_] = np.zeros(self.size, np.bool_)
        """Whether the last step ended a game at the step limit."""
        self._actions, self._statuses = (self._array(n, np.int64) for n in ("actions", "statuses"))
        self._rewards = self._array("rewards", np.float32).reshape(self.size, -1)

    def _array(self, name: str, kind: type[np.generic]) -> NDArray[Any]:
        return np.frombuffer(self._rows.arrays[name], kind)

    @property
    def layout(self) -> dict[str, Part]:
        """The parts of an observation, in order."""
        return dict(self._tensors.parts)

    def named(self, observations: Vector) -> dict[str, Vector]:
        """One observation or a row of them, cut into parts, each in its own shape."""
        return self._tensors.named(observations)

    def step(self, actions: ArrayLike) -> tuple[Vector, NDArray[np.bool_]]:
        """Takes an action in each game, and gives every seat's reward and which games ended.

        Raises `IllegalMove` or `RuleError`, which names the row. Nothing has then changed.
        """
        self._actions[:] = given = self._checked(actions)
        if (row := self._rows.step()) is not None:
            raise self._refusal(row, int(given[row]))
        np.equal(self._statuses, int(Status.TRUNCATED), out=self.truncated)
        return self._rewards.copy(), self._statuses != int(Status.DECISION)

    def _checked(self, actions: Any) -> NDArray[Any]:
        if isinstance(actions, list | tuple):
            given = np.fromiter(actions, object, len(actions))
        else:
            given = np.asarray(actions)
        if given.shape != (self.size,):
            raise IllegalMove(self._wrong_shape(given.shape))
        if given.dtype.kind in "iu":
            return given
        numbers = np.empty(self.size, np.int64)
        for row, action in enumerate(given):
            try:
                number = action_number(action)
            except IllegalMove as error:
                raise IllegalMove(f"In row {row}: {error}") from None
            if number not in range(len(self._names)):
                raise self._refusal(row, number)
            numbers[row] = number
        return numbers

    def _refusal(self, row: int, action: int) -> IllegalMove:
        legal = np.flatnonzero(self.masks[row]).tolist()
        return IllegalMove(f"In row {row}: {not_legal(action, legal, self._names)}")

    def _wrong_shape(self, shape: tuple[int, ...]) -> str:
        wanted = f"A step takes one action for each of {counted(self.size, 'game')}"
        if len(shape) != 1:
            return f"{wanted}: the shape {(self.size,)}, not {shape}. Row 0 is not one action."
        if shape[0] < self.size:
            return f"{wanted}, not {shape[0]:,}. Row {shape[0]} has none."
        return f"{wanted}, not {shape[0]:,}. There is no row {self.size}."

    def __reduce__(self) -> tuple[object, ...]:
        raise SetupError("a batch cannot be copied or pickled; make one in each process")

    def __repr__(self) -> str:
        return f"<Batch of {counted(self.size, 'game')} of {self.game.name}, seed {self.seed}>"
