"""A game as a chain of chapters, each from one decision to the next.

What is worked out from a chapter is kept with it, and a chapter is kept with the log's entry that
it ends on. So nothing is worked out twice, by a game or by any of its clones.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Self, TypeVar

from rulerun.engine.driver import Events
from rulerun.engine.play import Play
from rulerun.engine.rules import Rules
from rulerun.runtime.events import Status
from rulerun.views.happenings import Happening, Picture
from rulerun.views.playback import Bookmark, Playback
from rulerun.views.sight import WITH_EVENTS, Sight

_Found = TypeVar("_Found")


class Chapter:
    """The events up to a decision or the end, and the table there. The seat None is an onlooker.

    Threads may share it: at worst two of them work out the same thing.
    """

    def __init__(
        self, rules: Rules, earlier: Self | None, stretches: Sequence[Events], block: bytes
    ) -> None:
        self.rules, self.earlier, self._stretches, self.block = rules, earlier, stretches, block
        self._sights: dict[int | None, Sight] = earlier._sights if earlier else {}
        self._happenings: dict[int | None, list[Happening]] = {}
        self._carried: dict[Hashable, Any] = {}

    def _sight(self, seat: int | None) -> Sight:
        if seat not in self._sights:
            self._sights[seat] = Sight(self.rules, [] if seat is None else [seat])
        return self._sights[seat]

    def happenings(self, seat: int | None) -> Sequence[Happening]:
        """What the seat saw in this chapter."""
        if seat not in self._happenings:
            seen = map(self._sight(seat).happenings, self._stretches)
            self._happenings[seat] = [happening for stretch in seen for happening in stretch]
        return self._happenings[seat]

    def picture(self, seat: int | None) -> Picture:
        driver = self.rules.own_driver("python", WITH_EVENTS)
        driver.load(self.block)
        return self._sight(seat).picture(driver)

    def carried(
        self, carry: Callable[[_Found | None, Self, int | None], _Found], seat: int | None
    ) -> _Found:
        """Something that is built up for a seat, chapter by chapter, as far as this one.

        `carry` is given what it made of the chapter before, if any, and must leave that as it is.
        """
        key, waiting = (carry, seat), []
        chapter: Self | None = self
        while chapter and key not in chapter._carried:
            waiting.append(chapter)
            chapter = chapter.earlier
        before = chapter._carried[key] if chapter else None
        for chapter in reversed(waiting):
            before = chapter._carried[key] = carry(before, chapter, seat)
        found: _Found = self._carried[key]
        return found


def last_chapter(play: Play) -> Chapter:
    """Plays back the part of the log that has no chapters yet."""
    log, read = play.log, len(play.log)
    while read and log[read - 1].note is None:
        read -= 1
    chapter: Chapter | None = log[read - 1].note if read else None
    if chapter and read == len(log):
        return chapter
    playback = Playback(play.rules, driver=play.rules.own_driver("python", WITH_EVENTS))
    if chapter:
        playback.turn_to(Bookmark(chapter.block, Status.DECISION, read))
    stretches: list[Events] = []
    while stretch := playback.advance(log):
        stretches.append(stretch.events)
        if stretch.status != Status.PAUSE:
            stop = playback.bookmark()
            chapter, stretches = Chapter(play.rules, chapter, stretches, stop.block), []
            log[stop.entries_read - 1].note = chapter
    assert chapter
    return chapter
