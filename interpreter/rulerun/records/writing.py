"""Writes records: JSON that carries the rules' text and a game's log, and nothing of the engine."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass

from rulerun.api.game import Game
from rulerun.api.state import State, inside
from rulerun.engine.log import Course, Lot, Made, Shuffle
from rulerun.engine.rules import Rules
from rulerun.records.saving import save_text
from rulerun.syntax.document import LANGUAGE_VERSION
from rulerun.views.happenings import Json

FORMAT = "rulerun record"
VERSION = 1


@dataclass(frozen=True)
class Record:
    """A saved game, replayed up to its last move."""

    game: Game
    state: State
    seats: tuple[str, ...]
    """Who sat where, if that was saved."""
    pauses_shown: int


def result_of(state: State) -> Json | None:
    if not state.is_over:
        return None
    return {"outcome": state.outcome, "scores": state.scores, "winners": state.winners}


def record_text(state: State, seats: Sequence[str] = (), pauses_shown: int = 0) -> str:
    rules, origin, log = inside(state)
    return course_text(rules, Course(origin, tuple(log)), result_of(state), seats, pauses_shown)


def course_text(
    rules: Rules,
    course: Course,
    result: Json | None = None,
    seats: Sequence[str] = (),
    pauses_shown: int = 0,
    checks_invariants: bool = False,
) -> str:
    origin, log = course.origin, course.log
    shuffles = [entry.cards for entry in log if isinstance(entry, Shuffle)]
    if result is None:
        shuffles += origin.decks[len(shuffles) :]
    fields: Json = {
        "format": FORMAT,
        "version": VERSION,
        "language": LANGUAGE_VERSION,
        "name": rules.setup.program.name,
        "players": rules.setup.players,
        "options": rules.options,
        "step_limit": rules.step_limit,
        "seed": origin.seed,
        "number": origin.number,
        "dealer": next((entry.dealer for entry in log if isinstance(entry, Lot)), 0),
        "checks_invariants": checks_invariants,
        "seats": tuple(seats),
        "pauses_shown": pauses_shown,
        "shuffles": [[rules.notation.cards[card].name for card in cards] for cards in shuffles],
        "moves": [entry.move.text for entry in log if isinstance(entry, Made)],
        "result": result,
        "sources": [{"name": name, "text": text} for name, text in rules.definition.bundle.texts],
    }
    return "{\n" + ",\n".join(f'  "{key}": {_dumped(fields[key])}' for key in fields) + "\n}\n"


def _dumped(value: object) -> str:
    """A list takes a line for each entry, so that a record can be read and compared."""
    if isinstance(value, list) and value:
        lines = (json.dumps(entry, ensure_ascii=False) for entry in value)
        return "[\n    " + ",\n    ".join(lines) + "\n  ]"
    return json.dumps(value, ensure_ascii=False)


def save_record(
    state: State, path: str | os.PathLike[str], seats: Sequence[str] = (), pauses_shown: int = 0
) -> None:
    """Writes a game to a file. The file is at all times either the old record or the new one."""
    save_text(record_text(state, seats, pauses_shown), path)
