"""A sitting played back stop by stop, and told to each seat as that seat saw it."""

from collections.abc import Iterable
from functools import partial

from rich.text import Text

from rulerun.engine.rules import Rules
from rulerun.runtime.events import Status
from rulerun.terminal.account import Narrator
from rulerun.terminal.pen import Pen
from rulerun.terminal.sitting import Sitting
from rulerun.views.happenings import Picture
from rulerun.views.playback import Playback
from rulerun.views.sight import Sight

_LONGEST_ACCOUNT = 5_000


class _Telling:
    def __init__(self, rules: Rules, seats: Iterable[int], pen: Pen) -> None:
        self.sight, self.narrator = Sight(rules, seats), Narrator(rules, pen)
        self.lines: list[Text] = []
        self.shown = 0


class Story:
    """The viewer None is everyone at the keyboard: an onlooker, or with only bots, every seat."""

    def __init__(self, sitting: Sitting, pen: Pen) -> None:
        self._sitting, rules = sitting, sitting.rules
        self._playback = Playback(rules)
        everyone = [] if sitting.humans else range(rules.setup.players)
        self._tellings: dict[int | None, _Telling] = {
            seat: _Telling(rules, [seat], pen) for seat in sitting.humans
        }
        if len(sitting.humans) != 1:
            self._tellings[None] = _Telling(rules, everyone, pen)
        self._onlooker = Sight(rules, [])
        self.pauses = 0

    def advance(self) -> bool:
        """Plays back to the next pause and returns True, or else to the end of the log."""
        while stretch := self._playback.advance(self._sitting.log):
            for telling in self._tellings.values():
                happenings = telling.sight.happenings(stretch.events)
                table = partial(telling.sight.picture, self._playback.driver)
                telling.lines += telling.narrator.told(happenings, table)
                if len(telling.lines) > 2 * _LONGEST_ACCOUNT:
                    del telling.lines[:_LONGEST_ACCOUNT]
                    telling.shown = max(0, telling.shown - _LONGEST_ACCOUNT)
            if stretch.status == Status.PAUSE:
                self.pauses += 1
                return True
        return False

    @property
    def decision(self) -> int:
        return self._playback.driver.field("decision")

    def picture(self, viewer: int | None) -> Picture:
        return self._tellings[viewer].sight.picture(self._playback.driver)

    def public(self) -> Picture:
        return self._onlooker.picture(self._playback.driver)

    def account(self, viewer: int | None) -> list[Text]:
        return self._tellings[viewer].lines

    def news(self, viewer: int | None) -> list[Text]:
        """The lines since this viewer last asked."""
        telling = self._tellings[viewer]
        lines, telling.shown = telling.lines[telling.shown :], len(telling.lines)
        return lines
