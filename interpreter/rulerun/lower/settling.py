"""Settles what is fixed for one game, before any of its rules is lowered."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from rulerun.check.deck import too_many_cards
from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import DefinitionError, SetupError, fault
from rulerun.diagnostics.phrases import either, quoted
from rulerun.ir.nodes import Instance, Module
from rulerun.lower.dealing import check_deal
from rulerun.lower.fixed import evaluate
from rulerun.model.program import Program, is_fixed, locals_read, unfiltered
from rulerun.model.setup import (
    Allowed,
    Basis,
    Place,
    Setup,
    describe_players,
    describe_settings,
    owners,
)
from rulerun.model.steps import Choice
from rulerun.model.types import CARD, NUMBER, TRUTH, Kind
from rulerun.model.values import Call, Listing, Literal, Option, Value, Variable, Zone
from rulerun.syntax.nodes import TRUTHS


def settled(
    program: Program,
    players: int | None,
    options: Mapping[str, object],
    instantiate: Callable[[Module], Instance],
) -> Setup:
    """Raises `SetupError` for a bad player count or option, or else `DefinitionError`."""
    players = _players(program, players)
    known = [option.name for option in program.options]
    for name in options:
        if name not in known:
            advice = either(str(name), known) or "; it has none"
            raise SetupError(f"{program.name} has no option {quoted(str(name))}{advice}")
    return _Settler(program, players, dict(options), instantiate).setup()


class _Settler:
    """Options, teams and the pack may depend on each other, so each is settled when needed."""

    def __init__(
        self,
        program: Program,
        players: int,
        given: dict[str, object],
        instantiate: Callable[[Module], Instance],
    ) -> None:
        self.program, self.players, self.given = program, players, given
        self._instantiate = instantiate
        self._chosen: dict[Option, int] = {}
        self._allowed: dict[Option, Allowed] = {}
        self._open: set[int] = set()

    def setup(self) -> Setup:
        program = self.program
        chosen = {option: self.option(option) for option in program.options}
        check_deal(self, self.value)
        deals = self.within(program.deals, 1, limits.LARGEST, "the number of deals")
        slots = {zone: self._slots(zone) for zone in program.zones}
        numbered = [c for c in program.choices if c.local.type.kind in (Kind.NUMBER, Kind.ZONE)]
        numbers = {choice.local: self._numbers(choice, slots) for choice in numbered}
        return Setup(
            program=program,
            players=self.players,
            given=self.given,
            chosen=chosen,
            allowed=self._allowed,
            deals=deals,
            teams=self.teams,
            pack=self.pack,
            slot_counts=slots,
            places=self._places(slots),
            unshown=frozenset(filter(self._is_unshown, program.variables)),
            numbers={local: found for local, found in numbers.items() if found is not None},
            score_bounds=self._score_bounds(),
        )

    def __str__(self) -> str:
        return describe_settings(self.players, self.given)

    def value(self, value: Value) -> int:
        if id(value) in self._open:
            message = "this depends on itself, by way of the pack, the teams or an option"
            raise fault(value.span, "recursion", message)
        self._open.add(id(value))
        try:
            return evaluate(self, value, self._instantiate)
        finally:
            self._open.remove(id(value))

    def within(self, value: Value, least: int, most: int, what: str) -> int:
        return self._bounded(self.value(value), value, least, most, what)

    def _bounded(self, number: int, value: Value, least: int, most: int, what: str) -> int:
        if not least <= number <= most:
            message = f"{what} must be from {least} to {most:,}, but with {self} it is {number:,}"
            raise fault(value.span, "limit" if number > most else "bad-value", message)
        return number

    def option(self, option: Option) -> int:
        if option not in self._chosen:
            self._chosen[option] = self._settle(option)
        return self._chosen[option]

    def _settle(self, option: Option) -> int:
        given = self.given.get(option.name)
        number = self.value(option.default) if given is None else _understood(option, given)
        least, most = (self.value(end) if end else None for end in (option.least, option.most))
        allowed = self._allowed[option] = Allowed(option, least, most)
        if number is not None and _allows(allowed, number):
            return number
        if given is None:
            message = f"the default is {number} with {self}, but the option takes {allowed}"
            raise fault(option.default.span, "bad-value", message)
        huge = isinstance(given, int) and abs(given) > limits.LARGEST
        shown = "so large" if huge else quoted(str(given))
        raise SetupError(f"{option.name} cannot be {shown}: it takes {allowed}")

    @cached_property
    def teams(self) -> int:
        written = self.program.teams
        return self.within(written, 1, self.players, "the number of teams") if written else 0

    @cached_property
    def pack(self) -> tuple[int, ...]:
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
        card = self.program.deck.card
        assert card is not None
        given = {card: Literal(CARD, value.span, face)}
        return evaluate(_OneOfEach(self), value, self._instantiate, given)

    def _slots(self, zone: Zone) -> int:
        return self.within(zone.slots, 1, limits.SLOTS, "the number of slots") if zone.slots else 1

    def _places(self, slots: Mapping[Zone, int]) -> tuple[Place, ...]:
        places: list[Place] = []
        for zone in sorted(self.program.zones, key=lambda zone: not zone.ordered):
            if len(places) + owners(self, zone) * slots[zone] > limits.ZONES:
                raise fault(zone.span, "limit", f"this is past the limit of {limits.ZONES:,} zones")
            places += [
                Place(zone, owner if zone.per else None, slot if zone.slots else None)
                for owner in range(owners(self, zone))
                for slot in range(1, slots[zone] + 1)
            ]
        return tuple(places)

    def _is_unshown(self, variable: Variable) -> bool:
        if variable.shown_if and not self.value(variable.shown_if):
            return True
        program = self.program
        return variable.span.source in program.libraries and variable not in program.variables_set

    def _numbers(self, choice: Choice, slots: Mapping[Zone, int]) -> range | tuple[int, ...] | None:
        """None for an amount: a number from anything but a short, fixed range or list."""
        source = unfiltered(choice.source)
        if choice.local.type == NUMBER and not is_fixed(source):
            return None
        if isinstance(source, Listing):
            return tuple(sorted({self.value(item) for item in source.items}))
        if not isinstance(source, Call) or source.builtin.name not in ("slots", ".."):
            return None
        if source.builtin.name == "slots":
            row = next(zone for zone in slots if zone.name == source.arguments[0].type.zone)
            return range(slots[row]) if row.suits else range(1, slots[row] + 1)
        least, most = map(self.value, source.arguments)
        return range(least, most + 1) if most - least < limits.MOVES else None

    def _score_bounds(self) -> tuple[int, int]:
        """A bound too large for a word is none."""
        found = [limits.SMALLEST, limits.LARGEST]
        for index, bound in enumerate(self.program.win.bounds or ()):
            try:
                found[index] = self.value(bound)
            except DefinitionError as error:
                if [each.code for each in error.diagnostics] != ["overflow"]:
                    raise
        return found[0], found[1]


@dataclass(frozen=True)
class _OneOfEach:
    """`copies` and `without` are about faces, so they see a pack with one card of each."""

    whole: Basis

    @property
    def program(self) -> Program:
        return self.whole.program

    @property
    def players(self) -> int:
        return self.whole.players

    @property
    def teams(self) -> int:
        return self.whole.teams

    @property
    def pack(self) -> tuple[int, ...]:
        return tuple(range(len(self.program.deck.faces)))

    def option(self, option: Option) -> int:
        return self.whole.option(option)


def _allows(allowed: Allowed, number: int) -> bool:
    if allowed.option.type == NUMBER and allowed.option.allowed:
        return str(number) in allowed.option.allowed
    too_low = allowed.least is not None and number < allowed.least
    return not too_low and (allowed.most is None or number <= allowed.most)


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


def _players(program: Program, players: int | None) -> int:
    if players is None:
        return program.default_players
    if isinstance(players, bool | float) or players not in program.player_counts:
        counts = describe_players(program.player_counts)
        raise SetupError(f"{program.name} is for {counts}, not {players!r}")
    return int(players)
