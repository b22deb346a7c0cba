"""Diagnostics as GitHub's workflow commands, each on a file that the author has."""

import os
from pathlib import Path

from rulerun.diagnostics.phrases import inert, one_line
from rulerun.diagnostics.report import Diagnostic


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
