"""Expressions that are well typed, but do not mean what they seem to."""

from collections.abc import Iterator

from rulerun.check.expressions import COMPARISONS
from rulerun.check.warnings.comparing import Finding, called, exclude, form
from rulerun.diagnostics.phrases import quoted
from rulerun.model import steps
from rulerun.model.program import Program, is_fixed, joined_by, locals_read, unfiltered, walk
from rulerun.model.types import CARD, CARDS, RANK, SEAT
from rulerun.model.values import (
    Call,
    CardsIn,
    Filter,
    Literal,
    Local,
    LocalValue,
    Logic,
    Mapped,
    Value,
)


def slips(program: Program, nodes: list[object]) -> Iterator[Finding]:
    for node in nodes:
        match node:
            case Call():
                yield from _in_call(node)
            case Logic():
                yield from _in_logic(node)
            case Mapped(_, _, source, entry, result):
                yield from _wrong_subject(entry, source, result)
            case steps.For(_, entry, source, body) if entry.name != "player":
                yield from _wrong_subject(entry, source, body)
            case Filter(_, _, _, entry, condition) if entry.name == "it":
                yield from _ignores_it(entry, condition)
    for variable in program.variables:
        inside = walk(variable.start) if variable.start else ()
        if cards := next((each for each in inside if isinstance(each, CardsIn)), None):
            message = f'the "start" of {quoted(variable.name)} is worked out before the cards are '
            yield cards.span, "out-of-order", f'{message}dealt; set it in "deal.after"'


def _in_call(call: Call) -> Iterator[Finding]:
    match called(call, *COMPARISONS):
        case (left, right) if form(left) == form(right) and not isinstance(left, Literal):
            message = "this compares a value with itself; say whose or which each is"
            yield call.span, "same-for-all", message
    match called(call, ".."):
        case (Literal(number=least) as first, Literal(number=most) as last) if least > most:
            order = 'in this game\'s "ranks" ' if first.type == RANK else ""
            message = f"this range is empty: {order}{first.span.text} is above {last.span.text}"
            yield call.span, "no-effect", message
    for key in call.keys:
        assert call.entry is not None
        yield from _ignores_it(call.entry, key)


def _in_logic(logic: Logic) -> Iterator[Finding]:
    """`suit == hearts and suit == spades`, and `suit != hearts or suit != spades`."""
    for earlier in joined_by("and" if logic.both else "or", logic.left):
        if logic.both and exclude(earlier, logic.right):
            message = 'this never holds, since its parts rule each other out; is "or" meant?'
            yield logic.span, "no-effect", message
        match called(earlier, "!="), called(logic.right, "!="):
            case (one, Literal(number=first)), (other, Literal(number=second)):
                if not logic.both and first != second and form(one) == form(other):
                    message = 'this always holds, since nothing equals both; is "and" meant?'
                    yield logic.span, "no-effect", message


def _ignores_it(entry: Local, test: Value) -> Iterator[Finding]:
    """`highest(everyone by player.points)`."""
    read = locals_read(test)
    others = sorted(each.name for each in read if each.type == entry.type)
    if entry not in read and others and others[0] in ("card", "player"):
        message = f"this is the same for every entry, since it speaks of {quoted(others[0])}; "
        yield test.span, "same-for-all", f'{message}the entry is "it"'


def _wrong_subject(entry: Local, source: Value, body: object) -> Iterator[Finding]:
    """`sum(points for p in everyone)`, where a bare `points` is still the player's."""
    if entry.type not in (SEAT, CARD) or entry in locals_read((source, body)):
        return
    inside = list(walk(body, into_rules=False))
    # A subject that the list speaks of is meant, as in "for p in others(player)".
    meant = locals_read(source) | {_bound_by(node) for node in inside}
    for node in inside:
        if isinstance(node, LocalValue) and node.type == entry.type and node.local not in meant:
            if (name := node.local.name) != node.span.text:
                message = f"{quoted(entry.name)} is never used, so each pass is about the same "
                message += f'{quoted(name)}; write it like "{entry.name}.{node.span.text[:30]}"'
                yield entry.span, "same-for-all", message
            return


def _bound_by(node: object) -> Local | None:
    match node:
        case steps.Deal(seat=local) | steps.Let(local=local) | steps.OneChoice(local=local):
            return local
        case steps.Ask(player=local) | steps.BlindChoice(local=local):
            return local
    return getattr(node, "entry", None)


def twins_removed(nodes: list[object]) -> Iterator[Finding]:
    """For a pack with identical cards."""
    for node in nodes:
        if isinstance(node, Call) and node.builtin.name == "-" and node.type == CARDS:
            whole, part = node.arguments
            if not (called(whole, "distinct") or _has_every_copy(part, whole)):
                message = '"-" removes every identical copy of a card, and this pack has twins; '
                yield (
                    node.span,
                    "twins-removed",
                    f'{message}to remove one for one, use "remaining(a, b)"',
                )


def _has_every_copy(part: Value, whole: Value) -> bool:
    """As `QS` does, or `hand where suit == hearts` of `hand`."""
    source = unfiltered(part)
    return is_fixed(part) or form(source) == form(unfiltered(whole)) or _is_pack(source)


def _is_pack(cards: Value) -> bool:
    return isinstance(cards, Call) and cards.builtin.name == "pack"
