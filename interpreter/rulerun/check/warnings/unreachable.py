"""Steps, cases, moves and entries that play can never come to."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rulerun.check.warnings.comparing import Finding, called, implies
from rulerun.diagnostics.phrases import quoted
from rulerun.model import steps
from rulerun.model.program import Program, walk
from rulerun.model.values import Call, Conditional, Formula, Listing, Literal, Lookup, Value
from rulerun.syntax.nodes import Mapping

_LOOK_BACK = 30
"""How many earlier cases or conditions each is held against."""


def unreachable(program: Program, root: Mapping, nodes: list[object]) -> Iterator[Finding]:
    yield from _after_an_end(nodes)
    yield from _hidden_entries(program, root.mapping("tables"))
    for node in nodes:
        match node:
            case steps.If() | Conditional():
                yield from _hidden_cases(node)
            case steps.Repeat(span, Literal(number=0)):
                yield span, "unreachable", "this loop never runs"
            case steps.While(span, Literal(number=truth), expected) if bool(truth) != expected:
                yield span, "unreachable", "this loop never runs: it is tested before each pass"
            case steps.MoveRule():
                yield from _hidden_conditions(node)
            case steps.Ask(moves=moves):
                yield from _hidden_moves(moves)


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
            case steps.For(_, _, source, body) if _has_a_seat(source):
                return self.go_on(body)
            case steps.Repeat(_, Literal(number=times), body) if times > 0:
                return self.go_on(body)
            case steps.Ask(moves=moves, seats=None):
                return any(self.go_on(move.effect) for move in moves)
        return True


def _has_a_seat(seats: Value) -> bool:
    seats = next(iter(called(seats, "from")), seats)
    is_everyone = isinstance(seats, Call) and seats.builtin.name == "everyone"
    return is_everyone or (isinstance(seats, Listing) and bool(seats.items))


def sequences(nodes: list[object]) -> Iterator[steps.Steps]:
    """Each list of steps once, however often its rule is run."""
    rules = dict.fromkeys(node.procedure for node in nodes if isinstance(node, steps.Perform))
    yield from (rule.body for rule in rules)
    for node in nodes:
        if isinstance(node, steps.Step | steps.MoveRule):
            parts = (getattr(node, key, None) for key in ("body", "then", "otherwise", "effect"))
            yield from (each for each in parts if isinstance(each, tuple))


def _after_an_end(nodes: list[object]) -> Iterator[Finding]:
    flow = _Flow()
    for sequence in sequences(nodes):
        for stop, dead in pairwise(sequence):
            if not flow.goes_on(stop):
                if not (dead.implied or isinstance(dead, steps.DealMark)):
                    message = f"this is never reached: play does not get past line {stop.span.line}"
                    yield dead.span, "unreachable", message
                break


def _hidden_entries(program: Program, tables: Mapping) -> Iterator[Finding]:
    """An `else` that is left with no card is a precaution, and no slip."""
    for table in program.declarations:
        if not (isinstance(table, Formula) and isinstance(table.body, Lookup)):
            continue
        keys, rows = [key for key, _ in tables.mapping(table.name)], set(table.body.rows)
        for row, key in enumerate(keys):
            if row not in rows and key.text != "else":
                message = f"no card gets the entry for {quoted(key.text)}: the first key that fits "
                message += "applies, and those above fit all its cards; put it before them"
                yield key.span, "unreachable", message


def _hidden_cases(first: steps.If | Conditional) -> Iterator[Finding]:
    case = _next_case(first)
    for _ in range(_LOOK_BACK):
        if case is None:
            return
        if implies(case.condition, first.condition):
            message = (
                f"this is never reached: whenever it holds, {_cited(first.condition)} does too"
            )
            yield case.condition.span, "unreachable", f"{message}, and the first case is taken"
        case = _next_case(case)


def _next_case(case: steps.If | Conditional) -> steps.If | Conditional | None:
    match case.otherwise:
        case (steps.If() as following,) if following.then:
            return following
        case Conditional() as alternative:
            return alternative
    return None


def _hidden_conditions(move: steps.MoveRule) -> Iterator[Finding]:
    for earlier, later in _pairs(move.duties):
        if implies(later.test, earlier.test):
            message = f"this duty never applies: whatever meets it meets {quoted(earlier.name)}, "
            yield later.test.span, "unreachable", f"{message}which comes first"
    for earlier, later in _pairs(move.conditions):
        if implies(earlier.test, later.test):
            message = f"this never refuses a move: whatever fails it fails {_cited(earlier.test)}"
            yield later.test.span, "unreachable", f"{message}, which comes first"
    explains_more = move.otherwise or any(each.is_narrowed for each in move.choices)
    for condition in (*move.conditions, *move.duties):
        match condition.test:
            case Literal(number=1) if condition.refusal and (condition.name or not explains_more):
                message = "this always holds, so its refusal is never given"
                yield condition.test.span, "unreachable", message


def _pairs(conditions: Sequence[steps.Condition]) -> Iterator[tuple[steps.Condition, ...]]:
    for at, later in enumerate(conditions):
        yield from ((earlier, later) for earlier in conditions[max(0, at - _LOOK_BACK) : at])


def _hidden_moves(moves: Sequence[steps.MoveRule]) -> Iterator[Finding]:
    free = None
    for move in moves:
        if move.otherwise and free:
            message = f'{quoted(move.name)} is never legal: it has "otherwise", and '
            yield move.span, "unreachable", f"{message}{quoted(free.name)} above it always is"
        elif not (move.choices or move.conditions or move.otherwise):
            free = move


def _cited(condition: Value) -> str:
    return quoted(" ".join(condition.span.text.split()))
