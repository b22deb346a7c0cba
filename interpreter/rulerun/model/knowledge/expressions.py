"""Who can work out an expression, given who knows the locals and variables that it reads."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

from rulerun.diagnostics import limits
from rulerun.model import values as typed
from rulerun.model.knowledge.audiences import EVERYONE, NOBODY, Audience, Open, at_least, common
from rulerun.model.knowledge.seats import Relative, either_seat, seats_given, who_sees
from rulerun.model.program import joined_by
from rulerun.model.setup import Setup
from rulerun.model.types import CARD, Kind, Type
from rulerun.model.values import Local, Value, Variable


@dataclass(frozen=True)
class Known:
    """Who knows what about a value."""

    value: Audience
    size: Audience
    """Of a list: how many entries it has."""
    facing: Audience
    """Of cards: which are face up, and what those are."""
    sight: Audience
    """Of cards or zones: who sees into where they lie."""
    seats: Relative | None = None

    @property
    def entry(self) -> "Known":
        """Of a list: each entry in turn."""
        return replace(self, size=self.value)

    def given(self, cause: Audience) -> "Known":
        """When the value also depends on something else."""
        value, size, facing = (common(each, cause) for each in (self.value, self.size, self.facing))
        return replace(self, value=value, size=size, facing=facing)


def either(first: Known, second: Known) -> Known:
    return Known(
        common(first.value, second.value),
        common(first.size, second.size),
        common(first.facing, second.facing),
        common(first.sight, second.sight),
        either_seat(first.seats, second.seats),
    )


Scope = Mapping[Local, Known]


class Expressions:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.inferred = defaultdict[Variable, Open](Open)
        """Who can follow every change to a variable without being shown it."""
        self.inferred_by_owner = defaultdict[Variable, Open](Open)
        """Everyone, if each player can follow every change to their own."""
        self.owners = Open()
        """Who can follow the `owner` of the cards that they see."""
        self._zones = {zone.name: zone for zone in setup.program.zones}
        self._work = 0

    def spend(self) -> bool:
        """Counts a piece of work, and says whether it may be done. If not, nothing is known.

        The lowering's own limit does not bound this: it skips what a game's settings leave out.
        """
        self._work += 1
        return self._work <= limits.INSTRUCTIONS

    def zone_of(self, place: Value) -> typed.Zone | None:
        return self._zones.get(place.type.zone)

    def plain(
        self, audience: Audience, sight: Audience = NOBODY, seats: Relative | None = None
    ) -> Known:
        """A value that is known whole or not at all. Which twin a card is, nobody can tell."""
        return Known(audience, audience, NOBODY if self.setup.has_twins else audience, sight, seats)

    def read(self, value: Value, scope: Scope) -> Known:
        if not self.spend():
            return self.plain(NOBODY)
        match value:
            case typed.Literal() | typed.Quotation() | typed.OptionValue():
                return self.plain(EVERYONE)
            case typed.LocalValue(local=local):
                return scope[local]
            case typed.VariableValue(variable=variable, key=key) if variable.is_mark:
                # Only one who sees where a card lies knows which copy it is, and sees its marks.
                card = self.read_if_any(key, scope)
                shown = who_sees(variable, None, self.setup)
                return self.plain(common(shown, card.value, card.sight, card.facing))
            case typed.VariableValue(variable=variable, owner=owner, key=key):
                held = self._variable(variable, self.read_if_any(owner, scope))
                return held.given(self.read(key, scope).value) if key else held
            case typed.ZoneValue(zone=zone, owner=owner, slot=slot):
                whose, which = self.read_if_any(owner, scope), self.read_if_any(slot, scope)
                sight = who_sees(zone, whose.seats, self.setup)
                return self.plain(common(whose.value, which.value), sight)
            case typed.CardsIn(place=place):
                pile = self.read(place, scope)
                return Known(common(pile.value, pile.sight), pile.value, pile.value, pile.sight)
            case typed.Listing(items=items):
                return self._listing([self.read(each, scope) for each in items])
            case typed.Call():
                return self._call(value, scope)
            case typed.FormulaCall(formula=formula, arguments=arguments):
                given = [self.read(each, scope) for each in arguments]
                return self.read(formula.body, dict(zip(formula.parameters, given, strict=True)))
            case typed.Lookup(card=card, values=entries):
                parts = [card, *(each for each in entries if not isinstance(each, typed.Literal))]
                return self.plain(common(*(self.read(each, scope).value for each in parts)))
            case typed.Conditional(condition=condition, then=then, otherwise=otherwise):
                sides = either(self.read(then, scope), self.read(otherwise, scope))
                return sides.given(self.read(condition, scope).value)
            case typed.Logic(left=left, right=right):
                return self.plain(common(*(self.read(each, scope).value for each in (left, right))))
            case typed.Filter():
                return self._filter(value, scope)
            case typed.Mapped(source=source, entry=entry, result=result):
                entries_of = self.read(source, scope)
                each = self.read(result, {**scope, entry: entries_of.entry})
                return (each if value.joined else each.entry).given(entries_of.size)
        return self.plain(NOBODY)

    def read_if_any(self, value: Value | None, scope: Scope) -> Known:
        return self.read(value, scope) if value else self.plain(EVERYONE)

    def _variable(self, variable: Variable, owner: Known) -> Known:
        shown, inferred = who_sees(variable, owner.seats, self.setup), self.inferred[variable]
        audience: Audience = inferred
        if shown is EVERYONE:
            audience = EVERYONE
        elif shown is not NOBODY:
            audience = Open().follow(inferred, at_least(shown))
        elif variable.per == "player" and owner.seats and owner.seats.is_origin:
            audience = Open().follow(inferred, at_least(owner.seats.origin))
            audience.follow(self.inferred_by_owner[variable])
        return self.plain(common(audience, owner.value))

    def _listing(self, items: list[Known]) -> Known:
        whole = items[0] if items else self.plain(EVERYONE)
        for item in items[1:]:
            whole = either(whole, item)
        return replace(whole, size=EVERYONE)

    def _filter(self, narrowed: typed.Filter, scope: Scope) -> Known:
        source = self.read(narrowed.source, scope)
        if any(_is_face_up(each, narrowed.entry) for each in joined_by("and", narrowed.condition)):
            source = replace(source, value=source.facing, size=source.facing)
        test = self.read(narrowed.condition, {**scope, narrowed.entry: source.entry})
        return source.given(test.value)

    def _call(self, call: typed.Call, scope: Scope) -> Known:
        given = [self.read(each, scope) for each in call.arguments]
        whole = self._from_all(call, given, scope)
        match call.builtin.name, given:
            case "count" | "is empty", [entries]:
                return self.plain(entries.size)
            case "face_up", [card]:
                return self.plain(card.facing)
            case "owner", [card] if not self.setup.has_twins:
                return self.plain(common(card.value, card.sight, self.owners))
            case "from", [seats, _]:
                return replace(whole, size=seats.value)
            case "+", [first, second] if call.type.is_list and not call.type.entry.is_list:
                return either(first, second)
            case "top" | "first" | "last" | "item", [cards, *place] if self._is_by_position(call):
                return replace(whole, facing=common(cards.facing, *(each.value for each in place)))
        return self.plain(NOBODY) if call.builtin.live else whole

    def _from_all(self, call: typed.Call, given: list[Known], scope: Scope) -> Known:
        """A built-in's result is known to those who know all that goes into it."""
        inner = {**scope, call.entry: given[0].entry} if call.entry else scope
        parts = [*given, *(self.read(key, inner) for key in call.keys)]
        pairs = zip(call.arguments, given, strict=True)
        sights = [known.sight for argument, known in pairs if _has_cards(argument.type)]
        first = given[0].seats if given else None
        return self.plain(
            common(*(each.value for each in parts)),
            common(*sights) if sights else NOBODY,
            first and seats_given(call, first, self.setup),
        )

    def _is_by_position(self, call: typed.Call) -> bool:
        """A zone without order lists in pack order, so what comes first depends on the faces."""
        cards = call.arguments[0]
        zone = self.zone_of(cards.place) if isinstance(cards, typed.CardsIn) else None
        return zone is not None and zone.ordered


def _is_face_up(test: Value, card: Local) -> bool:
    match test:
        case typed.Call(builtin=builtin, arguments=(typed.LocalValue(local=local),)):
            return builtin.name == "face_up" and local is card
    return False


def _has_cards(kind: Type) -> bool:
    return kind.single.single == CARD or kind.single.kind in (Kind.ZONE, Kind.ROW)
