"""Finds the definitions that a change to some files bears on."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import DefinitionError
from rulerun.diagnostics.report import Report
from rulerun.diagnostics.source import Source
from rulerun.syntax.decode import read_text
from rulerun.syntax.document import assemble
from rulerun.syntax.nodes import Mapping
from rulerun.syntax.reader import Budget, read_tree
from rulerun.syntax.sources import (
    CARD_LISTS,
    SUFFIXES,
    Finder,
    game_beside,
    is_shipped,
    shipped_games,
)
from rulerun.verify.checking import definitions_in, may_be_ours


def affected_by(changed: Iterable[str], folder: Path) -> list[Path]:
    """The definitions among the files, and then those in `folder` that draw on any of them."""
    paths = [Path(each) for each in changed]
    own = [path for path in map(game_beside, paths) if path.is_dir() or _is_ours(path)]
    found = definitions_in(own)
    wanted = {os.path.realpath(path) for path in (*paths, *found)}
    lists_cards = any(path.name.lower().endswith(CARD_LISTS) for path in paths)
    if not found and not lists_cards and all(path.exists() for path in paths):
        return []
    others = [path for path in definitions_in([folder]) if not _is_installed(path, paths)]
    return definitions_in([*found, *(path for path in others if wanted & _drawn_on(path))])


def _is_installed(path: Path, changed: list[Path]) -> bool:
    """A virtual environment in the folder holds the shipped games."""
    return is_shipped(path) and not any(map(is_shipped, changed))


def _is_ours(path: Path) -> bool:
    """Other tools' files have `extends` and `phases` too. One that can't be read may be ours."""
    if not (path.name.lower().endswith(SUFFIXES) and may_be_ours(path)):
        return False
    try:
        source = Source(str(path), read_text(path, limits.FILE_BYTES))
        root = read_tree(source, Report(), Budget())
    except DefinitionError:
        return "rulerun" in path.read_text("utf-8", "replace").replace("\0", "")
    return is_a_definition(root)


def is_a_definition(root: Mapping) -> bool:
    parent = root.text("extends")
    names_a_game = parent in shipped_games() or parent.endswith(SUFFIXES)
    return "rulerun" in root or names_a_game or ("deck" in root and "phases" in root)


def files_asked_for(path: Path) -> list[Path]:
    """The definition and all that it draws on, even if it has mistakes or they are missing."""
    finder = Finder(path)
    with suppress(DefinitionError):
        assemble(finder, Report())
    return finder.asked_for


def _drawn_on(path: Path) -> set[str]:
    return {os.path.realpath(each) for each in files_asked_for(path)}
