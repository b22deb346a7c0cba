"""Built-ins for cards and zones."""

from collections.abc import Iterator

from rulerun.ir.arithmetic import add, sub
from rulerun.ir.nodes import Const, Expr
from rulerun.lower.builtins.lists import end_of
from rulerun.lower.builtins.registry import builtin
from rulerun.lower.items import CardSet, Items, Lowered, Run, Stream
from rulerun.lower.layout import whole_pack
from rulerun.lower.values import Site
from rulerun.model.types import (
    CARD,
    CARDS,
    NUMBER,
    NUMBERS,
    RANK,
    ROW,
    SEAT,
    SUIT,
    TRUTH,
    ZONE,
    list_of,
)


@builtin("pack", (), CARDS)
def _pack(at: Site) -> Items:
    """Every card of the game, in pack order."""
    cards, (mask, *more) = len(at.context.basis.pack), whole_pack(at.context.basis)
    return Run(at.code, 0, cards) if more else CardSet(at.code, Const(mask), cards)


@builtin("suits", (), list_of(SUIT))
def _suits(at: Site) -> Items:
    """The suits, as the deck lists them."""
    return Run(at.code, 0, len(at.context.basis.program.deck.suits))


@builtin("ranks", (), list_of(RANK))
def _ranks(at: Site) -> Items:
    """The ranks, from low to high."""
    return Run(at.code, 0, len(at.context.basis.program.deck.ranks))


@builtin("suit(card)", (CARD,), SUIT)
def _suit(at: Site, card: Expr) -> Expr:
    """Its suit, or `none` if it has no suit."""
    return at.context.by_card("suit", lambda face: face.suit)[at.present(card)]


@builtin("rank(card)", (CARD,), RANK)
def _rank(at: Site, card: Expr) -> Expr:
    """Its rank."""
    return at.context.by_card("rank", lambda face: face.rank)[at.present(card)]


@builtin("order(card)", (CARD,), NUMBER)
def _order(at: Site, card: Expr) -> Expr:
    """Its rank's place among the ranks: 1 for the lowest."""
    return add(_rank(at, card), 1)


@builtin("pips(card)", (CARD,), NUMBER)
def _pips(at: Site, card: Expr) -> Expr:
    """The number that its rank is written as, or 0 if that is no number."""
    ranks = at.context.basis.program.deck.ranks
    pips = [int(rank) if rank.isdecimal() and len(rank) < 19 else 0 for rank in ranks]
    return at.context.by_card("pips", lambda face: pips[face.rank])[at.present(card)]


@builtin("owner(card)", (CARD,), SEAT, live=True)
def _owner(at: Site, card: Expr) -> Expr:
    """The player whose zone it is in or was in last, this deal; or else `none`."""
    return at.context.layout.state["owner"][at.present(card)]


@builtin("face_up(card)", (CARD,), TRUTH, live=True)
def _face_up(at: Site, card: Expr) -> Expr:
    """Whether it was turned or laid `face up` where it lies."""
    return at.context.is_face_up(at.present(card))


@builtin("top(zone)", (CARDS,), CARD)
def _top(at: Site, cards: Items) -> Expr:
    """Its top card, which is the last of its list."""
    return end_of(at, cards, last=True)


@builtin("positions(cards, zone)", (CARDS, CARDS), NUMBERS)
def _positions(at: Site, cards: Items, zone: Items) -> Items:
    """Where these cards lie in it, as `blind` counts: 1 is the top."""
    wanted, lying = cards.indexed(), zone.indexed()

    def loop() -> Iterator[Lowered]:
        with at.code.counting(lying.count(), lying.capacity) as index:
            position = at.code.pin(add(index, 1))
            card = lying.at(sub(lying.count(), position))
            with at.code.when(at.context.contains(wanted, card, CARD)):
                yield position

    return Stream(at.code, loop, zone.capacity, True, True)


@builtin("slots(row)", (ROW,), list_of(ZONE))
def _slots(at: Site, row: Expr) -> Items:
    """The slots of a zone declared with `slots`, each as a zone."""
    return at.values.slots(row, at.type())
