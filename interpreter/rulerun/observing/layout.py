"""The named parts of a seat's observation, a flat vector. docs/adapters.md lists them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import prod

from rulerun.diagnostics import limits
from rulerun.engine.actions import Actions
from rulerun.engine.moves import word_of
from rulerun.engine.notation import Notation, word_for
from rulerun.model.setup import Place, Setup
from rulerun.model.shapes import Decision
from rulerun.model.sizes import universe, variable_room
from rulerun.model.tallies import key_count
from rulerun.model.types import CARD, NUMBER, TRUTH, Type
from rulerun.model.values import Holder, Variable, Zone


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


class Layout:
    def __init__(
        self, setup: Setup, notation: Notation, decisions: Sequence[Decision], actions: Actions
    ) -> None:
        self._setup, self._notation = setup, notation
        self.parts: dict[str, Part] = {}
        self.size = 0
        self.variables: list[Variable] = []
        """Those that have a part."""
        players, pack = setup.players, len(setup.pack)
        shapes = [shape for decision in decisions for shape in decision.moves]
        words = [shape.rule.name for shape in shapes]
        for choice in (choice for shape in shapes for choice in shape.choices):
            words += [word_of(choice, number, notation) for number in choice.offers]

        self._add("seat", (players,))
        self._add("to_move", (players,))
        self._add("phase", (), (decision.ask.phase for decision in decisions))
        self._add("begun", (), actions.names, high=pack)
        self._add("last_move", (players,), words)
        for zone in setup.program.zones:
            self._add_zone(zone)
        for variable in setup.program.variables:
            if variable.seen_by != "nobody" and variable not in setup.unshown:
                self._add_variable(variable)

    def row(self, place: Place) -> int:
        """Among those of its zone."""
        return (place.owner or 0) * self._setup.slots(place.zone) + (place.slot or 1) - 1

    def _places(self, zone: Zone) -> tuple[int, ...]:
        return (*self._owners(zone), *([self._setup.slots(zone)] if zone.slots else []))

    def _owners(self, holder: Holder) -> tuple[int, ...]:
        return (self._setup.owners(holder),) if holder.per else ()

    def _words(self, kind: Type) -> list[str]:
        values = range(universe(self._setup, kind) or 0)
        return [word_for(self._notation.value(kind, number)) for number in values]

    def _add_zone(self, zone: Zone) -> None:
        places, cards, pack = self._places(zone), self._words(CARD), len(self._setup.pack)
        self._add(f"size.{zone.name}", places or (1,), high=pack)
        self._add(f"cards.{zone.name}", places, cards, high=pack)
        if zone.ordered:
            self._add(f"depth.{zone.name}", places, cards, high=pack)
        if zone.seen_by != "everyone":
            self._add(f"last_seen.{zone.name}", places, cards)

    def _add_variable(self, variable: Variable) -> None:
        setup = self._setup
        self.variables.append(variable)
        for zone in setup.program.zones if variable.is_mark else ():
            owners = (*self._places(zone), len(setup.pack))
            self._add_values(variable, f"{variable.name}.{zone.name}", owners)
        if not variable.is_mark:
            suits = [key_count(setup, variable)] if variable.by else []
            self._add_values(variable, variable.name, (*self._owners(variable), *suits))

    def _add_values(self, variable: Variable, name: str, owners: tuple[int, ...]) -> None:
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
        self.parts[name] = Part(self.size, shape, distinct, low, high)
        self.size = self.parts[name].stop
