"""The fixed, numbered table of actions that whole moves break down into.

A move with no choices is one action. Otherwise each choice is an action, and a group of cards is
an action for each card, in pack order, and then "done" unless its size is always the same. An
amount is its digits but the zeros, each with its place, and then "done": 305 is +300 and +5. No
move's actions begin another's, and since what is offered comes from the legal moves, every move
that is begun can be completed.
"""

from collections.abc import Iterable, Sequence
from itertools import chain

from rulerun.engine.counted import Groups, Picked
from rulerun.engine.legal import Family, LegalMoves, Part
from rulerun.engine.moves import Move, Row, picks_of, word_of
from rulerun.engine.notation import Notation
from rulerun.model.shapes import PLACES, ChoiceShape, Decision, MoveShape, most_actions
from rulerun.model.steps import MoveRule

Way = tuple[tuple[int, ...], Move]
"""A move, after its actions."""
_REMEMBERED = 100_000
DIGITS = [f"{s}{digit * 10**p}" for s in "+-" for p in range(PLACES) for digit in range(1, 10)]


class Actions:
    def __init__(self, decisions: Iterable[Decision], notation: Notation) -> None:
        self._numbers: dict[str, int] = {}
        self._spelt: dict[tuple[MoveRule, Row], tuple[int, ...]] = {}
        self._notation = notation
        self._pieces: dict[MoveRule, dict[str, str]] = {}
        """By the name of each action of a move's counted choice: its word."""
        moves = [move for decision in decisions for move in decision.moves]
        for move in moves:
            names = [move.rule.name] if not move.choices else []
            for choice in move.choices:
                words = [word_of(choice, number, notation) for number in choice.offers]
                words += DIGITS if choice.is_amount else ()
                own = {_name(move, choice, word): word for word in words}
                if choice is move.counted:
                    self._pieces[move.rule] = own
                names += [*own, *_closing(move, choice)]
            for name in names:
                self._numbers.setdefault(name, len(self._numbers))
        self.names = tuple(self._numbers)
        """Each action's name, by number."""
        self.longest = max((most_actions(move, len(notation.cards)) for move in moves), default=0)
        """No move has more actions."""

    def number(self, name: str) -> int:
        return self._numbers[name]

    def piece(self, move: MoveShape, choice: ChoiceShape, word: str) -> int:
        """The action that gives a choice this word."""
        return self._numbers[_name(move, choice, word)]

    def closing(self, move: MoveShape, choice: ChoiceShape) -> int | None:
        """The action that ends a choice, if it has one."""
        return next((self._numbers[name] for name in _closing(move, choice)), None)

    def of(self, decision: Decision, move: Move) -> tuple[int, ...]:
        """The actions of one of the decision's legal moves."""
        shape = decision.moves[move._row[0]]
        key = shape.rule, move._row
        if (actions := self._spelt.get(key)) is None:
            if len(self._spelt) > _REMEMBERED:
                self._spelt.clear()
            actions = self._spelt[key] = self._spell(shape, move)
        return actions

    def _spell(self, shape: MoveShape, move: Move) -> tuple[int, ...]:
        names = [] if shape.choices else [move.name]
        for choice, picked in zip(shape.choices, picks_of(shape, move._row), strict=True):
            words = [word_of(choice, number, self._notation) for number in picked]
            words = _digits(*picked) if choice.is_amount else words
            names += [_name(shape, choice, word) for word in words]
            names += _closing(shape, choice)
        return tuple(self._numbers[name] for name in names)

    def ways(self, decision: Decision, legal: Sequence[Move], begun: Sequence[int]) -> list[Way]:
        """Legal moves that begin so, and among them one for each action that can come next."""
        moves: Iterable[Move] = legal
        if isinstance(legal, LegalMoves):
            moves = chain.from_iterable(self._going_on(part, begun) for part in legal.parts)
        spelt, begun = ((self.of(decision, move), move) for move in moves), tuple(begun)
        return [way for way in spelt if way[0][: len(begun)] == begun]

    def _going_on(self, part: Part, begun: Sequence[int]) -> Iterable[Move]:
        if not isinstance(part, Family):
            return part
        values, pieces = part.values, self._pieces[part.shape.rule]
        names = (self.names[action] for action in begun if action in range(len(self.names)))
        words = [pieces[name] for name in names if name in pieces]
        found: Iterable[Picked]
        if isinstance(values, Groups):
            found = values.beginning(words)
        elif part.choice.is_amount:
            so_far = sum(map(int, words))
            found = {values.nearest(so_far + int(digit)) for digit in ("0", *DIGITS)}
        else:
            found = [values.nearest(int(words[0]))] if words else values
        return chain.from_iterable(map(part.with_value, found))

    def after(
        self, decision: Decision, legal: Sequence[Move], begun: Sequence[int]
    ) -> list[int] | Move:
        """The actions that can follow `begun`, or the move if it is complete."""
        ways = self.ways(decision, legal, begun)
        if ways and len(ways[0][0]) == len(begun):
            return ways[0][1]
        return sorted({actions[len(begun)] for actions, _ in ways})


def _digits(amount: int) -> list[str]:
    sign, digits = "-" if amount < 0 else "+", str(abs(amount))
    return [sign + d.ljust(len(digits) - at, "0") for at, d in enumerate(digits) if d != "0"]


def _name(move: MoveShape, choice: ChoiceShape, word: str) -> str:
    label = f" {choice.choice.local.name}:" if len(move.choices) > 1 else ""
    return f"{move.rule.name}{label} {word}"


def _closing(move: MoveShape, choice: ChoiceShape) -> list[str]:
    is_open = choice.is_amount or (choice.is_group and not choice.exact)
    return [_name(move, choice, "(done)")] if is_open else []
