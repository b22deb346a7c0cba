"""The ways through a game, and whether a seat can tell which was taken.

A *landmark* is a point that leaves a mark in every view: a decision, or either end of a deal. A
branch on a secret is no secret if its ways lead to landmarks that look different.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rulerun.model.knowledge.audiences import Audience, Open


@dataclass(eq=False)
class Point:
    looks: int = 0
    """Of a landmark: a bit for each mark that it can leave."""
    onward: list["Point"] = field(default_factory=list)
    ahead: int = 0
    """The looks of the landmarks that can come next."""


class Paths:
    def __init__(self) -> None:
        self._points: list[Point] = []
        self._bits: dict[str, int] = {}
        self._forks: list[tuple[Point, Audience, Open]] = []
        self._landmarks: list[tuple[Point, Audience, Open]] = []

    @property
    def landmarks(self) -> int:
        return len(self._landmarks)

    def point(self, *before: Point) -> Point:
        self._points.append(point := Point())
        for each in before:
            each.onward.append(point)
        return point

    def fork(self, point: Point, test: Audience) -> Audience:
        """Who can tell which way play goes from this point."""
        self._forks.append((point, test, told := Open()))
        return told

    def landmark(self, point: Point, marks: Iterable[str], arrival: Audience) -> Audience:
        """Who can tell that play has passed this point, where `arrival` saw it coming."""
        for mark in marks:
            point.looks |= self._bits.setdefault(mark, 1 << len(self._bits))
        self._landmarks.append((point, arrival, told := Open()))
        return told

    def close(self) -> None:
        """Settles what `fork` and `landmark` gave, now that every path is known."""
        self._look_ahead()
        for point, test, told in self._forks:
            if _repeated(each.ahead for each in point.onward):
                told.follow(test)
        alike = _repeated(point.looks for point, _, _ in self._landmarks)
        for point, arrival, told in self._landmarks:
            if point.looks & alike:
                told.follow(arrival)

    def _look_ahead(self) -> None:
        """Only loops lead to an earlier point, so this takes a sweep for each level of them."""
        is_settled = False
        while not is_settled:
            is_settled = True
            for point in reversed(self._points):
                ahead = point.looks
                for each in () if point.looks else point.onward:
                    ahead |= each.ahead
                is_settled &= ahead == point.ahead
                point.ahead = ahead


def _repeated(masks: Iterable[int]) -> int:
    """The bits that are in more than one."""
    once = twice = 0
    for mask in masks:
        twice |= once & mask
        once |= mask
    return twice
