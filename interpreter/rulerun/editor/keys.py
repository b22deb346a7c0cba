"""Where in a file's YAML an offset lies, and what the schema allows there."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from re import search
from typing import Any, cast

import yaml

from rulerun.diagnostics.errors import DefinitionError
from rulerun.diagnostics.source import Source, Span
from rulerun.editor.mending import past_mistakes
from rulerun.syntax.events import events_of
from rulerun.syntax.schema import validator

Schema = dict[str, Any]
Route = list[str | None]
"""The keys that lead to a node, with None for an item of a list."""


@dataclass
class _Open:
    """A mapping or list that has begun."""

    is_mapping: bool
    keys: list[str] = field(default_factory=list)
    awaits_value: bool = False


@dataclass(frozen=True)
class Cursor:
    route: Route
    """For a key, that of its mapping."""
    is_key: bool
    text: str
    """Of the key or value that it is in."""
    siblings: list[str]


def cursor_in(source: Source, offset: int) -> Cursor | None:
    """None in a comment or between values. Lines above that YAML cannot read are left out."""
    line = Span(source, offset, offset).line
    return past_mistakes(lambda text: _cursor_in(text, offset), source, sparing=line)


def _cursor_in(source: Source, offset: int) -> Cursor | None:
    stack: list[_Open] = []
    found, depth = None, 0
    try:
        for event in events_of(source):
            if isinstance(event, yaml.CollectionEndEvent):
                stack.pop()
            if found and (len(stack) < depth or not found.is_key):
                break
            if not isinstance(event, yaml.NodeEvent):
                continue
            inner = stack[-1] if stack else _Open(False)
            is_key = inner.is_mapping and not inner.awaits_value
            inner.awaits_value, text = is_key, str(getattr(event, "value", ""))
            if is_key:
                inner.keys.append(text)
            if isinstance(event, yaml.CollectionStartEvent):
                stack.append(_Open(isinstance(event, yaml.MappingStartEvent)))
            elif not found and _covers(event, offset):
                route = [each.keys[-1] if each.is_mapping else None for each in stack]
                found = Cursor(route[:-1] if is_key else route, is_key, text, inner.keys)
                depth = len(stack)
    except DefinitionError:
        if found is None:
            raise
    return found


def _covers(event: yaml.Event, offset: int) -> bool:
    assert event.start_mark is not None
    assert event.end_mark is not None
    return event.start_mark.index <= offset < event.end_mark.index


def _whole() -> Schema:
    return cast(Schema, validator("definition").schema)


def _alternatives(schema: Schema) -> Iterator[Schema]:
    """It, and all that it refers to."""
    yield schema
    if "$ref" in schema:
        target = _whole()
        for part in schema["$ref"].split("/")[1:]:
            target = target[part]
        yield from _alternatives(target)
    for key in ("then", "else"):
        if key in schema:
            yield from _alternatives(schema[key])


def _inside(schema: Schema, step: str | None) -> Iterator[Schema]:
    patterns = schema.get("patternProperties", {})
    if step is None:
        found = schema.get("items")
    elif step in schema.get("properties", ()):
        found = schema["properties"][step]
    else:
        fitting = (each for pattern, each in patterns.items() if search(pattern, step))
        found = next(fitting, schema.get("additionalProperties"))
    if isinstance(found, dict):
        yield from _alternatives(found)


def schemas_at(route: Route) -> list[Schema]:
    """Under `replace` and `add`, a key is a path, and its value is what that leads to."""
    path: list[str] = []
    if len(route) > 1 and route[0] in ("replace", "add") and route[1]:
        path = [
            part.partition(" before ")[0].partition(" after ")[0] for part in route[1].split(".")
        ]
        route = route[2:]
    schemas = [_whole()]
    for at, step in enumerate([*path, *route]):
        inner = [each for schema in schemas for each in _inside(schema, step)]
        # A part of a path that is no key is a step's name, and that holds steps.
        if not inner and at < len(path):
            inner = list(_alternatives({"$ref": "#/definitions/steps"}))
        schemas = inner
    return schemas


def described(schema: Schema) -> str:
    return next(
        (each["description"] for each in _alternatives(schema) if "description" in each), ""
    )


def keys_at(route: Route) -> dict[str, str]:
    """With what each is for."""
    known = [schema.get("properties", {}) for schema in schemas_at(route)]
    return {key: described(schema) for each in known for key, schema in each.items()}


def values_at(route: Route) -> list[str]:
    schemas = [*schemas_at(route), *(schemas_at(route[:-1]) if route[-1:] == [None] else ())]
    lists = (schema.get("enum") or schema.get("examples", ()) for schema in schemas)
    words = [str(word) for each in lists for word in each]
    return ["true", "false"] if "false" in words else list(dict.fromkeys(words))
