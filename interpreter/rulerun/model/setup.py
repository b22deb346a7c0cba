"""Settles what is fixed for one game: players, options, teams, the pack and the zones."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from rulerun.check.deck import too_many_cards
from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import SetupError, fault
from rulerun.diagnostics.phrases import counted, either, listed, quoted
from rulerun.model.program import Program, locals_read, places_set, walk
from rulerun.model.steps import Choice
from rulerun.model.types import CARD, NUMBER, TRUTH
from rulerun.model.values import (
    CardsIn,
    Holder,
    Literal,
    Local,
    Option,
    Value,
    Variable,
    VariableValue,
    Zone,
)
from rulerun.syntax.nodes import TRUTHS

OptionValue = int | bool | str
Evaluator = Callable[["Setup", Value, dict[Local, Value]], int]


@dataclass(frozen=True)
class Place:
    """One zone as it lies on the table."""

    zone: Zone
    owner: int | None
    """A seat or a team, as the zone's `per` says."""
    slot: int | None


class Setup:
    def __init__(
        self,
        program: Program,
        players: int | None,
        options: Mapping[str, object],
        evaluator: Evaluator,
    ) -> None:
        self.program = program
        self.players = _players(program, players)
        self._evaluator = evaluator
        self.given = dict(options)
        self._settled: dict[Option, int] = {}
        self._open: set[object] = set()
        known = [option.name for option in program.options]
        for name in self.given:
            if name not in known:
                advice = either(str(name), known) or "; it has none"
                raise SetupError(f"{program.name} has no option {quoted(str(name))}{advice}")

    def value(self, value: Value) -> int:
        """Works out an expression that the checker found to be fixed."""
        if isinstance(value, Literal) and value.type != CARD:
            return value.number
        if id(value) in self._open:
            message = "this depends on itself, by way of the pack, the teams or an option"
            raise fault(value.span, "recursion", message)
        self._open.add(id(value))
        try:
            return self._evaluator(self, value, {})
        finally:
            self._open.remove(id(value))

    def within(self, value: Value, least: int, most: int, what: str) -> int:
        return self._bounded(self.value(value), value, least, most, what)

    def _bounded(self, number: int, value: Value, least: int, most: int, what: str) -> int:
        if not least <= number <= most:
            message = f"{what} must be from {least} to {most:,}, but with {self} it is {number:,}"
            raise fault(value.span, "limit" if number > most else "bad-value", message)
        return number

    def __str__(self) -> str:
        settings = [f"{name}={spelt_option(value)}" for name, value in self.given.items()]
        return listed([counted(self.players, "player"), *settings], "and")

    def option(self, option: Option) -> int:
        if option not in self._settled:
            self._settled[option] = self._settle(option)
        return self._settled[option]

    @cached_property
    def options(self) -> dict[str, OptionValue]:
        return {each.name: spelt(each, self.option(each)) for each in self.program.options}

    def _settle(self, option: Option) -> int:
        given = self.given.get(option.name)
        number = self.value(option.default) if given is None else _understood(option, given)
        if number is not None and self._allows(option, number):
            return number
        allowed = self.describe(option)
        if given is None:
            message = f"the default is {number} with {self}, but the option takes {allowed}"
            raise fault(option.default.span, "bad-value", message)
        huge = isinstance(given, int) and abs(given) > limits.LARGEST
        shown = "so large" if huge else quoted(str(given))
        raise SetupError(f"{option.name} cannot be {shown}: it takes {allowed}")

    def _allows(self, option: Option, number: int) -> bool:
        if option.type == NUMBER and option.allowed:
            return str(number) in option.allowed
        too_low = option.least is not None and number < self.value(option.least)
        return not too_low and (option.most is None or number <= self.value(option.most))

    def trials(self, option: Option) -> list[OptionValue]:
        """The values that tests try, the default first."""
        numbers = [self.value(option.default)]
        if option.type == NUMBER:
            limits_of = [each for each in (option.least, option.most) if each]
            numbers += [*map(int, option.allowed), *map(self.value, option.trials or limits_of)]
        else:
            numbers += range(len(option.type.words) or 2)
        return [spelt(option, number) for number in dict.fromkeys(numbers)]

    def describe(self, option: Option) -> str:
        """The values that an option takes, in words."""
        if option.allowed or option.type == TRUTH:
            return listed(option.allowed or ("true", "false"))
        least, most = (each and str(self.value(each)) for each in (option.least, option.most))
        if least and most:
            return f"a whole number from {least} to {most}"
        return "a whole number" + (f" from {least} up" if least else f" up to {most}" * bool(most))

    @cached_property
    def deals(self) -> int:
        return self.within(self.program.deals, 1, limits.LARGEST, "the number of deals")

    @cached_property
    def teams(self) -> int:
        written = self.program.teams
        return self.within(written, 1, self.players, "the number of teams") if written else 0

    @property
    def sides(self) -> int:
        """With only one, the game is solitary or cooperative: it has a score, but no contest."""
        return self.teams or self.players

    @cached_property
    def pack(self) -> tuple[int, ...]:
        """The face of each card. Twins are neighbours."""
        deck = self.program.deck
        alike = {
            part: self.within(each, 0, limits.CARDS, "copies") if each else 1
            for part, each in enumerate(deck.copies)
            if deck.card not in locals_read(each or ())
        }
        pack: list[int] = []
        for index, face in enumerate(deck.faces):
            if deck.without and self._of_face(deck.without, index):
                continue
            if (written := deck.copies[face.part]) and face.part not in alike:
                copies, what = self._of_face(written, index), f"the copies of {face.name}"
                pack += [index] * self._bounded(copies, written, 0, limits.CARDS, what)
            else:
                pack += [index] * alike[face.part]
            if len(pack) > limits.CARDS:
                raise too_many_cards(deck.copies[face.part] or self.program.deals)
        if not pack:
            raise fault(self.program.span, "bad-value", f"with {self} the pack has no cards")
        return tuple(pack)

    def _of_face(self, value: Value, face: int) -> int:
        """The expression is about faces, so it is worked out on a pack with one card of each."""
        deck = self.program.deck
        assert deck.card is not None
        self.__dict__["pack"] = tuple(range(len(deck.faces)))
        try:
            return self._evaluator(self, value, {deck.card: Literal(CARD, value.span, face)})
        finally:
            del self.__dict__["pack"]

    @property
    def has_twins(self) -> bool:
        return len(set(self.pack)) < len(self.pack)

    @cached_property
    def unshown(self) -> frozenset[Variable]:
        """The variables whose `shown_if` fails, and those of a library that go unused."""
        program = self.program
        places = [p for node in walk(program.flow) for p in places_set(node)]
        changing = {place.variable for place in places if isinstance(place, VariableValue)}
        return frozenset(
            each
            for each in program.variables
            if (each.shown_if and not self.value(each.shown_if))
            or (each.span.source in program.libraries and each not in changing)
        )

    @cached_property
    def numbered_zones(self) -> frozenset[str]:
        """The names of those from which cards are chosen by position."""
        choices = (node for node in walk(self.program.flow) if isinstance(node, Choice))
        sources = (each.source for each in choices if each.blind)
        places = (each.place for each in sources if isinstance(each, CardsIn))
        return frozenset(place.type.zone for place in places if place.type.zone)

    def owners(self, holder: Holder) -> int:
        """How many there are of a zone or variable."""
        return self.teams if holder.per == "team" else self.players if holder.per else 1

    def slots(self, zone: Zone) -> int:
        return self.within(zone.slots, 1, limits.CARDS, "the number of slots") if zone.slots else 1

    @cached_property
    def places(self) -> tuple[Place, ...]:
        """Every zone on the table by number: the ordered first, then by owner and slot."""
        places: list[Place] = []
        for zone in sorted(self.program.zones, key=lambda zone: not zone.ordered):
            slots = range(1, self.slots(zone) + 1)
            if len(places) + self.owners(zone) * len(slots) > limits.ZONES:
                raise fault(zone.span, "limit", f"this is past the limit of {limits.ZONES:,} zones")
            places += [
                Place(zone, owner if zone.per else None, slot if zone.slots else None)
                for owner in range(self.owners(zone))
                for slot in slots
            ]
        return tuple(places)

    @cached_property
    def first_place(self) -> dict[str, int]:
        """By the name of a zone."""
        return {place.zone.name: at for at, place in reversed(list(enumerate(self.places)))}


def spelt(option: Option, number: int) -> OptionValue:
    if option.type.words:
        return option.type.words[number]
    return bool(number) if option.type == TRUTH else number


def spelt_option(value: object) -> str:
    """As it is typed after `-o`."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def _understood(option: Option, given: object) -> int | None:
    if isinstance(given, int) and abs(given) > limits.LARGEST:
        return None
    text = str(given).strip().casefold()
    if option.type.words:
        words = [word.casefold() for word in option.type.words]
        return words.index(text) if text in words else None
    if option.type == TRUTH:
        return int(TRUTHS[text]) if text in TRUTHS else None
    if re.fullmatch(r"[+-]?[0-9]{1,19}", text) and abs(int(text)) <= limits.LARGEST:
        return int(text)
    return None


def describe_counts(counts: tuple[int, ...]) -> str:
    if len(counts) > 2 and counts[-1] - counts[0] + 1 == len(counts):
        return f"{counts[0]} to {counts[-1]}"
    return listed(map(str, counts))


def describe_players(counts: tuple[int, ...]) -> str:
    return f"{describe_counts(counts)} player{'s' * (counts != (1,))}"


def _players(program: Program, players: int | None) -> int:
    if players is None:
        return program.default_players
    if isinstance(players, bool | float) or players not in program.player_counts:
        counts = describe_players(program.player_counts)
        raise SetupError(f"{program.name} is for {counts}, not {players!r}")
    return int(players)
