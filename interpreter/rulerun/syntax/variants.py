"""`remove`, `replace` and `add`: a variant's changes to the tree of the game that it extends.

Nodes keep their own positions, so a mistake is reported in whichever file holds the text.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from rulerun.diagnostics.observer import observer
from rulerun.diagnostics.phrases import nearest, quoted
from rulerun.diagnostics.report import Report
from rulerun.syntax import named
from rulerun.syntax.named import PROSE, Named, Slot
from rulerun.syntax.nodes import Mapping, Node, Scalar, Sequence, as_mapping, entries
from rulerun.syntax.paths import TESTS, Paths, Spot, holds_blocks, short_name

_LISTS = ("do", "before", "after", "else", "rulings", "ranks", "values", "try", "steps")


class Change(NamedTuple):
    verb: str
    """`remove`, `replace` or `add`."""
    path: Scalar
    value: Node | None

    @property
    def section(self) -> str:
        return re.split("[. ]", self.path.text)[0]

    @property
    def placed(self) -> re.Match[str] | None:
        """The path proper, `before` or `after`, and the neighbour."""
        if self.verb != "add" or self.section in TESTS:
            return None
        return re.fullmatch(r"(.*[^.\s]) (before|after) ([^.]+)", self.path.text)

    @property
    def parts(self) -> list[str]:
        return (self.placed[1] if self.placed else self.path.text).split(".")


def changes_of(variant: Mapping) -> list[Change]:
    """Removals come first and additions last, whatever the order in the file."""
    removals = [Change("remove", path, None) for path in variant.scalars("remove")]
    return removals + [Change(v, *pair) for v in ("replace", "add") for pair in variant.mapping(v)]


def apply_changes(changes: list[Change], root: Mapping, report: Report) -> None:
    editor, lost = _Editor(root, report), False
    for change in changes:
        errors = report.errors
        if change.value is None:
            editor.remove(change.path)
        elif change.verb == "replace":
            editor.replace(change.path, change.value)
        else:
            editor.add(change.path, change.value, change.placed)
            lost |= report.errors > errors
    # What could not be added may have declared names, and their uses are no further mistake.
    root.damaged |= lost


def gives_way(name: Scalar, test: Node) -> bool:
    """A game may gain a test that may vary, under a name that a variant uses for its own."""
    return name.inherited and as_mapping(test).flag("may_vary")


def _misspelt_place(spot: Spot) -> re.Match[str] | None:
    """`fines afer bidding`, which would otherwise go last under that whole name."""
    for found in re.finditer(r" (\w+)(?= (.+))", spot.key.text[:200]):
        names = (each.name for each in named.names_in(spot.within)) if spot.within else ()
        if (found[2] in spot.holder or found[2] in names) and nearest(
            found[1], ("before", "after")
        ):
            return found
    return None


class _Editor(Paths):
    def remove(self, path: Scalar) -> None:
        spot = self.find(path)
        if spot is None:
            return
        if spot.found is None:
            self.missing(spot)
        elif spot.is_condition:
            self.fail(spot.key, "unknown-path", "a case needs its condition; remove the whole case")
        elif spot.named:
            named.remove(spot.named)
            self.forget(spot.holder)
            if not spot.named.slot.items:
                self.emptied(spot.named.slot)
        else:
            del spot.holder.pairs[spot.found], self.keys(spot.holder)[short_name(spot.found)]

    def emptied(self, slot: Slot) -> None:
        if slot.holder is self.root:
            del self.root.pairs[slot.key], self.keys(self.root)[slot.key]
        else:
            # A phase must have a "do", even if that has no steps.
            span = slot.holder.key(slot.key).span
            slot.fill([Mapping(span, {"do": (Scalar("do", span), Sequence([], span))})])

    def replace(self, path: Scalar, value: Node) -> None:
        spot = self.find(path)
        if spot and spot.found is None:
            self.missing(spot, '; something new goes under "add"')
        elif spot and spot.named and spot.is_condition:
            self.replace_condition(spot.named, spot.key, value)
        elif spot and spot.found:
            # A rule keeps its parameters unless the path gives new ones.
            is_signature = "(" in spot.key.text and not named.name_of(spot.found)
            key = spot.key if is_signature else spot.holder.key(spot.found)
            at = None
            if key.text != spot.found:
                at = list(spot.holder.pairs).index(spot.found)
                del spot.holder.pairs[spot.found]
            self.put(spot.holder, key, value, at)

    def replace_condition(self, case: Named, part: Scalar, value: Node) -> None:
        if not isinstance(value, Scalar) or value.is_blank:
            self.fail(part, "wrong-shape", '"if" takes one condition')
            return
        new = named.case_key(case.name, value)
        if named.condition_text(new) == named.condition_text(case.item.key(case.key)):
            return
        if not self.are_new([new], case.item):
            return
        pairs = [(new if key.text == case.key else key, steps) for key, steps in case.item]
        named.set_cases(case.item, pairs)
        self.forget(case.item)

    def add(self, path: Scalar, value: Node, placed: re.Match[str] | None) -> None:
        spot = self.find(path, placed.end(1) if placed else None, creating=True)
        if spot is None:
            return
        if spot.found is None:
            observer().choices(spot.key.span, "path", self.names_at(spot))
        holder, is_prose = spot.holder, path.text.startswith(PROSE)
        is_block = holds_blocks(path.text.removesuffix(spot.key.text))
        if placed and self.add_beside(spot, value, path, placed):
            return
        if path.text == "cards" and spot.found and isinstance(value, Mapping):
            self.add_cards(value)
        elif spot.found and not placed and not spot.is_condition and self.adds_to(spot, is_block):
            self.append(
                Slot(holder, spot.found),
                value,
                is_text=holder is not self.root and (is_prose or spot.found == "about"),
            )
        elif spot.found and not gives_way(*holder.pairs[spot.found]):
            message = f"the game has {quoted(spot.key.text)} already; to change it, put this under "
            other = f'add steps to "{path.text}.do"' if is_block else "add a part of it by path"
            if placed and spot.key.text in _LISTS:
                other = "add to its end, since only what has a name can be a neighbour"
            self.fail(spot.key, "duplicate-name", f'{message}"replace", or {other}')
        elif not placed and (slip := _misspelt_place(spot)):
            message = f'{quoted(slip[1])} would be part of the name; write "before" or "after"'
            self.fail(spot.key, "unknown-path", message)
        elif spot.within and is_prose and not placed:
            self.append(spot.within, named.named_item(_bare(spot.key), value))
        elif spot.within and not placed and holder is not spot.within.holder.get(spot.within.key):
            self.missing(spot, '; end the path of a new step in "before NAME" or "after NAME"')
        else:
            at = self.position(spot, path, placed) if placed else None
            self.put(holder, spot.key, value, at)

    def add_cards(self, more: Mapping) -> None:
        cards = self.root.mapping("cards")
        for name, card in more:
            if name.text in cards:
                message = f'the game has {quoted(name.text)} already; to change it, use "replace"'
                self.fail(name, "duplicate-name", message)
            self.put(cards, name, card)
        cards.damaged |= more.damaged

    def adds_to(self, spot: Spot, is_block: bool) -> bool:
        """Whether what is there already is something that can be made longer."""
        is_list = isinstance(spot.holder.get(spot.found or ""), Sequence)
        is_list |= spot.key.text in (*_LISTS, "about") or named.is_case(spot.key.text)
        return spot.named is not None or (is_list and not is_block)

    def append(self, slot: Slot, value: Node, is_text: bool = False) -> None:
        key, old = slot.holder.pairs[slot.key]
        if is_text and isinstance(old, Scalar) and isinstance(value, Scalar):
            slot.holder.put(key, replace(value, text=f"{old.text.rstrip()} {value.text}"))
        else:
            slot.fill([*slot.items, *entries(value)])

    def add_beside(self, spot: Spot, value: Node, path: Scalar, placed: re.Match[str]) -> bool:
        """False unless the neighbour is a named step, case or piece of prose."""
        is_list = spot.found and not spot.named and spot.key.text in (*_LISTS, *PROSE)
        within = Slot(spot.holder, spot.found) if spot.found and is_list else spot.within
        part = Scalar(placed[3], path.locate(*placed.span(3)))
        beside = self.named(within, part) if within else None
        if beside is None or (spot.found and not is_list):
            return False
        after, name = placed[2] == "after", None if is_list else _bare(spot.key)
        keys = [key for key in beside.item.pairs if named.is_case(key)]
        is_outermost = not beside.is_case or beside.key == keys[-1 if after else 0]
        cases = list(as_mapping(value))
        is_cases = bool(cases) and all(named.is_case(key.text) for key, _ in cases)
        # After the last case, "if" opens a new step, as it would in the game's own text.
        opens_step = after and is_outermost and is_cases and _opens_cases(cases[0][0])
        if beside.is_case and is_cases and not opens_step:
            self.add_cases(beside, cases, name, after)
        elif is_outermost:
            named.insert(beside, [named.named_item(name, value)] if name else entries(value), after)
        else:
            message = 'only a case can go between two cases; write "else if CONDITION: STEPS"'
            self.fail(spot.key, "wrong-shape", message)
        return True

    def add_cases(
        self, beside: Named, cases: list[tuple[Scalar, Node]], name: Scalar | None, after: bool
    ) -> None:
        """The first of them takes the name."""
        if not self.are_new([key for key, _ in cases], beside.item):
            return
        if name:
            key, steps = named.plain(cases[0][0]), cases[0][1]
            opening = f"({name.text}) "
            text, borrowed = opening + key.text, len(opening)
            cases = [(Scalar(text, key.span, borrowed=borrowed), steps), *cases[1:]]
        pairs = list(beside.item)
        at = list(beside.item.pairs).index(beside.key) + after
        named.set_cases(beside.item, [*pairs[:at], *cases, *pairs[at:]])
        self.forget(beside.item)

    def are_new(self, cases: list[Scalar], block: Mapping) -> bool:
        tests = {named.condition_text(key) for key, _ in block if named.is_case(key.text)}
        twins = [key for key in cases if named.condition_text(key) in tests]
        for key in twins:
            self.fail(key, "duplicate-key", "the game has this case already; change that one")
        return not twins

    def position(self, spot: Spot, path: Scalar, placed: re.Match[str]) -> int:
        holder = spot.holder
        if neighbour := self.keys(holder).get(placed[3]):
            observer().mention(path.locate(*placed.span(3)), holder.key(neighbour).span)
            return list(holder.pairs).index(neighbour) + (placed[2] == "after")
        self.missing(replace(spot, key=Scalar(placed[3], path.locate(*placed.span(3)))))
        return len(holder.pairs)


def _bare(name: Scalar) -> Scalar:
    return Scalar(named.name_of(name.text) or name.text, name.span)


def _opens_cases(key: Scalar) -> bool:
    return named.plain(key).text.startswith("if ")
