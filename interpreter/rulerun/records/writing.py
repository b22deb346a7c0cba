"""Writes records: JSON that carries the rules' text and a game's log, and nothing of the engine."""

import json
import os
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path

from rulerun.diagnostics import limits
from rulerun.diagnostics.phrases import counted
from rulerun.engine.log import Course, Entry, Lot, Made, Origin, Shuffle
from rulerun.engine.play import Play
from rulerun.engine.rules import Rules
from rulerun.records.saving import replace_file, saving_to
from rulerun.syntax.document import LANGUAGE_VERSION
from rulerun.views.happenings import Json

FORMAT = "rulerun record"
VERSION = 1
LIST_END = "\n  ]"
UNFINISHED = "\x18"
"""Starts what a `Recorder` is still adding to a list. No JSON holds it, and no editor types it."""

_UNESCAPED = json.JSONEncoder(ensure_ascii=False)


def result_of(play: Play) -> Json | None:
    if not play.is_over:
        return None
    return {"outcome": play.outcome, "scores": play.scores, "winners": play.winners}


def fields_of(
    play: Play, seats: Sequence[str] = (), pauses_shown: int = 0, names: Sequence[str] = ()
) -> Json:
    fields = _fields(play.rules, play.origin, play.log, result_of(play))
    fields |= {"seats": tuple(seats), "pauses_shown": pauses_shown}
    return fields | ({"names": tuple(names)} if names else {})


def course_text(rules: Rules, course: Course, checks_invariants: bool = False) -> str:
    """The record of a game that cannot be held in play, since a rule has failed in it."""
    fields = _fields(rules, course.origin, course.log, None)
    return text_of(fields | {"checks_invariants": checks_invariants})


def _fields(rules: Rules, origin: Origin, log: Sequence[Entry], result: Json | None) -> Json:
    shuffles = shuffles_in(rules, log)
    if result is None:
        shuffles += [_names(rules, deck) for deck in origin.decks[len(shuffles) :]]
    return {
        "format": FORMAT,
        "version": VERSION,
        "language": LANGUAGE_VERSION,
        "edition": rules.definition.bundle.edition,
        "name": rules.setup.program.name,
        "players": rules.setup.players,
        "options": rules.options,
        "step_limit": rules.step_limit,
        "seed": origin.seed,
        "number": origin.number,
        "dealer": next((entry.dealer for entry in log if isinstance(entry, Lot)), 0),
        "checks_invariants": False,
        "seats": (),
        "pauses_shown": 0,
        "shuffles": shuffles,
        "moves": moves_in(log),
        "result": result,
        "sources": [{"name": name, "text": text} for name, text in rules.definition.bundle.texts],
    }


def shuffles_in(rules: Rules, log: Sequence[Entry]) -> list[list[str]]:
    return [_names(rules, entry.cards) for entry in log if isinstance(entry, Shuffle)]


def moves_in(log: Sequence[Entry]) -> list[str]:
    return [entry.move.text for entry in log if isinstance(entry, Made)]


def _names(rules: Rules, cards: Sequence[int]) -> list[str]:
    return [rules.notation.cards[card].name for card in cards]


def text_of(fields: Json, rooms: Mapping[str, int] | None = None) -> str:
    """`rooms` gives the lists that are to end in blank space, and how much."""
    lines = []
    for key, value in fields.items():
        room = " " * (rooms or {}).get(key, 0)
        if isinstance(value, list) and (value or room):
            lines.append(f'  "{key}": [{list_lines(value)}{room}{LIST_END}')
        else:
            lines.append(f'  "{key}": {_dumped(value)}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def list_lines(entries: Sequence[object], is_first: bool = True, is_ascii: bool = False) -> str:
    """A list takes a line for each entry, so that a record can be read and compared."""
    lines = "".join(f",\n    {json.dumps(each) if is_ascii else _dumped(each)}" for each in entries)
    return lines.removeprefix(",") if is_first else lines


def _dumped(value: object) -> str:
    text = _UNESCAPED.encode(value)
    # Reading composes accents, which would change such a text, or even the n of an escape.
    return text if unicodedata.is_normalized("NFC", text) else json.dumps(value)


def values_in(text: str) -> int:
    """At least as many as the text holds, counted without parsing it."""
    return sum(map(text.count, ",[{"))


def encoded(text: str) -> bytes:
    """A record's bytes. Raises `ValueError` if they are too many to be opened again."""
    data = text.encode("utf-8", "replace")
    for size, limit, unit in (
        (len(data), limits.RECORD_BYTES, "bytes"),
        (values_in(text), limits.RECORD_VALUES, "values"),
    ):
        if size > limit:
            raise ValueError(f"the game is past the limit on a record, {limit:,} {unit}")
    return data


def check_seating(
    rules: Rules, seats: Sequence[str], pauses_shown: int, names: Sequence[str]
) -> None:
    """Raises `ValueError` unless a record with these can be opened again."""
    players = rules.setup.players
    for key, texts in (("seats", seats), ("names", names)):
        if len(texts) not in (0, players) or not all(isinstance(text, str) for text in texts):
            raise ValueError(f"{key} must be a text for each of {counted(players, 'player')}")
    if type(pauses_shown) is not int or pauses_shown < 0:
        raise ValueError("pauses_shown must be a whole number, 0 or more")


def save_record_text(text: str, path: str | os.PathLike[str]) -> None:
    with saving_to(path):
        replace_file(Path(path), encoded(text))


def write_record(
    play: Play,
    path: str | os.PathLike[str],
    seats: Sequence[str] = (),
    pauses_shown: int = 0,
    names: Sequence[str] = (),
) -> None:
    """The file is at all times either the old record or the new one."""
    with saving_to(path):
        fields = fields_of(play, seats, pauses_shown, names)
        check_seating(play.rules, fields["seats"], pauses_shown, fields.get("names", ()))
        save_record_text(text_of(fields), path)
