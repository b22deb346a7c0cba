"""The types of values."""

from dataclasses import dataclass
from enum import Enum

from rulerun.diagnostics.phrases import listed


class Kind(Enum):
    """Each value is what messages call it."""

    NUMBER = "number"
    TRUTH = "truth"
    SEAT = "seat"
    TEAM = "team"
    CARD = "card"
    SUIT = "suit"
    RANK = "rank"
    WORD = "word"
    ZONE = "zone"
    ROW = "row of slots"
    LIST = "list"
    NONE = "none"
    TEXT = "text"
    BROKEN = "mistake"
    ANY = "value"
    SINGLE = "single value"
    ORDERED = "number, rank or word"

    def __str__(self) -> str:
        return self.value


@dataclass(frozen=True)
class Type:
    kind: Kind
    item: "Type | None" = None
    """What a list holds."""
    words: tuple[str, ...] = ()
    """The values of a type of words, from low to high."""
    zone: str = ""
    """Which declared zone, where that is known."""

    @property
    def is_list(self) -> bool:
        return self.kind is Kind.LIST

    @property
    def may_be_none(self) -> bool:
        return self.kind in (Kind.SEAT, Kind.TEAM, Kind.CARD, Kind.SUIT, Kind.RANK, Kind.WORD)

    @property
    def has_order(self) -> bool:
        return self.kind in (Kind.NUMBER, Kind.TRUTH, Kind.RANK, Kind.WORD)

    @property
    def entry(self) -> "Type":
        """What going through a value of this type gives."""
        return self.item or BROKEN

    @property
    def single(self) -> "Type":
        """What a list holds, or else this type itself."""
        return self.item or self

    def __str__(self) -> str:
        if self.item is not None:
            return f"a list of {self.item.plural}"
        special = {
            Kind.TRUTH: "true or false",
            Kind.WORD: f"one of {listed(self.words)}",
            Kind.NONE: "none",
            Kind.TEXT: "text in quotation marks",
        }
        return special.get(self.kind, f"a {self.kind}")

    @property
    def plural(self) -> str:
        return {Kind.TRUTH: "conditions", Kind.LIST: "groups"}.get(self.kind, f"{self.kind}s")


def list_of(item: Type) -> Type:
    return BROKEN if item == BROKEN else Type(Kind.LIST, item)


BROKEN = Type(Kind.BROKEN)
NUMBER = Type(Kind.NUMBER)
TRUTH = Type(Kind.TRUTH)
SEAT = Type(Kind.SEAT)
TEAM = Type(Kind.TEAM)
CARD = Type(Kind.CARD)
SUIT = Type(Kind.SUIT)
RANK = Type(Kind.RANK)
ZONE = Type(Kind.ZONE)
ROW = Type(Kind.ROW)
NONE = Type(Kind.NONE)
TEXT = Type(Kind.TEXT)
"""Only of a rule's parameter: words for it to say."""
CARDS = list_of(CARD)
SEATS = list_of(SEAT)
NUMBERS = list_of(NUMBER)

# Only in the signatures of built-ins: each stands for one type throughout a call.
ANY = Type(Kind.ANY)
"""Anything."""
SINGLE = Type(Kind.SINGLE)
"""Anything but a list."""
ORDERED = Type(Kind.ORDERED)
"""Anything that has an order."""

NAMED = {str(each.kind): each for each in (NUMBER, TRUTH, SEAT, TEAM, CARD, SUIT, RANK, ZONE)}
NAMED |= {f"{each.kind}s": list_of(each) for each in (NUMBER, SEAT, CARD, SUIT, RANK)}
