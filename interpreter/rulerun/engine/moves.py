"""Whole moves: from a row of the machine to text."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rulerun.engine.notation import Notation, Plain, word_for
from rulerun.model.shapes import ChoiceShape, MoveShape
from rulerun.model.sizes import MASK_BITS

Row = tuple[int, ...]
Picks = tuple[tuple[int, ...], ...]
"""For each choice of a move, the numbers chosen: one, or those of a group of cards."""


@dataclass(frozen=True, slots=True)
class Move:
    """`str(move)` is what a person types. Moves with the same text are equal."""

    text: str
    name: str = field(compare=False, repr=False)
    choices: tuple[tuple[Plain, ...], ...] = field(compare=False, repr=False)
    """For each choice, in the definition's order, what was chosen."""
    _row: Row = field(default=(), compare=False, repr=False)
    """Of a legal move: what the machine is given to make it. Private to rulerun, not to here."""

    def __str__(self) -> str:
        return self.text


def picks_of(shape: MoveShape, row: Row) -> Picks:
    def cards(choice: ChoiceShape) -> tuple[int, ...]:
        words = row[choice.offset : choice.offset + choice.words]
        mask = sum(word << MASK_BITS * at for at, word in enumerate(words))
        return tuple(card for card in range(mask.bit_length()) if mask >> card & 1)

    return tuple(cards(each) if each.is_group else (row[each.offset],) for each in shape.choices)


def with_picked(row: Row, choice: ChoiceShape, picked: tuple[int, ...]) -> Row:
    """The row with something else for one of its choices."""
    if choice.is_group:
        mask, whole = sum(1 << card for card in picked), 2**MASK_BITS - 1
        picked = tuple(mask >> MASK_BITS * at & whole for at in range(choice.words))
    return (*row[: choice.offset], *picked, *row[choice.offset + choice.words :])


def spell(shape: MoveShape, picks: Picks, notation: Notation, row: Row = ()) -> Move:
    pairs = list(zip(shape.choices, picks, strict=True))
    choices = tuple(tuple(notation.value(c.kind, n) for n in numbers) for c, numbers in pairs)
    words = [word_of(choice, number, notation) for choice, numbers in pairs for number in numbers]
    return Move(shape.written(words), shape.rule.name, choices, row)


def word_of(choice: ChoiceShape, number: int, notation: Notation) -> str:
    return choice.spellings.get(number) or word_for(notation.value(choice.kind, number))


def usage(shape: MoveShape, given: Mapping[int, str] | None = None) -> str:
    """`pass CARDS`. `given` has other words for some choices, by position."""
    words = ["POSITION" if c.is_blind else c.choice.local.name.upper() for c in shape.choices]
    return " ".join([shape.rule.name, *(dict(enumerate(words)) | dict(given or {})).values()])
