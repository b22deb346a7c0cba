"""The values of a counted choice: amounts between two bounds, or groups of some cards.

They are in the order that `runtime.routines.families` has them. A value is a tuple of numbers.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, groupby

from rulerun.engine.notation import Card, Plain

Picked = tuple[int, ...]


@dataclass(frozen=True)
class Amounts:
    least: int
    most: int

    def __iter__(self) -> Iterator[Picked]:
        return ((number,) for number in range(self.least, self.most + 1))

    def at(self, place: int) -> Picked:
        return (self.least + place,)

    def place_of(self, chosen: Sequence[Plain]) -> int | None:
        match chosen:
            case [int(number)] if self.least <= number <= self.most:
                return number - self.least
        return None

    def notable(self) -> list[Picked]:
        """Both ends, and some between that double as they go."""
        steps = (2**power for power in range((self.most - self.least).bit_length()))
        numbers = {self.least, *(self.least + step for step in steps), self.most}
        return [(number,) for number in sorted(numbers)]

    def nearest(self, number: int) -> Picked:
        return (max(self.least, min(number, self.most)),)


@dataclass(frozen=True)
class Groups:
    pool: Picked
    """In pack order."""
    cards: tuple[Card, ...]
    """What each of the pool is."""
    least: int
    most: int

    @cached_property
    def _past_twins(self) -> tuple[int, ...]:
        """By place in the pool: the first place after it that has a different card."""
        ends: list[int] = []
        for _, twins in groupby(card.name for card in self.cards):
            count = len(list(twins))
            ends += [len(ends) + count] * count
        return tuple(ends)

    @cached_property
    def _ways(self) -> list[list[int]]:
        return _ways(self._past_twins, self.most)

    def __iter__(self) -> Iterator[Picked]:
        has_twins = len(set(self._past_twins)) < len(self.pool)
        for size in range(self.least, self.most + 1):
            if has_twins:
                yield from (self._of_size(size, place) for place in range(self._ways[0][size]))
            else:
                yield from combinations(self.pool, size)

    def at(self, place: int) -> Picked:
        size = self.least
        while place >= self._ways[0][size]:
            place, size = place - self._ways[0][size], size + 1
        return self._of_size(size, place)

    def _of_size(self, size: int, place: int) -> Picked:
        group: list[int] = []
        at = 0
        while len(group) < size:
            if place < (with_it := self._ways[at + 1][size - len(group) - 1]):
                group.append(self.pool[at])
                at += 1
            else:
                place, at = place - with_it, self._past_twins[at]
        return tuple(group)

    def _places(self, names: Sequence[str]) -> list[int] | None:
        """Where these cards are in the pool, ascending. None if some are not there."""
        free: dict[str, list[int]] = {}
        for at, card in reversed(list(enumerate(self.cards))):
            free.setdefault(card.name, []).append(at)
        found = [free[name].pop() for name in names if free.get(name)]
        return sorted(found) if len(found) == len(names) else None

    def place_of(self, chosen: Sequence[Plain]) -> int | None:
        wanted = self._places([str(card) for card in chosen])
        if wanted is None or not self.least <= len(wanted) <= self.most:
            return None
        place, at = sum(self._ways[0][self.least : len(wanted)]), 0
        for taken, goal in enumerate(wanted):
            while at < goal:
                place += self._ways[at + 1][len(wanted) - taken - 1]
                at = self._past_twins[at]
            at += 1
        return place

    def notable(self) -> list[Picked]:
        """One of each size, and one with each card."""
        sizes = range(self.least, self.most + 1)
        found = [self.pool[:size] for size in sizes]
        for own in sorted({0, *self._past_twins})[:-1] if self.most else ():
            others = [each for each in self.pool if each != self.pool[own]]
            found.append(tuple(sorted([self.pool[own], *others[: max(0, self.least - 1)]])))
        return list(dict.fromkeys([*found, self._of_size(self.most, self._ways[0][self.most] - 1)]))

    def beginning(self, names: Sequence[str]) -> list[Picked]:
        """These cards if they are a group, and a longer one for each card that can come next."""
        if (places := self._places(names)) is None:
            return []
        begun = tuple(self.pool[at] for at in places)
        found, at = [begun], places[-1] + 1 if places else 0
        while at < len(self.pool):
            found.append(begun + self.pool[at : at + max(1, self.least - len(begun))])
            at = self._past_twins[at]
        return [group for group in found if self.least <= len(group) <= self.most]


@lru_cache(maxsize=64)
def _ways(past_twins: tuple[int, ...], most: int) -> list[list[int]]:
    """By place in a pool, and then by size: the groups among the cards from that place on."""
    ways = [[1] + [0] * most] * (len(past_twins) + 1)
    for at in reversed(range(len(past_twins))):
        pairs = zip(ways[at + 1], ways[past_twins[at]][1:], strict=False)
        ways[at] = [1, *(with_it + without for with_it, without in pairs)]
    return ways
