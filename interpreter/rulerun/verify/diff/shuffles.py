"""Gives two games the same shuffles, though their packs or their numbers of shuffles differ."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Order:
    """What one shuffle gave."""

    zone: str
    cards: tuple[str, ...]
    """Top first."""


class Shuffles:
    """Whichever game comes to a shuffle first leaves its order here for the other."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._fresh: tuple[list[Order], list[Order]] = [], []
        """For each game, what the other has left since the last decision."""
        self._stale: tuple[list[Order], list[Order]] = [], []

    def leave(self, game: int, order: Order) -> None:
        self._fresh[1 - game].append(order)

    def next_stretch(self) -> None:
        """An order that was not taken may yet be, by a game that shuffles a little later."""
        for fresh, stale in zip(self._fresh, self._stale, strict=True):
            if fresh:
                stale[:] = fresh
                fresh.clear()

    def take(self, game: int, zone: str, cards: Sequence[str]) -> tuple[str, ...] | None:
        """The other game's order for these cards, if it has had a shuffle like this one."""
        held = Counter(cards)
        for waiting in self._fresh[game], self._stale[game]:
            for order in waiting:
                if Counter(order.cards) == held:
                    waiting.remove(order)
                    return order.cards
        for order in self._fresh[game]:
            if order.zone == zone:
                self._fresh[game].remove(order)
                return self._fitted(order.cards, held)
        return None

    def _fitted(self, order: Sequence[str], held: Counter[str]) -> tuple[str, ...]:
        """The cards in common keep their order, and the rest go in at random."""
        left, fitted, luck = held.copy(), [], random.Random(self._seed)
        for card in order:
            if left[card]:
                left[card] -= 1
                fitted.append(card)
        for card in sorted(left.elements()):
            fitted.insert(luck.randint(0, len(fitted)), card)
        return tuple(fitted)
