"""Finds a game a file to be saved in, and never at the cost of one that is there."""

import os
import re
import tempfile
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path

from rulerun.diagnostics.errors import RecordError
from rulerun.records.saving import replace_file
from rulerun.records.writing import FORMAT


def new_paths(game: str) -> Iterator[Path]:
    """Named for the game: in the current folder, and then in case that fails, a temporary one."""
    stem = re.sub(r"\W+", "-", game.lower()).strip("-")[:40] or "game"
    for folder in (Path(), Path(tempfile.gettempdir())):
        yield _unused(folder / f"{stem}.json")


def _unused(path: Path) -> Path:
    others = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in chain([path], others) if not os.path.lexists(each))


def make_way(path: Path) -> Path | None:
    """An earlier record is copied aside, and any other file is refused. Returns the copy."""
    try:
        if not path.is_file() or path.stat().st_size == 0:
            return None
        with path.open("rb") as file:
            is_record = FORMAT.encode() in file.read(200)
        if not is_record:
            raise RecordError(f"{path} exists and is not a record; save under another name")
        aside = _unused(path.with_name(f"{path.name}.bak"))
        replace_file(aside, path.read_bytes())
    except OSError as error:
        raise RecordError(f"cannot save to {path}: {error.strerror or error}") from None
    return aside
