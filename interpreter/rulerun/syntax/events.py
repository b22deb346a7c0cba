"""The YAML parser's events for a text. Whatever stops the parser becomes a diagnostic."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import yaml

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import DefinitionError, fault
from rulerun.diagnostics.report import Diagnostic
from rulerun.diagnostics.source import Source, Span
from rulerun.syntax import yaml_mistakes

_LONGEST_KEPT = 30_000
# The group is atomic since Python before 3.11.5 can keep half a match of a plain one.
_EMPTY_LINES = re.compile("(?> *+(?:#[^\n\r\x85\u2028\u2029]*+)?\n)++")


def events_of(source: Source) -> Iterator[yaml.Event]:
    """A long text is parsed only as far as it is read, so that one past a limit is soon refused."""
    if len(source.text) > _LONGEST_KEPT:
        yield from _parsed(source)
        return
    events, diagnostics = _kept(source)
    yield from events
    if diagnostics:
        raise DefinitionError(*diagnostics)


@lru_cache(maxsize=16)
def _kept(source: Source) -> tuple[list[yaml.Event], list[Diagnostic]]:
    """A library is read for each of its games, and by an editor at each keystroke."""
    events: list[yaml.Event] = []
    try:
        for event in _parsed(source):
            events.append(event)
    except DefinitionError as error:
        return events, error.diagnostics
    return events, []


def _parsed(source: Source) -> Iterator[yaml.Event]:
    yaml_mistakes.refuse_odd_blanks(source)
    try:
        parser = _Parser(source)
        while event := parser.get_event():  # type: ignore[no-untyped-call]
            if isinstance(event, yaml.ScalarEvent):
                parser.check_length(event.start_mark, event.end_mark)
            yield event
    except yaml.YAMLError as error:
        raise yaml_mistakes.explain(source, error) from None
    except (ValueError, OverflowError):
        where = Span(source, parser.index, parser.index + 1)
        raise fault(where, "yaml", "YAML cannot read this: the number is too large") from None


class _Parser(yaml.SafeLoader):
    """PyYAML takes seconds over a megabyte, so this gives up on a long value part of the way."""

    def __init__(self, source: Source) -> None:
        # A tab that indents has been refused. PyYAML would refuse the harmless ones too.
        super().__init__(source.text.replace("\t", " "))
        self._source = source

    def check_length(self, start: Any, end: Any) -> None:
        if end.index - start.index > limits.TEXT_LENGTH:
            message = f"the limit on a value's length, {limits.TEXT_LENGTH:,} characters"
            where = Span(self._source, start.index, start.index + 1)
            raise fault(where, "limit", f"this is past {message}")

    def scan_to_next_token(self) -> None:
        # Whole lines of comment are passed over at once, not a character at a time.
        if lines := _EMPTY_LINES.match(self.buffer, self.pointer):
            self.index += len(lines[0])
            self.line += lines[0].count("\n")
            self.pointer, self.column = lines.end(), 0
            self.allow_simple_key |= not self.flow_level
        super().scan_to_next_token()

    def scan_block_scalar(self, style: str) -> Any:
        self._block_start = self.get_mark()
        return super().scan_block_scalar(style)

    def scan_block_scalar_breaks(self, indent: int) -> Any:
        self.check_length(self._block_start, self)
        return super().scan_block_scalar_breaks(indent)

    def scan_plain_spaces(self, indent: int, start_mark: Any) -> Any:
        self.check_length(start_mark, self)
        return super().scan_plain_spaces(indent, start_mark)

    def scan_flow_scalar_spaces(self, double: bool, start_mark: Any) -> Any:
        self.check_length(start_mark, self)
        return super().scan_flow_scalar_spaces(double, start_mark)
