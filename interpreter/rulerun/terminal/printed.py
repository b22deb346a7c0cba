"""A game as text from start to end: played by bots, or replayed from a record."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from rich.console import Console
from rich.text import Text

from rulerun.api.state import FailedInPlay
from rulerun.diagnostics.errors import RuleError
from rulerun.diagnostics.phrases import inert, printable
from rulerun.engine.log import Entry
from rulerun.engine.rules import Rules
from rulerun.terminal.account import Narrator, result_lines
from rulerun.terminal.pen import Pen
from rulerun.terminal.sitting import Sitting
from rulerun.views.happenings import DealBegun
from rulerun.views.playback import Playback
from rulerun.views.sight import Sight


def write(console: Console, lines: Iterable[Text]) -> None:
    for line in lines:
        if console.is_terminal:
            line.plain = printable(line.plain)
            console.print(line, soft_wrap=True)
        else:
            console.file.write(inert(line.plain.rstrip()) + "\n")


class Teller(Protocol):
    def lines(self, log: Sequence[Entry]) -> Iterator[Text]:
        """Those for what the log has gained since the last call."""


class Commentary:
    """Tells what the viewers see between them."""

    def __init__(self, rules: Rules, pen: Pen, viewers: Iterable[int]) -> None:
        self._playback, self._sight = Playback(rules), Sight(rules, viewers)
        self._narrator = Narrator(rules, pen)

    def lines(self, log: Sequence[Entry]) -> Iterator[Text]:
        sight, driver = self._sight, self._playback.driver
        try:
            while stretch := self._playback.advance(log):
                happenings = sight.happenings(stretch.events)
                if any(isinstance(each, DealBegun) for each in happenings):
                    yield Text()
                yield from self._narrator.told(happenings, lambda: sight.picture(driver))
        except RuleError:
            yield from self._narrator.lines(sight.happenings(driver.drain()))
            raise


def print_game(console: Console, sitting: Sitting, teller: Teller, play_on: bool) -> None:
    """With `play_on`, bots play the rest of it."""
    write(console, [Text(str(sitting.rules), "bold")])
    try:
        write(console, teller.lines(sitting.log))
        while play_on and not sitting.state.is_over:
            sitting.play_bot()
            write(console, teller.lines(sitting.log))
    except FailedInPlay as error:
        write(console, teller.lines(error.course.log))
        raise
    write(console, [Text(), *result_lines(sitting.state)])


def print_failed_game(console: Console, error: FailedInPlay, teller: Teller) -> None:
    """As far as it went."""
    write(console, [Text(str(error.rules), "bold")])
    write(console, teller.lines(error.course.log))
