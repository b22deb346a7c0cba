"""Finds what is wrong with the words typed for one choice of a move."""

from collections.abc import Iterator
from dataclasses import replace

from rulerun.ir.arithmetic import both, either, eq, ge, lt, ne, negation, sub
from rulerun.ir.nodes import Const, Expr
from rulerun.lower.group_offers import group_sizes
from rulerun.lower.items import Buffer, Items, Lowered, Run, Stream, filtered, listing, scalar
from rulerun.lower.legality import on_offer, typed_for
from rulerun.lower.refusals.inquiry import Inquiry, Say
from rulerun.model.program import locals_read, unfiltered
from rulerun.model.shapes import ChoiceShape, Decision, MoveShape, is_range
from rulerun.model.steps import GroupChoice
from rulerun.model.types import CARD, CARDS, NUMBER, Kind, Type, list_of
from rulerun.model.values import CardsIn, Filter, LocalValue, Value, ZoneValue


class TypedChoice:
    def __init__(
        self, decision: Decision, move: MoveShape, shape: ChoiceShape, inquiry: Inquiry
    ) -> None:
        self.decision, self.move, self.shape, self.inquiry = decision, move, shape, inquiry
        self.code, self.context, self.values = inquiry.code, inquiry.context, inquiry.values
        self.choice, self.whole = shape.choice, unfiltered(shape.choice.source)

    def examine(self) -> Inquiry:
        """Returns the inquiry with the choice made."""
        source = self.choice.source
        is_narrowed, knows_source = isinstance(source, Filter), self._knows_source()
        if knows_source and not (is_narrowed and _explains_choices(self.move)):
            found = self._find(source, lists=True)
            self._try_size(found)
        else:
            found = self._find_before_where(knows_source)
            self._try_size(found)
            self._try_where(found, knows_source)
            if knows_source:
                found = self._find(source, lists=True)
        self._try_groups(found)
        return self._made(found)

    def _made(self, found: Lowered) -> Inquiry:
        return self.inquiry.naming(self.choice.local, self.whole, found)

    def _knows_source(self) -> bool:
        """Where one plain choice is all there is to a move, the legal moves spell out its list."""
        rule, insight = self.move.rule, self.inquiry.insight
        is_tested = rule.conditions or rule.duties or rule.otherwise
        if len(rule.choices) == 1 and not (is_tested or self.shape.is_group):
            return True
        return (insight.knows_size if self.shape.is_blind else insight.knows)(self.choice.source)

    def _find_before_where(self, knows_source: bool) -> Lowered:
        if self.inquiry.insight.knows(self.whole):
            return self._find(self.whole, lists=_explains_choices(self.move))
        typed: Lowered
        if self.shape.is_group:
            typed = self._find_group(Run(self.code, 0, len(self.context.setup.pack)), None)
        else:
            typed = self._typed_word()
        if not knows_source:
            self.inquiry.suspects[self.choice.local] = self._absent(typed, self.choice.source)
        # Nothing that is known reads a slot of an unknown row, so any zone will do for it.
        return Const(0) if self.choice.local.type.kind is Kind.ZONE else typed

    def _typed_word(self) -> Expr:
        return self.code.pin(self.inquiry.scratch["chosen"][self.shape.offset])

    def _find(self, source: Value, lists: bool) -> Lowered:
        """What was typed, as it is in a list that the seat knows. `lists` may say the list."""
        if self.shape.is_group:
            cards = self.context.real_cards(self.values.items(source), source.span)
            return self._find_group(cards, source, lists)
        code, context, values = self.code, self.context, self.values
        shape, wanted = self.shape, self._typed_word()
        if is_range(source) and (shape.is_amount or shape is self.move.counted):
            return self._find_amount(wanted, source)
        offered = on_offer(replace(shape, choice=replace(self.choice, source=source)), values)
        found, missing = code.variable(0), code.variable(1)
        with offered.each() as entry:
            typed = context.identity(typed_for(shape, entry, values), shape.kind)
            with code.when(eq(typed, context.identity(wanted, shape.kind))):
                code.set(found, entry)
                code.set(missing, 0)

        def spelt() -> Iterator[Lowered]:
            with offered.each() as entry:
                yield typed_for(shape, entry, values)

        choices = Stream(code, spelt, None) if lists else None
        self.inquiry.refuse_if(missing, self._absent(wanted, source, choices))
        return found

    def _find_amount(self, wanted: Expr, source: Value) -> Expr:
        inquiry, numbers = self.inquiry, self.values.items(source)
        assert isinstance(numbers, Run)
        least, most = numbers.first, numbers.at(sub(numbers.count(), 1))
        is_outside = either(lt(wanted, least), lt(most, wanted))
        if _explains_choices(self.move) and source is self.choice.source:
            inquiry.refuse_if(is_outside, self._own_refusal(wanted, "That cannot be chosen."))
        inquiry.refuse_if(numbers.is_empty(), inquiry.words("No number can be chosen now."))
        say = inquiry.words("Choose a number from ", (NUMBER, least), " to ", (NUMBER, most), ".")
        inquiry.refuse_if(is_outside, say)
        return wanted

    def _find_group(self, cards: Items, source: Value | None, lists: bool = False) -> Items:
        code, faces, wanted = self.code, self.context.faces, self.inquiry.scratch["wanted"]
        offered = self.context.new_mask()
        offered.fill(cards)
        group = Buffer.new(code, offered.capacity)
        code.set(group.length, 0)
        with offered.each() as card, code.when(lt(0, wanted[faces[card]])):
            code.increase(wanted[faces[card]], -1)
            group.push(card)
        with Run(code, 0, offered.capacity or 0).each() as card:
            say = self._absent(card, source, offered if lists else None)
            self.inquiry.refuse_if(ne(wanted[faces[card]], 0), say)
        with group.each() as card:
            code.increase(wanted[faces[card]])
        return group

    def _absent(self, typed: Lowered, source: Value | None, choices: Items | None = None) -> Say:
        words, kind = self.inquiry.words, self.shape.kind
        if isinstance(typed, Items):
            return words((CARDS, typed), " cannot be chosen.")
        place = source.place if isinstance(source, CardsIn) and kind == CARD else None
        if isinstance(place, ZoneValue):
            owner, name = place.owner, place.zone.name.replace("_", " ")
            is_own = isinstance(owner, LocalValue) and owner.local is self.decision.ask.player
            return words((kind, typed), f" is not in {'your' if is_own else 'the'} {name}.")
        if choices is None:
            return words((kind, typed), " cannot be chosen.")
        listed = list_of(kind), choices
        return words((kind, typed), " cannot be chosen; the choices are ", listed, ".")

    def _try_size(self, found: Lowered) -> None:
        choice, inquiry = self.choice, self.inquiry
        if not isinstance(choice, GroupChoice):
            return
        if not all(inquiry.insight.knows(size) for size in (choice.least, choice.most) if size):
            inquiry.suspects[id(choice.least)] = inquiry.words("That is the wrong number of cards.")
            return
        size, (least, most) = listing(found).count(), group_sizes(choice, self.values)
        wrong = lt(size, least)
        parts: list[str | tuple[Type, Lowered]] = ["Choose at least ", (NUMBER, least)]
        if most is not None:
            wrong = either(wrong, lt(most, size))
            parts = ["Choose ", (NUMBER, least)]
            parts += [] if choice.least is choice.most else [" to ", (NUMBER, most)]
        inquiry.refuse_if(wrong, inquiry.words(*parts, " of the cards."))

    def _try_where(self, found: Lowered, knows_source: bool) -> None:
        """What the choice's `where` leaves out gets the move's refusal, if that is for it."""
        inquiry, source = self.inquiry, self.choice.source
        named = found if isinstance(found, Items) else Run(self.code, found, 1)
        named.solid &= -1 not in self.shape.spellings
        key: object
        if _explains_choices(self.move):
            key = id(self.move.rule.refusal)
            say = self._own_refusal(found, "That cannot be chosen.")
        else:
            typed = found if self.shape.is_group else self._typed_word()
            key, say = self.choice.local, self._absent(typed, None)
        if knows_source and inquiry.insight.knows(self.whole) and not self.shape.is_amount:
            allowed = self.values.items(source).indexed()
            with named.each() as entry:
                is_allowed = self.context.contains(allowed, entry, source.type.entry)
                inquiry.refuse_if(both(self._is_something(entry), negation(is_allowed)), say)
            return
        for where in _filters(source):
            with named.each() as entry, self.code.when(self._is_something(entry)):
                about = inquiry.naming(where.entry, self.whole, entry)
                if not (about.require(where.condition, say) or knows_source):
                    inquiry.suspects[key] = say

    def _is_something(self, entry: Expr) -> Expr:
        """No `where` is put to a `none` that is on offer."""
        return ge(entry, 0) if -1 in self.shape.spellings else Const(1)

    def _try_groups(self, found: Lowered) -> None:
        if not (isinstance(self.choice, GroupChoice) and self.choice.groups):
            return
        code, faces, named = self.code, self.context.faces, listing(found)
        say = self._own_refusal(named, (CARDS, named), " cannot be chosen together.")
        if not self.inquiry.insight.knows(self.choice.groups):
            self.inquiry.suspects[id(self.move.rule.refusal or self.choice.groups)] = say
            return

        def copies(cards: Items, card: Expr) -> Expr:
            return filtered(cards, lambda each: eq(faces[scalar(each)], faces[card])).count()

        def is_named(entry: Lowered) -> Expr:
            group = listing(entry)
            same = code.variable(eq(group.count(), named.count()))
            with group.each() as card, code.when(ne(copies(group, card), copies(named, card))):
                code.set(same, 0)
            return same

        self.inquiry.refuse_if(negation(on_offer(self.shape, self.values).exists(is_named)), say)

    def _own_refusal(self, found: Lowered, *otherwise: str | tuple[Type, Lowered]) -> Say:
        """The move's own, unless it speaks of a choice that is still to be made."""
        made, refusal = self._made(found), self.move.rule.refusal
        later = {each.choice.local for each in self.move.choices} - set(made.values.bound)
        if refusal and later.isdisjoint(locals_read(refusal)):
            return made.text(refusal)
        return made.words(*otherwise)


def _filters(source: Value) -> list[Filter]:
    """Each `where`, as written."""
    return [*_filters(source.source), source] if isinstance(source, Filter) else []


def _explains_choices(move: MoveShape) -> bool:
    """Whether the move has a refusal that is not for its `when` or its `otherwise`."""
    rule = move.rule
    has_when = any(not condition.name for condition in rule.conditions)
    return rule.refusal is not None and not (has_when or rule.otherwise)
