"""Where the files of a definition come from: the disk, the shipped games, or a record.

A file's key is its path relative to the first file's folder, or `rulerun:` and a shipped file's
name. Keys say nothing about the machine, so a record can carry them anywhere.
"""

import os
import posixpath
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import SetupError, fault
from rulerun.diagnostics.observer import observer
from rulerun.diagnostics.phrases import either, quoted
from rulerun.diagnostics.source import Source, Span, whole_file
from rulerun.syntax import editions
from rulerun.syntax.decode import read_text
from rulerun.syntax.nodes import Scalar

SUFFIXES = (".yaml", ".yml")
CARD_LISTS = (".csv", ".tsv")
SCENARIOS = ".scenarios"
"""`hearts.scenarios.yaml` holds more scenarios for `hearts.yaml`."""
_SHIPPED = "rulerun:"


@dataclass(frozen=True)
class Bundle:
    """Every text of one definition by key, the main file first: all it takes to load it again."""

    texts: tuple[tuple[str, str], ...]
    edition: int = editions.LATEST

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update({"edition": editions.FIRST} | state)


@cache
def _shipped() -> dict[str, Path]:
    root = Path(str(files("rulerun.gamedefs")))
    paths = sorted(root.rglob("*.yaml"), key=lambda path: path.stem)
    return {path.stem: path for path in paths if not path.stem.endswith(SCENARIOS)}


def is_shipped(path: Path) -> bool:
    return path.resolve().is_relative_to(Path(str(files("rulerun.gamedefs"))).resolve())


def shipped_games() -> dict[str, Path]:
    """The variants too."""
    return {name: path for name, path in _shipped().items() if path.parent.name != "lib"}


def shipped_base_games() -> dict[str, Path]:
    """Those that are no variant."""
    return {name: path for name, path in shipped_games().items() if path.parent.name != "variants"}


def shipped_libraries() -> dict[str, Path]:
    return {name: path for name, path in _shipped().items() if path.parent.name == "lib"}


def locate(game: str | os.PathLike[str], strict: bool = True) -> Path:
    """The file that a user means by a path or by a shipped game's name."""
    if not isinstance(game, str | os.PathLike):
        raise SetupError(f"a game is a path or a shipped name, not {type(game).__name__}")
    path, name = Path(game), os.fspath(game)
    if not os.path.isfile(path) and name in shipped_games():  # noqa: PTH113 (never raises)
        return shipped_games()[name]
    if strict and not os.path.lexists(path) and not path.suffix and path.name == name:
        message = f"no file or shipped game is called {quoted(name)}"
        raise fault(whole_file(name), "unreadable", message + either(name, shipped_games()))
    return path


def _exists(path: Path) -> bool:
    return os.path.lexists(path) or observer().unsaved(path) is not None


def scenario_paths(game: Path) -> list[Path]:
    """Where a definition's file of scenarios may be."""
    return [game.parent / f"{game.stem}{SCENARIOS}{suffix}" for suffix in SUFFIXES]


def scenarios_beside(game: Path) -> Path | None:
    return next(filter(_exists, scenario_paths(game)), None)


def game_beside(path: Path) -> Path:
    """The definition that a file of scenarios belongs to; for any other file, itself."""
    if not path.stem.endswith(SCENARIOS):
        return path
    games = [path.parent / (path.stem.removesuffix(SCENARIOS) + suffix) for suffix in SUFFIXES]
    return next(filter(_exists, games), games[0])


def _beside(key: str, path: str) -> str:
    if key.startswith(_SHIPPED):
        return _SHIPPED + posixpath.basename(path)
    return posixpath.normpath(posixpath.join(posixpath.dirname(key), path))


class Finder:
    """Opens the files of one definition, and remembers them."""

    def __init__(self, origin: Path | Bundle) -> None:
        self._origin = origin
        self._opened: dict[str, Source] = {}
        self._size = 0
        self.asked_for: list[Path] = []
        """Every file on disk that has been opened, or that could not be."""
        self.edition = origin.edition if isinstance(origin, Bundle) else editions.LATEST
        self.main = origin.name if isinstance(origin, Path) else origin.texts[0][0]

    @property
    def bundle(self) -> Bundle:
        texts = tuple((key, source.text) for key, source in self._opened.items())
        return Bundle(texts, self.edition)

    def key(self, reference: Scalar, inside: str) -> str:
        """The key of the file that `reference`, written in the file `inside`, means."""
        text = reference.text.replace("\\", "/")
        if not text.endswith(SUFFIXES) and "/" not in text:
            return f"{_SHIPPED}{text}.yaml"
        if not text.endswith(SUFFIXES) or text.startswith("/") or ":" in text:
            message = "this must be a shipped name, or a relative path that ends in .yaml"
            raise fault(reference.span, "unreadable", message)
        return _beside(inside, text)

    def card_list(self, reference: Scalar, inside: str) -> Source:
        """The CSV file that `reference`, written in the file `inside`, means."""
        text = reference.text.replace("\\", "/")
        if not text.lower().endswith(CARD_LISTS) or text.startswith("/") or ":" in text:
            message = "list the cards by name, or give a relative path that ends in .csv; "
            raise fault(reference.span, "unreadable", f"{message}a spreadsheet can save one")
        return self.open(_beside(inside, text), reference.span)

    def open(self, key: str, blame: Span | None = None) -> Source:
        if key not in self._opened:
            if blame and len(self._opened) >= limits.FILES:
                raise fault(blame, "limit", f"this is past the limit of {limits.FILES} files")
            source = self._read(key, blame)
            self._size += len(source.text.encode("utf-8", "replace"))
            if self._size > limits.FILE_BYTES:
                message = f"the definition is past the limit on size, {limits.FILE_BYTES:,} bytes"
                raise fault(blame or whole_file(source.name), "limit", f"with this file {message}")
            self._opened[key] = source
        return self._opened[key]

    def scenarios_for(self, key: str, blame: Span) -> Source | None:
        """The file of scenarios beside one that has been opened, if there is one."""
        stem = posixpath.splitext(key)[0] + SCENARIOS
        if isinstance(self._origin, Bundle):
            keys = [each for each, _ in self._origin.texts if posixpath.splitext(each)[0] == stem]
        else:
            path = scenarios_beside(Path(self._opened[key].name))
            keys = [stem + path.suffix] if path else []
        return self.open(keys[0], blame) if keys else None

    def _read(self, key: str, blame: Span | None) -> Source:
        where = blame or whole_file(key)
        if isinstance(self._origin, Bundle):
            texts = dict(self._origin.texts)
            if key not in texts:
                raise fault(where, "unreadable", f"the record holds no file {quoted(key)}")
            return Source(key, texts[key])
        if blame is None:
            path = self._origin
        elif key.startswith(_SHIPPED):
            file = key.removeprefix(_SHIPPED)
            name = posixpath.splitext(file)[0].removesuffix(SCENARIOS)
            if name not in _shipped():
                message = f"no shipped game or library is called {quoted(name)}"
                raise fault(where, "unreadable", message + either(name, _shipped()))
            path = _shipped()[name].with_name(file)
        else:
            path = Path(os.path.normpath(self._origin.parent / key))
        self.asked_for.append(path)
        return Source(str(path), read_text(path, limits.FILE_BYTES, blame))
