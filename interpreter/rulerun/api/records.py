"""Saved games, as programs use them."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from rulerun.api.game import Game
from rulerun.api.state import State, play_of, state_of
from rulerun.records.reading import read_record
from rulerun.records.writing import fields_of, text_of, write_record


@dataclass(frozen=True)
class Record:
    """A saved game, replayed up to its last move."""

    game: Game
    state: State
    seats: tuple[str, ...]
    """Who sat where, if that was saved."""
    pauses_shown: int
    names: tuple[str, ...] = ()
    """What the players are called, if that was saved."""


def load_record(path: str | os.PathLike[str]) -> Record:
    """Opens a saved game under the rules saved with it.

    Raises `RecordError` if it is damaged, and `RuleError` if one of its rules fails.
    """
    play, seats, pauses_shown, names = read_record(path)
    return Record(Game(play.rules), state_of(play), seats, pauses_shown, names)


def save_record(
    state: State,
    path: str | os.PathLike[str],
    seats: Sequence[str] = (),
    pauses_shown: int = 0,
    names: Sequence[str] = (),
) -> None:
    """Writes a game to a file. The file is at all times either the old record or the new one.

    Raises `RecordError` if it cannot be written, or could not be opened again.
    """
    write_record(play_of(state), path, seats, pauses_shown, names)


def record_text(
    state: State, seats: Sequence[str] = (), pauses_shown: int = 0, names: Sequence[str] = ()
) -> str:
    """What `save_record` would write."""
    return text_of(fields_of(play_of(state), seats, pauses_shown, names))
