"""Finds what the final scores always add up to, where a definition shows it or declares it."""

from dataclasses import fields

from rulerun.model import steps
from rulerun.model.program import Fixed, is_fixed, joined_by, open_sides, places_set, walk
from rulerun.model.setup import Setup
from rulerun.model.values import (
    Call,
    Literal,
    Local,
    LocalValue,
    Mapped,
    Value,
    Variable,
    VariableValue,
)


def constant_total(setup: Setup, fixed: Fixed) -> int | None:
    """In a game that finishes."""
    declared = _declared(setup, fixed)
    return _shown(setup, fixed) if declared is None else declared


def _declared(setup: Setup, fixed: Fixed) -> int | None:
    """By an invariant such as `sum(p.money for p in everyone) == 0`, where money is the score."""
    win = setup.program.win
    tests = (each.test for each in setup.program.invariants if each.move is None)
    for test in (part for each in tests for part in joined_by("and", each)):
        sides = _arguments(test, "==")
        for total, other in zip(sides, reversed(sides), strict=True):
            match _arguments(total, "sum"):
                case [Mapped(source=Call() as seats, entry=seat, result=score)] if is_fixed(other):
                    is_everyone = seats.builtin.name == "everyone"
                    if is_everyone and _is_alike(score, win.score, {seat: win.player}):
                        return fixed(other)
    return None


def _arguments(value: Value, name: str) -> tuple[Value, ...]:
    return value.arguments if isinstance(value, Call) and value.builtin.name == name else ()


def _is_alike(one: object, other: object, renamed: dict[Local, Local]) -> bool:
    """Whether two expressions say the same, wherever they are written."""
    if isinstance(one, tuple) and isinstance(other, tuple):
        pairs = zip(one, other, strict=False)
        return len(one) == len(other) and all(_is_alike(*pair, renamed) for pair in pairs)
    if isinstance(one, Value) and type(one) is type(other):
        names = (each.name for each in fields(one) if each.name != "span")
        return all(_is_alike(getattr(one, name), getattr(other, name), renamed) for name in names)
    return (renamed.get(one, one) if isinstance(one, Local) else one) == other


def _shown(setup: Setup, fixed: Fixed) -> int | None:
    """The score is only ever paid: from seat to seat, or through pots that end empty."""
    win, program = setup.program.win, setup.program
    score, less = win.score, 0
    match _arguments(score, "-"):
        case [whole, part] if is_fixed(part):
            score, less = whole, fixed(part)
    match score:
        case VariableValue(variable=Variable(per="player") as money, owner=LocalValue()):
            pots = _paid_with(money, setup)
        case _:
            return None
    if pots is None or money.by or not (money.start is None or is_fixed(money.start)):
        return None
    if (money.per_deal and pots) or not all(
        _Emptiness(pot, fixed).holds(program.flow) for pot in pots
    ):
        return None
    return setup.players * ((fixed(money.start) if money.start else 0) - less)


def _paid_with(money: Variable, setup: Setup) -> set[Variable] | None:
    """The pots that it is paid to and from. None if anything else changes it or them."""
    changes = [(node, places_set(node)) for node in walk(setup.program.flow)]
    named = [(n, [getattr(p, "variable", None) for p in places]) for n, places in changes if places]
    purse: set[Variable | None] = {money}
    while more := {each for _, both in named if purse & {*both} for each in both} - purse:
        purse |= more
    pots = {each for each in purse if each and each is not money}
    is_closed = None not in purse and all(len(both) == 2 for _, both in named if purse & {*both})
    is_plain = not any(each.per or each.by or each.per_turn or each.start for each in pots)
    return pots if is_closed and is_plain else None


class _Emptiness:
    """Follows whether a pot is sure to be empty, through every way that play can go."""

    def __init__(self, pot: Variable, fixed: Fixed) -> None:
        self._pot, self._fixed = pot, fixed
        self._sections: list[tuple[str, list[bool]]] = []
        """Each that is open, and whether the pot is empty at each `end` of it."""
        self._is_lost = False
        """A reset may have thrown some of it away."""

    def holds(self, flow: steps.Steps) -> bool:
        return self._after(flow, True) and not self._is_lost

    def _after(self, body: steps.Steps, is_empty: bool) -> bool:
        for step in body:
            is_empty = self._after_step(step, is_empty)
        return is_empty

    def _is_pot(self, value: Value | None) -> bool:
        return isinstance(value, VariableValue) and value.variable is self._pot

    def _after_step(self, step: steps.Step, is_empty: bool) -> bool:
        match step:
            case steps.Pay(_, amount, payer, payee) if self._is_pot(payer) or self._is_pot(payee):
                return self._is_pot(amount) and not self._is_pot(payee)
            case steps.Reset(_, variables) if self._pot in variables:
                self._is_lost |= not is_empty
            case steps.End(_, name):
                next(ends for own, ends in reversed(self._sections) if own == name).append(is_empty)
                return True  # Nothing comes after it.
            case steps.Section(_, name, body) | steps.Perform(_, steps.Procedure(name, _, _, body)):
                ends: list[bool] = []
                self._sections.append((name, ends))
                is_empty = self._after(body, is_empty)
                self._sections.pop()
                return is_empty and all(ends)
            case steps.If():
                return self._after_any(open_sides(step, self._fixed), is_empty)
            case steps.Ask(_, _, moves, None):
                return self._after_any([move.effect for move in moves], is_empty)
            case steps.Ask(moves=moves):
                return self._after_loop([move.effect for move in moves], is_empty)
            case steps.While(_, condition, expected, body):
                return self._after_loop([body], is_empty) or self._ends_empty(condition, expected)
            case steps.Repeat(body=body) | steps.For(body=body):
                return self._after_loop([body], is_empty)
        return is_empty

    def _after_any(self, bodies: list[steps.Steps], is_empty: bool) -> bool:
        """Every one is followed, for the sake of the `end`s in it."""
        return False not in [self._after(body, is_empty) for body in bodies]

    def _after_loop(self, bodies: list[steps.Steps], is_empty: bool) -> bool:
        """Any number of passes, each through one of the bodies."""
        if not self._after_any(bodies, is_empty) and is_empty:
            return self._after_loop(bodies, False)
        return is_empty

    def _ends_empty(self, condition: Value, expected: bool) -> bool:
        match _arguments(condition, "!=" if expected else "=="):
            case [pot, Literal(number=0)]:
                return self._is_pot(pot)
        return False
