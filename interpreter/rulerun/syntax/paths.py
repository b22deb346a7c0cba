"""Finds what a path leads to.

A path is keys joined by dots, such as `phases.tricks.repeat`. A rule goes by its name alone, and a
named step, case or piece of prose by its name, from whatever holds it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import fault
from rulerun.diagnostics.observer import observer
from rulerun.diagnostics.phrases import listed, quoted, suggestion
from rulerun.diagnostics.report import Report
from rulerun.syntax.named import KEYS, PROSE, Named, Slot, name_of, names_in, plain
from rulerun.syntax.nodes import Mapping, Node, Scalar, as_block, as_mapping, entries

DECLARATIONS = ("options", "zones", "variables", "tables", "rules")
TESTS = ("invariants", "claims", "scenarios")
NAMING = (*DECLARATIONS, "phases", "moves", "choose", "effects")
"""The sections whose keys are names that an author gives."""
SECTIONS = (
    *(*DECLARATIONS, "match", *TESTS),
    *("extra", "phases", "moves", "choose", "require", "if_able", "labels"),
)
"""What `add` makes on the way, where the game has none yet."""
_HOLD_STEPS = ("phases.", "moves.", "rules.", "effects.")
_NOT_CHANGEABLE = ("rulerun", "extends", "use", "library", "newer")


def short_name(key: str) -> str:
    """`worth` for the rule `worth(card)`."""
    return re.sub(r"^(\w+) ?\(.*\)$", r"\1", key)


def holds_blocks(path: str) -> bool:
    """A phase or a move has the same paths whether or not its steps stand alone."""
    return f".{path}".endswith((".phases.", ".moves."))


@dataclass(frozen=True)
class Spot:
    holder: Mapping
    key: Scalar
    """The last part of the path, as it is written there."""
    found: str | None
    """The key of `holder` that it names, if there is one."""
    within: Slot | None = None
    """Where the last part was looked for as a name in brackets."""
    named: Named | None = None
    is_condition: bool = False
    """The path goes on from the case that is `named` to its `if`."""


class Paths:
    def __init__(self, root: Mapping, report: Report) -> None:
        self.root, self.report = root, report
        self._keys: dict[Mapping, dict[str, str]] = {}
        self._names_followed = 0

    def keys(self, holder: Mapping) -> dict[str, str]:
        """By short name. They are kept in step with each change, so that many changes are quick."""
        if holder not in self._keys:
            self._keys[holder] = {short_name(key): key for key in holder.pairs}
        return self._keys[holder]

    def forget(self, holder: Mapping) -> None:
        """For a mapping whose keys have been changed in another way than by `put`."""
        self._keys.pop(holder, None)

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

    def names_at(self, spot: Spot) -> Iterator[str]:
        """What the last part of the path could have been."""
        keys = [key for key in self.keys(spot.holder) if key not in _NOT_CHANGEABLE]
        named = [each.name for each in names_in(spot.within)] if spot.within else []
        yield from (key for key in keys if not (named and name_of(key)))
        yield from named

    def missing(self, spot: Spot, otherwise: str = "") -> None:
        if self.report.is_full:
            self.report.defer()
            return
        names = list(self.names_at(spot))
        there = f"it has {listed(names, 'and')}" if names else "it has no named parts"
        observer().choices(spot.key.span, "path", names)
        advice = suggestion(short_name(spot.key.text), names, there + otherwise)
        self.fail(spot.key, "unknown-path", f"the game has no {quoted(spot.key.text)} here{advice}")

    def find(self, path: Scalar, end: int | None = None, creating: bool = False) -> Spot | None:
        """None once a mistake is reported. That the last part is not there is no mistake."""
        if path.damaged:
            return None
        text = path.text[:end]
        spot = self._key(self.root, path, text, 0, None)
        if spot.key.text in _NOT_CHANGEABLE:
            message = f"{quoted(spot.key.text)} cannot be changed this way"
            self.fail(spot.key, "unknown-path", message)
            return None
        start = 0
        while (following := start + len(spot.key.text) + 1) <= len(text):
            if spot.found is None and not (creating and _can_be_made(spot, start)):
                self.missing(spot)
                return None
            if spot.named and spot.named.is_case and text[following:] == "if":
                key = Scalar("if", path.locate(following, len(text)))
                return Spot(spot.holder, key, spot.found, None, spot.named, is_condition=True)
            inner = self._descend(spot, path, text, start)
            if inner is None:
                return None
            spot, start = inner, following
        return spot

    def _key(self, holder: Mapping, path: Scalar, text: str, at: int, within: Slot | None) -> Spot:
        keys, rest = self.keys(holder), text[at:]
        if within:
            keys = {plain(key).text: key.text for key, _ in holder} | keys
        # A key may hold a dot, so the longest beginning that is one wins.
        cuts = [len(rest), *(dot.start() for dot in reversed(list(re.finditer(r"\.", rest))))]
        cut = next((cut for cut in cuts if short_name(rest[:cut]) in keys), cuts[-1])
        key = Scalar(rest[:cut], path.locate(at, at + cut))
        if found := keys.get(short_name(key.text)):
            observer().mention(key.span, holder.key(found).span)
        return Spot(holder, key, found, within)

    def _descend(self, spot: Spot, path: Scalar, text: str, start: int) -> Spot | None:
        """From the part of the path that begins at `start` to the next."""
        following = start + len(spot.key.text) + 1
        if spot.found is None:
            self.put(spot.holder, spot.key, Scalar("", spot.key.span))
        slot = Slot(spot.holder, spot.found or spot.key.text)
        within = slot if _may_hold_names(text[:start], spot.key.text) else None
        word = text[following:].partition(".")[0]
        part = Scalar(word, path.locate(following, following + len(word)))
        if within and word not in KEYS and (found := self.named(within, part)):
            return Spot(found.item, part, found.key, within, found)
        key, inner = slot.holder.pairs[slot.key]
        is_prose = text.partition(".")[0] in PROSE
        is_steps = holds_blocks(text[:start]) or spot.named is not None
        is_wrapped = isinstance(inner, Mapping) and any(map(name_of, inner.pairs))
        if is_steps and not is_prose and (word in KEYS or not within):
            inner = (
                Mapping(key.span, {"do": (Scalar("do", key.span), inner)})
                if (is_wrapped and word not in ("if", "else"))
                else as_block(inner)
            )
        if is_prose or (not isinstance(inner, Mapping) and entries(inner)):
            if within:
                return Spot(Mapping(key.span), part, None, within)
            self.fail(spot.key, "unknown-path", f"{quoted(key.text)} has no named parts")
            return None
        self.put(slot.holder, key, as_mapping(inner))
        return self._key(slot.holder.mapping(key.text), path, text, following, within)

    def named(self, within: Slot, part: Scalar) -> Named | None:
        """The outermost of that name. It may be written with its brackets."""
        name = name_of(part.text) or part.text
        for nested in () if self.report.is_full else (False, True):
            found = [each for each in names_in(within, nested) if each.name == name]
            if len(found) > 1:
                lines = listed((str(each.item.key(each.key).span.line) for each in found), "and")
                message = f"the game has {quoted(name)} more than once here, on lines {lines}; "
                self.fail(part, "unknown-path", f"{message}put what holds the one you mean first")
            if found:
                self._count(part)
                observer().mention(part.span, found[0].item.key(found[0].key).span)
                return found[0]
        return None

    def _count(self, name: Scalar) -> None:
        """Each is searched for through all that holds it."""
        self._names_followed += 1
        if self._names_followed > limits.NAMES_FOLLOWED:
            message = f"the limit of {limits.NAMES_FOLLOWED} names in brackets in one file's paths"
            raise fault(name.span, "limit", f"this is past {message}")


def named_paths(holder: Mapping, path: str = "") -> Iterator[str]:
    """A path to each name in brackets, straight from the phase, move or rule that holds it."""
    for key, value in holder:
        name = short_name(key.text)
        if _may_hold_names(path, name) and (not path or path.endswith(_HOLD_STEPS)):
            yield from (f"{path}{name}.{each.name}" for each in names_in(Slot(holder, key.text)))
        if name in ("phases", "moves", "rules", "effects") or path.endswith(_HOLD_STEPS):
            yield from named_paths(as_mapping(value), f"{path}{name}.")


def _can_be_made(spot: Spot, start: int) -> bool:
    return spot.key.text in SECTIONS or (
        start == 0 and spot.key.text in (*PROSE, "cards", "effects")
    )


def _may_hold_names(before: str, key: str) -> bool:
    """Of the part `key` of a path. The keys of a section are names of another kind."""
    if not before:
        return key in (*PROSE, "deal")
    is_section = key in SECTIONS and not (holds_blocks(before) or before in ("rules.", "effects."))
    return before.partition(".")[0] in ("phases", "rules", "deal", "effects") and not is_section
