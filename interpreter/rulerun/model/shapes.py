"""How a move is written as a row of words, for the lowering and the engine to agree on."""

from dataclasses import dataclass
from itertools import compress

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import fault
from rulerun.lower.layout import mask_words, universe
from rulerun.model.program import unfiltered
from rulerun.model.setup import Setup
from rulerun.model.steps import Ask, Choice, MoveRule
from rulerun.model.types import CARD, NUMBER, Type
from rulerun.model.values import Call, Listing, Literal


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


@dataclass(frozen=True)
class MoveShape:
    rule: MoveRule
    choices: tuple[ChoiceShape, ...]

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
        kind = CARD if choice.sizes else choice.local.type
        words = mask_words(setup) if choice.sizes else 1
        offers = range(1, len(setup.pack) + 1) if choice.blind else _offers(choice, kind, setup)
        if choice.blind or kind.kind == "zone":
            kind = NUMBER
        exact = None
        if choice.sizes and choice.sizes[0] is choice.sizes[1]:
            exact = choice.sizes[0].number if isinstance(choice.sizes[0], Literal) else None
        shapes.append(ChoiceShape(choice, kind, offset, words, offers, exact))
        offset += words
    return MoveShape(rule, tuple(shapes))


def _offers(choice: Choice, kind: Type, setup: Setup) -> range | tuple[int, ...]:
    if (size := universe(setup, kind)) is not None:
        return range(size)
    source = unfiltered(choice.source)
    if isinstance(source, Listing):
        return tuple(sorted({setup.value(item) for item in source.items}))
    assert isinstance(source, Call), "the checker allows only a list, a range or slots"
    if source.builtin.name == "slots":
        zone = setup.places[setup.first_place[source.arguments[0].type.zone]].zone
        return range(1, setup.slots(zone) + 1)
    least, most = map(setup.value, source.arguments)
    if most - least >= limits.MOVES:
        message = f"with {setup} this is past the limit of {limits.MOVES:,} legal moves"
        raise fault(source.span, "limit", message)
    return range(least, most + 1)
