"""Builds a file's tree from the YAML parser's events, so that no scalar is ever converted."""

import re
from dataclasses import dataclass

import yaml

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import fault
from rulerun.diagnostics.phrases import character_name, one_line, printable, quoted
from rulerun.diagnostics.report import Report
from rulerun.diagnostics.source import Source, Span
from rulerun.syntax import yaml_mistakes
from rulerun.syntax.comments import Written, read_comments
from rulerun.syntax.events import events_of
from rulerun.syntax.nodes import Mapping, Node, Scalar, Sequence, copied, descendants

INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")


@dataclass
class Budget:
    """What is left for the files of one definition, which share the limit."""

    nodes: int = limits.NODES

    def spend(self, nodes: int, span: Span) -> None:
        self.nodes -= nodes
        if self.nodes < 0:
            message = f"past the limit of {limits.NODES:,} keys and values, with aliases expanded"
            raise fault(span, "limit", f"the definition is {message}")


def read_tree(source: Source, report: Report, budget: Budget) -> Mapping:
    """The file's top-level mapping. Raises `DefinitionError` if there is no telling what it is."""
    return _Reader(source, report, budget).document()


class _Reader:
    def __init__(self, source: Source, report: Report, budget: Budget) -> None:
        self.source = source
        self.report = report
        self.events = events_of(source)
        self.anchors: dict[str, Node] = {}
        self.unused_anchors: dict[str, Scalar] = {}
        self.budget = budget
        self.written: list[Written] = []

    def document(self) -> Mapping:
        start = Span(self.source, 0, 0)
        next(self.events)
        root: Node = Scalar("", start)
        if isinstance(next(self.events), yaml.DocumentStartEvent):
            root = self.node(next(self.events), 0)
            next(self.events)
            self.refuse_second_document()
        if isinstance(root, Scalar) and root.is_blank:
            raise fault(start, "empty", 'the file is empty; a definition starts with "rulerun: 1"')
        if not isinstance(root, Mapping):
            message = 'a definition is made of "key: value" lines, starting with "rulerun: 1"'
            raise fault(root.span, "wrong-shape", message)
        for name, scalar in self.unused_anchors.items():
            message = f'YAML reads "&{name}" as an anchor and drops it; write "and" or "not done"'
            self.damage(scalar, "yaml-symbol", message)
        read_comments(self.source, self.written, self.report)
        return root

    def refuse_second_document(self) -> None:
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and getattr(event, "value", None) != "":
                message = 'a second document starts here; remove the "---" above, or split the file'
                raise fault(self.span(event), "second-document", message)

    def span(self, event: yaml.Event) -> Span:
        assert event.start_mark is not None
        assert event.end_mark is not None
        return Span(self.source, event.start_mark.index, event.end_mark.index)

    def damage(self, node: Node, code: str, message: str) -> None:
        self.report.error(node.span, code, message)
        node.damaged = True

    def count(self, nodes: int, depth: int, span: Span) -> None:
        if depth > limits.NESTING:
            raise fault(
                span, "limit", f"this is past the limit on nesting, {limits.NESTING} levels"
            )
        self.budget.spend(nodes, span)

    def node(self, event: yaml.Event, depth: int, key: Scalar | None = None) -> Node:
        span = self.span(event)
        self.count(1, depth, span)
        if isinstance(event, yaml.AliasEvent):
            return self.alias(str(event.anchor), depth, span)
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = self.scalar(event, span)
            if not node.is_blank:
                self.written.append(Written(node, key))
        elif isinstance(event, yaml.SequenceStartEvent):
            node = self.sequence(event, depth)
        else:
            assert isinstance(event, yaml.MappingStartEvent)
            node = self.mapping(event, depth)
        if event.tag is not None:
            advice = 'write "not done" for "! done", and "a != b" with its left side first'
            message = f'YAML reads a leading "!" as a tag, and definitions have none; {advice}'
            node.span = Span(self.source, span.start, span.start + 1)
            self.damage(node, "yaml-symbol", message)
        if event.anchor is not None:
            self.anchors[event.anchor] = node
            if isinstance(node, Scalar):
                self.unused_anchors[event.anchor] = node
        return node

    def alias(self, name: str, depth: int, span: Span) -> Node:
        if name not in self.anchors:
            raise fault(span, "yaml", f'"*{name}" needs a finished "&{name}" above it')
        self.unused_anchors.pop(name, None)
        node = self.anchors[name]
        self.count(sum(map(_weight, descendants(node))), depth + _height(node), span)
        return copied(node)

    def scalar(self, event: yaml.ScalarEvent, span: Span) -> Scalar:
        scalar = Scalar(printable(event.value), span, event.style or "")
        if scalar.text != event.value.replace("\t", " "):
            self.damage(scalar, "odd-character", "this text holds a control character; remove it")
        elif " " not in scalar.text and (found := INVISIBLE.search(scalar.text)):
            # In a name, a key or a rank it would make a different word that looks the same.
            message = f"there is a {character_name(found[0])} here; remove it"
            self.report.error(scalar.locate(*found.span()), "odd-character", message)
            return Scalar(INVISIBLE.sub("", scalar.text), span, scalar.style)
        return scalar

    def sequence(self, start: yaml.SequenceStartEvent, depth: int) -> Sequence:
        sequence = Sequence([], self.span(start))
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            sequence.items.append(self.node(event, depth + 1))
        for item in sequence.items:
            if isinstance(item, Scalar) and not item.style:
                yaml_mistakes.check_list_item(item, self.report)
        if start.flow_style:
            yaml_mistakes.rejoin_items(sequence, self.report)
        return sequence

    def mapping(self, start: yaml.MappingStartEvent, depth: int) -> Mapping:
        pairs: list[tuple[Scalar, Node]] = []
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            key = self.node(event, depth + 1)
            if not isinstance(key, Scalar):
                raise fault(key.span, "wrong-shape", "a key must be a word, not a list or mapping")
            value = self.node(next(self.events), depth + 1, key)
            if not isinstance(value, Scalar) or value.is_blank:
                value.span = key.span
            pairs.append((key, value))
        mapping = Mapping(pairs[0][0].span if pairs else self.span(start))
        if start.flow_style:
            pairs = yaml_mistakes.rejoin_pairs(mapping, pairs, self.report)
        for key, value in pairs:
            self.put(mapping, key, value)
        return mapping

    def put(self, mapping: Mapping, key: Scalar, value: Node) -> None:
        key.text = one_line(key.text)
        if key.text == "<<":
            message = '"<<" merges are not supported; to build on another game, use "extends"'
            self.report.error(key.span, "merge-key", message)
            mapping.damaged = True
        elif key.text in mapping:
            lines = f"lines {mapping.key(key.text).span.line} and {key.span.line}"
            message = f"{quoted(key.text)} is given twice, on {lines}; keep one"
            self.report.error(key.span, "duplicate-key", message)
            earlier = mapping.get(key.text)
            if isinstance(earlier, Mapping) and isinstance(value, Mapping):
                earlier.pairs = value.pairs | earlier.pairs
        else:
            mapping.put(key, value)


def _weight(node: Node) -> int:
    """Long texts weigh more, or a few aliases of one would stand for gigabytes."""
    if isinstance(node, Mapping):
        return 1 + sum(_weight(key) for key, _ in node)
    return 1 + len(node.text) // 80 if isinstance(node, Scalar) else 1


def _height(node: Node) -> int:
    if isinstance(node, Scalar):
        return 0
    inside = node.items if isinstance(node, Sequence) else [value for _, value in node]
    return 1 + max(map(_height, inside), default=0)
