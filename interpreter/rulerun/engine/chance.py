"""Where a stepper's chance comes from: a seed and stacked decks, a log, or nowhere."""

from collections import Counter
from collections.abc import Callable, Sequence

from rulerun.diagnostics.errors import SetupError
from rulerun.diagnostics.phrases import listed
from rulerun.engine.driver import Driver
from rulerun.engine.log import Entry, Lot, Origin, Shuffle
from rulerun.engine.notation import Card

Stacking = Callable[[Driver, int], list[int] | None]
"""The cards that the game's shuffle of this index must give, top first. None leaves it to luck."""


class Seeded:
    """Chance as an origin has it. What comes out is added to `entries`."""

    def __init__(self, origin: Origin, stacking: Stacking | None = None, shuffles: int = 0) -> None:
        """`shuffles` is how many the game has had."""
        self._origin, self._stacking, self.shuffles = origin, stacking, shuffles
        self.entries: list[Entry] = []

    def draw_lot(self, driver: Driver) -> bool:
        origin = self._origin
        driver.seed(origin.seed, origin.number)
        driver.settle(None if origin.dealer is None else [origin.dealer])
        self.entries.append(Lot(driver.field("subject")))
        return True

    def shuffle(self, driver: Driver) -> bool:
        cards = self._stacking(driver, self.shuffles) if self._stacking else None
        if cards is None:
            driver.seed(self._origin.seed, self._origin.number)
            driver.settle(None)
        else:
            driver.stack(cards)
        self.entries.append(Shuffle(tuple(driver.cards(driver.field("subject"))[::-1])))
        self.shuffles += 1
        return True


class Logged:
    """Chance as a log has it. It is left open where the log ends."""

    def __init__(self, entries_read: int = 0) -> None:
        self.log: Sequence[Entry] = ()
        self.entries_read = entries_read

    def next_entry(self) -> Entry | None:
        if self.entries_read == len(self.log):
            return None
        self.entries_read += 1
        return self.log[self.entries_read - 1]

    def draw_lot(self, driver: Driver) -> bool:
        if entry := self.next_entry():
            assert isinstance(entry, Lot)
            driver.settle([entry.dealer])
        return entry is not None

    def shuffle(self, driver: Driver) -> bool:
        if entry := self.next_entry():
            assert isinstance(entry, Shuffle)
            driver.stack(entry.cards)
        return entry is not None


class LeftOpen:
    """For a caller that lists the outcomes itself."""

    def draw_lot(self, driver: Driver) -> bool:
        return False

    def shuffle(self, driver: Driver) -> bool:
        return False


def stacked(
    names: Sequence[Card], decks: Sequence[Sequence[int]], driver: Driver, index: int
) -> list[int] | None:
    """A `Stacking` from an origin's decks. Raises `SetupError` if the deck does not fit."""
    if index >= len(decks):
        return None
    present, deck = driver.cards(driver.field("subject")), decks[index]
    have, want = (Counter(names[card].name for card in cards) for cards in (present, deck))
    if have != want:
        faults = [("lacks", have - want), ("should not have", want - have)]
        wrong = [f"{verb} {listed(cards.elements(), 'and', 8)}" for verb, cards in faults if cards]
        message = f"must hold exactly the {len(present)} cards shuffled"
        raise SetupError(f"deck {index + 1} {message}, but it {' and '.join(wrong)}", deck=index)
    twins: dict[Card, list[int]] = {}
    for card in present:
        twins.setdefault(names[card], []).append(card)
    return [twins[names[card]].pop() for card in deck]
