"""The types of values."""

from dataclasses import dataclass

from rulerun.diagnostics.phrases import listed


@dataclass(frozen=True)
class Type:
    kind: str
    item: "Type | None" = None
    """What a list holds."""
    words: tuple[str, ...] = ()
    """The values of a type of words, from low to high."""
    zone: str = ""
    """Which declared zone, where that is known."""

    @property
    def is_list(self) -> bool:
        return self.kind == "list"

    @property
    def may_be_none(self) -> bool:
        return self.kind in ("seat", "team", "card", "suit", "rank", "word")

    @property
    def has_order(self) -> bool:
        return self.kind in ("number", "truth", "rank", "word")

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
        special = {"truth": "true or false", "word": f"one of {listed(self.words)}", "none": "none"}
        special["text"] = "text in quotation marks"
        return special.get(self.kind, f"a {self.kind}")

    @property
    def plural(self) -> str:
        return {"truth": "conditions", "list": "groups"}.get(self.kind, f"{self.kind}s")


def list_of(item: Type) -> Type:
    return BROKEN if item == BROKEN else Type("list", item)


BROKEN = Type("mistake")
NUMBER = Type("number")
TRUTH = Type("truth")
SEAT = Type("seat")
TEAM = Type("team")
CARD = Type("card")
SUIT = Type("suit")
RANK = Type("rank")
ZONE = Type("zone")
ROW = Type("row of slots")
NONE = Type("none")
TEXT = Type("text")
"""Only of a rule's parameter: words for it to say."""
CARDS = list_of(CARD)
SEATS = list_of(SEAT)
NUMBERS = list_of(NUMBER)

# Only in the signatures of built-ins: each stands for one type throughout a call.
ANY = Type("value")
"""Anything."""
SINGLE = Type("single value")
"""Anything but a list."""
ORDERED = Type("number, rank or word")
"""Anything that has an order."""

NAMED = {each.kind: each for each in (NUMBER, TRUTH, SEAT, TEAM, CARD, SUIT, RANK, ZONE)}
NAMED |= {f"{each.kind}s": list_of(each) for each in (NUMBER, SEAT, CARD, SUIT, RANK)}
