"""Every name that a user's definition, program or command line can rely on."""

import dataclasses
import inspect
import json
import re
from functools import cache

import yaml

import rulerun
from rulerun.adapters.batches import Batch
from rulerun.cli.app import rulerun as command_line
from rulerun.diagnostics.report import Report
from rulerun.lower.builtins import BUILTINS
from rulerun.syntax.document import assemble
from rulerun.syntax.schema import schema_text
from rulerun.syntax.sources import Finder, shipped_games, shipped_libraries
from rulerun.syntax.terms import keywords
from support.games import ROOT

HOLD_NAMES = {"options", "zones", "variables", "tables", "rules", "invariants", "scenarios"}
HOLD_NAMES |= {"phases", "moves", "choose", "require", "if_able"}
HOLD_NAMES |= {"claims", "cards", "effects"}


def schema_keys():
    keys = set()
    json.loads(schema_text(), object_hook=lambda n: keys.update(n.get("properties", ())) or n)
    return keys


def _calls(name, function):
    """With each parameter that can be given by position, its position."""
    for at, each in enumerate(inspect.signature(function).parameters.values()):
        yield (
            f"{name}({each.name})"
            if each.kind == each.KEYWORD_ONLY
            else f"{name}({at}:{each.name})"
        )
        if each.default is not each.empty:
            yield f"{name}({each.name}=)"


def _python():
    # What `batch` gives has no public name, since it cannot be imported without NumPy.
    things = {name: getattr(rulerun, name) for name in rulerun.__all__} | {"batch()": Batch}
    for name, thing in things.items():
        yield name
        if inspect.ismodule(thing):
            for adapter in ("pettingzoo", "openspiel"):
                yield from _calls(f"{name}.{adapter}.make", getattr(thing, adapter).make)
        elif not inspect.isclass(thing):
            yield from _calls(name, thing)
        elif issubclass(thing, BaseException):
            yield from (f"{name} is {base.__name__}" for base in thing.__mro__[1:-2])
        else:
            fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ()
            for member in {*vars(thing), *(each.name for each in fields)}:
                if not member.startswith("_") and f"{name}.{member}" != "Diagnostic.span":
                    yield f"{name}.{member}"
                    if inspect.isfunction(method := vars(thing).get(member)):
                        yield from _calls(f"{name}.{member}", method)


def _paths(node, path=()):
    for key, inner in node.items() if isinstance(node, dict) else ():
        if path and path[-1] in HOLD_NAMES:
            yield ".".join((*path, key))
        if path != ("scenarios",):
            yield from _paths(inner, (*path, key))


@cache
def surface():
    commands = command_line.commands.items()
    codes = re.findall(
        r"(?m)^\| `([a-z-]+)`", (ROOT / "docs" / "diagnostics.md").read_text("utf-8")
    )
    names = {
        "python": _python(),
        "commands": [f"{n} {flag}" for n, each in commands for p in each.params for flag in p.opts],
        "language": [*schema_keys(), *keywords(), *(each.usage for each in BUILTINS)],
        "codes": codes,
    }
    for kind, files in (("game", shipped_games()), ("library", shipped_libraries())):
        for name, path in files.items():
            text = path.read_text("utf-8")
            names[f"{kind} {name}"] = [
                *_paths(yaml.load(text, yaml.BaseLoader)),
                *assemble(Finder(path), Report(), False).named,
            ]
    return {kind: sorted(set(found)) for kind, found in names.items()}
