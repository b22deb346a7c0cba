"""The kinds of card that a game has."""

import re
from dataclasses import dataclass
from functools import cached_property

from rulerun.diagnostics import limits
from rulerun.diagnostics.source import Span
from rulerun.model.values import Local, Value

Property = int | bool | str | tuple[str, ...]


def as_word(name: str) -> str:
    """How an expression writes a name: `Kings_Ransom` for `King's Ransom`."""
    return re.sub(r"\W+", "_", re.sub("['’]", "", name)).strip("_")


def as_typed(name: str) -> str:
    """The same for every way in which a person may type a name."""
    return re.sub(r"[\s,_-]+", " ", re.sub("['’]", "", name)).casefold()


@dataclass(frozen=True)
class Suit:
    name: str
    letter: str
    symbol: str
    colour: str


@dataclass(frozen=True)
class Face:
    """What is printed on a card. Identical cards share one."""

    name: str
    rank: int
    suit: int
    """-1 for a card of no suit."""
    part: int
    is_listed: bool = False
    """It is written under `cards`. It then has a part to itself, and its name is its rank."""
    text: str = ""
    properties: tuple[tuple[str, Property], ...] = ()
    """Those that it is given, as they are written."""

    @property
    def word(self) -> str:
        return as_word(self.name) if self.is_listed else self.name

    @cached_property
    def words(self) -> frozenset[str]:
        """Those among its properties, as expressions write them but with no capitals."""
        lists = (each if isinstance(each, tuple) else (each,) for _, each in self.properties)
        return frozenset(
            as_word(w).casefold() for each in lists for w in each if isinstance(w, str)
        )


@dataclass(frozen=True)
class Deck:
    suits: tuple[Suit, ...]
    ranks: tuple[str, ...]
    faces: tuple[Face, ...]
    """In pack order: part by part, suit by suit, from the lowest rank up."""
    damaged: bool
    rank_spans: dict[str, Span]
    suit_spans: dict[str, Span]
    copies: tuple[Value | None, ...] = ()
    """For each part."""
    without: Value | None = None
    card: Local | None = None
    """What `copies` and `without` call the card that they are asked about."""

    @cached_property
    def listed(self) -> dict[str, int]:
        """The faces written under `cards`, by each spelling `as_typed`."""
        faces = [(at, face) for at, face in enumerate(self.faces) if face.is_listed]
        return {as_typed(name): at for at, face in faces for name in (face.word, face.name)}

    def joined(self, text: str) -> str:
        """A text with `_` for the gaps inside each name of a card, so that it can be split."""
        words, at = list(re.finditer(r"[^\s,]+", text)) if self.listed else [], 0
        while at < len(words):
            for last in reversed(range(at + 1, min(at + limits.NAME_WORDS, len(words)))):
                start, end = words[at].start(), words[last].end()
                run = text[start:end]
                face = self.listed.get(as_typed(run))
                if face is not None and run.count(",") <= self.faces[face].name.count(","):
                    text, at = text[:start] + re.sub(r"[\s,]", "_", run) + text[end:], last
                    break
            at += 1
        return text
