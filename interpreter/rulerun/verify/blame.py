"""Moves a finding from a file that its author cannot change to one that they can."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import DefinitionError
from rulerun.diagnostics.report import Diagnostic, Report
from rulerun.diagnostics.source import Source, Span
from rulerun.syntax.decode import read_text
from rulerun.syntax.reader import Budget, read_tree
from rulerun.syntax.sources import is_shipped


def in_own_file(diagnostic: Diagnostic, file: Path) -> Diagnostic:
    """One in a shipped game or library is moved to where the author's `file` draws on that."""
    is_foreign = is_shipped(Path(diagnostic.file)) and not is_shipped(file)
    return at_reference(diagnostic, file) if is_foreign else diagnostic


def at_reference(diagnostic: Diagnostic, file: Path) -> Diagnostic:
    """One in another file, put where `file` draws on that."""
    found = Path(diagnostic.file)
    name = f"rulerun's {found.name}" if is_shipped(found) else found.name
    text = " ".join(diagnostic.span.source.line(diagnostic.line).split())
    note = f"in {name}, line {diagnostic.line}: {text}"
    return replace(diagnostic, span=_reference(found.stem, file), notes=(note, *diagnostic.notes))


def _reference(name: str, file: Path) -> Span:
    source = Source(str(file), "")
    with suppress(DefinitionError):
        source = Source(str(file), read_text(file, limits.FILE_BYTES))
        root = read_tree(source, Report(), Budget())
        named = [*root.scalars("extends"), *root.scalars("use"), *root.scalars("cards")]
        for each in sorted(named, key=lambda each: Path(each.text).stem != name):
            return each.span
    return source.beginning
