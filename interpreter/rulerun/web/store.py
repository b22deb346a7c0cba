"""Tables on disk: a folder each, with who sits there and a record of each game played."""

import hashlib
import json
import re
import secrets
from dataclasses import asdict, dataclass
from pathlib import Path

from rulerun.api.records import Record, load_record, save_record
from rulerun.api.state import State
from rulerun.bots.seats import BOTS, HUMAN
from rulerun.diagnostics.errors import RecordError
from rulerun.records.saving import make_folder, remove_draft, save_text, saving_to
from rulerun.session.session import Viewer
from rulerun.web import limits
from rulerun.web.requests import Refused, field, parsed

VERSION = 1
"""Of `table.json`."""
PACES = {"slow": 1.7, "normal": 1.0, "fast": 0.4, "instant": 0.0}
"""How long bots and pauses take, against the normal."""

_TOKEN = re.compile(r"([0-9a-f]{12})-[A-Za-z0-9_-]{22}")
_NO_TABLE = "This link leads to no table here."


@dataclass(frozen=True)
class Seating:
    """All of a table but its game."""

    id: str
    game: str
    """Its key in the catalogue."""
    options: dict[str, str]
    """Those that were chosen. The rest follow the definition's defaults, if they change."""
    kinds: list[str]
    names: list[str]
    keys: dict[str, Viewer]
    """Whose each token is, by its hash."""
    pace: str
    round: int = 1
    """Counts the games played here."""

    @property
    def people(self) -> list[int]:
        return [seat for seat, kind in enumerate(self.kinds) if kind == HUMAN]

    def viewer(self, token: str) -> Viewer:
        if hashed(token) not in self.keys:
            raise Refused(_NO_TABLE, 404)
        return self.keys[hashed(token)]


def new_id() -> str:
    return secrets.token_hex(6)


def new_token(table: str) -> str:
    return f"{table}-{secrets.token_urlsafe(16)}"


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def table_of(token: str) -> str:
    if not (found := _TOKEN.fullmatch(token)):
        raise Refused(_NO_TABLE, 404)
    return found[1]


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        make_folder(folder)

    def record_path(self, seating: Seating) -> Path:
        return self.folder / seating.id / f"game-{seating.round}.json"

    def add(self, seating: Seating, state: State) -> None:
        if sum(1 for _ in self.folder.glob("*/table.json")) >= limits.SAVED_TABLES:
            limit = f"{limits.SAVED_TABLES:,} saved tables"
            raise Refused(f"The server is at its limit of {limit}; its host can remove some.", 503)
        with saving_to(self.folder):
            # Records hold every seat's secrets.
            make_folder(self.folder / seating.id, mode=0o700)
        self.begin(seating, state)

    def begin(self, seating: Seating, state: State) -> None:
        """The record goes first, so that the seating never names one that is not there."""
        save_record(state, self.record_path(seating), seating.kinds)
        self.save_seating(seating)

    def save_seating(self, seating: Seating) -> None:
        text = json.dumps({"version": VERSION, **asdict(seating)}, indent=2)
        save_text(text, self.folder / seating.id / "table.json")

    def seating(self, table: str) -> Seating:
        path = self.folder / table / "table.json"
        try:
            saved = parsed(path.read_bytes())
            if (version := field(saved, "version", int)) > VERSION:
                raise Refused(f"it is version {version}, and needs a newer rulerun")
            seating = Seating(
                table,
                field(saved, "game", str),
                field(saved, "options", dict),
                field(saved, "kinds", list),
                field(saved, "names", list),
                field(saved, "keys", dict),
                field(saved, "pace", str),
                field(saved, "round", int),
            )
        except (FileNotFoundError, NotADirectoryError):
            raise Refused(_NO_TABLE, 404) from None
        except (OSError, Refused) as error:
            raise RecordError(f"{path}: {getattr(error, 'strerror', error)}") from None
        texts = [*seating.kinds, *seating.names, *seating.options.values()]
        if not (
            all(isinstance(each, str) for each in texts)
            and all(kind == HUMAN or kind in BOTS for kind in seating.kinds)
            and len(seating.names) == len(seating.kinds)
            and all(viewer in (None, *seating.people) for viewer in seating.keys.values())
            and seating.pace in PACES
        ):
            raise RecordError(f"{path}: its seats, names, keys or pace do not fit together")
        return seating

    def record(self, seating: Seating) -> Record:
        for name in ("table.json", f"game-{seating.round + 1}.json"):
            remove_draft(self.folder / seating.id / name)
        record = load_record(self.record_path(seating))
        if record.game.players != len(seating.kinds):
            raise RecordError(f"{self.record_path(seating)}: it is not for this table's seats")
        return record
