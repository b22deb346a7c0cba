"""Legal moves and turns that give away hidden cards."""

from collections.abc import Iterator
from enum import Enum, auto

from rulerun.check.warnings.comparing import Finding, called
from rulerun.check.warnings.exposure import Exposure, Peeks, face_up_if, form_of_local
from rulerun.diagnostics.phrases import quoted
from rulerun.model import steps
from rulerun.model.program import Program, children, places_set, walk
from rulerun.model.values import Declaration, LocalValue, Value, VariableValue

_TELLING = (
    steps.Say,
    steps.Show,
    steps.Turn,
    steps.Transfer,
    steps.Deal,
    steps.Swap,
    steps.Shuffle,
)


def given_away(program: Program) -> Iterator[Finding]:
    exposure = Exposure(program)
    for ask in (node for node in exposure.nodes if isinstance(node, steps.Ask)):
        for move in ask.moves:
            yield from _by_legality(move, ask, exposure)
    if program.player_counts[-1] > 1:
        for test in _Turns(exposure).secret_tests():
            message = (
                "all can see who is asked, and this decides it by cards that some cannot see; "
            )
            message += 'ask in any case, with a move to decline, or "say" what is given away'
            yield test.span, "hidden-turn", message


def _by_legality(move: steps.MoveRule, ask: steps.Ask, exposure: Exposure) -> Iterator[Finding]:
    up = face_up_if(*(each.test for each in move.conditions))
    sources = [
        each
        for each in move.choices
        if not isinstance(each, steps.BlindChoice) and form_of_local(each.local) not in up
    ]
    rules = (tuple(sources), move.conditions, move.duties, move.exempt)
    for cards in Peeks(exposure, ask).within(rules, frozenset([ask.player]), up):
        message = f"the player cannot see these cards, but whether {quoted(move.name)} is "
        message += "legal, or what its refusal says, gives them away"
        yield cards.span, "hidden-cards", f'{message}; count them, or choose "blind"'


class _Sign(Enum):
    """The first thing that the seats notice of some steps."""

    NOTHING = auto()
    ASKING = auto()
    LEAVING = auto()
    """Nothing, but what follows is passed over."""
    TELLING = auto()
    """The game itself lets them know which way it went, so that is no accident."""


class _Turns:
    def __init__(self, exposure: Exposure) -> None:
        self._exposure = exposure
        self._signs: dict[int, _Sign] = {}
        self._secrets: set[Declaration] = set()
        """The hidden variables and the locals that are set from unseen cards, and never told."""
        tellings = tuple(node for node in exposure.nodes if isinstance(node, _TELLING))
        told = set(map(_name, walk(tellings, into_rules=False)))
        for node in exposure.nodes:
            if not isinstance(node, steps.Step):
                continue
            for name, cause in self._settings(node):
                if name and name not in told and self._is_secret(cause, node):
                    self._secrets.add(name)

    def _settings(self, step: steps.Step) -> Iterator[tuple[Declaration | None, Value]]:
        """What a step sets unnoticed, each with an expression that decides it."""
        match step:
            case steps.Let(_, local, value):
                yield local, value
            case steps.Assign(value=value) | steps.Pay(amount=value) if not _is_public(step):
                yield from ((_name(place), value) for place in places_set(step))
            case steps.If(_, test, then, otherwise) if self._sign(step) is _Sign.NOTHING:
                for inner in (*then, *otherwise):
                    yield from ((_name(place), test) for place in places_set(inner))

    def secret_tests(self) -> Iterator[Value]:
        for node in self._exposure.nodes:
            for test, step in self._deciding(node):
                if self._is_secret(test, step):
                    yield test

    def _deciding(self, node: object) -> Iterator[tuple[Value, steps.Step]]:
        """The expressions that decide whether a seat is asked, and nothing else that is seen."""
        match node:
            case steps.If(_, test) if self._ways(node) == {_Sign.ASKING, _Sign.NOTHING}:
                yield test, node
            case steps.For(_, _, seats, body) if self._first(body) is _Sign.ASKING:
                yield _in_any_order(seats), node
            case steps.Ask(seats=Value() as seats):
                yield _in_any_order(seats), node
        inside = [node.procedure.body] if isinstance(node, steps.Perform) else children(node)
        for sequence in inside if isinstance(node, steps.Step | steps.MoveRule) else ():
            following = _Sign.NOTHING
            for step in reversed(sequence) if isinstance(sequence, tuple) else ():
                if not isinstance(step, steps.Step):
                    break
                if isinstance(step, steps.If) and self._ways(step) == {
                    _Sign.LEAVING,
                    _Sign.NOTHING,
                }:
                    if following is _Sign.ASKING:
                        yield step.condition, step
                elif self._sign(step) is not _Sign.NOTHING:
                    following = self._sign(step)

    def _is_secret(self, value: Value, step: steps.Step) -> bool:
        if any(Peeks(self._exposure, step, is_public=True).within(value, frozenset())):
            return True
        return bool(self._secrets) and any(_name(node) in self._secrets for node in walk(value))

    def _ways(self, branch: steps.If) -> set[_Sign]:
        return {self._first(branch.then), self._first(branch.otherwise)}

    def _first(self, sequence: steps.Steps) -> _Sign:
        signs = (self._sign(step) for step in sequence)
        return next((sign for sign in signs if sign is not _Sign.NOTHING), _Sign.NOTHING)

    def _sign(self, step: steps.Step) -> _Sign:
        if id(step) not in self._signs:
            self._signs[id(step)] = self._work_out(step)
        return self._signs[id(step)]

    def _work_out(self, step: steps.Step) -> _Sign:
        match step:
            case steps.Ask():
                return _Sign.ASKING
            case steps.End(_, name):
                return _Sign.TELLING if name in ("deal", "game") else _Sign.LEAVING
            case steps.If():
                return max(self._ways(step), key=lambda sign: sign.value)
            case steps.Perform(_, rule):
                return self._first(rule.body)
            case steps.Section() | steps.For() | steps.While() | steps.Repeat():
                return self._first(step.body)
        return _Sign.TELLING if isinstance(step, _TELLING) or _is_public(step) else _Sign.NOTHING


def _name(node: object) -> Declaration | None:
    if isinstance(node, VariableValue):
        return node.variable
    return node.local if isinstance(node, LocalValue) else None


def _is_public(step: steps.Step) -> bool:
    """Whether it sets a variable that all see."""
    places = (each for each in places_set(step) if isinstance(each, VariableValue))
    return any(each.variable.seen_by == "everyone" for each in places)


def _in_any_order(seats: Value) -> Value:
    """Many a game is opened by whoever holds some card, and its players know that."""
    return next(iter(called(seats, "from")), seats)
