"""Holds a tree against the JSON Schema, and words the result for an author."""

import json
import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from itertools import filterfalse
from typing import Any, cast

from jsonschema import Draft7Validator, ValidationError

from rulerun.diagnostics.observer import observer
from rulerun.diagnostics.phrases import either, listed, nearest, quoted
from rulerun.diagnostics.report import Report
from rulerun.syntax.key_advice import advice_on_shape, advice_on_stray, key_meant
from rulerun.syntax.nodes import TRUTHS, Mapping, Node, Scalar, Sequence, descendants
from rulerun.syntax.terms import VERBS

_SHAPES = {"string": "a single value", "array": "a list", "object": '"key: value" pairs'}


def schema_text(of: str = "definition") -> str:
    return files("rulerun.grammar").joinpath(f"{of}.schema.json").read_text("utf-8")


@cache
def validator(of: str) -> Draft7Validator:
    """Of a `definition` or a `record`."""
    return Draft7Validator(json.loads(schema_text(of)))


def validate(root: Mapping, report: Report, earlier: dict[str, Any] | None = None) -> None:
    """Reports what is misshapen and marks it `damaged`.

    A misspelt key is taken for the key it resembles, so that what it holds is checked too, and
    nothing that depends on it is reported as a second mistake. `earlier` is the tree `as_data`
    when it was last validated: a section that has not changed since is passed over.
    """
    _trim(root)
    passed = (earlier or {}).items()
    while True:
        sections = dict(each for each in as_data(root).items() if each not in passed)
        errors = filterfalse(_is_truth, validator("definition").iter_errors(sections))
        found = [(_find(root, error.path), error) for error in errors]
        strays = [pair for pair in found if pair[1].validator == "additionalProperties"]
        if not strays:
            break
        for node, error in strays:
            assert isinstance(node, Mapping)
            assert isinstance(error.schema, dict)
            _mend_keys(node, error.schema, _keys_to(error), report)
    for node, error in found:
        if error.validator == "not":
            assert isinstance(node, Mapping)
            report.error(node.key("else").span, "conflicting-keys", _as_cases(node))
        elif not node.damaged:
            report.error(node.span, *_word(node, error))
    for node, _ in found:
        node.damaged = True


def _trim(root: Mapping) -> None:
    """Folding leaves a line end after a value, and quotation marks may hold stray spaces."""
    for node in descendants(root):
        if isinstance(node, Scalar) and node.text.strip() != "say":
            node.text = node.text.strip()


def _is_truth(error: ValidationError) -> bool:
    """The schema lists the usual spellings, but any capitals will do."""
    takes_truth = error.validator == "enum" and "false" in cast(list[object], error.validator_value)
    return takes_truth and isinstance(error.instance, str) and error.instance.lower() in TRUTHS


def _keys_to(error: ValidationError) -> list[str]:
    return [step for step in error.path if isinstance(step, str)]


def as_data(node: Node) -> Any:
    """A tree as plain lists, dicts and text."""
    if isinstance(node, Scalar):
        return None if node.is_blank else node.text
    if isinstance(node, Sequence):
        return [as_data(item) for item in node.items]
    return {key.text: as_data(value) for key, value in node}


def _find(node: Node, path: Iterable[str | int]) -> Node:
    for step in path:
        if isinstance(node, Sequence):
            node = node.items[int(step)]
        elif isinstance(node, Mapping):
            node = node.pairs[str(step)][1]
    return node


def _mend_keys(mapping: Mapping, schema: dict[str, Any], path: list[str], report: Report) -> None:
    pairs, known = list(mapping), list(schema["properties"])
    patterns = schema.get("patternProperties", ())
    free = [name for name in known if name not in mapping]
    mapping.pairs = {}
    for key, value in pairs:
        if key.text in known or any(re.search(each, key.text) for each in patterns):
            mapping.put(key, value)
            continue
        if report.is_full:
            mapping.damaged = True
            continue
        hint = either(key.text, free or known)
        if meant := key_meant(key.text, free):
            hint = f'; write "{meant}"'
            observer().slip(key.text, meant)
        elif patterns and key.text.isidentifier() and not nearest(key.text, free):
            hint += f'; or to name a step, write "({key.text}):"'
        if advice := advice_on_stray(path, key.text):
            hint = f"; {advice}"
        opening, _, rest = key.text.partition(" ")
        if rest and patterns and opening in ("elif", "elseif", "elsif", "when", "If"):
            hint = '; write "if" or "else if"'
        elif rest and patterns and opening in ("for", "while", "until", "repeat"):
            hint = f'; write "{opening}: {rest}", with the steps under "do"'
        elif re.match(r"(else )?if[ (]", key.text) and "do" in known:
            hint = '; put a space after "if"' if patterns else '; put it under "do"'
        if key.text in VERBS and "do" in known:
            hint = f'; a step has no colon, so write "{key.text} ..."'
        if key.text.startswith("say "):
            hint = '; YAML splits text at ": ", so put the whole step in quotation marks'
        report.error(key.span, "unknown-key", f"{quoted(key.text)} is not a key here{hint}")
        # A synonym's value may be of another kind, as that of "visible: true" is.
        if meant := None if meant in ("seen_by", "per") else meant or nearest(key.text, free):
            free.remove(meant)
            mapping.put(Scalar(meant, key.span), value)
        else:
            mapping.damaged = True


def _as_cases(block: Mapping) -> str:
    condition = " ".join(block.text("if").split())
    case = f"if {condition if 0 < len(condition) < 60 else 'CONDITION'}: STEPS"
    return f'"else" cannot stand beside "if:"; write "{case}", and under that "else: STEPS"'


def _word(node: Node, error: ValidationError) -> tuple[str, str]:
    names = _keys_to(error)
    subject = quoted(names[-1]) if names else "the file"
    if error.path and isinstance(error.path[-1], int):
        subject = f"an item of {subject}"
    schema, wanted = error.schema, error.validator_value
    assert isinstance(schema, dict)
    if error.validator == "required":
        assert isinstance(node, Mapping)
        missing = [quoted(key) for key in schema["required"] if key not in node]
        return "missing-key", f"{subject} needs {listed(missing, 'and')}"
    if isinstance(node, Scalar) and node.is_blank:
        return "missing-value", f"{subject} has no value; give it one, or remove it"
    if error.validator == "enum" and isinstance(node, Scalar):
        words = [word for word in schema["enum"] if isinstance(word, str)]
        words = ["true", "false"] if "false" in words else words
        return "bad-value", f"{subject} cannot be {quoted(node.text)}{either(node.text, words)}"
    if error.validator == "pattern":
        return "bad-value", f"{subject} {schema['patternErrorMessage']}"
    if error.validator in ("minItems", "minProperties"):
        return "missing-value", f"{subject} is empty; give it at least one entry"
    allowed = [wanted] if isinstance(wanted, str) else schema.get("type", ["string"])
    shapes = [shape for name, shape in _SHAPES.items() if name in allowed]
    found = {Scalar: "string", Sequence: "array", Mapping: "object"}[type(node)]
    message = f"{subject} takes {listed(shapes)}, not {_SHAPES[found]}"
    advice = advice_on_shape(names, node)
    return "wrong-shape", f"{message}; {advice}" if advice else message
