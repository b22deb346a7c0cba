"""A game as some seats have been told it."""

from collections import deque
from collections.abc import Iterable
from itertools import islice

from rulerun.engine.driver import Driver, Events
from rulerun.engine.rules import Rules
from rulerun.narration.account import Account, Line
from rulerun.session.scene import Scene
from rulerun.views.happenings import Happening, Picture
from rulerun.views.playback import Stretch
from rulerun.views.sight import Sight


class Telling:
    """It gives out nothing that has not come through its `Sight`."""

    def __init__(self, rules: Rules, seats: Iterable[int], lines: int, deals: int = 0) -> None:
        """It keeps so many `lines`, and starts when so many `deals` have begun."""
        self._sight, self._account = Sight(rules, seats), Account(rules, deals)
        self._driver: Driver | None = None
        self._unread = 0
        self.scene = Scene(rules)
        self.lines: deque[Line] = deque(maxlen=lines)
        self.news: list[Line] = []
        """The lines since the stop before."""

    def hear(self, stretch: Stretch, driver: Driver) -> None:
        """The driver has just played the stretch."""
        self._add(self._account.told(self._followed(stretch, driver), self.picture))

    def overhear(self, stretch: Stretch, driver: Driver) -> None:
        """Like `hear`, but nothing is put into words."""
        self._account.pass_over(self._followed(stretch, driver))

    def break_off(self, events: Events) -> None:
        """Tells of events that lead to no stop, since a rule failed."""
        self._add(self._account.lines(self._sight.happenings(events)))

    def _followed(self, stretch: Stretch, driver: Driver) -> list[Happening]:
        happenings, self._driver = self._sight.happenings(stretch.events), driver
        self.scene.follow(happenings, stretch.status, driver.field("decision"))
        return happenings

    def _add(self, lines: list[Line]) -> None:
        self.news = lines
        self.lines += lines
        self._unread += len(lines)

    def picture(self) -> Picture:
        """The table at the last stop."""
        assert self._driver
        return self._sight.picture(self._driver)

    def last(self, count: int) -> list[Line]:
        return list(islice(reversed(self.lines), count))[::-1]

    def unread(self) -> list[Line]:
        """The lines since this was last asked."""
        count, self._unread = self._unread, 0
        return self.last(count)
