"""The fixed, numbered table of actions that whole moves break down into.

A move with no choices is one action. Otherwise each choice is an action, and a group of cards is
an action for each card, in pack order, and then "done" unless its size is always the same. No
move's actions begin another's, and since what is offered comes from the list of legal moves,
every move that is begun can be completed.
"""

from collections.abc import Iterable, Sequence

from rulerun.engine.moves import Move, Row
from rulerun.engine.notation import Notation, word_for
from rulerun.model.shapes import ChoiceShape, Decision, MoveShape
from rulerun.model.steps import MoveRule

_REMEMBERED = 100_000


class Actions:
    def __init__(self, decisions: Iterable[Decision], notation: Notation) -> None:
        self._numbers: dict[str, int] = {}
        self._spelt: dict[tuple[MoveRule, Row], tuple[int, ...]] = {}
        moves = [move for decision in decisions for move in decision.moves]
        for move in moves:
            names = [move.rule.name] if not move.choices else []
            for choice in move.choices:
                spelt = (notation.value(choice.kind, number) for number in choice.offers)
                names += [_name(move, choice, word_for(value)) for value in spelt]
                names += _closing(move, choice)
            for name in names:
                self._numbers.setdefault(name, len(self._numbers))
        self.names = tuple(self._numbers)
        """Each action's name, by number."""
        self.longest = max((_most(move, len(notation.cards)) for move in moves), default=0)
        """No move has more actions."""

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
        for choice, values in zip(shape.choices, move.choices, strict=True):
            names += [_name(shape, choice, word_for(value)) for value in values]
            names += _closing(shape, choice)
        return tuple(self._numbers[name] for name in names)

    def after(
        self, decision: Decision, legal: list[Move], begun: Sequence[int]
    ) -> list[int] | Move:
        """The actions that can follow `begun`, or the move if it is complete."""
        following, begun = set(), tuple(begun)
        for move in legal:
            actions = self.of(decision, move)
            if actions == begun:
                return move
            if actions[: len(begun)] == begun:
                following.add(actions[len(begun)])
        return sorted(following)


def _name(move: MoveShape, choice: ChoiceShape, word: str) -> str:
    label = f" {choice.choice.local.name}:" if len(move.choices) > 1 else ""
    return f"{move.rule.name}{label} {word}"


def _most(move: MoveShape, cards: int) -> int:
    return sum((c.exact or cards + 1) if c.is_group else 1 for c in move.choices) or 1


def _closing(move: MoveShape, choice: ChoiceShape) -> list[str]:
    return [_name(move, choice, "(done)")] if choice.is_group and not choice.exact else []
