"""One game being played, with who sits where and where it is saved."""

import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from itertools import chain, count
from pathlib import Path

from rulerun.api.records import save_record
from rulerun.api.state import State, inside
from rulerun.bots.seats import HUMAN
from rulerun.bots.thinker import Thinker
from rulerun.diagnostics.errors import RecordError
from rulerun.engine.log import Entry, Made
from rulerun.engine.moves import Move
from rulerun.records.writing import FORMAT


class Sitting:
    def __init__(
        self, state: State, seats: Sequence[str], path: Path | None = None, pauses_shown: int = 0
    ) -> None:
        self.state = state
        self.rules = inside(state)[0]
        self.seats = tuple(seats)
        self.humans = [seat for seat, kind in enumerate(seats) if kind == HUMAN]
        self.path = path
        self.pauses_shown = pauses_shown
        self.thinker = Thinker()

    @property
    def log(self) -> Sequence[Entry]:
        return inside(self.state)[2]

    @property
    def is_untouched(self) -> bool:
        """Nothing has been saved, and nobody at the keyboard has moved or gone past a pause."""
        moved = any(isinstance(entry, Made) and entry.seat in self.humans for entry in self.log)
        return not (self.path or moved or self.pauses_shown)

    def save(self) -> None:
        if self.path:
            save_record(self.state, self.path, self.seats, self.pauses_shown)

    def save_as(self, path: Path) -> Path | None:
        """Saves there from now on. Returns where a record that was in the way has been put."""
        is_own = self.path is not None and self.path.absolute() == path.absolute()
        moved = None if is_own else _make_way(path)
        save_record(self.state, path, self.seats, self.pauses_shown)
        self.path = path
        return moved

    def keep(self) -> Path:
        """Saves the game somewhere: where it has been saved, or else in a new file."""
        failure = None
        for path in self._places():
            try:
                save_record(self.state, path, self.seats, self.pauses_shown)
            except RecordError as error:
                failure = failure or error
            else:
                self.path = path
                return path
        assert failure is not None
        raise failure

    def _places(self) -> Iterator[Path]:
        if self.path:
            yield self.path
        stem = re.sub(r"\W+", "-", self.rules.setup.program.name.lower()).strip("-")[:40] or "game"
        for folder in (Path(), Path(tempfile.gettempdir())):
            yield _unused(folder / f"{stem}.json")

    def play(self, move: Move | str) -> None:
        # On a copy, so that Ctrl-C in the middle of a move leaves a whole state to save.
        state = self.state.clone()
        state.apply(move)
        self.state = state
        self.save()

    def play_bot(self) -> None:
        seat = self.state.to_move
        assert seat is not None
        self.play(self.thinker.choose(self.seats[seat], self.state))

    def undo(self) -> bool:
        """Takes back the last move that a person made, and the bots' since."""
        seats = [entry.seat for entry in self.log if isinstance(entry, Made)]
        own = [index for index, seat in enumerate(seats) if seat in self.humans]
        if own:
            self.state = self.state.rewound(own[-1])
        return bool(own)


def _unused(path: Path) -> Path:
    others = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in chain([path], others) if not os.path.lexists(each))


def _make_way(path: Path) -> Path | None:
    """An earlier record is copied aside, and any other file is refused, so that nothing is lost."""
    try:
        if not path.is_file() or path.stat().st_size == 0:
            return None
        with path.open("rb") as file:
            is_record = FORMAT.encode() in file.read(200)
        if not is_record:
            raise RecordError(f"{path} exists and is not a record; save under another name")
        aside = _unused(path.with_name(f"{path.name}.bak"))
        aside.write_bytes(path.read_bytes())
    except OSError as error:
        raise RecordError(f"cannot save to {path}: {error.strerror}") from None
    return aside
