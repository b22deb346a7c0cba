"""What is allowed in a definition, but seldom meant."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from rulerun.diagnostics.phrases import quoted
from rulerun.diagnostics.report import Diagnostic
from rulerun.diagnostics.source import Span
from rulerun.model import steps
from rulerun.model.program import Program, children, places_set, walk
from rulerun.model.values import (
    Call,
    CardsIn,
    Declaration,
    Filter,
    FormulaCall,
    Literal,
    Local,
    LocalValue,
    OptionValue,
    Value,
    Variable,
    VariableValue,
    ZoneValue,
)


def find_warnings(program: Program) -> list[Diagnostic]:
    """For a program with no errors. A game is free to use only part of a library."""
    nodes = list(walk(program.everything))
    found = [*_unused(program, nodes), *_unreachable(nodes), *_peeks(program, nodes)]
    return [Diagnostic(span, code, message, "warning") for span, code, message in found]


_Finding = tuple[Span, str, str]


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
            return declaration
    return None


def _lends_moves(rule: Declaration, made: set[Span]) -> bool:
    """Whether play has moves that are written in this rule, as it does through `same as`."""
    inside = walk(rule.body, into_rules=False) if isinstance(rule, steps.Procedure) else ()
    return any(isinstance(node, steps.MoveRule) and node.span in made for node in inside)


def _unused(program: Program, nodes: list[object]) -> Iterator[_Finding]:
    places = [place for node in nodes for place in places_set(node)]
    mentions, writes = Counter(map(_named, nodes)), Counter(map(_named, places))
    made = {node.span for node in nodes if isinstance(node, steps.MoveRule)}
    mentions.update(each for each in program.declarations if _lends_moves(each, made))
    lets = [node.local for node in nodes if isinstance(node, steps.Let) and not node.implied]
    for each in (*program.declarations, *lets):
        if each.span.source in program.libraries or getattr(each, "is_built_in", False):
            continue
        name, is_kept = quoted(each.name), isinstance(each, Variable | Local)
        is_shown = isinstance(each, Variable) and (each.seen_by != "nobody" or each.is_tally)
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


def _ends(body: steps.Steps, name: str) -> bool:
    return any(isinstance(node, steps.End) and node.name == name for node in walk(body))


class _Flow:
    """Whether steps can run on into what follows them."""

    def __init__(self) -> None:
        self._known: dict[int, bool] = {}

    def go_on(self, sequence: steps.Steps) -> bool:
        return all(map(self.goes_on, sequence))

    def goes_on(self, step: steps.Step) -> bool:
        if id(step) not in self._known:
            self._known[id(step)] = self._work_out(step)
        return self._known[id(step)]

    def _work_out(self, step: steps.Step) -> bool:
        match step:
            case steps.End():
                return False
            case steps.Section(_, name, body):
                return self.go_on(body) or _ends(body, name)
            case steps.Perform(_, procedure, _):
                return self.go_on(procedure.body) or _ends(procedure.body, procedure.name)
            case steps.If(_, Literal(number=truth), then, otherwise):
                return self.go_on(then if truth else otherwise)
            case steps.If(_, _, then, otherwise):
                return self.go_on(then) or self.go_on(otherwise)
            case steps.While(_, Literal(number=truth), expected, _):
                return bool(truth) != expected
            case steps.Ask(moves=moves, seats=None):
                return any(self.go_on(move.effect) for move in moves)
        return True


def _unreachable(nodes: list[object]) -> Iterator[_Finding]:
    flow = _Flow()
    sequences = [node.procedure.body for node in nodes if isinstance(node, steps.Perform)]
    for node in nodes:
        if isinstance(node, steps.Step | steps.MoveRule):
            sequences += [getattr(node, key, ()) for key in ("body", "then", "otherwise", "effect")]
    for sequence in filter(lambda each: isinstance(each, tuple), sequences):
        for stop, dead in pairwise(sequence):
            if not flow.goes_on(stop):
                if not (dead.implied or isinstance(dead, steps.DealMark)):
                    message = f"this is never reached: play does not get past line {stop.span.line}"
                    yield dead.span, "unreachable", message
                break


def _peeks(program: Program, nodes: list[object]) -> Iterator[_Finding]:
    for ask in (node for node in nodes if isinstance(node, steps.Ask)):
        for move in ask.moves:
            sources = [each for each in move.choices if not isinstance(each, steps.BlindChoice)]
            rules = (tuple(sources), move.conditions, move.duties, move.exempt)
            for cards in _Peeks(program).within(rules, frozenset([ask.player])):
                message = f"the player cannot see these cards, but whether {quoted(move.name)} is "
                message += "legal, or what its refusal says, gives them away"
                yield cards.span, "hidden-cards", f'{message}; count them, or choose "blind"'


class _Peeks:
    def __init__(self, program: Program) -> None:
        self._zones = {zone.name: zone for zone in program.zones}
        self._entered: set[object] = set()

    def within(self, node: object, player: frozenset[Local]) -> Iterator[Value]:
        """`player` holds the locals that stand for the seat to move."""
        match node:
            case Call(builtin=builtin, arguments=(CardsIn(),)) if builtin.name in (
                "count",
                "is empty",
            ):
                return
            case Call(builtin=builtin) | Filter(condition=Call(builtin=builtin)) if (
                builtin.name == "face_up"
            ):
                return
            case CardsIn(place=place) if not self._is_seen(place, player):
                yield node
            case FormulaCall(formula=formula, arguments=arguments):
                pairs = zip(formula.parameters, arguments, strict=True)
                inner = frozenset(local for local, value in pairs if _is_own(value, player))
                if (formula, inner) not in self._entered:
                    self._entered.add((formula, inner))
                    yield from self.within(formula.body, inner)
        for child in children(node):
            yield from self.within(child, player)

    def _is_seen(self, place: Value, player: frozenset[Local]) -> bool:
        seen_by = self._zones[place.type.zone].seen_by if place.type.zone else "everyone"
        if seen_by in ("owner", "others") and isinstance(place, ZoneValue):
            return _is_own(place.owner, player) == (seen_by == "owner")
        return seen_by != "nobody"


def _is_own(value: Value | None, player: frozenset[Local]) -> bool:
    if isinstance(value, Call) and value.builtin.name == "team":
        value = value.arguments[0]
    return isinstance(value, LocalValue) and value.local in player
