"""How a move is written as a row of words, for the lowering and the engine to agree on."""

from dataclasses import dataclass
from itertools import compress

from rulerun.model.knowledge.reveals import reveals_size
from rulerun.model.program import is_fixed
from rulerun.model.setup import Setup
from rulerun.model.sizes import mask_words, universe
from rulerun.model.steps import Ask, BlindChoice, Choice, GroupChoice, MoveRule, OneChoice
from rulerun.model.types import CARD, NUMBER, Type
from rulerun.model.values import Literal


@dataclass(frozen=True)
class ChoiceShape:
    choice: Choice
    kind: Type
    """What is typed for it. A blind card is a number, and so is a slot."""
    offset: int
    words: int
    offers: range | tuple[int, ...]
    """Everything that could ever be typed for it, as numbers."""
    exact: int | None = None
    """For a group of cards that always has one size: that size."""

    @property
    def is_group(self) -> bool:
        return isinstance(self.choice, GroupChoice)

    @property
    def is_blind(self) -> bool:
        return isinstance(self.choice, BlindChoice)


@dataclass(frozen=True)
class MoveShape:
    rule: MoveRule
    choices: tuple[ChoiceShape, ...]
    hides_size: bool = False
    """Its group of cards is secret, and so is how many they are."""

    @property
    def words(self) -> int:
        return 1 + sum(choice.words for choice in self.choices)


@dataclass(frozen=True)
class Decision:
    """One place in the machine program where a player is asked."""

    ask: Ask
    moves: tuple[MoveShape, ...]
    spread: tuple[bool, ...] = ()
    """By move: it offers a mask of cards rather than rows. See `lower.legality`."""

    @property
    def spread_moves(self) -> list[MoveShape]:
        return list(compress(self.moves, self.spread))


def shape_of(rule: MoveRule, setup: Setup) -> MoveShape:
    shapes: list[ChoiceShape] = []
    offset = 1
    for choice in rule.choices:
        shapes.append(_choice_shape(choice, offset, setup))
        offset += shapes[-1].words
    return MoveShape(rule, tuple(shapes), any(_hides_size(each, rule) for each in rule.choices))


def _hides_size(choice: Choice, rule: MoveRule) -> bool:
    if not (isinstance(choice, GroupChoice) and choice.secret):
        return False
    has_one_size = choice.least is choice.most and is_fixed(choice.least)
    return not (has_one_size or reveals_size(rule.effect, choice.local))


def _choice_shape(choice: Choice, offset: int, setup: Setup) -> ChoiceShape:
    cards = len(setup.pack)
    match choice:
        case GroupChoice(least=least, most=most):
            exact = least.number if least is most and isinstance(least, Literal) else None
            return ChoiceShape(choice, CARD, offset, mask_words(setup), range(cards), exact)
        case BlindChoice():
            return ChoiceShape(choice, NUMBER, offset, 1, range(1, cards + 1))
        case OneChoice(local) if local in setup.numbers:
            return ChoiceShape(choice, NUMBER, offset, 1, setup.numbers[local])
        case OneChoice(local):
            return ChoiceShape(
                choice, local.type, offset, 1, range(universe(setup, local.type) or 0)
            )
