"""A seat's observation as a NumPy vector. The machine writes it: see `rulerun.observing`."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from rulerun.adapters.positions import Arena, Position
from rulerun.adapters.scenes import Step
from rulerun.observing.desk import desk_of
from rulerun.observing.layout import Layout
from rulerun.observing.layout import Part as Part

Vector = NDArray[np.float32]


class Tensors:
    def __init__(self, arena: Arena) -> None:
        self._arena, self._rules = arena, arena.rules
        rules = arena.rules
        layout = Layout(rules.setup, rules.notation, rules.decisions, rules.actions)
        self.parts, self.size = layout.parts, layout.size

    def bounds(self) -> tuple[Vector, Vector]:
        low, high = np.zeros((2, self.size), np.float32)
        for part in self.parts.values():
            low[part.start : part.stop], high[part.start : part.stop] = part.low, part.high
        return low, high

    def named(self, vectors: Vector) -> dict[str, Vector]:
        """Views of a vector, or of a row of them, each in its own shape."""
        rows = vectors.shape[:-1]
        return {
            name: vectors[..., part.start : part.stop].reshape(*rows, *part.shape)
            for name, part in self.parts.items()
        }

    def of(self, record: bytes, seat: int | None, steps: Sequence[Step] = ()) -> Vector:
        """It holds only until this thread asks for the next. The seat None is an onlooker."""
        floats = desk_of(self._rules).observe(record, seat, [step.action for step in steps])
        return np.frombuffer(floats, np.float32, self.size)

    def write(self, vector: Vector, position: Position, seat: int | None) -> None:
        """At a chance node, it is what the seat saw at the last decision."""
        if position.scene:
            vector[:] = self.of(position.scene.record, seat, position.steps)
            return
        vector[:] = 0
        if seat is not None:
            vector[self.parts["seat"].start + seat] = 1

    def write_recalled(self, vectors: Vector, position: Position, seat: int | None) -> None:
        """A row for each decision so far, with what the seat did there as `begun`.

        At a chance node one more row has the table as it stands.
        """
        scenes = position.scene.so_far() if position.scene else []
        for vector, (scene, later) in zip(vectors, pairwise(scenes), strict=False):
            vector[:] = self.of(scene.record, seat, later.steps)
        vectors[len(scenes) :] = 0
        if scenes:
            self.write(vectors[len(scenes) - 1], position, seat)
        if position.is_chance:
            vectors[len(scenes)] = self.of(position.record_at_chance, seat)

    def __reduce__(self) -> tuple[object, ...]:
        return Tensors, (self._arena,)
