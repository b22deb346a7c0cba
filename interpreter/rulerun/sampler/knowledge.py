"""What a seat knows, in the terms that sampling and search work from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulerun.engine.play import Play
from rulerun.engine.shared_list import SharedList, joined
from rulerun.views.chapters import Chapter, last_chapter
from rulerun.views.happenings import DealBegun, Happening, Shuffled


@dataclass(frozen=True, eq=False, repr=False)
class DealStart:
    """A place in one seat's history: 0, or the first shuffle of a later deal.

    Games that share their past up to there share the very object, so it can be a key to that past.
    """

    at: int
    number: int
    """How many starts come before it."""
    earlier: "DealStart | None"


@dataclass(frozen=True)
class Knowledge:
    seat: int
    history: Sequence[Happening]
    first_dealer: int
    last_start: DealStart
    status: int
    to_move: int | None
    legal: int
    """How many moves the seat has now."""
    scores: Sequence[int]
    """Only once the game is over."""

    def deal_starts(self) -> list[int]:
        starts = [self.last_start]
        while earlier := starts[-1].earlier:
            starts.append(earlier)
        return [start.at for start in reversed(starts)]


def knowledge_of(play: Play, seat: int) -> Knowledge:
    past = last_chapter(play).carried(_past, seat)
    legal = len(play.legal) if seat == play.to_move else 0
    scores = play.scores if play.is_over else ()
    dealer = past.first_dealer or 0
    return Knowledge(
        seat, past.history, dealer, past.last_start, play.status, play.to_move, legal, scores
    )


class _Past(NamedTuple):
    history: SharedList[Happening]
    first_dealer: int | None
    last_start: DealStart
    awaits_shuffle: bool
    """A deal has begun that is not the first, and it has had no shuffle."""


def _past(before: _Past | None, chapter: Chapter, seat: int | None) -> _Past:
    history, dealer, start, awaits = before or _Past(
        SharedList(), None, DealStart(0, 0, None), False
    )
    happenings = chapter.happenings(seat)
    for at, happening in enumerate(happenings, len(history)):
        if isinstance(happening, DealBegun) and dealer is None:
            dealer = happening.dealer
        elif isinstance(happening, DealBegun):
            awaits = True
        elif isinstance(happening, Shuffled) and awaits:
            start, awaits = DealStart(at, start.number + 1, start), False
    return _Past(joined(history, happenings), dealer, start, awaits)
