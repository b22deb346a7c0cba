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
    """Chance as an origin has it, for one run of one driver. Each outcome joins `entries`."""

    def __init__(self, origin: Origin, stacking: Stacking | None = None, shuffles: int = 0) -> None:
        """`shuffles` is how many the game has had."""
        self._origin, self._stacking, self.shuffles = origin, stacking, shuffles
        self.entries: list[Entry] = []
        self._has_seeded = False

    def _settle(self, driver: Driver, draws: list[int] | None) -> None:
        if not self._has_seeded:
            driver.seed(self._origin.seed, self._origin.number)
            self._has_seeded = True
        driver.settle(draws)

    def draw_lot(self, driver: Driver) -> bool:
        self._settle(driver, None if self._origin.dealer is None else [self._origin.dealer])
        self.entries.append(Lot(driver.field("subject")))
        return True

    def shuffle(self, driver: Driver) -> bool:
        cards = self._stacking(driver, self.shuffles) if self._stacking else None
        if cards is None:
            self._settle(driver, None)
        else:
            driver.stack(cards)
        self.entries.append(Shuffle(tuple(driver.cards(driver.field("subject"))[::-1])))
        self.shuffles += 1
        return True


class Logged:
    """Chance as a log has it. It is left open where the log ends."""

    def __init__(self) -> None:
        self.log: Sequence[Entry] = ()
        self.entries_read = 0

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
