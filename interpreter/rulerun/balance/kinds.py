"""Kinds of move. A move's kind is its name, and its choice too if that is a word or a bid."""

from collections.abc import Sequence
from itertools import accumulate

from rulerun.engine.menus import Menu
from rulerun.engine.moves import Move
from rulerun.model.setup import Setup
from rulerun.model.shapes import Decision, MoveShape
from rulerun.model.types import CARD, Kind

_MOST_VALUES = 14


class Kinds:
    def __init__(self, setup: Setup, decisions: Sequence[Decision]) -> None:
        self._decisions, self._faces = decisions, setup.program.deck.faces
        self._shapes = [shape for each in decisions for shape in each.moves]
        self.names = list(dict.fromkeys(shape.rule.name for shape in self._shapes))
        self.split = set(self.names) - {s.rule.name for s in self._shapes if not _can_split(s)}
        """The names that have a kind for each value of their choice."""
        keys = (key for shape in self._shapes for key in self._keys(shape))
        self._numbers = {key: at for at, key in enumerate(dict.fromkeys(keys))}
        picking = dict.fromkeys(s.rule.name for s in self._shapes if self._card_at(s))
        self._first_picks = {
            name: len(self._numbers) + at * len(self._faces) for at, name in enumerate(picking)
        }
        self.count = len(self._numbers) + len(picking) * len(self._faces)
        """With the *picks*: each move that names a card of a list, with each card."""

    def of(self, move: Move) -> tuple[str, str]:
        return move.name, move.text if move.name in self.split else move.name

    def _keys(self, shape: MoveShape) -> list[tuple[str, int]]:
        name = shape.rule.name
        return [(name, n) for n in (shape.choices[0].offers if name in self.split else [0])]

    def _card_at(self, shape: MoveShape) -> int:
        cards = (each for each in shape.choices if each.kind == CARD and not each.is_group)
        has_list = any(face.is_listed for face in self._faces)
        return next((each.offset for each in cards if has_list), 0)

    def tables(self) -> dict[str, list[int]]:
        """See `routines.memory.Setting`."""
        shapes = self._shapes
        keys = [self._keys(shape) for shape in shapes]
        return {
            "split_at": [int(shape.rule.name in self.split) for shape in shapes],
            "card_at": [*map(self._card_at, shapes)],
            "first_kind": [0, *accumulate(map(len, keys))],
            "value": [value for own in keys for _, value in own],
            "kind": [self._numbers[key] for own in keys for key in own],
            "first_pick": [self._first_picks.get(shape.rule.name, 0) for shape in shapes],
        }

    def texts(self, menus: Sequence[Menu], row: int) -> dict[str, int]:
        """The number of each kind. A move of weight 0 is left out, as a policy never weighs it."""
        found = {}
        for decision, menu in zip(self._decisions, menus, strict=True):
            for number, shape in enumerate(decision.moves):
                for name, value in self._keys(shape) if shape.rule.weight != 0 else ():
                    words = (number, value, *[0] * (row - 2))
                    text = menu.move(words).text if name in self.split else name
                    found[text] = self._numbers[name, value]
        return found

    def picks(self) -> dict[str, int]:
        return {
            f"{name} {face.name}": first + at
            for name, first in self._first_picks.items()
            for at, face in enumerate(self._faces)
        }


def _can_split(shape: MoveShape) -> bool:
    if len(shape.choices) != 1:
        return False
    kind = shape.choices[0].choice.local.type
    is_plain = kind.kind is Kind.NUMBER or bool(kind.words)
    return is_plain and 0 < len(shape.choices[0].offers) <= _MOST_VALUES
