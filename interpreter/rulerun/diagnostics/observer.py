"""Lets an editor look over the checker's shoulder, so that it need work nothing out again.

The reader and the checker tell the current `Observer` what they find each word to mean. The usual
one ignores it. Arguments that are `Any` belong to later packages.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from rulerun.diagnostics.source import Span


class Observer:
    def unsaved(self, path: Path) -> str | None:
        """The text to read in place of a file's."""
        return None

    def code(self, text: str, form: str, locate: Callable[[int, int], Span]) -> str:
        """An expression or step is about to be parsed. Gives the text to parse."""
        return text

    def game(self, root: Any, names: Any) -> None:
        """A tree is about to be checked, and its `Names` filled."""

    def value(self, word: Span, scope: Any, hint: Any, arguments: list[Any], value: Any) -> None:
        """A word of an expression has come to this `Value`."""

    def step(self, word: Span, scope: Any) -> None:
        """A word names what a step runs or sets."""

    def local(self, local: Any) -> None:
        """An author names a `Local`."""

    def ending(self, word: Span) -> None:
        """A word follows `end`."""

    def mention(self, word: Span, declared_at: Span) -> None:
        """Outside any expression, as in a path or a scenario, a word names something."""

    def literal(self, value: Any, declared_at: Span | None) -> None:
        """A word is a suit, rank, value or card, which goes by where its rank is written."""

    def choices(self, words: Span, what: str, known: Iterable[str]) -> None:
        """Outside any expression, these are what may stand at a place."""

    def slip(self, word: str, meant: str) -> None:
        """A message is about to suggest one word for another."""


_NOBODY = Observer()
_current = ContextVar("observer", default=_NOBODY)
observer = _current.get


@contextmanager
def observed_by(someone: Observer) -> Iterator[None]:
    token = _current.set(someone)
    try:
        yield
    finally:
        _current.reset(token)
