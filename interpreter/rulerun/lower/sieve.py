"""Tests a condition on a whole mask of cards at once.

What depends only on the card is worked out before play, and what does not depend on it is worked
out once, if some card gets that far. A part that is neither is tested card by card.
So a sieve fails wherever a loop over the cards would, and perhaps more: see `lower.sifted`.
"""

from collections.abc import Callable
from dataclasses import dataclass

from rulerun.ir.arithmetic import MEANINGS, lt, ne, negation, operate, select
from rulerun.ir.nodes import Const, Expr, Statement
from rulerun.lower.items import each_bit, scalar
from rulerun.lower.lowering import Lowering
from rulerun.model import values as typed
from rulerun.model.program import live_part, locals_read, walk
from rulerun.model.sizes import universe
from rulerun.model.types import NUMBER
from rulerun.model.values import Local, Value

_COMPARISONS = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_MIRRORED = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}
_WIDEST_TABLE = 256


@dataclass(frozen=True)
class _Test:
    """Holds for a value if `value <operation> pivot`."""

    operation: str
    pivot: Expr


_TRUE = _Test("ne", Const(0))


@dataclass(frozen=True)
class Meets:
    """The test that a condition about `card` holds or, with `truth` false, that it fails."""

    values: Lowering
    card: Local
    condition: Value
    truth: bool = True

    def of_card(self, card: Expr) -> Expr:
        holds = self.values.bind(self.card, card).scalar(self.condition)
        return holds if self.truth else negation(holds)

    def of_mask(self, cards: Expr) -> Expr:
        holding = _Sieve(self.values, frozenset([self.card])).keep(cards, self.condition, _TRUE)
        return holding if self.truth else self.values.code.pin(operate("xor", cards, holding))


@dataclass(frozen=True)
class _Sieve:
    values: Lowering
    names: frozenset[Local]
    """The locals that stand for the card."""

    def keep(self, cards: Expr, value: Value, test: _Test) -> Expr:
        """Those of the cards whose value passes the test. Masks go in and come out pinned."""
        self.values.code.spend()
        if cards == Const(0):
            return cards
        if not self._depends(value):
            return self._once(cards, lambda: select(self._passes(value, test), cards, 0))
        mask = self._by_table(cards, value, test)
        mask = mask or self._by_parts(cards, value, test) or self._one_by_one(cards, value, test)
        return self.values.code.pin(mask)

    def _depends(self, value: Value) -> bool:
        return not self.names.isdisjoint(self.values.context.memory.reads(value).locals)

    def _is_card(self, value: Value) -> bool:
        return isinstance(value, typed.LocalValue) and value.local in self.names

    def _at(self, card: Expr) -> Lowering:
        values = self.values
        for name in self.names:
            values = values.bind(name, card)
        return values

    def _passes(self, value: Value, test: _Test, card: Expr | None = None) -> Expr:
        values = self.values if card is None else self._at(card)
        number = values.context.identity(values.scalar(value), value.type)
        return number if test is _TRUE else operate(test.operation, number, test.pivot)

    def _once(self, cards: Expr, lower: Callable[[], Expr]) -> Expr:
        """A mask whose statements, which may fail, are skipped if there are no cards."""
        code, statements = self.values.code, list[Statement]()
        with code.into(statements):
            mask = lower()
        if not statements:
            return code.pin(mask)
        result = code.variable(0, steady=True)
        code.branch(ne(cards, 0)).then = statements
        with code.into(statements):
            code.set(result, mask)
        return result

    def _one_by_one(self, cards: Expr, value: Value, test: _Test) -> Expr:
        code = self.values.code
        kept = code.variable(0, steady=True)
        with each_bit(code, cards, len(self.values.context.basis.pack)) as card:
            bit = select(self._passes(value, test, card), operate("shl", 1, card), 0)
            code.set(kept, operate("or", kept, bit))
        return kept

    def _tabulated(self, value: Value) -> tuple[int, ...] | None:
        """The value for each card of the pack, if that is known before play."""
        context, bound = self.values.context, self.values.bound
        given = [(name, bound.get(name)) for name in locals_read(value) - self.names]
        if not all(isinstance(each, Const) for _, each in given):
            return None
        key = id(value), frozenset(given)
        if key not in context.tabulated:
            context.tabulated[key] = None
            loops = any(isinstance(node, typed.Filter | typed.Mapped) for node in walk(value))
            numbers = []
            for card in range(0 if loops or live_part(value) else len(context.basis.pack)):
                statements, number = self._at(Const(card)).aside(value)
                number = context.identity(scalar(number), value.type)
                if statements or not isinstance(number, Const):
                    return None
                numbers.append(number.value)
            context.tabulated[key] = tuple(numbers) or None
        return context.tabulated[key]

    def _by_table(self, cards: Expr, value: Value, test: _Test) -> Expr | None:
        if (numbers := self._tabulated(value)) is None:
            return None
        compare, pivot = MEANINGS[test.operation], test.pivot

        def passing(against: int) -> int:
            return sum(compare(number, against) << card for card, number in enumerate(numbers))

        if isinstance(pivot, Const):
            return operate("and", cards, passing(pivot.value))
        if value.type == NUMBER:
            least, most = min(numbers) - 1, max(numbers) + 1
            pivot = select(lt(pivot, least), least, select(lt(most, pivot), most, pivot))
        else:
            basis = self.values.context.basis
            least, most = -2, max(universe(basis, value.type) or 0, len(basis.program.deck.faces))
        if most - least > _WIDEST_TABLE or max(-least, most) > 2**32:
            return None
        masks = [passing(against) for against in range(least, most + 1)]
        return operate("and", cards, self.values.code.table(masks, first=least)[pivot])

    def _by_parts(self, cards: Expr, value: Value, test: _Test) -> Expr | None:
        code, context = self.values.code, self.values.context
        match value:
            case typed.Conditional(condition=condition, then=then, otherwise=otherwise):
                chosen = self.keep(cards, condition, _TRUE)
                others = code.pin(operate("xor", cards, chosen))
                if context.covers:
                    for part, other_way in ((chosen, False), (others, True)):
                        with code.when(ne(part, 0)):
                            context.reach(value, other_way)
                kept = self.keep(chosen, then, test), self.keep(others, otherwise, test)
                return operate("or", *kept)
            case typed.FormulaCall(arguments=arguments):
                if all(self._is_card(each) or not self._depends(each) for each in arguments):
                    return self._once(cards, lambda: self._inside(cards, value, test))
            case typed.Logic(both=both, left=left, right=right) if test is _TRUE:
                first = self.keep(cards, left, _TRUE)
                if both:
                    return self.keep(first, right, _TRUE)
                second = self.keep(code.pin(operate("xor", cards, first)), right, _TRUE)
                return operate("or", first, second)
            case typed.Call(builtin=builtin, arguments=(inner,)) if test is _TRUE:
                if builtin.name == "face_up" and self._is_card(inner):
                    return operate("and", cards, context.face_up.bits() or 0)
                if builtin.name == "not":
                    return operate("xor", cards, self.keep(cards, inner, _TRUE))
            case typed.Call(builtin=builtin, arguments=(left, right)) if test is _TRUE:
                operation = None if left.type.is_list else _COMPARISONS.get(builtin.name)
                if operation and not self._depends(left):
                    left, right, operation = right, left, _MIRRORED.get(operation, operation)
                if operation and not self._depends(right):
                    return self._once(cards, lambda: self._compared(cards, left, operation, right))
                if builtin.name == "in" and not self._depends(right):
                    return self._among(cards, left, right)
        return None

    def _inside(self, cards: Expr, call: typed.FormulaCall, test: _Test) -> Expr:
        pairs = list(zip(call.formula.parameters, call.arguments, strict=True))
        names = frozenset(name for name, given in pairs if self._is_card(given))
        bound = {name: self.values.argument(given) for name, given in pairs if name not in names}
        return _Sieve(self.values.in_rule(call, bound), names).keep(cards, call.formula.body, test)

    def _compared(self, cards: Expr, value: Value, operation: str, against: Value) -> Expr:
        pivot = self.values.context.identity(self.values.scalar(against), value.type)
        return self.keep(cards, value, _Test(operation, self.values.code.pin(pivot)))

    def _among(self, cards: Expr, value: Value, entries: Value) -> Expr | None:
        code, context = self.values.code, self.values.context
        if entries.type.entry == NUMBER or self._tabulated(value) is None:
            return None

        def lower() -> Expr:
            items = self.values.items(entries).whole()
            if self._is_card(value) and (bits := items.bits()) and not context.has_twins:
                return operate("and", cards, bits)
            kept = code.variable(0)
            with items.each() as entry:
                test = _Test("eq", code.pin(context.identity(entry, value.type)))
                code.set(kept, operate("or", kept, self.keep(cards, value, test)))
            return kept

        return self._once(cards, lower)
