"""Says why a move is not on the list of legal ones, from the same pieces that made the list."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rulerun.ir.arithmetic import either, eq, lt, ne, negation
from rulerun.ir.nodes import Expr
from rulerun.lower.items import Buffer, Items, Lowered, Run, Stream, filtered, listing, scalar
from rulerun.lower.legality import group_sizes, on_offer, ready_at, tier_of, typed_for
from rulerun.lower.values import Values
from rulerun.model.program import locals_read, unfiltered
from rulerun.model.shapes import ChoiceShape, Decision, MoveShape
from rulerun.model.steps import Condition, GroupChoice
from rulerun.model.types import CARD, NUMBER, Type, list_of
from rulerun.model.values import CardsIn, Filter, LocalValue, ZoneValue


class Refusals:
    def __init__(self, decision: Decision, values: Values) -> None:
        self.decision, self.values = decision, values
        self.code, self.context = values.code, values.context
        self.scratch = self.context.layout.scratch

    def explain(self) -> None:
        """The body of a function that says why `scratch.chosen` is not legal.

        There a card is the first of its face, and a group of cards is in `scratch.wanted`.
        """
        for number, move in enumerate(self.decision.moves):
            with self.code.when(eq(self.scratch["chosen"][0], number)):
                self._explain(number, move)

    def _explain(self, number: int, move: MoveShape) -> None:
        values, rule = self.values, move.rule
        for depth, conditions in enumerate(ready_at(move)):
            if depth:
                shape = move.choices[depth - 1]
                find = self._find_group if shape.is_group else self._find_one
                if isinstance(shape.choice.source, Filter) and _explains_choices(move):
                    self._refuse_narrowed(move, shape, values)
                values = values.bind(shape.choice.local, find(shape, values))
                if isinstance(shape.choice, GroupChoice) and shape.choice.groups:
                    self._refuse_other_groups(move, shape, values)
            for condition in conditions:
                self._refuse_if(
                    negation(values.scalar(condition.test)), _refusal(condition, values)
                )
        for index, duty in enumerate(rule.duties):
            with self.code.when(eq(self.scratch["duties"][number], index)):
                tier = tier_of(move, values)
                self._refuse_if(lt(index, tier), _refusal(duty, values))
        if rule.otherwise and rule.refusal:
            values.say(rule.refusal)
        elif rule.otherwise:
            self.context.say([f'"{rule.name}" is allowed only when you have no other move.'])

    def _refuse_if(self, condition: Expr, say: Callable[[], None]) -> None:
        with self.code.when(condition):
            say()
            self.code.give(0)

    def _refuse_narrowed(self, move: MoveShape, shape: ChoiceShape, values: Values) -> None:
        """What the choice's `where` leaves out gets the move's refusal."""
        choice = shape.choice
        assert isinstance(choice.source, Filter)
        whole = replace(shape, choice=replace(choice, source=unfiltered(choice.source)))
        found = (self._find_group if shape.is_group else self._find_one)(whole, values)
        allowed = values.items(choice.source).indexed()
        named = found if isinstance(found, Items) else Run(self.code, found, 1)
        with named.each() as entry:
            is_allowed = self.context.contains(allowed, entry, choice.source.type.entry)
            with self.code.when(negation(is_allowed)):
                bound = values.bind(choice.local, found)
                self._say_refusal(move, bound, ["That cannot be chosen."])

    def _say_refusal(
        self, move: MoveShape, values: Values, otherwise: list[str | tuple[Type, Lowered]]
    ) -> None:
        """The move's own, unless it speaks of a choice that is still to be made."""
        later = {each.choice.local for each in move.choices} - set(values.bound)
        if move.rule.refusal and later.isdisjoint(locals_read(move.rule.refusal)):
            values.say(move.rule.refusal)
        else:
            self.context.say(otherwise)
        self.code.give(0)

    def _find_one(self, shape: ChoiceShape, values: Values) -> Expr:
        code, context = self.code, self.context
        wanted = code.pin(self.scratch["chosen"][shape.offset])
        offered, found, missing = on_offer(shape, values), code.variable(0), code.variable(1)
        with offered.each() as entry:
            typed = context.identity(typed_for(shape, entry, values), shape.kind)
            with code.when(eq(typed, context.identity(wanted, shape.kind))):
                code.set(found, entry)
                code.set(missing, 0)

        def spelt() -> Iterator[Lowered]:
            with offered.each() as entry:
                yield typed_for(shape, entry, values)

        self._refuse_if(missing, self._absent(shape, wanted, Stream(code, spelt, None)))
        return found

    def _find_group(self, shape: ChoiceShape, values: Values) -> Items:
        code, context, wanted = self.code, self.context, self.scratch["wanted"]
        assert isinstance(shape.choice, GroupChoice)
        source = context.new_mask()
        source.fill(context.real_cards(values.items(shape.choice.source), shape.choice.source.span))
        group = Buffer.new(code, source.capacity)
        code.set(group.length, 0)
        with source.each() as card, code.when(lt(0, wanted[context.faces[card]])):
            code.increase(wanted[context.faces[card]], -1)
            group.push(card)
        with Run(code, 0, source.capacity or 0).each() as card:
            self._refuse_if(ne(wanted[context.faces[card]], 0), self._absent(shape, card, source))
        with group.each() as card:
            code.increase(wanted[context.faces[card]])
        least, most = group_sizes(shape.choice, values)
        wrong = lt(group.length, least)
        words: list[str | tuple[Type, Lowered]] = ["Choose at least ", (NUMBER, least)]
        if most is not None:
            wrong = either(wrong, lt(most, group.length))
            words = ["Choose ", (NUMBER, least)]
            words += [] if shape.choice.least is shape.choice.most else [" to ", (NUMBER, most)]
        self._refuse_if(wrong, lambda: context.say([*words, " of the cards."]))
        return listing(group)

    def _refuse_other_groups(self, move: MoveShape, shape: ChoiceShape, values: Values) -> None:
        code, faces = self.code, self.context.faces
        named = listing(values.bound[shape.choice.local])

        def copies(cards: Items, card: Expr) -> Expr:
            return filtered(cards, lambda each: eq(faces[scalar(each)], faces[card])).count()

        def is_named(entry: Lowered) -> Expr:
            group = listing(entry)
            same = code.variable(eq(group.count(), named.count()))
            with group.each() as card, code.when(ne(copies(group, card), copies(named, card))):
                code.set(same, 0)
            return same

        with code.when(negation(on_offer(shape, values).exists(is_named))):
            self._say_refusal(move, values, [(list_of(CARD), named), " cannot be chosen together."])

    def _absent(self, shape: ChoiceShape, value: Expr, offered: Items) -> Callable[[], None]:
        source = shape.choice.source
        place = source.place if isinstance(source, CardsIn) and shape.kind == CARD else None
        words: list[str | tuple[Type, Lowered]]
        words = [" cannot be chosen; the choices are ", (list_of(shape.kind), offered), "."]
        if isinstance(place, ZoneValue):
            own = (
                isinstance(place.owner, LocalValue)
                and place.owner.local is self.decision.ask.player
            )
            words = [f" is not in {'your' if own else 'the'} {place.zone.name.replace('_', ' ')}."]
        return lambda: self.context.say([(shape.kind, value), *words])


def _explains_choices(move: MoveShape) -> bool:
    """Whether the move has a refusal that is not for its `when` or its `otherwise`."""
    rule = move.rule
    has_when = any(not condition.name for condition in rule.conditions)
    return rule.refusal is not None and not (has_when or rule.otherwise)


def _refusal(condition: Condition, values: Values) -> Callable[[], None]:
    if refusal := condition.refusal:
        return lambda: values.say(refusal)
    rule = condition.name or " ".join(condition.test.span.text.split())
    return lambda: values.context.say([f'That breaks the rule "{rule}".'])
