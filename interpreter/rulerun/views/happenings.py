"""What happened and what lies on the table, as some seats are allowed to know it.

A card that they cannot see is `None`.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from rulerun.diagnostics.source import Span
from rulerun.engine.notation import Card, Plain, as_json
from rulerun.model.setup import Place
from rulerun.model.shapes import MoveShape
from rulerun.model.values import Variable
from rulerun.runtime.events import Wording
from rulerun.views.pieces import Piece, plain

Json = dict[str, Any]

Numbers = tuple[int, ...]
"""A value as the machine has it, but with each card as its face, which twins share."""


def place_json(place: Place) -> Json:
    owner = {} if place.owner is None else {_owner_key(place.zone.per): place.owner}
    slot = {} if place.slot is None else {"suit" if place.suit else "slot": place.label}
    return {"zone": place.zone.name, **owner, **slot}


def _owner_key(per: str) -> str:
    return "seat" if per == "player" else "team"


def cards_json(cards: Iterable[Card | None]) -> list[str | None]:
    return [card.name if card else None for card in cards]


@dataclass(frozen=True)
class DealBegun:
    dealer: int

    def json(self) -> Json:
        return {"event": "deal", "dealer": self.dealer}


@dataclass(frozen=True)
class DealEnded:
    def json(self) -> Json:
        return {"event": "deal over"}


@dataclass(frozen=True)
class Moved:
    seat: int
    words: tuple[Piece, ...]
    """None at all for a secret move."""
    pending: bool
    """It is chosen, and will be carried out when the others have chosen too."""
    shape: MoveShape | None = field(default=None, compare=False, repr=False)
    """What the words stand for."""
    picks: tuple[Numbers, ...] = field(default=(), compare=False, repr=False)
    """For each choice, the words that were seen."""
    together: int | None = field(default=None, compare=False, repr=False)
    """The number of its decision, if seats choose together there."""

    def json(self) -> Json:
        move = self.shape.written(self.words[1:]) if self.shape else None
        return {"event": "chosen" if self.pending else "move", "seat": self.seat, "move": move}


@dataclass(frozen=True)
class Transferred:
    source: Place
    target: Place
    cards: tuple[Card | None, ...]
    under: bool
    face_up: bool

    def json(self) -> Json:
        places = {"from": place_json(self.source), "to": place_json(self.target)}
        manner = {"under": self.under, "face_up": self.face_up}
        return {"event": "cards", **places, "cards": cards_json(self.cards), **manner}


@dataclass(frozen=True)
class Shuffled:
    place: Place
    cards: tuple[Card | None, ...]

    def json(self) -> Json:
        return {"event": "shuffle", **place_json(self.place), "cards": cards_json(self.cards)}


@dataclass(frozen=True)
class Turned:
    place: Place
    card: Card
    face_up: bool

    def json(self) -> Json:
        card = {"card": self.card.name, "face_up": self.face_up}
        return {"event": "turn", **place_json(self.place), **card}


@dataclass(frozen=True)
class Shown:
    place: Place
    cards: tuple[Card | None, ...]
    seats: tuple[int, ...]

    def json(self) -> Json:
        shown = {"cards": cards_json(self.cards), "to": list(self.seats)}
        return {"event": "show", **place_json(self.place), **shown}


@dataclass(frozen=True)
class Reading:
    """A variable's value: as it stands, or as it was just set."""

    variable: Variable
    owner: int | None
    value: Plain | list[Plain]
    numbers: Numbers = field(default=(), compare=False, repr=False)
    suit: str | None = None

    def json(self) -> Json:
        return {"event": "value", **self.entry()}

    def entry(self) -> Json:
        owner = {} if self.owner is None else {_owner_key(self.variable.per): self.owner}
        suit = {} if self.suit is None else {"suit": self.suit}
        return {"name": self.variable.name, **owner, **suit, "value": as_json(self.value)}


@dataclass(frozen=True, kw_only=True)
class Marked(Reading):
    """A mark that was just set, or that is seen afresh because cards have moved or turned up."""

    place: Place
    position: int | None
    """From 1 at the top, if the zone is ordered."""
    card: Card | None

    def json(self) -> Json:
        card = {"position": self.position, "card": self.card.name if self.card else None}
        return {"event": "mark", **place_json(self.place), **card, **self.entry()}


Marks = tuple[Reading, ...]
"""Those that are seen on one card, and are not blank."""


@dataclass(frozen=True)
class Said:
    pieces: tuple[Piece, ...]
    wording: Wording = field(default=Wording(()), compare=False, repr=False)
    gaps: tuple[Numbers, ...] = field(default=(), compare=False, repr=False)

    def __str__(self) -> str:
        return plain(self.pieces).strip()

    def json(self) -> Json:
        return {"event": "say", "text": str(self)}


@dataclass(frozen=True)
class Ran:
    """Only in a trace: a rule and any value it gave, or with `is_change` a local's new value."""

    span: Span
    value: tuple[Piece, ...]
    is_change: bool

    def json(self) -> Json:
        return {"event": "rule", "line": self.span.line}


Happening = (
    DealBegun | DealEnded | Moved | Transferred | Shuffled | Turned | Shown | Reading | Said | Ran
)


@dataclass(frozen=True)
class Pile:
    place: Place
    cards: tuple[Card | None, ...]
    """Top first if the zone is ordered; or else those seen, in pack order, and then the rest."""
    marks: tuple[Marks, ...] | None = None
    """For each of those cards, if the game shows any marks."""

    def json(self) -> Json:
        found = {**place_json(self.place), "cards": cards_json(self.cards)}
        if self.marks is not None:
            found["marks"] = [{m.variable.name: as_json(m.value) for m in on} for on in self.marks]
        return found


@dataclass(frozen=True)
class Picture:
    """The table at one moment."""

    piles: tuple[Pile, ...]
    readings: tuple[Reading, ...]

    def built_in(self, name: str) -> int:
        """`dealer` or `deal_number`."""
        value = next(each.value for each in self.readings if each.variable.name == name)
        assert isinstance(value, int)
        return value
