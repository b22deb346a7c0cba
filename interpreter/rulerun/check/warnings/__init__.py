"""What is allowed in a definition, but seldom meant.

A false alarm costs more than a miss, so each module keeps quiet where it is in doubt.
"""

from collections.abc import Iterable

from rulerun.check.warnings.comparing import Finding
from rulerun.check.warnings.idle import idle_parts
from rulerun.check.warnings.keys import idle_keys, undone_changes
from rulerun.check.warnings.secrets import given_away
from rulerun.check.warnings.slips import slips, twins_removed
from rulerun.check.warnings.text import misread_text
from rulerun.check.warnings.unreachable import unreachable
from rulerun.check.warnings.unused import unused
from rulerun.diagnostics.report import Diagnostic
from rulerun.model.program import Program, walk
from rulerun.model.values import Builtin
from rulerun.syntax.document import Document
from rulerun.syntax.nodes import Mapping


def find_warnings(program: Program, root: Mapping, has_twins: bool) -> list[Diagnostic]:
    """For a program with no errors, and the tree that it was made from."""
    nodes = list(walk(program.everything))
    found = [
        *unused(program, root, nodes),
        *unreachable(program, root, nodes),
        *idle_parts(program, root, nodes),
        *idle_keys(root),
        *slips(program, nodes),
        *given_away(program),
        *(twins_removed(nodes) if has_twins else ()),
    ]
    return _as_warnings(found)


def text_warnings(document: Document, builtins: Iterable[Builtin]) -> list[Diagnostic]:
    """For any tree, whatever its errors."""
    misread = misread_text(document.root, [each.name for each in builtins])
    return _as_warnings([*misread, *undone_changes(document.own_changes)])


def _as_warnings(found: Iterable[Finding]) -> list[Diagnostic]:
    return [Diagnostic(span, code, message, "warning") for span, code, message in found]
