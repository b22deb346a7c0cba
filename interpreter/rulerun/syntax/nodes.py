"""The tree of a YAML file.

Readers of a tree ask for what they expect (`scalar`, `mapping`, `entries`) and get nothing where
something else stands: the schema has reported that already, and marked the mapping `damaged`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from rulerun.diagnostics.source import Span

TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

_ESCAPE = re.compile(r"\\(?:x(..)|u(....)|U(.{8})|(.))", re.DOTALL)


def _unescaped(escape: re.Match[str]) -> str:
    """The character that it stands for, padded to the length that it takes in the file."""
    code = escape[1] or escape[2] or escape[3]
    character = chr(int(code, 16)) if code else escape[4] if escape[4] in '"\\/' else ""
    return character.ljust(len(escape[0]))


@dataclass(eq=False)
class Scalar:
    text: str
    span: Span
    style: str = ""
    """Empty for a plain scalar, or else the quote or block indicator."""
    damaged: bool = False
    """A mistake in it has been reported, so its text is not to be trusted."""
    inherited: bool = False
    """It is the name of a test that a variant has from its game, and has left as it was."""
    borrowed: int = 0
    """How many characters were put in front of the text that the file has."""

    @property
    def is_blank(self) -> bool:
        return not self.text and not self.style

    def locate(self, start: int, end: int) -> Span:
        """Where `text[start:end]` stands in the file."""
        if not self.text.strip():
            return self.span
        if self.borrowed:
            written = Scalar(self.text[self.borrowed :], self.span, self.style)
            return written.locate(max(0, start - self.borrowed), max(1, end - self.borrowed))
        if self.span.text == self.text:
            return Span(self.span.source, self.span.start + start, self.span.start + end)
        last = len(self.text) - 1
        first = self._offsets[min(start, last)]
        return Span(self.span.source, first, max(first, self._offsets[min(end - 1, last)]) + 1)

    def rewrite(self, text: str) -> None:
        self.text = text
        vars(self).pop("_offsets", None)

    @cached_property
    def _offsets(self) -> list[int]:
        # Folding and indentation only add or drop blanks, so the other characters pair up.
        raw, at = self.span.text, 0
        if self.style in ("|", ">"):
            at = raw.find("\n") + 1
        elif self.style:
            at = 1
            raw = _ESCAPE.sub(_unescaped, raw) if self.style == '"' else raw
        offsets = []
        for character in self.text:
            found = -1 if character.isspace() else raw.find(character, at)
            if found >= 0:
                at = found + 1
            offsets.append(self.span.start + max(0, at - 1))
        return offsets


@dataclass(eq=False)
class Sequence:
    items: list["Node"]
    span: Span
    damaged: bool = False


@dataclass(eq=False)
class Mapping:
    span: Span
    """The key that introduces the mapping, where there is one."""
    pairs: dict[str, tuple[Scalar, "Node"]] = field(default_factory=dict)
    damaged: bool = False

    def __contains__(self, key: str) -> bool:
        return key in self.pairs

    def __iter__(self) -> Iterator[tuple[Scalar, "Node"]]:
        return iter(self.pairs.values())

    def put(self, key: Scalar, value: "Node") -> None:
        self.pairs[key.text] = (key, value)

    def key(self, key: str) -> Scalar:
        return self.pairs[key][0]

    def get(self, key: str) -> "Node | None":
        return self.pairs[key][1] if key in self.pairs else None

    def scalar(self, key: str) -> Scalar | None:
        node = self.get(key)
        return node if isinstance(node, Scalar) else None

    def text(self, key: str, default: str = "") -> str:
        node = self.scalar(key)
        return default if node is None or node.damaged else node.text

    def flag(self, key: str) -> bool:
        return TRUTHS.get(self.text(key).lower(), False)

    def mapping(self, key: str) -> "Mapping":
        node = self.get(key)
        return Mapping(self.span) if node is None else as_mapping(node)

    def entries(self, key: str) -> list["Node"]:
        return entries(self.get(key))

    def scalars(self, key: str) -> list[Scalar]:
        return [node for node in self.entries(key) if isinstance(node, Scalar)]


Node = Scalar | Sequence | Mapping


def as_mapping(node: Node) -> Mapping:
    if isinstance(node, Mapping):
        return node
    return Mapping(node.span, damaged=node.damaged)


def as_block(node: Node) -> Mapping:
    """Steps that stand alone are the `do` of a block or a move."""
    if isinstance(node, Mapping) or node.damaged or not entries(node):
        return as_mapping(node)
    return Mapping(node.span, {"do": (Scalar("do", node.span), node)})


def entries(node: Node | None) -> list[Node]:
    """A list's items. One thing alone is a list of one."""
    if node is None or (isinstance(node, Scalar) and node.is_blank):
        return []
    return node.items if isinstance(node, Sequence) else [node]


def descendants(node: Node) -> Iterator[Node]:
    """The node and every value inside it."""
    yield node
    if isinstance(node, Sequence):
        for item in node.items:
            yield from descendants(item)
    elif isinstance(node, Mapping):
        for _, value in node:
            yield from descendants(value)


def is_sound(node: Node) -> bool:
    return not any(each.damaged for each in descendants(node))


def copied(node: Node) -> Node:
    """A tree that can be changed without changing the original."""
    if isinstance(node, Scalar):
        return Scalar(node.text, node.span, node.style, node.damaged)
    if isinstance(node, Sequence):
        return Sequence([copied(item) for item in node.items], node.span, node.damaged)
    pairs = {key.text: (key, copied(value)) for key, value in node}
    return Mapping(node.span, pairs, node.damaged)
