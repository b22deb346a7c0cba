"""A test that a variant inherits may name what the variant has changed, which stops no game."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulerun.check.misspellings import Doubts
from rulerun.check.scope import Names
from rulerun.diagnostics.report import Diagnostic, Report


@contextmanager
def mistakes_apart(names: Names) -> Iterator[list[Diagnostic]]:
    """Errors found inside are kept out of the report. The list holds them once it is left."""
    usual, apart = (names.report, names.doubts), Report()
    names.report, names.doubts = apart, Doubts(apart)
    mistakes: list[Diagnostic] = []
    try:
        yield mistakes
        names.doubts.settle()
    finally:
        names.report, names.doubts = usual
    mistakes += [each for each in apart.diagnostics if each.severity == "error"]
