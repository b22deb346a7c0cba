"""Diagnostics and test results in the forms that people and CI systems read."""

import json
import os
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from rulerun.cli.annotations import annotation
from rulerun.diagnostics.phrases import inert, listed, one_line
from rulerun.diagnostics.report import Diagnostic

if TYPE_CHECKING:
    from rulerun.verify.testing import Tested

FORMATS = ("text", "json", "github")
_FILES_NAMED = 5


def fails(diagnostics: Iterable[Diagnostic], strict: bool) -> bool:
    return any(strict or each.severity == "error" for each in diagnostics)


def once_each(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """A mistake in a library or a base game is found by each file that draws on it, by any path."""
    found: dict[object, Diagnostic] = {}
    for each in diagnostics:
        found.setdefault(_identity(each), each)
    return list(found.values())


def gathered(by_file: Mapping[Path, Sequence[Diagnostic]]) -> list[Diagnostic]:
    """Once each. A variant can break a line of a game that is sound alone, so it is named."""
    finders = defaultdict[object, list[Path]](list)
    for file, diagnostics in by_file.items():
        for each in once_each(diagnostics):
            finders[_identity(each)].append(file)
    found = []
    for each in once_each(chain.from_iterable(by_file.values())):
        files = finders[_identity(each)]
        is_at_home = os.path.realpath(each.file) in map(os.path.realpath, files)
        if len(by_file) > 1 and not is_at_home:
            note = f"found in checking {listed(map(str, files), 'and', _FILES_NAMED)}"
            found.append(replace(each, notes=(*each.notes, note)))
        else:
            found.append(each)
    return found


def _identity(diagnostic: Diagnostic) -> object:
    file = os.path.realpath(diagnostic.file)
    return file, diagnostic.span.start, diagnostic.message, diagnostic.notes


def formatted(diagnostics: Sequence[Diagnostic], form: str) -> str:
    """Whole lines, each with its end."""
    if form == "json":
        keys = ("file", "line", "column", "severity", "code")
        found = [
            {k: getattr(each, k) for k in keys} | {"message": _message(each)}
            for each in diagnostics
        ]
        return json.dumps(found, indent=2).replace("##", "#\\u0023") + "\n"
    write = _annotation if form == "github" else lambda each: inert(str(each))
    return "".join(f"{write(each)}\n" for each in diagnostics)


def _message(diagnostic: Diagnostic) -> str:
    return "; ".join(map(one_line, (diagnostic.message, *diagnostic.notes)))


def _annotation(diagnostic: Diagnostic) -> str:
    return annotation(diagnostic, _message(diagnostic))


def placed(diagnostics: Iterable[Diagnostic], file: Path, form: str) -> list[Diagnostic]:
    """Those found from an author's `file`, each where this form should show it."""
    from rulerun.verify.blame import in_own_file

    return [in_own_file(each, file) if form == "github" else each for each in diagnostics]


def write_junit(results: Sequence["Tested"], strict: bool, path: Path) -> None:
    from xml.etree.ElementTree import Element, SubElement, indent, tostring

    from rulerun.records.saving import write_output

    root = Element("testsuites", name="rulerun")
    for tested in results:
        name = one_line(str(tested.path))
        failed = [case for case in tested.cases if fails(case.diagnostics, strict)]
        counts = {"tests": str(len(tested.cases)), "failures": str(len(failed)), "errors": "0"}
        suite = SubElement(root, "testsuite", counts, name=name)
        for case in tested.cases:
            element = SubElement(suite, "testcase", classname=name, name=one_line(case.name))
            if case in failed:
                first = next(each for each in case.diagnostics if fails([each], strict))
                element = SubElement(element, "failure", message=_message(first), type=first.code)
            elif case.diagnostics or case.account:
                element = SubElement(element, "system-out")
            element.text = formatted(case.diagnostics, "text") or one_line(case.account) or None
    for key in ("tests", "failures"):
        root.set(key, str(sum(int(suite.attrib[key]) for suite in root)))
    indent(root)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_output(path, tostring(root, "utf-8", xml_declaration=True))
