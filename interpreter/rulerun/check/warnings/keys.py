"""Keys that do nothing where they stand, or not in the order in which they are written."""

import re
from collections.abc import Iterator
from itertools import combinations

from rulerun.check.deck import parts_of
from rulerun.check.warnings.comparing import Finding
from rulerun.diagnostics.phrases import quoted
from rulerun.diagnostics.source import Span
from rulerun.syntax.nodes import Mapping, Node, Sequence, as_block, as_mapping
from rulerun.syntax.variants import Change

_TURN = ("do", "moves", "phases")
"""In the order in which they run."""


def idle_keys(root: Mapping) -> Iterator[Finding]:
    match = root.mapping("match")
    if "next_dealer" in match and "deals" not in match:
        message = 'there is only one deal, so no next dealer; add "deals"'
        yield match.key("next_dealer").span, "no-effect", message
    yield from _suits_described_twice(root)
    deal = root.mapping("deal")
    named = [node for section in ("phases", "rules") for _, node in root.mapping(section)]
    for node in (*named, *deal.entries("before"), *deal.entries("after")):
        for block in _blocks(node):
            yield from _in_block(block)


def undone_changes(changes: list[Change]) -> Iterator[Finding]:
    """A `replace` of a part, and below it one of the whole."""
    later: dict[str, Span] = {}
    for path in (each.path for each in reversed(changes) if each.verb == "replace"):
        wholes = (path.text[: dot.start()] for dot in re.finditer(r"\.", path.text))
        if whole := next((each for each in wholes if each in later), None):
            message = (
                f"line {later[whole].line} replaces all of {quoted(whole)}, and so undoes this"
            )
            yield path.span, "no-effect", f"{message}; put this below it"
        later[path.text] = path.span


def _blocks(node: Node) -> Iterator[Mapping]:
    if isinstance(node, Sequence):
        for item in node.items:
            yield from _blocks(item)
    elif isinstance(node, Mapping):
        yield node
        for key, value in node:
            if key.text == "moves":
                inner = [as_block(move).get("do") for _, move in as_mapping(value)]
            elif key.text == "phases":
                inner = [phase for _, phase in as_mapping(value)]
            else:
                inner = [value]
            for each in filter(None, inner):
                yield from _blocks(each)


def _in_block(block: Mapping) -> Iterator[Finding]:
    keys = [block.key(name) for name in _TURN if name in block]
    if "turns" in block and not keys:
        message = 'nothing happens in these turns: "before" and "after" run once, around them all; '
        yield block.key("turns").span, "no-effect", f'{message}a turn has "do" or "moves"'
    for sooner, later in combinations(keys, 2):
        # A key that a variant adds has no place among the others.
        is_one_text = sooner.span.source == later.span.source and not _is_in_path(sooner.span)
        if is_one_text and sooner.span.start > later.span.start:
            message = (
                f"{quoted(sooner.text)} runs before {quoted(later.text)}, though it is written "
            )
            message += 'after; move it up, or put the steps in a move\'s "do" or under "after"'
            yield sooner.span, "out-of-order", message


def _is_in_path(key: Span) -> bool:
    return key.source.text[key.start - 1 : key.start] == "."


def _suits_described_twice(root: Mapping) -> Iterator[Finding]:
    described: dict[str, Mapping] = {}
    for part in parts_of(root):
        for name in part.scalars("suits"):
            described.setdefault(name.text, Mapping(name.span))
        for name, node in part.mapping("suits"):
            details = as_mapping(node)
            first = described.setdefault(name.text, details)
            if any(details.text(key) != first.text(key) for key in details.pairs):
                message = f"{quoted(name.text)} is described where it is first listed, on line "
                yield name.span, "no-effect", f"{message}{first.span.line}; put this there"
