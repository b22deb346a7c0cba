"""Steps, cases, rulings and paragraphs that have a name in brackets, such as `- (collect): ...`.

A name is only there for paths to lead to. It is erased before the game is checked, so it changes
no scope and no machine program.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rulerun.diagnostics.observer import observer
from rulerun.diagnostics.phrases import quoted
from rulerun.diagnostics.report import Report
from rulerun.syntax.nodes import Mapping, Node, Scalar, Sequence, as_mapping, entries

PROSE = ("about", "rulings")
KEYS = (
    *("about", "if", "else", "repeat", "while", "until", "for", "may_repeat", "before", "turns"),
    *("skip", "do", "moves", "phases", "after", "choose", "when", "refusal", "require", "if_able"),
    *("exempt", "otherwise", "secret", "weight", "from", "to", "cards"),
)
"""Those of a block, a move and `deal`. A path could not tell such a name from the key."""
_NAMED = re.compile(r"\(([^().]+)\)(?: ((?:else )?if .+|else))?")
_CASE = re.compile(r"(else )?if .+|else")


class Slot(NamedTuple):
    """A key whose value is a list of steps, or of pieces of prose."""

    holder: Mapping
    key: str

    @property
    def items(self) -> list[Node]:
        return self.holder.entries(self.key)

    def fill(self, items: list[Node]) -> None:
        key, old = self.holder.pairs[self.key]
        self.holder.put(key, Sequence(items, key.span, old.damaged))


@dataclass(frozen=True)
class Named:
    """The key `key` of `item`, which is in the list at `slot`."""

    slot: Slot
    item: Mapping
    key: str

    @property
    def name(self) -> str:
        return name_of(self.key)

    @property
    def is_case(self) -> bool:
        return is_case(self.key)


def name_of(key: str) -> str:
    found = _NAMED.fullmatch(key)
    return found[1].strip() if found else ""


def plain(key: Scalar) -> Scalar:
    """The key of a case, less any name."""
    found = _NAMED.fullmatch(key.text)
    return _from(key, found.start(2)) if found and found[2] else key


def _from(scalar: Scalar, start: int) -> Scalar:
    span, borrowed = scalar.locate(start, len(scalar.text)), max(0, scalar.borrowed - start)
    return Scalar(scalar.text[start:], span, borrowed=borrowed)


def is_case(key: str) -> bool:
    found = _NAMED.fullmatch(key)
    return bool(found[2] if found else _CASE.fullmatch(key))


def named_item(name: Scalar, value: Node) -> Mapping:
    key = Scalar(f"({name.text})", name.span)
    return Mapping(name.span, {key.text: (key, value)})


def _names_item(key: str) -> bool:
    return bool(name_of(key)) and not is_case(key)


def _listed(slot: Slot) -> list[Mapping]:
    """Its items that are mappings. Names written under one another become an item each."""
    items: list[Node] = []
    for item in slot.items:
        keys = list(item.pairs) if isinstance(item, Mapping) else []
        if not isinstance(item, Mapping) or sum(map(_names_item, keys)) < 2:
            items.append(item)
            continue
        for at, (key, value) in enumerate(item):
            if at == 0 or _names_item(key.text):
                items.append(Mapping(key.span, damaged=item.damaged))
            as_mapping(items[-1]).put(key, value)
    if len(items) > len(slot.items):
        slot.fill(items)
    return [item for item in items if isinstance(item, Mapping)]


def _own_slots(block: Mapping) -> list[Slot]:
    keys = block.pairs
    holds_steps = [k for k in keys if k in ("before", "do", "after") or is_case(k) or name_of(k)]
    return [Slot(block, key) for key in holds_steps]


def _and_inside(slots: list[Slot]) -> Iterator[Slot]:
    """Each slot comes after all that are inside it."""
    for slot in slots:
        for block in _listed(slot):
            parts = block.mapping("phases"), block.mapping("moves")
            inner = [Slot(part, name) for part in parts for name in part.pairs]
            yield from _and_inside([*_own_slots(block), *inner])
        yield slot


def all_slots(root: Mapping) -> Iterator[Slot]:
    """Every list of steps or prose in a definition."""
    parts = root.mapping("phases"), root.mapping("rules"), root.mapping("needs").mapping("rules")
    slots = [Slot(part, name) for part in (*parts, root.mapping("effects")) for name in part.pairs]
    slots += [Slot(root, key) for key in PROSE if key in root]
    slots += _own_slots(root.mapping("deal"))
    for _, scenario in root.mapping("scenarios"):
        checks = map(as_mapping, as_mapping(scenario).entries("steps"))
        slots += [Slot(check, "do") for check in checks if "do" in check]
    return _and_inside(slots)


def names_in(slot: Slot, nested: bool = True) -> Iterator[Named]:
    """In the order written. Inner phases and moves have paths of their own, and are left out."""
    for item in _listed(slot):
        for inner in _own_slots(item):
            if name_of(inner.key):
                yield Named(slot, item, inner.key)
            if nested or not name_of(inner.key):
                yield from names_in(inner, nested)


def refuse_bare_names(root: Mapping, report: Report) -> None:
    """Of prose. The schema would only say that it takes no pairs."""
    for item in (item for key in PROSE for item in root.entries(key)):
        if isinstance(item, Mapping) and item.pairs and not any(map(name_of, item.pairs)):
            word = next(iter(item.pairs))
            message = f"YAML reads {quoted(word)} as a key; to name this text, put the name in "
            message += 'brackets, as in "(name):", and otherwise put it all in quotation marks'
            report.error(item.key(word).span, "wrong-shape", message)
            item.damaged = True


def check_names(root: Mapping, report: Report) -> None:
    for slot in all_slots(root):
        seen: dict[str, Scalar] = {}
        for item in _listed(slot):
            for key in (key for key, _ in item if name_of(key.text)):
                _check_name(key, item, seen, report)
                seen[name_of(key.text)] = key
                observer().mention(key.span, key.span)


def _check_name(key: Scalar, item: Mapping, seen: dict[str, Scalar], report: Report) -> None:
    name = name_of(key.text)
    strays = [other for other, _ in item if other is not key and other.text != "describes"]
    if name in KEYS:
        message = f"{quoted(name)} is a key of the language; choose another name"
        report.error(key.span, "bad-name", message)
    elif name in seen:
        message = f"{quoted(name)} is in this list already, at {seen[name].span}; choose another "
        report.error(key.span, "duplicate-name", f'{message}name, or use "replace"')
    elif strays and _names_item(key.text):
        message = f"{quoted(strays[0].text)} cannot stand beside a name; indent it under "
        report.error(strays[0].span, "conflicting-keys", f'{message}{key.text}, or put "- " first')


def erase_names(root: Mapping, report: Report) -> None:
    """Leaves the tree that the author would have written without names."""
    for slot in all_slots(root):
        blocks = _listed(slot)
        for block in blocks:
            _erase_cases(block, report)
        if any(_names_item(key) for block in blocks for key in block.pairs):
            slot.fill([inner for item in slot.items for inner in _unwrapped(item)])


def _unwrapped(item: Node) -> list[Node]:
    named = [value for key, value in as_mapping(item) if _names_item(key.text)]
    if not named:
        return [item]
    return [Sequence([], item.span, damaged=True)] if named[0].damaged else entries(named[0])


def _erase_cases(block: Mapping, report: Report) -> None:
    pairs, block.pairs = list(block), {}
    for key, value in pairs:
        if plain(key).text in block:
            report.error(key.span, "duplicate-key", "a case above is just the same; keep one")
        block.put(plain(key), value)


def remove(named: Named) -> None:
    if named.is_case and sum(map(is_case, named.item.pairs)) > 1:
        set_cases(named.item, [pair for pair in named.item if pair[0].text != named.key])
        if [plain(key).text for key, _ in named.item if is_case(key.text)] == ["else"]:
            # What is left is always run.
            key, steps = next(pair for pair in named.item if is_case(pair[0].text))
            name = Scalar(name_of(key.text), key.span)
            _splice(named, [named_item(name, steps)] if name.text else entries(steps))
    else:
        _splice(named, [])


def insert(beside: Named, items: list[Node], after: bool) -> None:
    _splice(beside, [beside.item, *items] if after else [*items, beside.item])


def _splice(named: Named, items: list[Node]) -> None:
    old = named.slot.items
    at = old.index(named.item)
    named.slot.fill([*old[:at], *items, *old[at + 1 :]])


def condition_of(key: Scalar) -> Scalar | None:
    case = plain(key)
    opening = re.match("(else )?if ", case.text)
    return _from(case, opening.end()) if opening else None


def condition_text(key: Scalar) -> str:
    """The condition of a case as text, or nothing for `else`."""
    condition = condition_of(key)
    return condition.text if condition else ""


def case_key(name: str, condition: Scalar, is_first: bool = False) -> Scalar:
    opening = f"({name}) " if name else ""
    opening += "if " if is_first else "else if "
    text = " ".join(condition.text.split())
    return Scalar(opening + text, condition.span, condition.style, borrowed=len(opening))


def set_cases(block: Mapping, pairs: list[tuple[Scalar, Node]]) -> None:
    """Whichever case is now first opens with `if`, and the others with `else if`."""
    block.pairs = {}
    for key, value in pairs:
        condition, is_first = condition_of(key), not any(map(is_case, block.pairs))
        if condition is None or plain(key).text.startswith("if ") == is_first:
            block.put(key, value)
        else:
            block.put(case_key(name_of(key.text), condition, is_first), value)
