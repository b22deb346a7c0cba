"""Makes half-typed text readable, without moving anything that is in it."""

import re
from collections.abc import Callable
from typing import TypeVar

from rulerun.diagnostics.errors import DefinitionError
from rulerun.diagnostics.source import Source
from rulerun.syntax.terms import Form, may_follow

MOST_MENDED = 5
"""Lines that are left out of a text, to read the rest."""
_CLOSERS = {"[": "]", "{": "}", '"': '"'}
_FINISHERS = ("", ")", "to", "then", "else", "with", "=", "empty", "x", "from", "in", "face")
"""What to put after an unfinished expression or step, in the order of preference."""
_MOST_FINISHERS = 20

_Read = TypeVar("_Read")


def without_line(source: Source, number: int) -> str:
    start, line = source.line_starts[number - 1], source.line(number)
    return source.text[:start] + " " * len(line) + source.text[start + len(line) :]


def past_mistakes(
    read: Callable[[Source], _Read], source: Source, sparing: int | None = None
) -> _Read | None:
    """Leaves out each line that stops the reading. None if that is the line `sparing`."""
    for _ in range(MOST_MENDED + 1):
        try:
            return read(source)
        except DefinitionError as error:
            if (at_fault := error.diagnostics[0].line) == sparing:
                break
            source = Source(source.name, without_line(source, at_fault))
    return None


def closers_for(line: str) -> str:
    """For the brackets and quotation marks that one line of YAML leaves open."""
    waiting: list[str] = []
    for sign in re.findall(r'[][{}"]', line):
        if waiting and sign == waiting[-1]:
            waiting.pop()
        elif sign in _CLOSERS:
            waiting.append(_CLOSERS[sign])
    return "".join(reversed(waiting))


def finished(text: str, form: Form) -> str | None:
    """The text, with whatever it takes after it to be parsed."""
    for _ in range(_MOST_FINISHERS):
        following = may_follow(text, form) or set()
        word = next((each for each in _FINISHERS if each in following), None)
        if not word:
            return None if word is None else text
        text += f" {word}"
    return None
