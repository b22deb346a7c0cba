"""What is fixed for one game: players, options, teams, the pack and the zones."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from rulerun.diagnostics.phrases import counted, describe_counts, listed
from rulerun.model.program import Program, unfiltered
from rulerun.model.steps import BlindChoice
from rulerun.model.types import TRUTH, Kind
from rulerun.model.values import Call, CardsIn, Holder, Local, Option, Variable, Zone

OptionValue = int | bool | str


class Basis(Protocol):
    """All that a fixed expression can depend on."""

    @property
    def program(self) -> Program: ...

    @property
    def players(self) -> int: ...

    @property
    def teams(self) -> int: ...

    @property
    def pack(self) -> tuple[int, ...]: ...

    def option(self, option: Option) -> int: ...


@dataclass(frozen=True)
class Place:
    """One zone as it lies on the table."""

    zone: Zone
    owner: int | None
    """A seat or a team, as the zone's `per` says."""
    slot: int | None
    """From 1, even where the slots go by suit."""

    @property
    def suit(self) -> str | None:
        return self.zone.suits[self.slot - 1] if self.slot and self.zone.suits else None

    @property
    def label(self) -> str | int | None:
        """What people call the slot."""
        return self.suit or self.slot


@dataclass(frozen=True)
class Allowed:
    """The values that an option takes."""

    option: Option
    least: int | None
    most: int | None

    def __str__(self) -> str:
        if self.option.allowed or self.option.type == TRUTH:
            return listed(self.option.allowed or ("true", "false"))
        match self.least, self.most:
            case None, None:
                return "a whole number"
            case least, None:
                return f"a whole number from {least} up"
            case None, most:
                return f"a whole number up to {most}"
        return f"a whole number from {self.least} to {self.most}"


@dataclass(frozen=True, eq=False, repr=False)
class Setup:
    """`lower.settling` works it all out before any rule is lowered, so threads may share it."""

    program: Program
    players: int
    given: Mapping[str, object]
    """The options as the caller gave them."""
    chosen: Mapping[Option, int]
    allowed: Mapping[Option, Allowed]
    deals: int
    teams: int
    pack: tuple[int, ...]
    """The face of each card. Twins are neighbours."""
    slot_counts: Mapping[Zone, int]
    places: tuple[Place, ...]
    """Every zone on the table by number: the ordered first, then by owner and slot."""
    unshown: frozenset[Variable]
    """The variables whose `shown_if` fails, and those of a library that go unused."""
    numbers: Mapping[Local, range | tuple[int, ...]]
    """For each choice of a number or a slot: all that could ever be chosen.

    An amount has no entry. That is a number from anything but a short, fixed range or list.
    """
    score_bounds: tuple[int, int]
    """The least and the most that a final score can be."""

    def __str__(self) -> str:
        return describe_settings(self.players, self.given)

    def option(self, option: Option) -> int:
        return self.chosen[option]

    @cached_property
    def options(self) -> dict[str, OptionValue]:
        return {each.name: spelt(each, number) for each, number in self.chosen.items()}

    def describe(self, option: Option) -> str:
        """The values that an option takes, in words."""
        return str(self.allowed[option])

    @property
    def sides(self) -> int:
        """With only one, the game is solitary or cooperative: it has a score, but no contest."""
        return self.teams or self.players

    @cached_property
    def has_twins(self) -> bool:
        return has_twins(self)

    @cached_property
    def numbered_zones(self) -> frozenset[str]:
        """The names of those from which cards are chosen by position."""
        sources = (each.source for each in self.program.choices if isinstance(each, BlindChoice))
        places = (each.place for each in sources if isinstance(each, CardsIn))
        return frozenset(place.type.zone for place in places if place.type.zone)

    @cached_property
    def suit_choices(self) -> frozenset[Local]:
        """The choices among the slots of a zone `per: suit`, which are typed as suits."""
        rows = {zone.name for zone in self.program.zones if zone.suits}
        sources = {c.local: unfiltered(c.source) for c in self.program.choices}
        return frozenset(
            local
            for local, source in sources.items()
            if local.type.kind is Kind.ZONE
            and isinstance(source, Call)
            and source.arguments[0].type.zone in rows
        )

    @cached_property
    def shown_marks(self) -> tuple[Variable, ...]:
        """The variables `per: card` that someone may see."""
        marks = (each for each in self.program.variables if each.is_mark)
        return tuple(m for m in marks if m.seen_by != "nobody" and m not in self.unshown)

    def owners(self, holder: Holder) -> int:
        return owners(self, holder)

    def slots(self, zone: Zone) -> int:
        return self.slot_counts[zone]

    @cached_property
    def first_place(self) -> dict[str, int]:
        """By the name of a zone."""
        return {place.zone.name: at for at, place in reversed(list(enumerate(self.places)))}


def has_twins(basis: Basis) -> bool:
    return len(set(basis.pack)) < len(basis.pack)


def first_twins(basis: Basis) -> list[int]:
    """By card: the first that has its face."""
    return [bisect_left(basis.pack, face) for face in basis.pack]


def owners(basis: Basis, holder: Holder) -> int:
    """How many there are of a zone or variable."""
    if holder.per == "team":
        return basis.teams
    return basis.players if holder.per else 1


def spelt(option: Option, number: int) -> OptionValue:
    if option.type.words:
        return option.type.words[number]
    return bool(number) if option.type == TRUTH else number


def spelt_option(value: object) -> str:
    """As it is typed after `-o`."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def describe_settings(players: int, given: Mapping[str, object]) -> str:
    settings = [f"{name}={spelt_option(value)}" for name, value in given.items()]
    return listed([counted(players, "player"), *settings], "and")


def describe_players(counts: tuple[int, ...]) -> str:
    return "1 player" if counts == (1,) else f"{describe_counts(counts)} players"
