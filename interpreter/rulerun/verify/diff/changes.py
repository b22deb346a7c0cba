"""How two definitions differ as written, and the definitions that lie between them.

The trees are compared once their parents and libraries are joined in, so layout, comments and
which file holds what are no change. Each change can be made without the others.
"""

import re
from collections.abc import Callable, Collection
from collections.abc import Mapping as Table
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby

from rulerun.diagnostics.source import Span
from rulerun.syntax.nodes import Mapping, Node, Scalar, Sequence, as_block, entries
from rulerun.syntax.paths import NAMING, TESTS, short_name
from rulerun.verify.diff.renames import WORD, renamed, scalars, words

_IGNORED = (*TESTS, "rulerun", "use", "extends", "newer")
_PROSE = ("about", "refusal", "labels", "look", "symbol", "text")
_GAP = re.compile(r"\{.*?\}", re.DOTALL)
_ALIKE = 0.5
_PAIRS = 2500
"""The most pairs of entries whose likeness is measured, in one list or mapping."""


@dataclass(frozen=True, eq=False)
class Change:
    path: tuple[str, ...]
    place: Span
    """In the new text. For something removed, it is what now stands there."""
    old: tuple[Scalar, ...] = ()
    new: tuple[Scalar, ...] = ()
    texts: tuple[Span, ...] = ()
    """The very words that changed: in the new text, or in the old if nothing is new."""

    @property
    def is_prose(self) -> bool:
        """Nothing that play runs."""
        path = self.path
        is_key = (key in _PROSE and path[at] not in NAMING for at, key in enumerate(path[1:]))
        return path[0] in ("name", "family", "about", "rulings") or any(is_key)

    @property
    def is_inert(self) -> bool:
        """Prose, or wording with the same gaps: it can neither tell a secret nor fail."""
        was, now = (_GAP.findall(" ".join(s.text for s in side)) for side in (self.old, self.new))
        has_moved = self.old == self.new
        return self.is_prose or (self.is_wording and not has_moved and was == now)

    @property
    def is_wording(self) -> bool:
        lines = [each.text for each in (*self.old, *self.new)]
        return self.is_prose or all(line.startswith("say ") or line == "pause" for line in lines)


Made = Collection[Change]
Plan = Callable[[Made], Node]
"""Gives a part of the tree, with only these changes made."""
Entry = tuple[Scalar | None, Node]
"""Of a mapping or, with no key, of a list."""


class Changes:
    def __init__(self, old: Mapping, new: Mapping, names: Table[str, str]) -> None:
        """`names` are the renames. They are no change, and every tree has them."""
        self._names = names
        self.all: list[Change] = []
        kept = [
            Mapping(r.span, {k: v for k, v in r.pairs.items() if k not in _IGNORED})
            for r in (old, new)
        ]
        self._plan = self._merged(kept[0], kept[1], ())

    def tree(self, made: Made) -> Mapping:
        root = self._plan(made)
        assert isinstance(root, Mapping)
        return root

    def _add(self, change: Change) -> Change:
        self.all.append(change)
        return change

    def _merged(self, old: Node, new: Node, path: tuple[str, ...]) -> Plan:
        if isinstance(old, Scalar) and isinstance(new, Scalar):
            return self._scalar(old, new, path)
        if type(old) is type(new):
            return self._entries(old, new, path)
        first, holder = len(self.all), old if isinstance(old, Mapping) else new
        if not isinstance(holder, Mapping):
            plan = self._entries(
                Sequence(entries(old), old.span), Sequence(entries(new), new.span), path
            )
        elif "do" in holder or not (entries(old) and entries(new)):
            plan = self._entries(as_block(old), as_block(new), path)
        else:
            come = tuple(scalars(new))
            texts = tuple(each.span for each in come)
            self._add(Change(path, (texts or (new.span,))[0], tuple(scalars(old)), come, texts))
            plan = lambda _: new  # noqa: E731
        inner = self.all[first:]
        return lambda made: (
            plan(made) if any(each in made for each in inner) else self._renamed(old)
        )

    def _renamed(self, node: Node) -> Node:
        if isinstance(node, Scalar):
            return self._renamed_text(node)
        if isinstance(node, Sequence):
            return Sequence([self._renamed(item) for item in node.items], node.span)
        mapping = Mapping(node.span)
        for key, value in node:
            mapping.put(self._renamed_text(key), self._renamed(value))
        return mapping

    def _renamed_text(self, old: Scalar) -> Scalar:
        return Scalar(renamed(old.text, self._names), old.span, old.style)

    def _words(self, entry: Entry) -> tuple[str, ...]:
        """Alike on both sides, whether a word is the name that changed or only spelt like it."""
        parts = [each for node in entry if node is not None for each in scalars(node)]
        return tuple(self._names.get(word, word) for part in parts for word in words(part.text))

    def _scalar(self, old: Scalar, new: Scalar, path: tuple[str, ...]) -> Callable[[Made], Scalar]:
        """There is a change for each line of the new text that differs."""
        before, after = self._words((None, old)), self._words((None, new))
        if before == after:
            return lambda _: new
        text = renamed(old.text, self._names)
        starts = [word.start() for word in WORD.finditer(text)] + [len(text)]
        found = list(WORD.finditer(new.text))

        def span(first: int, end: int) -> Span:
            if not found:
                return new.span
            first = min(first if end > first else max(0, first - 1), len(found) - 1)
            return new.locate(found[first].start(), found[max(first, end - 1)].end())

        # The plain matcher takes time by the square of the length, which prose may have.
        matcher = SequenceMatcher(None, before, after, autojunk=len(after) > 1000)
        edits = [edit[1:] for edit in matcher.get_opcodes() if edit[0] != "equal"]
        own: list[tuple[Change, tuple[int, ...]]] = []
        for _, group in groupby(edits, lambda edit: span(*edit[2:]).line):
            together = list(group)
            texts = tuple(span(*edit[2:]) for edit in together)
            change = self._add(Change(path, texts[0], (old,), (new,), texts))
            own += [(change, edit) for edit in together]

        def plan(made: Made) -> Scalar:
            edited, chosen = text, [edit for change, edit in own if change in made]
            if len(chosen) == len(own):
                return new
            for start, end, first, last in reversed(chosen):
                put = new.text[found[first].start() : found[last - 1].end()] if last > first else ""
                edited = f"{edited[: starts[start]]} {put} {edited[starts[end] :]}"
            return Scalar(edited, old.span, old.style)

        return plan

    def _entries(self, old: Node, new: Node, path: tuple[str, ...]) -> Plan:
        before, after = _entries_of(old), _entries_of(new)
        partner = self._paired(before, after)
        plans = {j: self._entry(before[i], after[j], path) for i, j in partner.items()}
        order = [partner.get(i, -1 - i) for i in range(len(before))]
        slots: list[tuple[Callable[[Made], Entry], Change | None, bool]] = []
        """Each is there if its change has been made, or else if it has not."""
        moves: dict[int, Change] = {}

        def moved(j: int) -> Change:
            if j not in moves:
                head = _head(after[j])
                moves[j] = self._add(
                    Change(_path(path, after[j]), head.span, (head,), (head,), (head.span,))
                )
            return moves[j]

        matcher = SequenceMatcher(None, order, range(len(after)), autojunk=False)
        for tag, i1, i2, j1, j2 in matcher.get_opcodes():
            if tag == "equal":
                slots += [(plans[j], None, False) for j in range(j1, j2)]
                continue
            for i in range(i1, i2):
                if i in partner:
                    slots.append((plans[partner[i]], moved(partner[i]), False))
                else:
                    gone = self._removal(before[i], after, j1, new, path)
                    key, node = before[i]
                    entry = key and self._renamed_text(key), self._renamed(node)
                    slots.append((_always(entry), gone, False))
            for j in range(j1, j2):
                if j in plans:
                    slots.append((plans[j], moved(j), True))
                else:
                    come = _scalars_of(after[j])
                    texts = tuple(each.span for each in come)
                    added = Change(_path(path, after[j]), _head(after[j]).span, (), come, texts)
                    slots.append((_always(after[j]), self._add(added), True))

        def plan(made: Made) -> Node:
            found = [part(made) for part, change, once in slots if (change in made) == once]
            if isinstance(new, Mapping):
                return Mapping(new.span, {key.text: (key, node) for key, node in found if key})
            return Sequence([node for _, node in found], new.span)

        return plan

    def _removal(
        self, entry: Entry, after: list[Entry], at: int, holder: Node, path: tuple[str, ...]
    ) -> Change:
        if at < len(after):
            place = _head(after[at]).span
        else:
            place = (_scalars_of(after[-1]) or (holder,))[-1].span if after else holder.span
        gone = _scalars_of(entry)
        return self._add(Change(_path(path, entry), place, gone, (), tuple(s.span for s in gone)))

    def _entry(self, old: Entry, new: Entry, path: tuple[str, ...]) -> Callable[[Made], Entry]:
        path = _path(path, new)
        key = self._scalar(old[0], new[0], path) if old[0] and new[0] else None
        value = self._merged(old[1], new[1], path)
        return lambda made: (key(made) if key else None, value(made))

    def _paired(self, before: list[Entry], after: list[Entry]) -> dict[int, int]:
        """Which new entry each old one has become: by key or by text, and then by likeness."""
        was, now = [self._words(each) for each in before], [self._words(each) for each in after]
        marks = [
            [
                self._words((None, Scalar(short_name(key.text), key.span))) if key else text
                for (key, _), text in zip(side, texts, strict=True)
            ]
            for side, texts in ((before, was), (after, now))
        ]
        partner: dict[int, int] = {}
        for i, j, size in SequenceMatcher(
            None, marks[0], marks[1], autojunk=False
        ).get_matching_blocks():
            partner |= {i + at: j + at for at in range(size)}
        left = [i for i in range(len(before)) if i not in partner]
        right = sorted(set(range(len(after))) - set(partner.values()))
        scored = []
        for i in left:
            for j in right:
                if marks[0][i] == marks[1][j]:
                    scored.append((-2.0, abs(i - j), i, j))
                elif len(left) * len(right) <= _PAIRS:
                    likeness = SequenceMatcher(
                        None, was[i][:300], now[j][:300], autojunk=False
                    ).ratio()
                    scored.append((-likeness, abs(i - j), i, j))
        taken = set(partner.values())
        for likeness, _, i, j in sorted(scored):
            if -likeness >= _ALIKE and i not in partner and j not in taken:
                partner[i] = j
                taken.add(j)
        return partner


def _always(entry: Entry) -> Callable[[Made], Entry]:
    return lambda _: entry


def _entries_of(node: Node) -> list[Entry]:
    return list(node) if isinstance(node, Mapping) else [(None, item) for item in entries(node)]


def _scalars_of(entry: Entry) -> tuple[Scalar, ...]:
    return tuple(each for node in entry if node is not None for each in scalars(node))


def _head(entry: Entry) -> Scalar:
    return next(iter(_scalars_of(entry)), Scalar("", entry[1].span))


def _path(path: tuple[str, ...], entry: Entry) -> tuple[str, ...]:
    return (*path, short_name(entry[0].text)) if entry[0] else path
