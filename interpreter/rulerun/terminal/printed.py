"""A game as text from start to end: played by bots, or replayed from a record."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from rich.console import Console
from rich.text import Text

from rulerun.diagnostics.errors import RuleError
from rulerun.diagnostics.phrases import listed, one_line
from rulerun.engine.log import Entry
from rulerun.engine.play import FailedInPlay
from rulerun.engine.rules import Rules
from rulerun.session.session import Session
from rulerun.session.story import Story
from rulerun.terminal.account import account_lines, result_lines
from rulerun.terminal.console import write
from rulerun.terminal.pen import Pen


class Teller(Protocol):
    for_author: bool
    """It shows every secret."""

    def lines(self, log: Sequence[Entry]) -> Iterator[Text]:
        """Those for what the log has gained since the last call."""


class Commentary:
    """Tells what the viewers see between them."""

    for_author = False

    def __init__(self, rules: Rules, pen: Pen, viewers: Iterable[int]) -> None:
        self._pen, self._story = pen, Story(rules)
        self._telling = self._story.telling(viewers, lines=0)

    def lines(self, log: Sequence[Entry]) -> Iterator[Text]:
        try:
            while self._story.advance(log):
                if any(line.is_heading for line in self._telling.news):
                    yield Text()
                yield from account_lines(self._pen, self._telling.news)
        except RuleError:
            yield from account_lines(self._pen, self._telling.news)
            raise


def print_game(console: Console, session: Session, teller: Teller, play_on: bool) -> None:
    """With `play_on`, bots play the rest of it."""
    write(console, [Text(str(session.rules), "bold")])
    if names := [f"{one_line(name)} (seat {seat})" for seat, name in enumerate(session.names)]:
        write(console, [Text(f"The players are {listed(names, 'and', len(names))}.")])
    try:
        write(console, teller.lines(session.log))
        while play_on and not session.state.is_over:
            session.play_bot()
            write(console, teller.lines(session.log))
    except FailedInPlay as error:
        write(console, teller.lines(error.course.log))
        raise
    write(console, [Text(), *result_lines(Pen.of(console), session, teller.for_author)])


def print_failed_game(console: Console, error: FailedInPlay, teller: Teller) -> None:
    """As far as it went."""
    write(console, [Text(str(error.rules), "bold")])
    write(console, teller.lines(error.course.log))
