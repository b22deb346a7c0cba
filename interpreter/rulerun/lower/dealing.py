"""Finds, before play, a deal that cannot work."""

from collections.abc import Callable, Iterator

from rulerun.diagnostics.errors import fault
from rulerun.diagnostics.phrases import counted
from rulerun.model import steps
from rulerun.model.program import is_fixed, walk
from rulerun.model.setup import Basis
from rulerun.model.values import Call, Value, ZoneValue


class _Unknown(Exception):
    """From here on, there is no telling how many cards the stock holds at most."""


def check_deal(basis: Basis, fixed: Callable[[Value], int]) -> None:
    """Raises `DefinitionError` if the steps that open every deal take more cards than there are."""
    opening, cards, taken = basis.program.opening, len(basis.pack), 0
    assert isinstance(opening[0], steps.Gather)
    try:
        for count, number in _draws(opening[1:], opening[0].target, basis.players, fixed, 1):
            taken += number
            if taken > cards:
                message = f"with {basis} this brings the cards dealt to {taken:,}, "
                message += f"and the pack has {counted(cards, 'card')}"
                raise fault(
                    count.span, "cannot-deal", f"{message}; deal fewer, or allow fewer players"
                )
    except _Unknown:
        pass


def _is_stock(zone: Value, stock: Value) -> bool:
    return isinstance(zone, ZoneValue) and zone.type == stock.type and not (zone.owner or zone.slot)


def _draws(
    body: steps.Steps, stock: Value, players: int, fixed: Callable[[Value], int], times: int
) -> Iterator[tuple[Value, int]]:
    """The cards that are certain to leave the stock."""
    for step in body:
        match step:
            case steps.Deal(_, Value() as count, source, target, _, seat) if (
                _is_stock(source, stock)
                and is_fixed(count)
                and target.type.zone not in ("", stock.type.zone)
            ):
                yield count, times * max(0, fixed(count)) * (players if seat else 1)
            case steps.Section(_, _, inner):
                yield from _draws(inner, stock, players, fixed, times)
            case steps.If(_, condition, then, otherwise) if is_fixed(condition):
                yield from _draws(
                    then if fixed(condition) else otherwise, stock, players, fixed, times
                )
            case steps.Repeat(_, count, inner) if is_fixed(count) and not _refills(inner, stock):
                yield from _draws(inner, stock, players, fixed, times * max(0, fixed(count)))
            case steps.For(_, _, source, inner) if _is_everyone(source) and not _refills(
                inner, stock
            ):
                yield from _draws(inner, stock, players, fixed, times * players)
            case _ if _refills((step,), stock):
                raise _Unknown


def _is_everyone(seats: Value) -> bool:
    if isinstance(seats, Call) and seats.builtin.name == "from":
        return _is_everyone(seats.arguments[0])
    return isinstance(seats, Call) and seats.builtin.name == "everyone"


def _refills(body: steps.Steps, stock: Value) -> bool:
    """Whether these steps may put cards back, or keep later ones from running."""
    return any(
        isinstance(node, steps.Swap | steps.End)
        or (
            isinstance(node, steps.Transfer | steps.Deal)
            and node.target.type.zone in ("", stock.type.zone)
        )
        for node in walk(body)
    )
