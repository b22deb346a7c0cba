"""Makes a mutant's definition from the original's tree, so that no file is read twice."""

from dataclasses import replace
from pathlib import Path

from rulerun.check.game import check_game
from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import DefinitionError
from rulerun.diagnostics.report import Report
from rulerun.diagnostics.source import Source
from rulerun.engine.definition import Definition
from rulerun.lower.builtins import BUILTINS
from rulerun.syntax.decode import read_text
from rulerun.syntax.document import add_scenarios, assemble
from rulerun.syntax.nodes import Node, Scalar, Sequence, as_mapping
from rulerun.syntax.sources import Finder, scenarios_beside
from rulerun.verify.diff.sides import Side
from rulerun.verify.mutation.mutants import Mutant


def original_side(definition: Definition, path: Path) -> Side:
    """A sound definition, whose tree has all its scenarios."""
    report = Report()
    document = assemble(Finder(path), report, for_author=True)
    if beside := scenarios_beside(path):
        source = Source(str(beside), read_text(beside, limits.FILE_BYTES))
        add_scenarios(source, document.root, report)
    side = Side(definition)
    side.document = document
    return side


def planted(mutant: Mutant, original: Side) -> Side:
    """Raises `DefinitionError` if the mutant does not check. Its places are the original's."""
    document = replace(original.document, root=as_mapping(_changed(original.document.root, mutant)))
    report = Report()
    program, scenarios = check_game(document, BUILTINS, report, with_scenarios=True)
    if report.errors:
        raise DefinitionError(*report.diagnostics)
    side = Side(replace(original.definition, program=program, scenarios=scenarios))
    side.document = document
    return side


def _changed(node: Node, mutant: Mutant) -> Node:
    if isinstance(node, Scalar):
        return _rewritten(node, mutant)
    if isinstance(node, Sequence):
        return replace(node, items=[_changed(item, mutant) for item in node.items])
    mapping = replace(node, pairs={})
    for key, value in node:
        value = _changed(value, mutant)
        if mutant.key and key.span == mutant.scalar:
            value = as_mapping(value)
            value.put(Scalar(mutant.key, mutant.span), Scalar(mutant.text, mutant.span))
        mapping.put(_rewritten(key, mutant), value)
    return mapping


def _rewritten(scalar: Scalar, mutant: Mutant) -> Scalar:
    # A blank value has the place of its key.
    is_meant = scalar.span == mutant.scalar and not mutant.key and not scalar.is_blank
    return replace(scalar, text=mutant.text) if is_meant else scalar
