"""How a move is written as a row of words, for the lowering and the engine to agree on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress
from math import comb

from rulerun.diagnostics import limits
from rulerun.model.knowledge.reveals import reveals_size
from rulerun.model.program import is_fixed, locals_read
from rulerun.model.setup import Setup
from rulerun.model.sizes import mask_words, universe
from rulerun.model.steps import Ask, BlindChoice, Choice, GroupChoice, MoveRule, OneChoice
from rulerun.model.types import CARD, NUMBER, NUMBERS, SUIT, Type
from rulerun.model.values import Call, Literal, Value

PLACES = len(str(limits.LARGEST))
"""The most digits in an amount."""
_FEW_NUMBERS = 64
"""Listing so many is quicker than counting them."""


@dataclass(frozen=True)
class ChoiceShape:
    choice: Choice
    kind: Type
    """What is typed for it. A blind card is a number, and so is a slot."""
    offset: int
    words: int
    offers: range | tuple[int, ...]
    """Everything that could ever be typed for it, as numbers. An amount has none."""
    exact: int | None = None
    """For a group of cards that always has one size: that size."""
    is_amount: bool = False
    """It is a number whose bounds depend on play, or lie too far apart to number each value."""
    spellings: Mapping[int, str] = field(default_factory=dict, compare=False)
    """The values that this choice writes in a way of its own."""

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
    counted: ChoiceShape | None = None
    """The choice whose values are counted, and never listed. See `lower.families`."""

    def written(self, words: Sequence[object]) -> str:
        """The move's text, from the words of its choices."""
        if not words:
            return self.rule.name
        return f"{self.rule.name} {('' if self.rule.short else ' ').join(map(str, words))}"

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

    @cached_property
    def weights(self) -> dict[str, int]:
        """By the moves' names, in order. Empty if none has a weight: whole moves are then alike."""
        written = {move.rule.name: move.rule.weight for move in self.moves}
        if all(weight is None for weight in written.values()):
            return {}
        return {name: 1 if weight is None else weight for name, weight in written.items()}

    @property
    def names_cards(self) -> bool:
        choices = (each for move in self.moves for each in move.choices)
        return any(each.kind == CARD or each.is_blind for each in choices)

    @property
    def spread_moves(self) -> list[MoveShape]:
        return list(compress(self.moves, self.spread))


def most_actions(move: MoveShape, cards: int) -> int:
    """That it can take, with so many cards in the pack. See `engine.actions`."""
    groups = sum(c.exact or cards + 1 for c in move.choices if c.is_group)
    others = sum(PLACES + 1 if c.is_amount else 1 for c in move.choices if not c.is_group)
    return groups + others or 1


def shape_of(rule: MoveRule, setup: Setup, most_listed: int = limits.MOVES) -> MoveShape:
    """A lone group of one size is listed only if the pack has at most `most_listed` such groups."""
    shapes: list[ChoiceShape] = []
    offset = 1
    for choice in rule.choices:
        shape = _choice_shape(choice, offset, setup)
        shapes.append(replace(shape, spellings=_spellings(choice, rule, setup)))
        offset += shapes[-1].words
    hides_size = any(_hides_size(each, rule) for each in rule.choices)
    counted = next(
        (each for each in reversed(shapes) if _is_counted(each, rule, setup, most_listed)), None
    )
    return MoveShape(rule, tuple(shapes), hides_size, counted)


def _spellings(choice: Choice, rule: MoveRule, setup: Setup) -> dict[int, str]:
    found = {}
    if rule.short and choice.local.type == SUIT:
        found = {at: suit.letter for at, suit in enumerate(setup.program.deck.suits)}
    if isinstance(choice, OneChoice) and choice.none_word:
        found[-1] = choice.none_word
    return found


def _is_counted(shape: ChoiceShape, rule: MoveRule, setup: Setup, most_listed: int) -> bool:
    """Whether it may have many values, all of which are legal if one is."""
    choice = shape.choice
    tests = tuple(each.test for each in rule.conditions)
    if rule.duties or choice.local in locals_read((tests, rule.choices)):
        return False
    if not isinstance(choice, GroupChoice):
        return is_range(choice.source) and (shape.is_amount or len(shape.offers) > _FEW_NUMBERS)
    if shape.exact is not None and len(rule.choices) == 1:
        most = limits.MOVES if choice.groups else most_listed
        return comb(len(setup.pack), shape.exact) > most
    return choice.groups is None


def is_range(source: Value) -> bool:
    return isinstance(source, Call) and source.builtin.name == ".." and source.type == NUMBERS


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
            kind = SUIT if local in setup.suit_choices else NUMBER
            return ChoiceShape(choice, kind, offset, 1, setup.numbers[local])
        case OneChoice(local) if local.type == NUMBER:
            return ChoiceShape(choice, NUMBER, offset, 1, (), is_amount=True)
        case OneChoice(local, none_word=none_word):
            values = range(universe(setup, local.type) or 0)
            return ChoiceShape(
                choice, local.type, offset, 1, (*values, -1) if none_word else values
            )
