"""A game played back stop by stop, and told to whoever asks as they saw it."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rulerun.diagnostics.errors import RuleError
from rulerun.engine.driver import Events
from rulerun.engine.log import Entry
from rulerun.engine.rules import Rules
from rulerun.engine.stepper import OUTCOMES
from rulerun.model.shapes import Decision
from rulerun.runtime.events import Event, Status
from rulerun.session.telling import Telling
from rulerun.views.happenings import Picture, Reading, Said
from rulerun.views.playback import Bookmark, Playback
from rulerun.views.sight import Sight

_MARK_EVERY = 128
"""In stops. A mark takes a state block's memory, and a retelling starts a mark or two early."""
_DEAL, _DEAL_END = int(Event.DEAL), int(Event.DEAL_END)


@dataclass(frozen=True)
class _Mark:
    bookmark: Bookmark
    stops: int
    deals: int


class Story:
    """Playing back is quick and wording is slow, so nothing is worded until somebody asks.

    Then only as much of the past is gone through again as they can be shown.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules, self._playback = rules, Playback(rules)
        self._onlooker = Sight(rules, [])
        self._log: Sequence[Entry] = ()
        self._status: Status | None = None
        self._tellings: dict[tuple[frozenset[int], int], Telling] = {}
        self._marks: list[_Mark] = []
        self._deals = 0
        self._events: Events = []
        self.stops = 0
        """A game that is opened again comes to the same count."""
        self.moves = 0
        self.pauses_passed = 0
        self.standings: dict[int, tuple[Reading, ...]] = {}
        """The public values after each deal, by its number."""
        self._mark()

    def _mark(self) -> None:
        self._marks.append(_Mark(self._playback.bookmark(), self.stops, self._deals))

    @property
    def is_paused(self) -> bool:
        return self._status is Status.PAUSE

    @property
    def decision(self) -> Decision:
        """The one that it stands at."""
        return self._rules.decisions[self._playback.driver.field("decision")]

    @property
    def sayings(self) -> int:
        """How many things the definition has just said, which people need time to read."""
        happenings = self._onlooker.happenings(self._events)
        return len([each for each in happenings if isinstance(each, Said) and str(each)])

    def public_picture(self) -> Picture:
        return self._onlooker.picture(self._playback.driver)

    def advance(self, log: Sequence[Entry]) -> bool:
        """Plays back to the next stop, if the log holds one. The log may grow between calls.

        If a rule fails, what led up to that is the news.
        """
        self._log, driver = log, self._playback.driver
        try:
            stretch = self._playback.advance(log)
        except RuleError:
            events = driver.drain()
            for telling in self._tellings.values():
                telling.break_off(events)
            raise
        if stretch is None:
            return False
        for telling in self._tellings.values():
            telling.hear(stretch, driver)
        if self._status is Status.PAUSE:
            self.pauses_passed += 1
        elif self._status is Status.DECISION:
            self.moves += 1
        self._status, self._events = stretch.status, stretch.events
        kinds = [event[0] for event in stretch.events]
        self._deals += kinds.count(_DEAL)
        if _DEAL_END in kinds or stretch.status in OUTCOMES:
            self.standings[self._deals] = self._onlooker.readings(driver)
        self.stops += 1
        if self.stops % _MARK_EVERY == 0:
            self._mark()
        return True

    def go_on(self, log: Sequence[Entry]) -> None:
        """Plays back to the next pause, or else to the end of the log."""
        while self.advance(log) and not self.is_paused:
            pass

    def telling(self, seats: Iterable[int], lines: int) -> Telling:
        """For these seats between them, with its last so many lines. It keeps up from now on."""
        key = frozenset(seats), lines
        if key not in self._tellings:
            self._tellings[key] = self._caught_up(*key)
        return self._tellings[key]

    def _caught_up(self, seats: frozenset[int], lines: int) -> Telling:
        if not self.stops:
            return Telling(self._rules, seats, lines)
        # Most stops have a line or more.
        stops = max(1, lines)
        while True:
            (telling,) = deque(self.retold(seats, stops, lines), maxlen=1)
            if len(telling.lines) == lines or stops >= self.stops:
                return telling
            stops *= 2

    def retold(self, seats: Iterable[int], stops: int, lines: int = 0) -> Iterator[Telling]:
        """One new telling, as it stands at each of the last so many stops."""
        first = max(0, self.stops - stops)
        mark = self._mark_for(first)
        playback = Playback(self._rules)
        playback.turn_to(mark.bookmark)
        telling = Telling(self._rules, seats, lines, mark.deals)
        for stop in range(mark.stops, self.stops):
            stretch = playback.advance(self._log)
            assert stretch, "it has been played back this far before"
            if stop < first:
                telling.overhear(stretch, playback.driver)
            else:
                telling.hear(stretch, playback.driver)
                yield telling

    def _mark_for(self, stop: int) -> _Mark:
        """The latest from which a telling is, by this stop, the same as one from the start.

        It remembers back to the start of the deal, and a round of the table before that.
        """
        at = max(0, stop - self._rules.setup.players) // _MARK_EVERY
        deals = self._marks[at].deals
        while at and self._marks[at].deals == deals:
            at -= 1
        return self._marks[at]
