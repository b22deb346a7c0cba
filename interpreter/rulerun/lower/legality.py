"""Lists a decision's legal moves, and picks one by its place in that list.

Each move of the definition makes an offer. Most write a row for each whole move. One that names
only a card, or so many cards, out of a mask is *spread*: it gives the mask and a count.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from math import comb

from rulerun.diagnostics import limits
from rulerun.ir.arithmetic import add, eq, ge, lt, mul, ne, operate, select, sub
from rulerun.ir.nodes import Const, Expr, Register, Statement
from rulerun.lower.groups import subsets
from rulerun.lower.items import CardSet, Items, Lowered, MaskCards, Run, filtered, scalar
from rulerun.lower.layout import LARGEST_SPREAD, combinations
from rulerun.lower.sieve import narrowed
from rulerun.lower.values import Values
from rulerun.model.program import locals_read, unfiltered
from rulerun.model.setup import Setup
from rulerun.model.shapes import ChoiceShape, Decision, MoveShape
from rulerun.model.steps import Condition, GroupChoice
from rulerun.model.types import Kind
from rulerun.model.values import Call, Value


def most_moves(moves: list[MoveShape], setup: Setup) -> int:
    """A bound on how many of these moves can be legal at once."""
    total, cards = 0, len(setup.pack)
    for move in moves:
        ways = 1
        for shape in move.choices:
            if not shape.is_group:
                ways *= len(shape.offers)
            else:
                ways *= 2**cards if shape.exact is None else comb(cards, shape.exact)
        total += ways
    return max(1, min(total, limits.MOVES))


def first_slot(shape: ChoiceShape, values: Values) -> Expr:
    """For a choice among slots, the zone that is slot 1."""
    source = unfiltered(shape.choice.source)
    assert isinstance(source, Call)
    return values.scalar(source.arguments[0])


def ready_at(move: MoveShape) -> list[list[Condition]]:
    """The conditions to test before any choice is made, after the first, and so on."""
    chosen = [shape.choice.local for shape in move.choices]
    ready: list[list[Condition]] = [[] for _ in range(len(chosen) + 1)]
    depth = 0
    for condition in move.rule.conditions:
        # Never before an earlier condition, which may be what makes this one safe to work out.
        needed = locals_read(condition)
        depth = max([depth, *(at + 1 for at, local in enumerate(chosen) if local in needed)])
        ready[depth].append(condition)
    return ready


def group_sizes(choice: GroupChoice, values: Values) -> tuple[Expr, Expr | None]:
    return values.pinned(choice.least), values.pinned(choice.most) if choice.most else None


def _groups(choice: GroupChoice, values: Values) -> Items:
    context = values.context
    context.skips_twins = context.has_twins
    if choice.groups:
        groups = values.items(choice.groups)
    else:
        cards = context.real_cards(values.items(choice.source), choice.source.span)
        groups = subsets(context, cards, *group_sizes(choice, values))
    context.skips_twins = False
    return groups


def on_offer(shape: ChoiceShape, values: Values) -> Items:
    """What can be chosen now, each once."""
    choice, context = shape.choice, values.context
    if isinstance(choice, GroupChoice):
        return _groups(choice, values)
    source = values.items(choice.source)
    if shape.is_blind:
        return Run(values.code, 1, values.code.pin(source.count()), source.capacity)
    if choice.local.type.may_be_none and not source.solid:
        source = filtered(source, lambda entry: ge(scalar(entry), 0))
        source.solid = True
    return context.once_each(source, choice.local.type)


def typed_for(shape: ChoiceShape, entry: Expr, values: Values) -> Expr:
    """The word that stands for an entry in a row."""
    if shape.choice.local.type.kind is Kind.ZONE:
        return add(sub(entry, first_slot(shape, values)), 1)
    return entry


def tier_of(move: MoveShape, values: Values) -> Expr:
    """The number of the first duty that a choice meets, or -1 if it is exempt."""
    code, rule = values.code, move.rule
    tests = [(-1, rule.exempt)] if rule.exempt else []
    tests += [(index, duty.test) for index, duty in enumerate(rule.duties)]
    tier = code.variable(len(rule.duties))
    for index, test in tests:
        with code.when(eq(tier, len(rule.duties))), code.when(values.scalar(test)):
            code.set(tier, index)
    return tier


class Legality:
    def __init__(self, decision: Decision, values: Values, row: int) -> None:
        self.decision, self.values, self.row = decision, values, row
        self.code, self.context = values.code, values.context
        self.scratch = self.context.layout.scratch
        self.spread: list[bool] = []
        """By move, once they are listed."""

    def list_moves(self) -> None:
        """The body of a function that makes the offers and returns how many moves are legal."""
        code = self.code
        total, rows = code.variable(0), code.variable(0)
        for number, move in enumerate(self.decision.moves):
            code.span = move.rule.span
            self.spread.append(self._can_spread(move))
            ways, offer = code.variable(0), code.variable(0 if self.spread[-1] else rows)
            with code.when(eq(total, 0) if move.rule.otherwise else Const(1)):
                if self.spread[-1]:
                    self._spread(number, move, ways, offer)
                else:
                    self._list(number, move, rows)
                    code.set(ways, sub(rows, offer))
            code.set(self.scratch["ways"][number], ways)
            code.set(self.scratch["offers"][number], offer)
            code.increase(total, ways)
            if self.spread[-1] and move.choices[0].exact:
                self._refuse_too_many(lt(limits.MOVES, total), move)
        phase = self.decision.ask.phase
        message = "the player has no legal move here" + f', in "{phase}"' * bool(phase)
        code.fail_if(eq(total, 0), self.decision.ask.span, "no-legal-move", message)
        code.give(total)

    def pick(self, index: Expr) -> None:
        """The body of a function that puts a legal move, by its place, in `scratch.chosen`."""
        code, chosen, moves = self.code, self.scratch["chosen"], self.decision.moves
        for number, move in enumerate(moves):
            ways, offer = self.scratch["ways"][number], self.scratch["offers"][number]
            with code.when(lt(index, ways) if number < len(moves) - 1 else Const(1)):
                if self.spread[number]:
                    size = move.choices[0].exact
                    routine = ("nth_group", offer, size) if size else ("nth_card", offer)
                    words: list[Expr] = [Const(number), self.context.routine(*routine, index)]
                else:
                    start = code.pin(mul(add(offer, index), self.row))
                    words = [self.scratch["rows"][add(start, at)] for at in range(move.words)]
                for at in range(self.row):
                    code.set(chosen[at], words[at] if at < len(words) else 0)
                code.give(0)
            index = code.pin(sub(index, ways))

    def _refuse_too_many(self, condition: Expr, move: MoveShape) -> None:
        message = f"this is past the limit of {limits.MOVES:,} legal moves"
        self.code.fail_if(condition, move.rule.span, "limit", message)

    def _can_spread(self, move: MoveShape) -> bool:
        if len(move.choices) != 1 or self.context.has_twins:
            return False
        shape = move.choices[0]
        if isinstance(shape.choice, GroupChoice):
            tested = shape.choice.groups or move.rule.duties or ready_at(move)[1]
            if tested or not 0 < (shape.exact or 0) <= LARGEST_SPREAD:
                return False
        unused: list[Statement] = []
        with self.code.into(unused):
            source = self.values.items(shape.choice.source)
        return source.in_pack_order and source.bits() is not None and not shape.is_blind

    def _spread(self, number: int, move: MoveShape, ways: Register, offer: Register) -> None:
        code, values, shape = self.code, self.values, move.choices[0]
        before, after = ready_at(move)
        with ExitStack() as inside:
            for condition in before:
                inside.enter_context(code.when(values.scalar(condition.test)))
            cards = values.items(shape.choice.source)
            for condition in after:
                cards = narrowed(values, cards, shape.choice.local, condition.test)
            code.set(offer, cards.bits() or 0)
            if move.rule.duties:
                self._keep_duty(number, move, offer)
            count = operate("bit_count", offer)
            code.set(
                ways, combinations(code)[add(count, 64 * shape.exact)] if shape.exact else count
            )

    def _keep_duty(self, number: int, move: MoveShape, offer: Register) -> None:
        code, rule = self.code, move.rule

        def meeting(cards: Expr, test: Value) -> Expr:
            source = CardSet(code, cards, len(self.context.setup.pack))
            return narrowed(self.values, source, move.choices[0].choice.local, test).mask

        exempt = meeting(offer, rule.exempt) if rule.exempt else Const(0)
        bound = code.pin(operate("xor", offer, exempt))
        self._note_duty(number, Const(len(rule.duties)))
        with code.block() as leave:
            for index, duty in enumerate(rule.duties):
                dutiful = meeting(bound, duty.test)
                with code.when(ne(dutiful, 0)):
                    code.set(offer, operate("or", dutiful, exempt))
                    self._note_duty(number, Const(index))
                    self.context.reach(duty)
                    code.emit(leave)

    def _note_duty(self, number: int, duty: Expr) -> None:
        """A refusal needs to know which duty was in force."""
        if self.context.layout.build.events:
            self.code.set(self.scratch["duties"][number], duty)

    def _list(self, number: int, move: MoveShape, count: Register) -> None:
        code, duties = self.code, move.rule.duties
        first, best = code.pin(count), code.variable(len(duties))
        with self._candidates(move) as (values, entries):
            if self.scratch["tiers"].size == limits.MOVES:
                self._refuse_too_many(ge(count, limits.MOVES), move)
            start = code.pin(mul(count, self.row))
            self._write_row(number, move, start, entries, values)
            if duties:
                tier = tier_of(move, values)
                code.set(self.scratch["tiers"][count], tier)
                with code.when(ge(tier, 0)):
                    code.set(best, select(lt(tier, best), tier, best))
            code.increase(count)
        if duties:
            self._note_duty(number, best)
            for index, duty in enumerate(duties if self.context.covers else ()):
                with code.when(eq(best, index)):
                    self.context.reach(duty)
            with code.when(lt(best, len(duties))):
                code.set(count, self.context.routine("keep_tier", first, count, best))

    @contextmanager
    def _candidates(self, move: MoveShape) -> Iterator[tuple[Values, list[Lowered]]]:
        values, entries = self.values, list[Lowered]()
        with ExitStack() as inside:
            for depth, conditions in enumerate(ready_at(move)):
                if depth:
                    local = move.choices[depth - 1].choice.local
                    offered = on_offer(move.choices[depth - 1], values)
                    while conditions and offered.bits():
                        offered = narrowed(values, offered, local, conditions.pop(0).test)
                    entries.append(inside.enter_context(offered.entries()))
                    values = values.bind(local, entries[-1])
                for condition in conditions:
                    inside.enter_context(self.code.when(values.scalar(condition.test)))
            yield values, entries

    def _write_row(
        self, number: int, move: MoveShape, start: Expr, entries: list[Lowered], values: Values
    ) -> None:
        rows, cards = self.scratch["rows"], len(self.context.setup.pack)
        self.code.set(rows[start], number)
        for shape, entry in zip(move.choices, entries, strict=True):
            at = add(start, shape.offset)
            if isinstance(entry, Items):
                MaskCards(self.code, rows, at, shape.words, cards).fill(entry)
            else:
                self.code.set(rows[at], typed_for(shape, entry, values))
        for spare in range(move.words, self.row):
            self.code.set(rows[add(start, spare)], 0)
