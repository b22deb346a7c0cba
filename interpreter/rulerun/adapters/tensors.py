"""A seat's observation as one flat vector with named parts. docs/adapters.md lists them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import prod

import numpy as np
from numpy.typing import NDArray

from rulerun.adapters.positions import Arena, Position
from rulerun.adapters.scenes import Scene, Step
from rulerun.diagnostics import limits
from rulerun.engine.notation import Plain, word_for
from rulerun.model.setup import Place
from rulerun.model.sizes import universe, variable_room
from rulerun.model.tallies import key_count
from rulerun.model.types import CARD, NUMBER, SUIT, TRUTH, Type
from rulerun.model.values import Holder, Variable, Zone
from rulerun.views.happenings import Pile, Reading

Vector = NDArray[np.float32]


@dataclass(frozen=True)
class Part:
    """The entries `start` to `stop` of an observation, to be read in this shape."""

    start: int
    shape: tuple[int, ...]
    labels: tuple[str, ...]
    """What the last axis stands for, if it goes through cards, words or the like."""
    low: int
    high: int

    @property
    def stop(self) -> int:
        return self.start + prod(self.shape)


@dataclass(frozen=True)
class _Starts:
    """Where one place's entries begin, in each part that its zone has."""

    size: int
    cards: int
    depth: int | None
    last_seen: int | None


class Tensors:
    def __init__(self, arena: Arena) -> None:
        self._arena, rules = arena, arena.rules
        self._setup, self._notation = setup, notation = rules.setup, rules.notation
        self.parts: dict[str, Part] = {}
        self.size = 0
        self._indices: dict[str, dict[str, int]] = {}
        players, pack = setup.players, len(setup.pack)
        shapes = [shape for decision in rules.decisions for shape in decision.moves]
        words = [shape.rule.name for shape in shapes]
        for choice in (choice for shape in shapes for choice in shape.choices):
            words += [
                choice.spellings.get(number) or word_for(notation.value(choice.kind, number))
                for number in choice.offers
            ]
        self._add("seat", (players,))
        self._add("to_move", (players,))
        self._add("phase", (), (decision.ask.phase for decision in rules.decisions))
        self._add("begun", (), arena.actions, high=pack)
        self._add("last_move", (players,), words)
        cards = self._words(CARD)
        for zone in setup.program.zones:
            places = self._places(zone)
            self._add(f"size.{zone.name}", places or (1,), high=pack)
            self._add(f"cards.{zone.name}", places, cards, high=pack)
            if zone.ordered:
                self._add(f"depth.{zone.name}", places, cards, high=pack)
            if zone.seen_by != "everyone":
                self._add(f"last_seen.{zone.name}", places, cards)
        for variable in setup.program.variables:
            if variable in setup.shown_marks:
                for zone in setup.program.zones:
                    self._add_variable(
                        variable, f"{variable.name}.{zone.name}", (*self._places(zone), pack)
                    )
            elif variable.seen_by != "nobody" and variable not in setup.unshown:
                suits = [key_count(setup, variable)] if variable.by else []
                self._add_variable(variable, variable.name, (*self._owners(variable), *suits))
        self._card_indices = {name: index for index, name in enumerate(dict.fromkeys(cards))}
        self._starts = {id(place): self._starts_of(place) for place in setup.places}

    def _starts_of(self, place: Place) -> _Starts:
        def start(kind: str) -> int | None:
            part = self.parts.get(f"{kind}.{place.zone.name}")
            return part.start + row * len(part.labels) if part else None

        row = self._row(place)
        cards = start("cards")
        assert cards is not None
        size = self._at(f"size.{place.zone.name}", row)
        return _Starts(size, cards, start("depth"), start("last_seen"))

    def _row(self, place: Place) -> int:
        return (place.owner or 0) * self._setup.slots(place.zone) + (place.slot or 1) - 1

    def _places(self, zone: Zone) -> tuple[int, ...]:
        return (*self._owners(zone), *([self._setup.slots(zone)] if zone.slots else []))

    def _owners(self, holder: Holder) -> tuple[int, ...]:
        return (self._setup.owners(holder),) if holder.per else ()

    def _words(self, kind: Type) -> list[str]:
        values = range(universe(self._setup, kind) or 0)
        return [word_for(self._notation.value(kind, number)) for number in values]

    def _add_variable(self, variable: Variable, name: str, owners: tuple[int, ...]) -> None:
        """It has a value for each entry of the shape `owners`."""
        kind = variable.type
        room = variable_room(self._setup, variable) if kind.is_list else 1
        if kind.is_list:
            self._add(f"length.{name}", owners or (1,), high=room)
        if kind == TRUTH:
            self._add(f"value.{name}", owners or (1,))
        elif NUMBER in (kind, kind.item):
            shape = (*owners, room) if kind.is_list else owners or (1,)
            self._add(f"value.{name}", shape, low=limits.SMALLEST, high=limits.LARGEST)
        else:
            self._add(f"value.{name}", owners, self._words(kind.single), high=room)

    def _add(
        self,
        name: str,
        shape: tuple[int, ...],
        labels: Iterable[str] | None = None,
        low: int = 0,
        high: int = 1,
    ) -> None:
        distinct = tuple(dict.fromkeys(labels or ()))
        shape = shape if labels is None else (*shape, len(distinct))
        self._indices[name] = {label: index for index, label in enumerate(distinct)}
        self.parts[name] = Part(self.size, shape, distinct, low, high)
        self.size = self.parts[name].stop

    def bounds(self) -> tuple[Vector, Vector]:
        low, high = np.zeros((2, self.size), np.float32)
        for part in self.parts.values():
            low[part.start : part.stop], high[part.start : part.stop] = part.low, part.high
        return low, high

    def named(self, vector: Vector) -> dict[str, Vector]:
        """Views of the vector, each in its own shape."""
        return {n: vector[p.start : p.stop].reshape(p.shape) for n, p in self.parts.items()}

    def of(self, position: Position, seat: int | None) -> Vector:
        """None is an onlooker."""
        vector = np.zeros(self.size, np.float32)
        self._write_position(vector, position, seat)
        return vector

    def recalled(self, position: Position, seat: int | None, rows: int) -> Vector:
        """The observation at each decision so far, with what the seat did there as `begun`."""
        vectors = np.zeros((rows, self.size), np.float32)
        scenes = position.scene.so_far() if position.scene else []
        for vector, (scene, later) in zip(vectors, pairwise(scenes), strict=False):
            self._write_scene(vector, scene, seat, later.steps)
        self._write_position(vectors[max(len(scenes) - 1, 0)], position, seat)
        return vectors.ravel()

    def _write_position(self, vector: Vector, position: Position, seat: int | None) -> None:
        if position.scene:
            self._write_scene(vector, position.scene, seat, position.steps)
        elif seat is not None:
            vector[self._at("seat", seat)] = 1

    def _write_scene(
        self, vector: Vector, scene: Scene, seat: int | None, steps: Sequence[Step]
    ) -> None:
        if seat is not None:
            vector[self._at("seat", seat)] = 1
        if scene.seat is not None:
            vector[self._at("to_move", scene.seat)] = 1
            vector[self._at("phase", 0, scene.phase)] = 1
            for step in steps if seat == scene.seat else ():
                vector[self._at("begun", step.action)] += 1
        picture, glimpse = scene.picture(seat), scene.glimpse(seat)
        for pile in picture.piles:
            self._write_pile(vector, pile)
        for reading in picture.readings:
            row = reading.owner or 0
            if reading.suit:
                suits = self._notation.words(SUIT)
                row = row * len(suits) + suits.index(reading.suit)
            self._write_reading(vector, reading, reading.variable.name, row)
        for card, place in glimpse.last_seen.items():
            if (start := self._starts[id(place)].last_seen) is not None:
                vector[start + self._card_indices[card.name]] = 1
        for mover, move in glimpse.last_moves.items():
            for word in self._indices["last_move"].keys() & map(str, move.words):
                vector[self._at("last_move", mover, word)] = 1

    def __reduce__(self) -> tuple[object, ...]:
        return Tensors, (self._arena,)

    def _at(self, name: str, row: int, label: str | None = None) -> int:
        start, indices = self.parts[name].start, self._indices[name]
        return start + (row if label is None else row * len(indices) + indices[label])

    def _write_pile(self, vector: Vector, pile: Pile) -> None:
        starts = self._starts[id(pile.place)]
        vector[starts.size] = len(pile.cards)
        # From the bottom up, so that of twins the upper one gives the depth.
        for depth in range(len(pile.cards), 0, -1):
            if card := pile.cards[depth - 1]:
                index = self._card_indices[card.name]
                vector[starts.cards + index] += 1
                if starts.depth is not None:
                    vector[starts.depth + index] = depth
        for at, marks in enumerate(pile.marks or ()):
            for mark in marks:
                name = f"{mark.variable.name}.{pile.place.zone.name}"
                self._write_reading(
                    vector, mark, name, self._row(pile.place) * len(self._setup.pack) + at
                )

    def _write_reading(self, vector: Vector, reading: Reading, part: str, row: int) -> None:
        name = f"value.{part}"
        kind = reading.variable.type.single
        entries: Sequence[Plain]
        if isinstance(reading.value, list):
            entries, room = reading.value, self.parts[name].shape[-1]
            vector[self._at(f"length.{part}", row)] = len(entries)
        else:
            entries, room = [reading.value], 1
        for index, entry in reversed(list(enumerate(entries))):
            if kind in (NUMBER, TRUTH) and isinstance(entry, int):
                vector[self._at(name, row * room + index)] = entry
            elif (word := word_for(entry)) in self._indices[name]:
                vector[self._at(name, row, word)] = index + 1
