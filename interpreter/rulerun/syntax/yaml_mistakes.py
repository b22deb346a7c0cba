"""The ways in which YAML misreads what a person meant, and what to tell them."""

import re

import yaml

from rulerun.diagnostics.errors import DefinitionError, fault
from rulerun.diagnostics.phrases import character_name, quoted
from rulerun.diagnostics.report import Report
from rulerun.diagnostics.source import Source, Span
from rulerun.syntax.nodes import Mapping, Node, Scalar, Sequence

_ODD_BLANKS = "\u00a0\u1680\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff"
_ODD_INDENT = re.compile(f"^ *+(?:- *+)?([{_ODD_BLANKS}])|^ *+(\t)[ \t]*+[^\\s#]", re.MULTILINE)
_ODD_AFTER_KEY = re.compile(f"^[ -]*+[\\w.]++:([{_ODD_BLANKS}])", re.MULTILINE)
_SPLIT = "YAML split this at the comma; put it on a line of its own, outside the {}"


def refuse_odd_blanks(source: Source) -> None:
    """YAML takes a non-breaking space for part of a key, and silently loses the nesting."""
    if found := _ODD_INDENT.search(source.text):
        at = found.start(found.lastindex or 0)
        message = f"this line is indented with a {character_name(source.text[at])}; use spaces"
        raise fault(Span(source, at, at + 1), "odd-character", message)
    if found := _ODD_AFTER_KEY.search(source.text):
        message = f"there is a {character_name(found[1])} after this colon; type a plain space"
        raise fault(Span(source, *found.span(1)), "odd-character", message)


def explain(source: Source, error: yaml.YAMLError) -> DefinitionError:
    """The parser's complaint in an author's words."""
    if isinstance(error, yaml.reader.ReaderError):
        at = error.position
        message = f"remove this {character_name(source.text[at])}"
        return fault(Span(source, at, at + 1), "odd-character", message)
    assert isinstance(error, yaml.MarkedYAMLError)
    assert error.problem_mark is not None
    at, context = error.problem_mark.index, error.context or ""
    opened = error.context_mark.index if error.context_mark else at
    code, message = "yaml", f"YAML cannot read this: {error.problem}"
    if source.text.startswith("```", at):
        message = "this line is Markdown's mark for a block of code; remove it"
    elif "tag" in context or "anchor" in context or "block scalar" in context:
        at, code = opened, "yaml-symbol"
        message = f'a value cannot start with "{source.text[at]}"; write the left side first, '
        message += 'and the words "not", "and" and "or"'
    elif "quoted scalar" in context and "escape" not in str(error.problem):
        at, message = opened, "this quotation mark is never closed"
    elif (quote := _runaway_quote(source, at)) is not None:
        at, message = quote, "this quotation mark is never closed, so YAML reads on to the next one"
    elif "simple key" in context:
        at, message = opened, 'this line needs ": " after its key, or "- " before it'
    elif "flow" in context:
        closer = "]" if "sequence" in context else "}"
        if Span(source, opened, opened).line != Span(source, at, at).line:
            at = opened
        message = (
            f'YAML expected a comma or "{closer}"; close the bracket, or write this without it'
        )
    elif "mapping values" in str(error.problem):
        message = 'YAML did not expect ":" here; check the indentation of this line and the colon '
        message += 'of the one above, or quote text that holds ": "'
    elif re.search(r"[:-] +\{[^{}]*\} *$", source.text[max(0, at - 200) : at]):
        message = 'YAML reads a leading "{" as a mapping; put the whole text in quotation marks'
    elif "block" in context:
        message = "this does not line up with the lines above it; check the indentation"
    return fault(Span(source, at, at + 1), code, message)


def _runaway_quote(source: Source, fault_at: int) -> int | None:
    """Where a quotation opens that ends, lines later, just before a fault."""
    line_start = source.text.rfind("\n", 0, fault_at) + 1
    for mark in "\"'":
        opened = source.text.rfind(mark, 0, line_start)
        opens_value = re.search(r"[:,-] +$|\[$", source.text[max(0, opened - 20) : max(0, opened)])
        if opens_value and source.text[line_start:fault_at].count(mark) == 1:
            return opened
    return None


def check_list_item(item: Scalar, report: Report) -> None:
    if found := re.search(r"\n *(- )", item.span.text):
        at = item.span.start + found.start(1)
        message = "this item is indented too far, so YAML joins it to the one above; line them up"
        report.error(Span(item.span.source, at, at + 1), "joined-item", message)
        item.damaged = True


def _is_open(node: Node) -> bool:
    plain = isinstance(node, Scalar) and not node.style
    return plain and node.span.text.count("(") > node.span.text.count(")")


def lacks_colon(key: Scalar) -> bool:
    """Inside `{ }`, YAML takes whatever follows a comma for a key."""
    return not key.span.source.text[key.span.end : key.span.end + 20].lstrip().startswith(":")


def rejoin_items(sequence: Sequence, report: Report) -> None:
    """Reports `[max(a, b)]`, and leaves one damaged item in place of its pieces."""
    for index, item in enumerate(sequence.items[:-1]):
        if _is_open(item):
            report.error(item.span, "split-at-comma", _SPLIT.format("[ ]"))
            item.damaged = True
            del sequence.items[index + 1 :]
            return


def rejoin_pairs(
    mapping: Mapping, pairs: list[tuple[Scalar, Node]], report: Report
) -> list[tuple[Scalar, Node]]:
    """Reports `{when: max(a, b)}` and `{A:1}`, and returns the pairs that are what they seem."""
    kept: list[tuple[Scalar, Node]] = []
    for key, value in pairs:
        bare = isinstance(value, Scalar) and value.is_blank and not key.style
        above = kept[-1][1] if kept else None
        if bare and ":" in key.text:
            spaced = key.text.replace(":", ": ", 1)
            report.error(
                key.span, "missing-space", f"put a space after the colon: {quoted(spaced)}"
            )
            mapping.damaged = True
        elif (
            bare
            and above is not None
            and (_is_open(above) or (" " in key.text and lacks_colon(key)))
        ):
            report.error(above.span, "split-at-comma", _SPLIT.format("{ }"))
            above.damaged = True
        else:
            kept.append((key, value))
    return kept
