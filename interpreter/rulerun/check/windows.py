"""Spells out a window, in which any of several seats may act out of turn.

The seats are asked in order of priority, until one does not pass. A seat that can only pass is
asked like the rest, so that nothing shows who could have acted.
"""

from dataclasses import replace

from rulerun.model.steps import PASS, Ask, End, For, If, MoveRule, Section, Step, Steps
from rulerun.model.values import Value

_WINDOW = "a window"
"""No author can write this after `end`."""


def window(seats: Value, ask: Ask, skip: Value | None) -> Step:
    """`ask` has the moves as they are written."""
    moves = [move if move.name == PASS else _closing(move) for move in ask.moves]
    if all(move.name != PASS for move in moves):
        moves.append(MoveRule(PASS, ask.span, (), (), (), None, False, None, False, ()))
    asking: Steps = (
        Section(ask.span, "turn", (replace(ask, moves=tuple(moves), is_window=True),)),
    )
    if skip:
        asking = (If(skip.span, skip, (), asking),)
    return Section(ask.span, _WINDOW, (For(seats.span, ask.player, seats, asking),))


def _closing(move: MoveRule) -> MoveRule:
    effect = Section(move.span, "turn", move.effect), End(move.span, _WINDOW, implied=True)
    return replace(move, effect=effect)
