"""Whole moves: from a row of the machine to text, and from text to what it asks for."""

from dataclasses import dataclass, field

from rulerun.diagnostics.errors import IllegalMove
from rulerun.diagnostics.phrases import listed, nearest, quoted
from rulerun.engine.notation import Notation, Plain, folded, word_for
from rulerun.model.shapes import ChoiceShape, Decision, MoveShape
from rulerun.model.sizes import MASK_BITS
from rulerun.model.types import CARD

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


@dataclass(frozen=True)
class Request:
    """A reading of what was typed. It need not be legal."""

    number: int
    picks: Picks
    move: Move


def picks_of(shape: MoveShape, row: Row) -> Picks:
    def cards(choice: ChoiceShape) -> tuple[int, ...]:
        words = row[choice.offset : choice.offset + choice.words]
        mask = sum(word << MASK_BITS * at for at, word in enumerate(words))
        return tuple(card for card in range(mask.bit_length()) if mask >> card & 1)

    return tuple(cards(each) if each.is_group else (row[each.offset],) for each in shape.choices)


def spell(shape: MoveShape, picks: Picks, notation: Notation, row: Row = ()) -> Move:
    choices = tuple(
        tuple(notation.value(choice.kind, number) for number in numbers)
        for choice, numbers in zip(shape.choices, picks, strict=True)
    )
    words = [word_for(value) for values in choices for value in values]
    return Move(" ".join([shape.rule.name, *words]), shape.rule.name, choices, row)


def usage(shape: MoveShape) -> str:
    """`pass CARDS`."""
    words = ["POSITION" if c.is_blind else c.choice.local.name.upper() for c in shape.choices]
    return " ".join([shape.rule.name, *words])


def _tokens(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _name(shape: MoveShape) -> list[str]:
    return _tokens(folded(shape.rule.name).replace("_", " "))


def readings(text: str, decision: Decision, legal: list[Move], notation: Notation) -> list[Request]:
    """What the text may mean, with or without the move's name. Raises `IllegalMove` if nothing."""
    tokens, found, complaints = _tokens(text), [], []
    by_length = sorted(enumerate(decision.moves), key=lambda pair: -len(_name(pair[1])))
    for number, shape in by_length:
        for taken in range(1, len(_name(shape)) + 1):
            if _tokens(folded(" ".join(tokens[:taken])).replace("_", " ")) == _name(shape):
                picks = _read_choices(shape, tokens[taken:], notation)
                if not isinstance(picks, str):
                    return [Request(number, picks, spell(shape, picks, notation))]
                complaints.append(picks)
    if complaints:
        raise IllegalMove(complaints[0])
    for number, shape in enumerate(decision.moves):
        if tokens and not isinstance(picks := _read_choices(shape, tokens, notation), str):
            found.append(Request(number, picks, spell(shape, picks, notation)))
    if not found:
        raise IllegalMove(_no_such_move(tokens, decision, legal))
    return found


def _no_such_move(tokens: list[str], decision: Decision, legal: list[Move]) -> str:
    names = {move.name for move in legal}
    offer = f"You can {listed(usage(each) for each in decision.moves if each.rule.name in names)}."
    if not tokens:
        return f"That is no move. {offer}"
    if meant := nearest(tokens[0], sorted(names)):
        offer = f"Did you mean {quoted(meant)}?"
    return f"{quoted(' '.join(tokens))} is not a move now. {offer}"


def _read_choices(shape: MoveShape, tokens: list[str], notation: Notation) -> Picks | str:
    """The numbers that the words stand for, or else what is wrong with them."""
    singles = sum(not choice.is_group for choice in shape.choices)
    spare = len(tokens) - singles
    if spare < 0 or (spare and singles == len(shape.choices)):
        return f'Write it as "{usage(shape)}".'
    picks, at = [], 0
    for choice in shape.choices:
        length, numbers = spare if choice.is_group else 1, []
        for token in tokens[at : at + length]:
            number = notation.read(choice.kind, token)
            if number is None:
                words = notation.words(choice.kind)
                what = f"one of {listed(words)}" if words else str(choice.kind)
                if choice.kind == CARD:
                    what += " in this game"
                return f"{quoted(token)} is not {what}."
            numbers.append(number)
        picks.append(tuple(sorted(numbers)))
        at += length
    return tuple(picks)
