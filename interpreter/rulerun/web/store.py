"""Tables on disk: a folder each, with who sits there and a record of each game played.

Several servers may share the folders. Each locks a table for as long as anybody is at it.
"""

import json
import os
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from rulerun.api.records import Record, load_record, save_record
from rulerun.api.state import State
from rulerun.bots.seats import BOTS, HUMAN
from rulerun.diagnostics.errors import RecordError
from rulerun.records.saving import make_folder, remove_draft, save_text, saving_to
from rulerun.views.happenings import Json
from rulerun.web import limits
from rulerun.web.requests import Refused, field, parsed
from rulerun.web.seating import PACES, Invitation, Seating
from rulerun.web.tokens import HostKey, NoTable, new_secret

VERSION = 1
"""Of `table.json`. What follows `round` in it may be left out."""
_LOCK_WAIT = 1.5
"""In seconds: time for another server to put away a table that its last visitor has just left."""


class InPlayElsewhere(Refused):
    def __init__(self, address: str) -> None:
        place = f"at {address}" if address else "on another server"
        advice = "Open it there, or try again once everyone there has left."
        super().__init__(f"This table is in play {place}. {advice}", 409)
        self.address = address


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        make_folder(folder)
        self.host_key = self._host_key(folder / "host.key")

    def _host_key(self, path: Path) -> HostKey:
        with saving_to(path), FileLock(path.with_suffix(".lock")):
            with os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+b") as file:
                if not (secret := file.read().decode("utf-8-sig").strip()):
                    file.write((secret := new_secret()).encode())
            return HostKey(secret)

    def record_path(self, seating: Seating, number: int | None = None) -> Path:
        return self.folder / seating.id / f"game-{number or seating.round}.json"

    def saved(self) -> dict[str, float]:
        """When each table was last changed, by its id."""
        return {path.parent.name: path.parent.stat().st_mtime for path in self._seating_files()}

    def _seating_files(self) -> list[Path]:
        return list(self.folder.glob("*/table.json"))

    def add(self, seating: Seating, state: State) -> None:
        if len(self._seating_files()) >= limits.SAVED_TABLES:
            limit = f"{limits.SAVED_TABLES:,} saved tables"
            raise Refused(f"The server is at its limit of {limit}; its host can remove some.", 503)
        with saving_to(self.folder):
            # Records hold every seat's secrets.
            make_folder(self.folder / seating.id, mode=0o700)
        self.begin(seating, state)

    def claim(self, table: str, address: str) -> BaseFileLock:
        """Locks a table until the lock is released or this process ends, and says where it is."""
        lock = FileLock(self.folder / table / "table.lock", thread_local=False)
        # Not in the lock's own file, which Windows lets nobody else read.
        note = self.folder / table / "address.txt"
        with saving_to(note):
            try:
                lock.acquire(_LOCK_WAIT)
            except Timeout:
                raise InPlayElsewhere(_address_in(note)) from None
        # A table can still be looked at on a full disk.
        with suppress(OSError):
            if _address_in(note) != address:
                note.write_text(address, "utf-8")
        return lock

    def begin(self, seating: Seating, state: State) -> None:
        """The record goes first, so that the seating never names one that is not there."""
        save_record(state, self.record_path(seating), seating.kinds, names=seating.given_names)
        self.save_seating(seating)

    def save_seating(self, seating: Seating) -> None:
        text = json.dumps({"version": VERSION, **asdict(seating)}, indent=2)
        save_text(text, self.folder / seating.id / "table.json")

    def seating(self, table: str) -> Seating:
        path = self.folder / table / "table.json"
        try:
            seating = _seating(table, parsed(path.read_bytes()))
        except (FileNotFoundError, NotADirectoryError):
            raise NoTable from None
        except (OSError, Refused) as error:
            raise RecordError(f"{path}: {getattr(error, 'strerror', error)}") from None
        if not _fits_together(seating):
            raise RecordError(f"{path}: its seats, names, keys or pace do not fit together")
        return seating

    def record(self, seating: Seating) -> Record:
        """Of the latest game."""
        for name in ("table.json", f"game-{seating.round + 1}.json"):
            remove_draft(self.folder / seating.id / name)
        record = load_record(self.record_path(seating))
        if record.game.players != len(seating.kinds):
            raise RecordError(f"{self.record_path(seating)}: it is not for this table's seats")
        return record


def _address_in(note: Path) -> str:
    try:
        return note.read_text("utf-8", "replace")
    except OSError:
        return ""


def _seating(table: str, saved: Json) -> Seating:
    if (version := field(saved, "version", int)) > VERSION:
        raise Refused(f"it is version {version}, and needs a newer rulerun")
    invitations = {
        key: Invitation(field(each, "seat", int), field(each, "name", str))
        for key, each in field(saved, "invitations", dict, {}).items()
    }
    return Seating(
        table,
        field(saved, "game", str),
        field(saved, "options", dict),
        field(saved, "kinds", list),
        field(saved, "names", list),
        field(saved, "keys", dict),
        field(saved, "pace", str),
        field(saved, "round", int),
        field(saved, "stand_ins", list, []),
        invitations,
        field(saved, "retired", list, []),
        field(saved, "ended_by", str, ""),
    )


def _fits_together(seating: Seating) -> bool:
    texts = [*seating.kinds, *seating.names, *seating.options.values(), *seating.retired]
    owned = [*seating.stand_ins, *(each.seat for each in seating.invitations.values())]
    owned += [viewer for viewer in seating.keys.values() if viewer is not None]
    return (
        all(isinstance(each, str) for each in texts)
        and all(kind == HUMAN or kind in BOTS for kind in seating.kinds)
        and len(seating.names) == len(seating.kinds)
        and all(seat in seating.people for seat in owned)
        and seating.pace in PACES
    )
