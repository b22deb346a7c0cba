"""Reads and checks a definition."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from rulerun.check.game import check_game
from rulerun.check.scenarios import Scenario
from rulerun.check.stand_in import with_fitting_pack
from rulerun.check.warnings import text_warnings
from rulerun.diagnostics import limits
from rulerun.diagnostics.allowances import Allowances
from rulerun.diagnostics.errors import DefinitionError, fault
from rulerun.diagnostics.report import Diagnostic, Report
from rulerun.diagnostics.source import Source, Span
from rulerun.lower.builtins import BUILTINS
from rulerun.model.program import Program
from rulerun.syntax.decode import read_text
from rulerun.syntax.document import add_scenarios, assemble
from rulerun.syntax.nodes import Mapping
from rulerun.syntax.sources import Bundle, Finder, scenarios_beside

_EXCERPT = 100


@dataclass(frozen=True)
class Definition:
    program: Program
    bundle: Bundle
    source: Source
    inherited: frozenset[Source]
    extends: Span | None
    warnings: tuple[Diagnostic, ...]
    """Those found while reading it."""
    scenarios: tuple[Scenario, ...]
    allowances: Allowances
    root: Mapping
    """The tree of all its files together."""

    @property
    def is_library(self) -> bool:
        return self.source in self.program.libraries

    def reported(self, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
        """What an author is told of these: each at home, and no warning that a comment allows."""
        return [self.at_home(each) for each in diagnostics if not self.allows(each)]

    def allows(self, diagnostic: Diagnostic) -> bool:
        span = diagnostic.span
        is_borrowed = span.source in self.inherited or span.source in self.program.libraries
        is_covered = self.allowances.cover(diagnostic.code, span, is_borrowed)
        return is_covered and diagnostic.severity == "warning"

    def at_home(self, diagnostic: Diagnostic) -> Diagnostic:
        """A variant's warning about its game's text is put at `extends`: the cure goes there."""
        inherited = diagnostic.span.source in self.inherited
        if not (self.extends and inherited and diagnostic.severity == "warning"):
            return diagnostic
        text = " ".join(diagnostic.span.source.line(diagnostic.line).split())
        note = f"in the game that this extends, at {diagnostic.span}: {text[:_EXCERPT]}"
        return replace(diagnostic, span=self.extends, notes=(note, *diagnostic.notes))


def read_definition(origin: Path | Bundle, for_author: bool = False) -> Definition:
    """Raises `DefinitionError` with every mistake found.

    An author's tools also get the scenarios, and a library inside a game that stands in for any.
    """
    finder, report = Finder(origin), Report()
    try:
        document = assemble(finder, report, for_author)
        if document.is_library and not for_author:
            message = 'this is a rule library, not a game; a game names it under "use"'
            raise fault(document.source.beginning, "not-a-game", message)
        if document.is_library:
            document = with_fitting_pack(document, BUILTINS)
        if for_author and isinstance(origin, Path) and (beside := scenarios_beside(origin)):
            source = Source(str(beside), read_text(beside, limits.FILE_BYTES))
            add_scenarios(source, document.root, report)
        for warning in text_warnings(document, BUILTINS) if for_author else ():
            report.add(warning)
        program, scenarios = check_game(document, BUILTINS, report, with_scenarios=for_author)
    except DefinitionError as error:
        raise DefinitionError(*_not_allowed(report), *error.diagnostics) from None
    if report.errors:
        raise DefinitionError(*_not_allowed(report))
    for warning in document.warnings:
        report.add(warning)
    program = replace(program, edition=finder.edition)
    sources = document.source, frozenset(document.inherited), document.extends
    warnings, allowances = tuple(report.diagnostics), Allowances(report.allowances)
    return Definition(
        program, finder.bundle, *sources, warnings, scenarios, allowances, document.root
    )


def _not_allowed(report: Report) -> list[Diagnostic]:
    allowances = Allowances(report.allowances)
    return [
        each
        for each in report.diagnostics
        if each.severity == "error" or not allowances.cover(each.code, each.span)
    ]
