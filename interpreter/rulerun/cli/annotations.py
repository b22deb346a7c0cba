"""Diagnostics as GitHub's workflow commands, each on a file that the author has."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import DefinitionError
from rulerun.diagnostics.phrases import inert, one_line
from rulerun.diagnostics.report import Diagnostic, Report
from rulerun.diagnostics.source import Source, Span


def in_own_file(diagnostic: Diagnostic, file: Path) -> Diagnostic:
    """One in a shipped game or library is moved to where the author's `file` draws on that."""
    from rulerun.syntax.sources import is_shipped

    found = Path(diagnostic.file)
    if is_shipped(file) or not is_shipped(found):
        return diagnostic
    text = " ".join(diagnostic.span.source.line(diagnostic.line).split())
    note = f"in rulerun's {found.name}, line {diagnostic.line}: {text}"
    return replace(diagnostic, span=_mention(found.stem, file), notes=(note, *diagnostic.notes))


def _mention(name: str, file: Path) -> Span:
    from rulerun.syntax.decode import read_text
    from rulerun.syntax.reader import Budget, read_tree

    source = Source(str(file), "")
    with suppress(DefinitionError):
        source = Source(str(file), read_text(file, limits.FILE_BYTES))
        root = read_tree(source, Report(), Budget())
        named = [*root.scalars("extends"), *root.scalars("use")]
        for each in sorted(named, key=lambda each: each.text != name):
            return each.span
    return source.beginning


def annotation(diagnostic: Diagnostic, message: str) -> str:
    """GitHub shows only ten on the code, and logs just their text, so that has the place too."""
    file = _from_workspace(diagnostic.file)
    place = {"file": file, "line": diagnostic.line, "col": diagnostic.column}
    if "site-packages" in Path(file).parts:
        place, file = {}, Path(file).name
    fields = ",".join(
        f"{key}={_escaped(value, ':,')}"
        for key, value in (place | {"title": diagnostic.code}).items()
    )
    return f"::{diagnostic.severity} {fields}::{_escaped(f'{file}:{diagnostic.line}: {message}')}"


def _from_workspace(file: str) -> str:
    """A step may run in any folder, but an annotation's path starts at the repository's top."""
    top = Path(os.environ.get("GITHUB_WORKSPACE") or Path.cwd()).resolve()
    path = Path(file).parent.resolve() / Path(file).name
    return path.relative_to(top).as_posix() if path.is_relative_to(top) else file


def _escaped(text: object, also: str = "") -> str:
    return "".join(f"%{ord(c):02X}" if c in f"%{also}" else c for c in inert(one_line(str(text))))
