"""`remove`, `replace` and `add`: a variant's changes to the tree of the game that it extends.

A path is keys joined by dots, such as `phases.tricks.repeat`; a rule goes by its name alone. Nodes
keep their own positions, so a mistake is reported in whichever file holds the text.
"""

import re
from dataclasses import dataclass

from rulerun.diagnostics.phrases import listed, nearest, quoted, suggestion
from rulerun.diagnostics.report import Report
from rulerun.syntax.nodes import Mapping, Node, Scalar, Sequence, as_block, as_mapping, entries

TESTS = ("invariants", "claims", "scenarios")
_LISTS = ("do", "before", "after", "else", "rulings", "ranks", "values", "try", "steps")
_SECTIONS = (
    *("options", "zones", "variables", "tables", "rules", "match", *TESTS),
    *("extra", "phases", "moves", "choose", "require", "if_able", "labels"),
)
"""What `add` makes on the way, where the game has none yet."""
_NOT_CHANGEABLE = ("rulerun", "extends", "use", "library")


def apply_changes(changes: Mapping, root: Mapping, report: Report, with_scenarios: bool) -> None:
    """Removals come first and additions last, whatever the order in the file."""

    def matters(path: Scalar) -> bool:
        return with_scenarios or path.text.partition(".")[0] != "scenarios"

    editor = _Editor(root, report)
    for path in filter(matters, changes.scalars("remove")):
        editor.remove(path)
    for path, value in changes.mapping("replace"):
        if matters(path):
            editor.replace(path, value)
    errors = report.errors
    for path, value in changes.mapping("add"):
        if matters(path):
            editor.add(path, value)
    # What could not be added may have declared names, and their uses are no further mistake.
    root.damaged |= report.errors > errors


def short_name(key: str) -> str:
    """`worth` for the rule `worth(card)`."""
    return re.sub(r"^(\w+) ?\(.*\)$", r"\1", key)


def gives_way(name: Scalar, test: Node) -> bool:
    """A game may gain a test that may vary, under a name that a variant uses for its own."""
    return name.inherited and as_mapping(test).flag("may_vary")


def _holds_blocks(path: str) -> bool:
    """A phase or a move has the same paths whether or not its steps stand alone."""
    return f".{path}".endswith((".phases.", ".moves."))


@dataclass(frozen=True)
class _Spot:
    holder: Mapping
    key: Scalar
    """The last part of the path, as it is written there."""
    found: str | None
    """The key of `holder` that it names, if there is one."""


def _misspelt_place(spot: _Spot) -> re.Match[str] | None:
    """`fines afer bidding`, which would otherwise go last under that whole name."""
    for found in re.finditer(r" (\w+)(?= (.+))", spot.key.text[:200]):
        if found[2] in spot.holder and nearest(found[1], ("before", "after")):
            return found
    return None


class _Editor:
    def __init__(self, root: Mapping, report: Report) -> None:
        self.root, self.report = root, report
        self._keys: dict[Mapping, dict[str, str]] = {}

    def keys(self, holder: Mapping) -> dict[str, str]:
        """By short name. They are kept in step with each change, so that many changes are quick."""
        if holder not in self._keys:
            self._keys[holder] = {short_name(key): key for key in holder.pairs}
        return self._keys[holder]

    def put(self, holder: Mapping, key: Scalar, value: Node, at: int | None = None) -> None:
        self.keys(holder)[short_name(key.text)] = key.text
        key.inherited = False
        if at is None:
            holder.put(key, value)
        else:
            pairs = list(holder.pairs.items())
            holder.pairs = dict([*pairs[:at], (key.text, (key, value)), *pairs[at:]])

    def fail(self, key: Scalar, code: str, message: str) -> None:
        if not self.root.damaged:
            self.report.error(key.span, code, message)

    def missing(self, spot: _Spot, otherwise: str = "") -> None:
        if self.report.is_full:
            self.report.defer()
            return
        names = [name for name in self.keys(spot.holder) if name not in _NOT_CHANGEABLE]
        there = f"it has {listed(names, 'and')}" if names else "it is empty"
        advice = suggestion(short_name(spot.key.text), names, there + otherwise)
        self.fail(spot.key, "unknown-path", f"the game has no {quoted(spot.key.text)} here{advice}")

    def find(self, path: Scalar, end: int | None = None, creating: bool = False) -> _Spot | None:
        holder, start, text = self.root, 0, path.text[:end]
        while not path.damaged:
            keys, rest = self.keys(holder), text[start:]
            # A name may hold a dot, so the longest beginning that is a key wins.
            cuts = [len(rest), *(dot.start() for dot in reversed(list(re.finditer(r"\.", rest))))]
            cut = next((cut for cut in cuts if short_name(rest[:cut]) in keys), cuts[-1])
            key = Scalar(rest[:cut], path.locate(start, start + cut))
            spot = _Spot(holder, key, keys.get(short_name(key.text)))
            if holder is self.root and key.text in _NOT_CHANGEABLE:
                self.fail(key, "unknown-path", f"{quoted(key.text)} cannot be changed this way")
                break
            if cut == len(rest):
                return spot
            if spot.found is None and not (creating and key.text in _SECTIONS):
                self.missing(spot)
                break
            key, inner = holder.pairs[spot.found] if spot.found else (key, Mapping(key.span))
            if _holds_blocks(text[:start]):
                inner = as_block(inner)
            if not isinstance(inner, Mapping) and entries(inner):
                self.fail(spot.key, "unknown-path", f"{quoted(key.text)} has no named parts")
                break
            self.put(holder, key, as_mapping(inner))
            holder, start = holder.mapping(key.text), start + cut + 1
        return None

    def remove(self, path: Scalar) -> None:
        spot = self.find(path)
        if spot and spot.found is None:
            self.missing(spot)
        elif spot and spot.found:
            del spot.holder.pairs[spot.found], self.keys(spot.holder)[short_name(spot.found)]

    def replace(self, path: Scalar, value: Node) -> None:
        spot = self.find(path)
        if spot and spot.found is None:
            self.missing(spot, '; something new goes under "add"')
        elif spot and spot.found:
            # A rule keeps its parameters unless the path gives new ones.
            key = spot.key if "(" in spot.key.text else spot.holder.key(spot.found)
            at = None
            if key.text != spot.found:
                at = list(spot.holder.pairs).index(spot.found)
                del spot.holder.pairs[spot.found]
            self.put(spot.holder, key, value, at)

    def add(self, path: Scalar, value: Node) -> None:
        placed = re.fullmatch(r"(.*[^.\s]) (before|after) ([^.]+)", path.text)
        if placed and path.text.partition(".")[0] in TESTS:
            placed = None
        spot = self.find(path, placed.end(1) if placed else None, creating=True)
        if spot is None:
            return
        holder = spot.holder
        is_list = isinstance(holder.get(spot.found or ""), Sequence)
        is_list |= spot.key.text in _LISTS or spot.key.text.startswith(("if ", "else if "))
        is_block = _holds_blocks(path.text.removesuffix(spot.key.text))
        if spot.found and not placed and is_list and not is_block:
            items = [*holder.entries(spot.found), *entries(value)]
            holder.put(holder.key(spot.found), Sequence(items, spot.key.span))
        elif spot.found and not gives_way(*holder.pairs[spot.found]):
            message = f"the game has {quoted(spot.key.text)} already; to change it, put this under "
            self.fail(
                spot.key, "duplicate-name", f'{message}"replace", or add a part of it by path'
            )
        elif not placed and (slip := _misspelt_place(spot)):
            message = f'{quoted(slip[1])} would be part of the name; write "before" or "after"'
            self.fail(spot.key, "unknown-path", message)
        else:
            self.put(
                holder, spot.key, value, self.position(holder, path, placed) if placed else None
            )

    def position(self, holder: Mapping, path: Scalar, placed: re.Match[str]) -> int:
        if neighbour := self.keys(holder).get(placed[3]):
            return list(holder.pairs).index(neighbour) + (placed[2] == "after")
        self.missing(_Spot(holder, Scalar(placed[3], path.locate(*placed.span(3))), None))
        return len(holder.pairs)
