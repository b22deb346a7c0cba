"""Lists a decision's legal moves, and picks one by its place in that list.

Each move of the definition makes an offer. Most write a row for each whole move. One that names
only a card, or so many cards, out of a mask is *spread*: it gives the mask and a count. One
with a counted choice writes rows for its other choices alone: see `lower.families`.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from math import comb

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import fault
from rulerun.ir.arithmetic import Word, add, eq, ge, lt, mul, ne, operate, sub
from rulerun.ir.builder import Field
from rulerun.ir.nodes import Const, Expr, Register
from rulerun.lower.families import family, refuse_uncountable
from rulerun.lower.group_offers import groups_on_offer
from rulerun.lower.items import (
    Buffer,
    CardSet,
    Constants,
    Items,
    Lowered,
    MaskCards,
    Run,
    Stream,
    scalar,
)
from rulerun.lower.layout import LARGEST_SPREAD, combinations
from rulerun.lower.values import Values
from rulerun.model.program import is_fixed, locals_read, unfiltered
from rulerun.model.setup import Setup
from rulerun.model.shapes import ChoiceShape, Decision, MoveShape, is_range
from rulerun.model.steps import Condition, GroupChoice, OneChoice
from rulerun.model.types import Kind
from rulerun.model.values import Call, Value


def most_moves(moves: list[MoveShape], setup: Setup) -> int:
    """A bound on how many rows these moves can take at once."""
    total, cards = 0, len(setup.pack)
    for move in moves:
        ways = 1
        for shape in move.choices:
            if shape is move.counted:
                continue
            if not shape.is_group:
                ways *= limits.MOVES if shape.is_amount else len(shape.offers)
            else:
                ways *= 2**cards if shape.exact is None else comb(cards, shape.exact)
        total += ways
    return max(1, min(total, limits.MOVES))


def check_listable(move: MoveShape) -> None:
    """A fixed range that is too long to list, and cannot be counted, is refused before play."""
    for shape in move.choices:
        if shape.is_amount and shape is not move.counted:
            source = unfiltered(shape.choice.source)
            if is_range(source) and is_fixed(source):
                raise fault(move.rule.span, "limit", _too_many(move))


def _too_many(move: MoveShape) -> str:
    message = f'"{move.rule.name}" takes this decision past the limit of {limits.MOVES:,} '
    if move.counted:
        name = move.counted.choice.local.name
        advice = f'only "{name}" is counted, as the last that can be; put the largest choice '
        advice += "last, or make it two decisions"
    else:
        advice = 'a choice of any size is counted instead if it is written as "least..chips", '
        advice += '"1..4 of hand" or "some of hand" in the move itself, and no condition, duty '
        advice += "or later choice reads it"
    return f"{message}moves that are listed one by one; {advice}"


def _row_of(shape: ChoiceShape) -> Value:
    """For a choice among slots."""
    source = unfiltered(shape.choice.source)
    assert isinstance(source, Call)
    return source.arguments[0]


def first_slot(shape: ChoiceShape, values: Values) -> Expr:
    """For a choice among slots, the zone that is typed as 1. Suits count from 0."""
    first = values.scalar(_row_of(shape))
    return add(first, 1) if shape.kind.kind is Kind.SUIT else first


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


def on_offer(shape: ChoiceShape, values: Values) -> Items:
    """What can be chosen now, each once."""
    choice, context = shape.choice, values.context
    if isinstance(choice, GroupChoice):
        return groups_on_offer(choice, values)
    source = values.items(choice.source)
    if shape.is_blind:
        return Run(values.code, 1, values.code.pin(source.count()), source.capacity)
    if choice.local.type.may_be_none and not source.solid:
        source = _without_none(source)
    offered = context.once_each(source, choice.local.type)
    if isinstance(choice, OneChoice) and choice.none_word:
        with_none = Buffer.new(values.code, len(shape.offers))
        with_none.fill(offered, Constants(values.code, [-1]))
        return with_none
    if not (naming := context.namings.get(id(choice))):
        return offered

    def loop() -> Iterator[Lowered]:
        with offered.each() as name:
            yield values.code.as_solid(scalar(values.bind(choice.local, name).copies(naming, name)))

    return Stream(values.code, loop, offered.capacity, distinct=True)


def _without_none(source: Items) -> Items:
    def loop() -> Iterator[Lowered]:
        with source.each() as entry, source.code.when(ge(entry, 0)):
            yield source.code.as_solid(entry)

    return Stream(source.code, loop, source.capacity, distinct=source.distinct)


def typed_for(shape: ChoiceShape, entry: Expr, values: Values) -> Expr:
    """The word that stands for an entry in a row."""
    if shape.choice.local.type.kind is Kind.ZONE:
        return add(sub(entry, first_slot(shape, values)), 1)
    return entry


def named_in(shape: ChoiceShape, memory: Field, row: Word, values: Values) -> Lowered:
    """What a row, which starts at this word of the memory, names for a choice.

    For a blind choice that is a position.
    """
    code, at = values.code, add(row, shape.offset)
    if shape.is_group:
        return MaskCards(code, memory, at, shape.words, len(values.context.setup.pack))
    word = code.pin(memory[at])
    if shape.choice.local.type.kind is Kind.ZONE:
        zone = add(first_slot(shape, values), sub(word, 1))
        return values.context.among_zones(zone, _row_of(shape).type)
    return word if -1 in shape.spellings else code.as_solid(word)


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
                    self._list(number, move, rows, ways)
            code.set(self.scratch["ways"][number], ways)
            code.set(self.scratch["offers"][number], offer)
            code.increase(total, ways)
            if move.counted:
                refuse_uncountable(lt(limits.COUNTED_MOVES, total), move, self.values)
        phase = self.decision.ask.phase
        message = "the player has no legal move here"
        if phase:
            message += f', in "{phase}"'
        code.fail_if(eq(total, 0), self.decision.ask.span, "no-legal-move", message)
        code.give(total)

    def pick(self, index: Expr) -> None:
        """The body of a function that puts a legal move, by its place, in `scratch.chosen`."""
        code, chosen, moves = self.code, self.scratch["chosen"], self.decision.moves
        for number, move in enumerate(moves):
            ways, offer = self.scratch["ways"][number], self.scratch["offers"][number]
            with code.when(lt(index, ways) if number < len(moves) - 1 else Const(1)):
                if shape := move.counted:
                    self.context.routine(
                        "choose_counted", number, index, shape.offset, shape.is_group
                    )
                    words: list[Expr] = [chosen[at] for at in range(self.row)]
                elif self.spread[number]:
                    size = move.choices[0].exact
                    routine = ("nth_group", offer, size) if size else ("nth_card", offer)
                    words = [Const(number), self.context.routine(*routine, index)]
                else:
                    start = code.pin(mul(add(offer, index), self.row))
                    words = [self.scratch["rows"][add(start, at)] for at in range(move.words)]
                for at in range(self.row):
                    code.set(chosen[at], words[at] if at < len(words) else 0)
                code.give(0)
            index = code.pin(sub(index, ways))

    def _refuse_too_many(self, condition: Expr, move: MoveShape) -> None:
        self.code.fail_if(condition, move.rule.span, "limit", _too_many(move))

    def _can_spread(self, move: MoveShape) -> bool:
        if len(move.choices) != 1 or self.context.has_twins or move.counted:
            return False
        shape = move.choices[0]
        if isinstance(shape.choice, GroupChoice):
            tested = shape.choice.groups or move.rule.duties or ready_at(move)[1]
            if tested or not 0 < (shape.exact or 0) <= LARGEST_SPREAD:
                return False
        with self.code.trying():
            source = self.values.items(shape.choice.source)
        return source.in_pack_order and source.fits_a_word and not shape.is_blind

    def _spread(self, number: int, move: MoveShape, ways: Register, offer: Register) -> None:
        code, values, shape = self.code, self.values, move.choices[0]
        before, after = ready_at(move)
        with ExitStack() as inside:
            for condition in before:
                inside.enter_context(code.when(values.scalar(condition.test)))
            cards = values.items(shape.choice.source)
            for condition in after:
                cards = values.where(cards, shape.choice.local, condition.test)
            code.set(offer, cards.whole().bits() or 0)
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
            return self.values.where(
                source, move.choices[0].choice.local, test
            ).whole().bits() or Const(0)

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

    def _list(self, number: int, move: MoveShape, count: Register, ways: Register) -> None:
        code = self.code
        first = code.pin(count)
        with self._candidates(move, partial(family, move, rows=count, ways=ways)) as (
            values,
            entries,
        ):
            if self.scratch["tiers"].size == limits.MOVES:
                self._refuse_too_many(ge(count, limits.MOVES), move)
            self._write_row(number, move, code.pin(mul(count, self.row)), entries, values)
            if move.rule.duties:
                code.set(self.scratch["tiers"][count], len(move.rule.duties))
            code.increase(count)
        if move.rule.duties:
            self._keep_dutiful_rows(number, move, first, count)
        if not move.counted:
            code.set(ways, sub(count, first))

    def _keep_dutiful_rows(self, number: int, move: MoveShape, first: Expr, end: Register) -> None:
        code, rule, tiers = self.code, move.rule, self.scratch["tiers"]
        if rule.exempt:
            with (
                self._listed(move, first, end) as (row, values),
                code.when(values.scalar(rule.exempt)),
            ):
                code.set(tiers[row], -1)
        in_force = code.variable(len(rule.duties))
        for index, duty in enumerate(rule.duties):
            with (
                code.when(eq(in_force, len(rule.duties))),
                self._listed(move, first, end) as (row, values),
                code.when(ge(tiers[row], 0) if rule.exempt else Const(1)),
                code.when(values.scalar(duty.test)),
            ):
                code.set(tiers[row], index)
                code.set(in_force, index)
                self.context.reach(duty)
        self._note_duty(number, in_force)
        with code.when(lt(in_force, len(rule.duties))):
            code.set(end, self.context.routine("keep_tier", first, end, in_force))

    @contextmanager
    def _listed(self, move: MoveShape, first: Expr, end: Expr) -> Iterator[tuple[Expr, Values]]:
        """Goes through a move's rows again, with its choices bound."""
        code, choices = self.code, [shape.choice for shape in move.choices]
        if any(isinstance(each, GroupChoice) and each.groups for each in choices):
            # A row does not keep the order of a run's cards, so the groups are made anew.
            row = code.variable(sub(first, 1))
            with self._candidates(move) as (values, _):
                code.increase(row)
                yield row, values
            return
        most = most_moves([move], self.context.setup)
        with code.counting(sub(end, first), most) as index:
            at, values = code.pin(add(first, index)), self.values
            for shape in move.choices:
                named = named_in(shape, self.scratch["rows"], mul(at, self.row), values)
                values = values.bind(shape.choice.local, named)
            yield at, values

    @contextmanager
    def _candidates(
        self,
        move: MoveShape,
        counting: Callable[[Values], AbstractContextManager[Lowered]] | None = None,
    ) -> Iterator[tuple[Values, list[Lowered]]]:
        """`counting` stands in for the loop over a counted choice."""
        values, entries = self.values, list[Lowered]()
        with ExitStack() as inside:
            for depth, conditions in enumerate(ready_at(move)):
                shape = move.choices[depth - 1] if depth else None
                if shape and shape is move.counted and counting:
                    entries.append(inside.enter_context(counting(values)))
                elif shape:
                    if shape.is_amount and is_range(whole := unfiltered(shape.choice.source)):
                        self._refuse_too_many(lt(limits.MOVES, values.items(whole).count()), move)
                    local, offered = shape.choice.local, on_offer(shape, values)
                    while conditions and offered.fits_a_word:
                        offered = values.where(offered, local, conditions.pop(0).test)
                    values = values.looping()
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
