"""A file's sections and the things that they name, for an editor's outline."""

from collections.abc import Iterator

from lsprotocol import types
from lsprotocol.types import SymbolKind

from rulerun.diagnostics.report import Report
from rulerun.editor.documents import Document
from rulerun.editor.mending import past_mistakes
from rulerun.syntax.nodes import Mapping, Node, Scalar, as_mapping, descendants
from rulerun.syntax.reader import Budget, read_tree

_KINDS = {
    "options": SymbolKind.Constant,
    "zones": SymbolKind.Struct,
    "variables": SymbolKind.Variable,
    "tables": SymbolKind.Array,
    "rules": SymbolKind.Function,
    "effects": SymbolKind.Function,
    "cards": SymbolKind.EnumMember,
    "phases": SymbolKind.Class,
    "moves": SymbolKind.Method,
    "invariants": SymbolKind.Boolean,
    "claims": SymbolKind.Boolean,
    "scenarios": SymbolKind.Event,
    "replace": SymbolKind.Property,
    "add": SymbolKind.Property,
    "needs": SymbolKind.Namespace,
}


def outline(document: Document) -> list[types.DocumentSymbol]:
    root = past_mistakes(lambda text: read_tree(text, Report(), Budget()), document.source)
    return [] if root is None else list(_sections(root, document))


def _sections(root: Mapping, document: Document) -> Iterator[types.DocumentSymbol]:
    for key, node in root:
        if isinstance(node, Scalar) or not key.text:
            continue
        inside = list(_named(as_mapping(node), key.text, document)) if key.text in _KINDS else []
        yield _symbol(key, node, SymbolKind.Namespace, inside, document)


def _named(holder: Mapping, section: str, document: Document) -> Iterator[types.DocumentSymbol]:
    for key, node in holder:
        parts = [(part, as_mapping(node).mapping(part)) for part in ("moves", "phases")]
        inside = [each for part, inner in parts for each in _named(inner, part, document)]
        if section == "needs":
            inside = list(_named(as_mapping(node), key.text, document))
        if key.text:
            yield _symbol(key, node, _KINDS.get(section, SymbolKind.Key), inside, document)


def _symbol(
    key: Scalar, node: Node, kind: SymbolKind, inside: list[types.DocumentSymbol], home: Document
) -> types.DocumentSymbol:
    start, end = key.span.start, max(key.span.end, *(each.span.end for each in descendants(node)))
    name = home.range(start, key.span.end)
    return types.DocumentSymbol(key.text, kind, home.range(start, end), name, children=inside)
