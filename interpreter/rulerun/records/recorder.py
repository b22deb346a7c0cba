"""Saves a game after each move, at a cost that does not grow with the game.

While the game goes on, the file is an ordinary record with blank room at the end of its shuffles
and of its moves, and a save writes only what is new into that room. The room is a share of the
file's size, so writing the file afresh when it runs out adds a constant cost to each move.

An addition starts with `UNFINISHED` until all of it is written, and then that one byte is put
right. The file's length never changes, so one that was cut short is never taken for such a save.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rulerun.diagnostics import limits
from rulerun.engine.log import Entry
from rulerun.engine.play import Play
from rulerun.records.saving import replace_file, saving_to
from rulerun.records.writing import (
    LIST_END,
    UNFINISHED,
    check_seating,
    encoded,
    fields_of,
    list_lines,
    moves_in,
    shuffles_in,
    text_of,
    values_in,
)
from rulerun.views.happenings import Json

_SECTOR = 512
"""A disk writes this many bytes whole or not at all, but several sectors in any order."""
_LISTS = ("shuffles", "moves")

Write = tuple[int, bytes]
"""A place in the file, and what to put there."""


@dataclass
class _Room:
    start: int
    end: int


@dataclass
class _Saved:
    """What the file holds, and where."""

    fields: Json
    values: int
    rooms: dict[str, _Room]
    pauses_at: int
    entries: int
    """How many of the log."""
    last: Entry
    stacked: int
    """How many shuffles are listed that have not yet happened."""
    stamp: tuple[int, ...]


class Recorder:
    """Keeps one file up to date with a game. It holds nothing open between saves."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self._saved: _Saved | None = None

    def save(
        self,
        play: Play,
        seats: Sequence[str] = (),
        pauses_shown: int = 0,
        names: Sequence[str] = (),
    ) -> None:
        """The game is on disk when this returns. Raises `RecordError` if it cannot be.

        A game that does not carry on from the last one saved, as after an undo, is written afresh.
        """
        # Until this save has succeeded, nothing is known of the file.
        saved, self._saved = self._saved, None
        with saving_to(self.path):
            check_seating(play.rules, seats, pauses_shown, names)
            is_same = saved and _carries_on(saved, play, seats, pauses_shown, names)
            if saved and is_same and self._is_intact(saved):
                self._saved = self._extended(saved, play, pauses_shown)
            if self._saved is None:
                self._saved = self._written(play, fields_of(play, seats, pauses_shown, names))

    def close(self) -> None:
        """Takes the blank room out of the file. A later save starts again."""
        saved, self._saved = self._saved, None
        if saved and saved.fields["result"] is None and self._is_intact(saved):
            with saving_to(self.path):
                replace_file(self.path, encoded(text_of(saved.fields)))

    def _stamp(self) -> tuple[int, ...]:
        status = self.path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns

    def _is_intact(self, saved: _Saved) -> bool:
        """Whether nobody else has changed, replaced or removed the file."""
        try:
            return self._stamp() == saved.stamp
        except OSError:
            return False

    def _written(self, play: Play, fields: Json) -> _Saved:
        text, log = text_of(fields), play.log
        data, rooms = encoded(text), {}
        # Each list that is empty also gains a line when it is given room.
        room = min(len(data) // 4, (limits.RECORD_BYTES - len(data)) // 2 - len(LIST_END))
        if room > 0 and not play.is_over:
            data = encoded(text_of(fields, dict.fromkeys(_LISTS, room)))
            for key in _LISTS:
                end = data.index(LIST_END.encode(), _place_of(key, data))
                rooms[key] = _Room(end - room, end)
        replace_file(self.path, data)
        stacked = len(fields["shuffles"]) - play.shuffles
        pauses_at = _place_of("pauses_shown", data)
        return _Saved(
            fields, values_in(text), rooms, pauses_at, len(log), log[-1], stacked, self._stamp()
        )

    def _extended(self, saved: _Saved, play: Play, pauses_shown: int) -> _Saved | None:
        """Adds what is new in place, or gives None if it does not fit."""
        rules, log = play.rules, play.log
        entries = log[saved.entries :]
        shuffles = shuffles_in(rules, entries)
        news: Json = {"shuffles": shuffles[saved.stacked :], "moves": moves_in(entries)}
        additions: list[Write] = []
        for key in _LISTS:
            if not news[key]:
                continue
            text = list_lines(news[key], is_first=not saved.fields[key], is_ascii=True)
            room = saved.rooms.get(key)
            saved.values += values_in(text)
            if not room or room.start + len(text) >= room.end:
                return None
            additions.append((room.start, text.encode()))
            room.start += len(text)
            saved.fields[key] += news[key]
        if saved.values > limits.RECORD_VALUES:
            return None
        with self.path.open("r+b", buffering=0) as file:
            _add(file.fileno(), additions)
            if pauses_shown != saved.fields["pauses_shown"]:
                _write(file.fileno(), [(saved.pauses_at, b"%d" % pauses_shown)])
            os.fsync(file.fileno())
        saved.fields["pauses_shown"] = pauses_shown
        saved.entries, saved.last, saved.stamp = len(log), log[-1], self._stamp()
        saved.stacked = max(0, saved.stacked - len(shuffles))
        return saved


def _carries_on(
    saved: _Saved, play: Play, seats: Sequence[str], pauses_shown: int, names: Sequence[str]
) -> bool:
    """An entry is made once, and shared only by copies, so the last vouches for all before it."""
    log, fields = play.log, saved.fields
    return (
        len(log) >= saved.entries
        and log[saved.entries - 1] is saved.last
        and play.is_over == (fields["result"] is not None)
        and tuple(seats) == fields["seats"]
        and tuple(names) == fields.get("names", ())
        and len(str(pauses_shown)) == len(str(fields["pauses_shown"]))
    )


def _place_of(key: str, data: bytes) -> int:
    """Where a key's value starts. No text can look like a key, since JSON escapes its newlines."""
    label = f'\n  "{key}": '.encode()
    return data.index(label) + len(label)


def _add(descriptor: int, additions: Sequence[Write]) -> None:
    """Moves count before the shuffles that they led to, since the seed can give those again."""
    marks = [(at, UNFINISHED.encode()) for at, _ in additions]
    bodies = [(at + 1, data[1:]) for at, data in additions]
    commits = [[(at, data[:1])] for at, data in reversed(additions)]
    sectors = {place // _SECTOR for at, data in additions for place in (at, at + len(data) - 1)}
    for writes in (marks, bodies, *commits):
        _write(descriptor, writes)
        if len(sectors) > 1:
            os.fsync(descriptor)


def _write(descriptor: int, writes: Sequence[Write]) -> None:
    for at, data in writes:
        os.lseek(descriptor, at, os.SEEK_SET)
        while data:
            data = data[os.write(descriptor, data) :]
