"""Names that nothing uses, and changes to a library or a game that play never meets."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rulerun.check.warnings.comparing import Finding
from rulerun.diagnostics.phrases import nearest, quoted
from rulerun.diagnostics.source import Span
from rulerun.model import steps
from rulerun.model.program import Program, places_set, walk
from rulerun.model.values import (
    Declaration,
    FormulaCall,
    Local,
    LocalValue,
    OptionValue,
    Variable,
    VariableValue,
    ZoneValue,
)
from rulerun.syntax.nodes import Mapping, as_mapping, descendants
from rulerun.syntax.paths import DECLARATIONS, short_name

_AMOUNTS = ("quantity", "qty", "amount", "number", "copy", "num")
_DEEDS = ("effect", "effects", "do", "on_play")


def _named(node: object) -> Declaration | None:
    for kind, name in (
        (OptionValue, "option"),
        (VariableValue, "variable"),
        (ZoneValue, "zone"),
        (LocalValue, "local"),
        (FormulaCall, "formula"),
        (steps.Perform, "procedure"),
    ):
        if isinstance(node, kind):
            declaration: Declaration = getattr(node, name)
            return getattr(declaration, "original", None) or declaration
    return None


def _lends_moves(rule: Declaration, made: set[Span]) -> bool:
    """Whether play has moves that are written in this rule, as it does through `same as`."""
    inside = walk(rule.body, into_rules=False) if isinstance(rule, steps.Procedure) else ()
    return any(isinstance(node, steps.MoveRule) and node.span in made for node in inside)


def unused(program: Program, root: Mapping, nodes: list[object]) -> Iterator[Finding]:
    """A game is free to use only part of a library."""
    places = [place for node in nodes for place in places_set(node)]
    mentions, writes = Counter(map(_named, nodes)), Counter(map(_named, places))
    made = {node.span for node in nodes if isinstance(node, steps.MoveRule)}
    mentions.update(each for each in program.declarations if _lends_moves(each, made))
    lets = [node.local for node in nodes if isinstance(node, steps.Let) and not node.implied]
    changed = _changes(root)
    properties = {name for face in program.deck.faces for name, _ in face.properties}
    own_claims = tuple(claim for claim in program.claims if not claim.inherited)
    own = replace(program, advisories=(), claims=own_claims)
    heeded = {*map(_named, walk(own.everything))} if changed else set()
    for each in (*program.declarations, *lets):
        is_shown = isinstance(each, Variable) and (each.seen_by != "nobody" or each.is_tally)
        is_library_s = each.span.source in program.libraries
        is_heeded = each in heeded or _lends_moves(each, made) or (is_shown and not is_library_s)
        if not isinstance(each, Local) and each.name in changed and not is_heeded:
            whose = "the library's " if is_library_s else ""
            message = f"nothing in this game uses {whose}{quoted(each.name)}, so this "
            yield changed[each.name], "unused-name", f"{message}change does nothing"
            continue
        if is_library_s or getattr(each, "is_built_in", False):
            continue
        if each.name in properties:
            if not mentions[each]:
                read = [
                    d.name for d in program.declarations if d.name in properties and mentions[d]
                ]
                yield from _meant_otherwise(each, read, root)
            continue
        if getattr(each, "is_shared", False) and not mentions[each]:
            message = 'nothing runs these effects; give some move the step "resolve(card)"'
            yield each.span, "unused-name", message
            continue
        name, is_kept = quoted(each.name), isinstance(each, Variable | Local)
        has_start = not isinstance(each, Variable) or each.start is not None
        if not mentions[each] and not (is_shown and has_start):
            yield each.span, "unused-name", f"{name} is never used; use it, or remove it"
        elif is_kept and mentions[each] == writes[each] and not is_shown:
            yield (
                each.span,
                "unused-name",
                f"{name} is set, but no rule reads it and no seat sees it",
            )
        elif not writes[each] and not has_start:
            yield (
                each.span,
                "never-set",
                f'{name} is read, but no step sets it and it has no "start"',
            )


def _meant_otherwise(column: Declaration, read: list[str], root: Mapping) -> Iterator[Finding]:
    """Players read a card's properties, so in general no rule need."""
    name, unread = column.name.lower(), f"no rule reads {quoted(column.name)}"
    cards = [as_mapping(card) for _, card in root.mapping("cards")]
    beside = {key for card in cards if column.name in card for key in card.pairs}
    has_copies = "copies" in beside
    if (name in _AMOUNTS and not has_copies) or nearest(name, ["copies"]):
        yield column.span, "unused-name", f'{unread}; how many there are of a card is "copies"'
    elif (meant := nearest(name, read)) and meant not in beside:
        yield column.span, "unused-name", f"{unread}; did you mean {quoted(meant)}?"
    elif name in _DEEDS and "effects" not in root:
        message = f'{unread}; steps go under the top-level key "effects", and prose is "text"'
        yield column.span, "unused-name", message


def _changes(root: Mapping) -> dict[str, Span]:
    """By the name of a declaration: the first text inside it that another file has put there."""
    found: dict[str, Span] = {}
    for section in DECLARATIONS:
        for key, node in root.mapping(section):
            later = (each for each in descendants(node) if each.span.source is not key.span.source)
            if change := next(later, None):
                found[short_name(key.text)] = change.span
    return found
