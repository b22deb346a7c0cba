"""Lists of cards that are narrowed a whole mask at a time, and still fail just as a loop would.

A list means a loop that tests one card after another, and may be left early. A sieve puts each
part of a condition to all the cards at once, so it can meet an error that the loop would not
reach, or meet two in another order. So where a sieve would fail it gives up, and the loop is run.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import reduce
from typing import Protocol

from rulerun.ir.arithmetic import both, eq, ge, negation, operate
from rulerun.ir.attempts import can_fail, giving_up
from rulerun.ir.nodes import Const, Expr, Register, Statement
from rulerun.lower.context import Context, Sieving
from rulerun.lower.items import CardSet, Items, Lowered, filtered, has_bit, scalar


class Test(Protocol):
    """A condition on a card, in both forms."""

    def of_card(self, card: Expr) -> Expr: ...

    def of_mask(self, cards: Expr) -> Expr:
        """Those of the cards that pass. Masks go in and come out pinned."""


def sifted(context: Context, source: Items, test: Test) -> Items:
    """The cards that pass a test."""
    if isinstance(source, _Sifted):
        return _Sifted(context, source.source, (*source.tests, test))
    if source.bits() is not None:
        return _Sifted(context, source, (test,))
    return _passing(source, test)


def _passing(cards: Items, test: Test) -> Items:
    return filtered(cards, lambda card: test.of_card(scalar(card)))


class _Sifted(Items):
    fits_a_word = True

    def __init__(self, context: Context, source: Items, tests: tuple[Test, ...]) -> None:
        super().__init__(context.code, source.capacity, distinct=True)
        self.context, self.source, self.tests = context, source, tests
        self.in_pack_order = source.in_pack_order

    def _of(self, mask: Expr) -> CardSet:
        return CardSet(self.code, mask, self.capacity, self.source)

    @contextmanager
    def _sieving(self, how: Sieving) -> Iterator[None]:
        outer, self.context.sieving = self.context.sieving, how
        yield
        self.context.sieving = outer

    def _sieve(self) -> tuple[Expr, Expr]:
        """A mask, and whether it is sure. If not, it is the mask of all the cards to be tested."""
        code, every = self.code, self.code.pin(self.source.bits() or Const(0))
        if self.context.sieving is Sieving.GIVEN_UP:
            return every, Const(0)
        statements: list[Statement] = []
        is_outermost = self.context.sieving is Sieving.NOT_YET
        with self._sieving(Sieving.TRYING), code.into(statements, loops=int(is_outermost)):
            kept = reduce(lambda cards, test: test.of_mask(cards), self.tests, every)
        if not (is_outermost and can_fail(statements)):
            for statement in statements:
                code.emit(statement)
            return kept, Const(1)
        mask, is_sure = code.variable(every, steady=True), code.variable(0, steady=True)
        with code.block() as give_up:
            for statement in giving_up(statements, give_up):
                code.emit(statement)
            code.set(mask, kept)
            code.set(is_sure, 1)
        return mask, is_sure

    def _answer(self, of_mask: Callable[[Expr], Expr], of_loop: Callable[[Items], Expr]) -> Expr:
        mask, is_sure = self._sieve()
        if is_sure == Const(1):
            return of_mask(mask)
        answer = self.code.variable(of_mask(mask), steady=True)
        with self.code.when(negation(is_sure)), self._sieving(Sieving.GIVEN_UP):
            self.code.set(answer, of_loop(reduce(_passing, self.tests, self.source)))
        return answer

    def _mask_of(self, cards: Items) -> Register:
        mask = self.code.variable(0)
        with cards.each() as card:
            self.code.set(mask, operate("or", mask, operate("shl", 1, card)))
        return mask

    def whole(self) -> Items:
        return self._of(self._answer(lambda mask: mask, self._mask_of))

    def count(self) -> Expr:
        return self.whole().count()

    def is_empty(self) -> Expr:
        return self._answer(lambda mask: eq(mask, 0), lambda cards: cards.is_empty())

    def includes(self, card: Expr) -> Expr:
        def of_mask(mask: Expr) -> Expr:
            is_card = ge(card, 0)
            return is_card if is_card == Const(0) else both(is_card, has_bit(mask, card))

        return self._answer(of_mask, lambda cards: cards.includes(card))

    @contextmanager
    def entries(self) -> Iterator[Lowered]:
        mask, is_sure = self._sieve()

        def passes(card: Lowered) -> Expr:
            if is_sure == Const(1):
                return is_sure
            verdict = self.code.variable(1)
            with self.code.when(negation(is_sure)), self._sieving(Sieving.GIVEN_UP):
                for test in self.tests:
                    with self.code.when(verdict):
                        self.code.set(verdict, test.of_card(scalar(card)))
            return verdict

        with filtered(self._of(mask), passes).entries() as card:
            yield card
