"""`newer`: names that a game or library has gained since others began to build on it.

Such a name can break none of them. It gives way to one of theirs, and goes when they leave no use
for it, along with whatever it says of things that they have removed.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rulerun.diagnostics.observer import observer
from rulerun.diagnostics.phrases import quoted, suggestion
from rulerun.diagnostics.report import Report
from rulerun.syntax.named import PROSE, is_case
from rulerun.syntax.nodes import Mapping, Node, Scalar, Sequence, as_mapping, descendants, entries
from rulerun.syntax.paths import DECLARATIONS, TESTS, short_name
from rulerun.syntax.variants import Change

PRIME = "ʹ"
"""Ends a name that has given way. It counts as a letter, and no keyboard has it."""
_NOT_CODE = (*PROSE, "name", "library", "use", "newer", "describes", "labels", "values", "look")
_NOT_CODE_IN_SCENARIOS = ("legal", "allowed", "refused", "because", "given")
_WORD_LISTS = ("values", "ranks", "suits")


@dataclass
class _Declared:
    section: str
    key: Scalar
    body: Node


class Newer:
    """The newer names of all the files of one definition that have been read so far."""

    def __init__(self) -> None:
        self._names: dict[str, _Declared] = {}

    def note(self, listed: list[Scalar], root: Mapping, report: Report) -> None:
        declared = _declarations(root)
        for name in listed:
            if name.text in declared:
                self._names[name.text] = declared[name.text]
                observer().mention(name.span, declared[name.text].key.span)
            elif not root.damaged and not name.damaged:
                message = f"nothing is called {quoted(name.text)}{suggestion(name.text, declared)}"
                report.error(name.span, "unknown-name", message)

    def give_way(self, tree: Mapping, taken: set[str]) -> None:
        """Renames, all through `tree`, its newer names that are in `taken`."""
        declared = _declarations(tree)
        for name in sorted(taken & self._names.keys() & declared.keys()):
            if declared[name].key.span != self._names[name].key.span:
                continue
            new = name + PRIME
            while new in declared:
                new += PRIME
            _rename(tree, name, new)
            self._names[new] = self._names.pop(name)

    def restore(self, root: Mapping, changes: list[Change]) -> None:
        """Who removes or replaces a whole section does not mean what it has gained since."""
        whole = {change.path.text for change in changes if change.verb != "add"}
        for each in self._names.values():
            if each.section in whole:
                section = root.mapping(each.section)
                section.pairs.setdefault(each.key.text, (each.key, each.body))
                root.put(Scalar(each.section, section.span), section)

    def warn_of_idle_namesakes(self, root: Mapping, report: Report) -> None:
        """Whoever adds such a name and never uses it most likely meant the one that gave way."""
        declared = _declarations(root)
        names = [name.rstrip(PRIME) for name in self._names if name.endswith(PRIME)]
        used = _words(_code(root, skipping=set())) if names else set()
        for name in (name for name in names if name in declared and name not in used):
            message = (
                f"this is a new {quoted(name)}, which nothing uses; to change the game's, put "
            )
            message += 'this under "replace", or add a part of it by path'
            report.warn(declared[name].key.span, "unused-name", message)

    def drop_unused(self, root: Mapping) -> None:
        """One that a variant has rewritten stays, so that it can be told if that has no effect."""
        spare = {
            name: each
            for name, each in _declarations(root).items()
            if name in self._names and _is_as_declared(each, self._names[name])
        }
        if not spare:
            return
        bodies = {each.body for each in spare.values()}
        waiting = _words(_code(root, skipping=bodies))
        while used := waiting & spare.keys():
            bodies = {spare.pop(name).body for name in used}
            waiting = _words(scalar for body in bodies for scalar in _code(body))
        for each in spare.values():
            del root.mapping(each.section).pairs[each.key.text]


def names_taken(own: Mapping, changes: list[Change]) -> set[str]:
    """What one file declares, in its own sections or by its changes. Words of values count."""
    names = set(_declarations(own))
    roots: list[tuple[str, Node]] = [("", own)]
    for change in changes:
        if change.value is None:
            continue
        section, *rest = change.parts
        if section in DECLARATIONS and not rest:
            names.update(map(short_name, as_mapping(change.value).pairs))
        elif section in DECLARATIONS and len(rest) == 1 and change.verb == "add":
            names.add(short_name(rest[0]))
        roots.append((change.parts[-1], change.value))
    mappings = [
        each for _, root in roots for each in descendants(root) if isinstance(each, Mapping)
    ]
    for key, value in [*roots, *((key.text, value) for each in mappings for key, value in each)]:
        if key in _WORD_LISTS:
            names.update(each.text for each in entries(value) if isinstance(each, Scalar))
            names.update(as_mapping(value).pairs)
    return names


def _declarations(root: Mapping) -> dict[str, _Declared]:
    return {
        short_name(key.text): _Declared(section, key, body)
        for section in DECLARATIONS
        for key, body in root.mapping(section)
    }


def _is_as_declared(now: _Declared, then: _Declared) -> bool:
    return all(each.span.source is then.key.span.source for each in descendants(now.body))


def _code(
    node: Node, key: str = "", skipping: set[Node] | None = None
) -> Iterator[tuple[Scalar, bool]]:
    """Each scalar that may mention a name, and whether it is text, with names only in braces.

    With `skipping`, only uses count: none in those bodies, or in inherited tests that may vary.
    """
    if skipping and node in skipping:
        return
    if isinstance(node, Scalar):
        if key != "steps":
            yield node, key == "refusal" or node.text.startswith("say ")
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from _code(item, key, skipping)
    else:
        has_names = key in (*DECLARATIONS, *TESTS, "phases", "moves", "choose")
        for inner, value in node:
            declares = skipping is None and key in (*DECLARATIONS, "choose")
            if declares or (is_case(inner.text) and not has_names):
                yield inner, False
            if skipping is not None and inner.inherited and as_mapping(value).flag("may_vary"):
                continue
            if has_names or inner.text not in (*_NOT_CODE, *_NOT_CODE_IN_SCENARIOS):
                yield from _code(value, "" if has_names else inner.text, skipping)


def _pieces(scalar: Scalar, is_text: bool) -> list[str]:
    """Those at even places are code. The others are words for people, or the name of a case."""
    if is_text:
        return ["", *re.split(r"(\{[^{}]*\})", scalar.text)]
    return re.split(r'("[^"]*"|^\([^().]+\) (?=if |else))', scalar.text)


def _words(code: Iterable[tuple[Scalar, bool]]) -> set[str]:
    pieces = (piece for each in code for piece in _pieces(*each)[::2])
    return {word for piece in pieces for word in re.findall(r"\w+", piece)}


def _rename(tree: Mapping, name: str, new: str) -> None:
    for scalar, is_text in list(_code(tree)):
        pieces = _pieces(scalar, is_text)
        pieces[::2] = [re.sub(rf"\b{re.escape(name)}\b", new, piece) for piece in pieces[::2]]
        scalar.rewrite("".join(pieces))
    for node in descendants(tree):
        if isinstance(node, Mapping):
            node.pairs = {key.text: (key, value) for key, value in node}
