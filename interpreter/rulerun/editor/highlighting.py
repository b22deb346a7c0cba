"""Colours for what lies inside expressions and steps, which to YAML is plain text."""

import re
from collections.abc import Iterator

from lsprotocol import types

from rulerun.editor.analysis import Analysis, Mention
from rulerun.editor.documents import Document
from rulerun.model.steps import Procedure
from rulerun.model.types import NUMBER
from rulerun.model.values import Builtin, Formula, Literal, Local, Option, Variable, Zone
from rulerun.syntax.terms import keywords

_KINDS = [
    *("keyword", "operator", "number", "string", "function", "macro"),
    *("variable", "parameter", "property", "type", "enumMember"),
]
LEGEND = types.SemanticTokensLegend(_KINDS, [])
_DECLARED = {Zone: "type", Variable: "variable", Option: "property"}
_DECLARED |= {Formula: "function", Procedure: "function"}
_TOKEN = re.compile(r'(?P<string>"[^"\n]*")|(?P<operator>[=!<>+-]=|\.\.|[-+*/<>=])|[\w♣♦♥♠]+')
_WORDS_IN_PLACE = ("around", "some", "any", "all", "up", "down")
"""These are keywords only where the checker takes them for no name."""
_SAY = re.compile(r"""(?:^ *- +|: +|\[)["']?(say) """, re.MULTILINE)


def tokens(analysis: Analysis, document: Document) -> list[int]:
    """Five numbers for each, and each place counted from the one before."""
    data: list[int] = []
    last = types.Position(0, 0)
    for (start, end), kind in sorted(dict(_coloured(analysis, document)).items()):
        first, after = document.position(start), document.position(end)
        if first.line != after.line or (data and first <= last):
            continue
        column = first.character - (last.character if first.line == last.line else 0)
        length = after.character - first.character
        data += [first.line - last.line, column, length, _KINDS.index(kind), 0]
        last = first
    return data


def _coloured(analysis: Analysis, document: Document) -> Iterator[tuple[tuple[int, int], str]]:
    for found in _SAY.finditer(document.source.text):
        yield found.span(1), "keyword"
    for whole, (text, locate) in analysis.code_read.items():
        if analysis.place(whole).path != document.path:
            continue
        for found in _TOKEN.finditer(text):
            span = locate(*found.span())
            mention = analysis.mentions.get(analysis.place(span))
            kind = found.lastgroup or _kind_of(found[0], mention, analysis)
            if kind and span.text == found[0]:
                yield (span.start, span.end), kind


def _kind_of(word: str, mention: Mention | None, analysis: Analysis) -> str | None:
    if mention is None:
        is_keyword = word in keywords() or word in _WORDS_IN_PLACE
        return "keyword" if is_keyword else "number" if word.isdecimal() else None
    match mention.meaning:
        case Local():
            return "parameter"
        case Builtin():
            return "macro"
        case Literal(type=kind):
            return "number" if kind == NUMBER else "enumMember"
    if analysis.names and word in analysis.names.spans:
        return _DECLARED.get(type(analysis.names.declaration(word, mention.span)))
    return None
