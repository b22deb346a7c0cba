"""The texts that are open in the editor, and its way of counting places in them."""

import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import DefinitionError
from rulerun.diagnostics.report import Report
from rulerun.diagnostics.source import Source, Span
from rulerun.syntax.decode import tidied
from rulerun.syntax.reader import Budget, read_tree
from rulerun.syntax.sources import game_beside
from rulerun.verify.changed import is_a_definition
from rulerun.verify.checking import may_be_ours

_LINE_END = re.compile(r"\r\n|\r|\n")
_VERSION_LINE = re.compile(r"^rulerun *:", re.MULTILINE)
_MAY_BE_OURS = re.compile(r"^(extends|phases) *:|^\{", re.MULTILINE)


def real(path: str | Path) -> Path:
    return Path(os.path.realpath(path))


@dataclass(frozen=True)
class Document:
    uri: str
    path: Path
    raw: str
    """As the editor has it. It may have a byte order mark, other line ends, and loose accents."""
    units_in: Callable[[str], int] = field(repr=False)
    """The length of some text, as the editor counts."""

    @cached_property
    def source(self) -> Source:
        return Source(str(self.path), tidied(self.raw))

    @cached_property
    def _lines(self) -> list[str]:
        return _LINE_END.split(self.raw)

    def offset(self, position: types.Position) -> int:
        if position.line >= len(self._lines):
            return len(self.source.text)
        line = self._lines[position.line]
        ends = range(len(line))
        end = bisect_left(ends, position.character, key=lambda end: self.units_in(line[:end]))
        return self.source.line_starts[position.line] + len(tidied(line[:end]))

    def position(self, offset: int) -> types.Position:
        number = bisect_right(self.source.line_starts, offset) - 1
        line, end = self._lines[number], offset - self.source.line_starts[number]
        if not line.isascii():
            ends = range(1, len(line) + 1)
            end = bisect_right(ends, end, key=lambda end: len(tidied(line[:end])))
        return types.Position(number, self.units_in(line[:end]))

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def is_a_definition(self) -> bool | None:
        """None if it may be one, but cannot be read just now."""
        text = self.source.text
        if _VERSION_LINE.search(text):
            return True
        if (game := game_beside(self.path)) != self.path and game.is_file():
            return may_be_ours(game)
        if not _MAY_BE_OURS.search(text) or len(text) > limits.FILE_BYTES:
            return False
        try:
            return is_a_definition(read_tree(self.source, Report(), Budget()))
        except DefinitionError:
            return None


class Documents:
    def __init__(self, units_in: Callable[[str], int]) -> None:
        self._units_in = units_in
        self.open: dict[Path, Document] = {}
        self.ours: set[Path] = set()
        """Those that are definitions or scenarios. Any other is only read for those."""

    def path_of(self, uri: str) -> Path:
        """A text that has never been saved is taken to lie in the current folder."""
        return real(to_fs_path(uri) or re.sub(r"\W+", "-", uri) + ".yaml")

    def update(self, uri: str, text: str) -> Path:
        path = self.path_of(uri)
        document = self.open[path] = Document(uri, path, text, self._units_in)
        if is_ours := document.is_a_definition():
            self.ours.add(path)
        elif is_ours is False:
            self.ours.discard(path)
        return path

    def close(self, uri: str) -> Path:
        path = self.path_of(uri)
        self.open.pop(path, None)
        self.ours.discard(path)
        return path

    def ours_at(self, uri: str) -> Document | None:
        path = self.path_of(uri)
        return self.open[path] if path in self.ours else None

    @property
    def texts(self) -> dict[Path, str]:
        return {path: document.raw for path, document in self.open.items()}

    def holding(self, source: Source) -> Document | None:
        """The open document, or else the file. None for a text that the checker made up."""
        path = real(source.name)
        if path in self.open:
            return self.open[path]
        try:
            raw = path.read_bytes().decode("utf-8-sig", "replace")
        except OSError:
            return None
        raw = raw if tidied(raw) == source.text else source.text
        return Document(from_fs_path(str(path)) or path.as_uri(), path, raw, self._units_in)

    def locations(self, spans: list[Span]) -> list[types.Location]:
        homes = {source: self.holding(source) for source in {span.source for span in spans}}
        return [
            types.Location(home.uri, home.range(span.start, span.end))
            for span in spans
            if (home := homes[span.source])
        ]
