"""Who can work out a value: everyone, one seat, or nobody.

Audiences form a graph. Each starts as everyone and narrows as those that it follows do. That can
happen only twice, so the whole graph settles in time proportional to its size.
"""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Who:
    """`EVERYONE`, `NOBODY`, or else whichever seat one local holds while it is in scope."""

    name: str = "a seat"


EVERYONE, NOBODY = Who("everyone"), Who("nobody")
Passage = Callable[[Who], Who]
"""What becomes of an audience on its way to one that follows it. It keeps `EVERYONE`."""


def unchanged(who: Who) -> Who:
    return who


def lasting(who: Who) -> Who:
    """For what outlives a local: next time, the local may hold another seat."""
    return EVERYONE if who is EVERYONE else NOBODY


def at_least(seat: Who) -> Passage:
    """For what this seat knows in any case."""
    return lambda who: EVERYONE if who is EVERYONE else seat


def enough_if(seat: Who) -> Passage:
    """For what only this seat needs to know."""
    return lambda who: EVERYONE if who in (EVERYONE, seat) else NOBODY


class Open:
    """An audience that the rest of the program may yet narrow."""

    def __init__(self) -> None:
        self.who = EVERYONE
        self._followers: list[tuple[Open, Passage]] = []

    def follow(self, source: "Audience", passage: Passage = unchanged) -> "Open":
        if isinstance(source, Open):
            source._followers.append((self, passage))
        waiting = [(self, passage(settled(source)))]
        while waiting:
            audience, who = waiting.pop()
            if who is not EVERYONE and audience.who not in (who, NOBODY):
                audience.who = who if audience.who is EVERYONE else NOBODY
                waiting += [(each, way(audience.who)) for each, way in audience._followers]
        return self


Audience = Who | Open


def settled(audience: Audience) -> Who:
    """Final only once the whole program has been read."""
    return audience.who if isinstance(audience, Open) else audience


def common(*audiences: Audience) -> Audience:
    """Those who are in all of these."""
    narrower = [each for each in dict.fromkeys(audiences) if each is not EVERYONE]
    if NOBODY in narrower:
        return NOBODY
    if len(narrower) < 2:
        return narrower[0] if narrower else EVERYONE
    shared = Open()
    for each in narrower:
        shared.follow(each)
    return shared
