"""Reads records, checking each move. Whatever is wrong with one, the error names the place."""

import json
import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from jsonschema import ValidationError

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import DefinitionError, IllegalMove, RecordError, SetupError
from rulerun.diagnostics.phrases import counted, either, listed, one_line, quoted
from rulerun.engine.definition import read_definition
from rulerun.engine.play import Play
from rulerun.engine.rules import Rules, rebuilt, spelt_options
from rulerun.engine.starting import start
from rulerun.lower.build import Build
from rulerun.records.saving import remove_draft
from rulerun.records.writing import (
    FORMAT,
    LIST_END,
    UNFINISHED,
    VERSION,
    result_of,
    values_in,
)
from rulerun.syntax import editions
from rulerun.syntax.decode import read_text
from rulerun.syntax.document import LANGUAGE_VERSION
from rulerun.syntax.schema import validator
from rulerun.syntax.sources import Bundle
from rulerun.views.happenings import Json
from rulerun.views.refusals import refusal

_KINDS = {"integer": "a whole number", "string": "text", "array": "a list", "object": "an object"}
_UNFINISHED_ADDITION = re.compile(
    rf'(?<=["\[\]]){UNFINISHED}(?>(?!{re.escape(LIST_END)})[^{UNFINISHED}])*+(?<= )'
)
"""From the mark, which follows a whole entry, to the end of a `Recorder`'s blank room."""


class Opened(NamedTuple):
    """A record, replayed up to its last move."""

    play: Play
    seats: tuple[str, ...]
    pauses_shown: int
    names: tuple[str, ...]


def read_record(path: str | os.PathLike[str]) -> Opened:
    """Raises `RecordError` if it is damaged, and `RuleError` if one of its rules fails."""
    try:
        text = read_text(Path(path), limits.RECORD_BYTES)
    except DefinitionError as error:
        fault = error.diagnostics[0]
        place = str(fault.span) if fault.span.source.text else fault.file
        raise RecordError(one_line(f"{place}: {fault.message}")) from None
    remove_draft(Path(path))
    return _Reader(os.fspath(path)).record(text)


class _Reader:
    def __init__(self, name: str) -> None:
        self.name = name
        self.was_interrupted = False

    def error(self, place: str, message: str) -> RecordError:
        return RecordError(one_line(f"{self.name}: {place}: {message}"))

    def record(self, text: str) -> Opened:
        if UNFINISHED in text:
            self.was_interrupted = True
            text = _UNFINISHED_ADDITION.sub("", text)
        fields = self.fields(text)
        play = self.replay(self.rules(fields), fields)
        seats, names = tuple(fields.get("seats", ())), tuple(fields.get("names", ()))
        players = play.rules.setup.players
        for noun, texts in (("seat", seats), ("name", names)):
            if texts and len(texts) != players:
                raise self.error(f"{noun}s", f"{counted(len(texts), noun)} for {players} players")
        return Opened(play, seats, fields.get("pauses_shown", 0), names)

    def fields(self, text: str) -> Json:
        # Counted before parsing, since a small value takes far more memory than text.
        if values_in(text) > limits.RECORD_VALUES:
            raise self.error("JSON", f"past the limit of {limits.RECORD_VALUES:,} values")
        try:
            fields = json.loads(text, object_pairs_hook=self.once_each, parse_float=str)
        except json.JSONDecodeError as error:
            if re.search(r"(?m)^(rulerun|extends):", text):
                message = 'this is a definition, not a saved game; try "rulerun play"'
                raise RecordError(one_line(f"{self.name}: {message}")) from None
            place = f"{self.name}:{error.lineno}:{error.colno}"
            reason = error.msg.removesuffix(" at").removesuffix(" starting").lower()
            raise RecordError(one_line(f"{place}: this is not a whole record: {reason}")) from None
        except (RecursionError, ValueError):
            raise self.error("JSON", "past the limit on nesting, or on a number's length") from None
        if not isinstance(fields, dict) or fields.get("format") != FORMAT:
            raise self.error("format", f'this is not a record, which has "format": "{FORMAT}"')
        newest = {"version": VERSION, "language": LANGUAGE_VERSION, "edition": editions.LATEST}
        for key, known in newest.items():
            if type(fields.get(key)) is int and fields[key] > known:
                message = f"this rulerun reads up to {known}; the record needs a newer rulerun"
                raise self.error(f"{key} {fields[key]}", message)
        try:
            wrong = next(validator("record").iter_errors(fields), None)
        except RecursionError:
            raise self.error("JSON", "past the limit on nesting") from None
        if wrong:
            steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in wrong.path)
            raise self.error("".join(steps).lstrip(".") or "top level", _complaint(wrong))
        return fields

    def once_each(self, pairs: list[tuple[str, Any]]) -> Json:
        found: Json = {}
        for key, value in pairs:
            if key in found:
                raise self.error(quoted(key), "this key is given twice")
            found[key] = value
        return found

    def rules(self, fields: Json) -> Rules:
        texts = tuple((each["name"], each["text"]) for each in fields["sources"])
        bundle = Bundle(texts, fields.get("edition", editions.FIRST))
        try:
            players, options, step_limit = (fields[k] for k in ("players", "options", "step_limit"))
            if not fields.get("checks_invariants", False):
                # Records of one game are compiled once between them.
                return rebuilt(bundle, players, spelt_options(options), step_limit)
            definition, build = read_definition(bundle), Build(invariants=True)
            return Rules(definition, players, options, step_limit, build=build)
        except SetupError as error:
            raise self.error("players, options or step_limit", str(error)) from None
        except DefinitionError as error:
            heading = self.error("sources", "the rules saved here have mistakes")
            raise RecordError(f"{heading}\n{error}") from None

    def replay(self, rules: Rules, fields: Json) -> Play:
        for index, cards in enumerate(fields["shuffles"]):
            if not isinstance(cards, list) or not all(isinstance(card, str) for card in cards):
                raise self.error(f"shuffles[{index}]", "this must be a list of card names")
        try:
            play = start(
                rules, fields["seed"], fields["dealer"], fields["shuffles"], number=fields["number"]
            )
            for index, move in enumerate(fields["moves"]):
                self.apply(play, index, move)
        except SetupError as error:
            place = "dealer or number" if error.deck is None else f"shuffles[{error.deck}]"
            raise self.error(place, str(error)) from None
        made, saved = play.shuffles, len(fields["shuffles"])
        if fields["result"] != result_of(play):
            reached = json.dumps(result_of(play)) if play.is_over else "an unfinished game"
            raise self.error("result", f"this is not what the moves lead to, which is {reached}")
        # A save that was killed may have added a move, but not yet the shuffle that it led to.
        if (saved < made and not self.was_interrupted) or (saved > made and play.is_over):
            raise self.error("shuffles", f"{saved} are listed, but the game has {made}")
        return play

    def apply(self, play: Play, index: int, move: object) -> None:
        if not isinstance(move, str):
            raise self.error(f"moves[{index}]", "a move must be text")
        try:
            play.apply(move, refusal)
        except IllegalMove as error:
            message = f"move {index + 1}, {quoted(move)}, is refused: {error}"
            raise self.error(f"moves[{index}]", message) from None


def _complaint(error: ValidationError) -> str:
    schema, found = error.schema, error.instance
    assert isinstance(schema, dict)
    if error.validator == "additionalProperties" and isinstance(found, dict):
        stray = next(key for key in found if key not in schema["properties"])
        return f"{quoted(stray)} does not belong here{either(stray, schema['properties'])}"
    if error.validator == "required" and isinstance(found, dict):
        missing = [quoted(key) for key in schema["required"] if key not in found]
        return f"it lacks {listed(missing, 'and')}"
    if error.validator == "type":
        kinds = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
        return f"this must be {listed(_KINDS.get(kind, kind) for kind in kinds)}"
    if error.validator in ("maxItems", "maxLength"):
        unit = "entries" if error.validator == "maxItems" else "characters"
        return f"this is past the limit of {error.validator_value:,} {unit}"
    if error.validator in ("const", "enum"):
        allowed = schema["enum"] if error.validator == "enum" else [schema["const"]]
        return f"this must be written as {listed(map(json.dumps, allowed))}"
    if error.validator == "minimum":
        return f"this must be at least {error.validator_value}"
    return f"this breaks the rule {error.validator}: {json.dumps(error.validator_value)}"
