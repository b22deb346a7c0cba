"""Bounds on the length of a game, from its definition alone."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from rulerun.diagnostics import limits
from rulerun.model import steps
from rulerun.model.program import Fixed, is_fixed, open_sides, unfiltered, walk
from rulerun.model.setup import Setup
from rulerun.model.shapes import most_actions, shape_of
from rulerun.model.sizes import variable_room
from rulerun.model.sources import sources
from rulerun.model.values import Call, CardsIn, FormulaCall, Listing, Value, VariableValue

_ANYWHERE = ""
"""In place of the name of a zone that only play can tell."""
_SAME_LENGTH = ("from", "-", "first", "last", "sorted", "reversed", "distinct")
"""Built-ins that give no more entries than their first argument has."""

_Times = Counter[int]
"""By the `id` of a decision or a shuffle: the most often that it can come."""


class Length(NamedTuple):
    actions: int
    chances: int
    """Of cards drawn, and lots."""


def longest_game(setup: Setup, fixed: Fixed) -> Length:
    """Either is the largest number there is, if nothing shows a bound."""
    times, cards = _Counting(setup, fixed).of(setup.program.flow), len(setup.pack)
    actions, chances = 0, 1
    for node in {id(node): node for node in walk(setup.program.flow)}.values():
        if isinstance(node, steps.Ask) and times[id(node)]:
            longest = max(most_actions(shape_of(move, setup), cards) for move in node.moves)
            actions += times[id(node)] * longest
        elif isinstance(node, steps.Shuffle):
            chances += times[id(node)] * (cards - 1)
    return Length(min(actions, limits.LARGEST), min(chances, limits.LARGEST))


class _Counting:
    def __init__(self, setup: Setup, fixed: Fixed) -> None:
        self._setup, self._fixed, self._sources = setup, fixed, sources(setup.program)
        self._rules: dict[steps.Procedure, _Times] = {}

    def of(self, body: steps.Steps) -> _Times:
        return sum(map(self._of_step, body), Counter())

    def _of_step(self, step: steps.Step) -> _Times:
        match step:
            case steps.Shuffle():
                return Counter({id(step): 1})
            case steps.Ask(_, _, moves, seats):
                once = Counter({id(step): 1}) + self._either([move.effect for move in moves])
                return once if seats is None else _scaled(once, self._entries(seats))
            case steps.If():
                return self._either(open_sides(step, self._fixed))
            case steps.Section(body=body):
                return self.of(body)
            case steps.Perform(_, rule):
                if rule not in self._rules:
                    self._rules[rule] = self.of(rule.body)
                return self._rules[rule]
            case steps.Repeat(_, count, body) if is_fixed(count):
                return self._loop(body, max(0, self._fixed(count)))
            case steps.Repeat(body=body) | steps.While(body=body):
                return self._loop(body, limits.LARGEST)
            case steps.For(_, _, source, body):
                return self._loop(body, self._entries(source))
        return Counter()

    def _either(self, bodies: list[steps.Steps]) -> _Times:
        found: _Times = Counter()
        for body in bodies:
            found |= self.of(body)
        return found

    def _loop(self, body: steps.Steps, passes: int) -> _Times:
        """A decision that always plays a card for good comes at most once for each card."""
        times, nodes = _scaled(self.of(body), passes), list(self._steps_in(body, set()))
        ways = {way for node in nodes for way in self._ways(node)}
        for node in nodes:
            if isinstance(node, steps.Ask) and all(self._spends(each, ways) for each in node.moves):
                zones = {self._sources[id(move.effect[0])].type.zone for move in node.moves}
                times[id(node)] = min(times[id(node)], len(zones) * len(self._setup.pack))
        return times

    def _steps_in(self, body: steps.Steps, entered: set[steps.Procedure]) -> Iterator[steps.Step]:
        """At any depth, but for those that the options rule out."""
        for step in body:
            yield step
            inner: steps.Steps = getattr(step, "body", ())
            if isinstance(step, steps.If):
                inner = tuple(chain.from_iterable(open_sides(step, self._fixed)))
            elif isinstance(step, steps.Ask):
                inner = tuple(each for move in step.moves for each in move.effect)
            elif isinstance(step, steps.Perform) and step.procedure not in entered:
                entered.add(step.procedure)
                inner = step.procedure.body
            yield from self._steps_in(inner, entered)

    def _ways(self, node: object) -> list[tuple[str, str]]:
        """The zones that a step may move cards from and to."""
        match node:
            case steps.Transfer(_, cards, target):
                whole = unfiltered(cards)
                place = whole.place if isinstance(whole, CardsIn) else self._sources.get(id(node))
                return [(place.type.zone if place else _ANYWHERE, target.type.zone)]
            case steps.Deal(_, _, source, target):
                return [(source.type.zone, target.type.zone)]
            case steps.Swap() | steps.Gather():
                return [(_ANYWHERE, _ANYWHERE)]
        return []

    def _spends(self, move: steps.MoveRule, ways: set[tuple[str, str]]) -> bool:
        """Whether it takes one card from a zone that none of these ways can bring it back to."""
        match move.effect:
            case [steps.Transfer(_, Listing(), target) as step, *_] if id(step) in self._sources:
                reached = {target.type.zone}
                while more := {to for at, to in ways if at in reached or at == _ANYWHERE} - reached:
                    reached |= more
                return reached.isdisjoint({self._sources[id(step)].type.zone, _ANYWHERE})
        return False

    def _entries(self, source: Value) -> int:
        """The most that a list can have."""
        setup = self._setup
        match unfiltered(source):
            case Listing(items=items):
                return len(items)
            case CardsIn():
                return len(setup.pack)
            case VariableValue(variable=variable):
                return variable_room(setup, variable)
            case Call(builtin=builtin, arguments=[first, *_]) if builtin.name in _SAME_LENGTH:
                return self._entries(first)
            case Call(builtin=builtin, arguments=[first, last]) as whole if builtin.name == "..":
                is_known = is_fixed(whole)
                return (
                    max(0, self._fixed(last) - self._fixed(first) + 1)
                    if is_known
                    else limits.LARGEST
                )
            case Call(builtin=builtin) if builtin.name in (
                "everyone",
                "others",
                "members",
                "teams",
            ):
                return setup.players
            case FormulaCall(formula=rule):
                return self._entries(rule.body)
        return limits.LARGEST


def _scaled(times: _Times, factor: int) -> _Times:
    return Counter({key: min(count * factor, limits.LARGEST) for key, count in times.items()})
