"""The checker's findings as the protocol's diagnostics, and its suggestions as quick fixes."""

import re
from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types

from rulerun.diagnostics.phrases import quoted
from rulerun.diagnostics.report import Diagnostic
from rulerun.diagnostics.source import Span
from rulerun.editor.analysis import Analysis
from rulerun.editor.documents import Document, real
from rulerun.syntax.sources import game_beside
from rulerun.verify.blame import at_reference, in_own_file

_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
}


def shown(findings: list[Diagnostic], game: Path) -> Iterator[Diagnostic]:
    """Each where it lies. An error in a file that the game draws on also marks the game."""
    for each in findings:
        yield (placed := in_own_file(each, game))
        if placed.severity == "error" and real(game_beside(Path(placed.file))) != game:
            yield at_reference(placed, game)


def diagnostic(finding: Diagnostic, document: Document) -> types.Diagnostic:
    span, length = finding.span, len(document.source.text)
    return types.Diagnostic(
        document.range(min(span.start, length), min(span.end, length)),
        "\n".join([finding.message, *finding.notes]),
        _SEVERITIES[finding.severity],
        finding.code,
        source="rulerun",
    )


def quick_fixes(
    analysis: Analysis, document: Document, asked: types.Range
) -> Iterator[types.CodeAction]:
    for finding in analysis.findings:
        marked = real(finding.file) == document.path and diagnostic(finding, document)
        if not marked or marked.range.end < asked.start or asked.end < marked.range.start:
            continue
        for span, meant in dict(_suggestions(finding, analysis)).items():
            edit = types.TextEdit(document.range(span.start, span.end), meant)
            yield types.CodeAction(
                f"Change {quoted(span.text)} to {quoted(meant.strip())}",
                types.CodeActionKind.QuickFix,
                [marked],
                is_preferred=True,
                edit=types.WorkspaceEdit({document.uri: [edit]}),
            )


def _suggestions(finding: Diagnostic, analysis: Analysis) -> Iterator[tuple[Span, str]]:
    """The slips that this finding speaks of. It may blame a declaration for its uses' spelling."""
    span, slips = finding.span, sorted(analysis.slips)
    # Where either of two may be the slip, only the use is offered a change.
    if finding.severity == "error":
        slips = [*(slip[::-1] for slip in slips), *slips]
    elif any(meant == span.text for _, meant in slips):
        return
    around = (each for each in analysis.code_read if each.source == span.source)
    code = next((each for each in around if each.start <= span.start <= each.end), span)
    for word, meant in slips:
        if " " in word and word == " ".join(code.text.split()) and meant in finding.message:
            yield code, meant
        if quoted(meant) not in finding.message:
            continue
        if not word[0].isalnum():
            if span.text == word:
                yield _sign_replaced(span, meant)
        elif found := re.search(rf"(?<!\w){re.escape(word)}(?!\w)", span.text):
            yield Span(span.source, span.start + found.start(), span.start + found.end()), meant


def _sign_replaced(sign: Span, meant: str) -> tuple[Span, str]:
    """`&&` is one sign, and a word needs spaces round it."""
    text = sign.source.text
    end = sign.end + text.startswith(sign.text, sign.end)
    if meant.isalpha():
        before = "" if text[sign.start - 1] in " (" else " "
        meant = before + meant + ("" if text.startswith(" ", end) else " ")
    return Span(sign.source, sign.start, end), meant
