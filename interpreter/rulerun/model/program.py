"""A checked definition, whole."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from rulerun.diagnostics.source import Source, Span
from rulerun.model.claims import Broken, Claim, Gauge, Invariant
from rulerun.model.deck import Deck
from rulerun.model.steps import (
    Ask,
    Assign,
    Choice,
    Condition,
    If,
    MoveRule,
    Pay,
    Perform,
    Step,
    Steps,
)
from rulerun.model.values import (
    Call,
    Declaration,
    Filter,
    FormulaCall,
    Local,
    LocalValue,
    Logic,
    Mapped,
    Option,
    Text,
    Value,
    Variable,
    VariableValue,
    Zone,
    ZoneValue,
)
from rulerun.syntax import editions


@dataclass(frozen=True)
class Win:
    player: Local
    score: Value
    highest: bool
    bounds: tuple[Value, Value] | None
    goal: Value | None = None
    """What a player with the best score must also meet, to win."""


@dataclass(frozen=True)
class Probe:
    """A condition that a scenario tests, or steps that it runs, wherever play has stopped."""

    test: Value | None
    steps: Steps = ()


@dataclass(frozen=True, eq=False)
class Program:
    name: str
    span: Span
    about: str
    rulings: tuple[str, ...]
    player_counts: tuple[int, ...]
    default_players: int
    teams: Value | None
    options: tuple[Option, ...]
    deck: Deck
    zones: tuple[Zone, ...]
    variables: tuple[Variable, ...]
    dealer: Variable
    deal_number: Variable
    deals: Value
    fixes_dealer: bool
    may_end_sooner: bool
    """`deals` is only a cap: the match has a goal."""
    flow: Steps
    win: Win
    opening: Steps
    """The part of `flow` that every deal starts with, from the gathering of the cards."""
    phases: Steps
    """The part of `flow` that follows `opening`."""
    declarations: tuple[Declaration, ...]
    libraries: frozenset[Source]
    invariants: tuple[Invariant, ...] = ()
    advisories: tuple[Invariant, ...] = ()
    """Inherited invariants that may vary. Only an author's tools have these, and what follows."""
    claims: tuple[Claim, ...] = ()
    lapsed: tuple[Broken, ...] = ()
    """Inherited claims and advisories that no longer check."""
    probes: tuple[Probe, ...] = ()
    gauges: tuple[Gauge, ...] = ()
    """Those of the claims that are being measured. They alone are compiled in."""
    edition: int = editions.LATEST

    @property
    def everything(self) -> tuple[object, ...]:
        """The roots of all the game's own rules, for `walk`."""
        options = tuple((each.default, each.least, each.most, each.trials) for each in self.options)
        starts = tuple((variable.start, variable.shown_if) for variable in self.variables)
        sizes = (self.teams, self.deck.copies, tuple(zone.slots for zone in self.zones))
        tests = self.invariants, self.advisories, tuple(claim.gauge for claim in self.claims)
        return self.flow, self.win, tests, options, starts, sizes, self.deck.without

    @cached_property
    def asks(self) -> tuple[Ask, ...]:
        """Every decision that is written, a scenario's included."""
        return tuple(node for node in walk((self.flow, self.probes)) if isinstance(node, Ask))

    @cached_property
    def choices(self) -> tuple[Choice, ...]:
        return tuple(each for ask in self.asks for move in ask.moves for each in move.choices)

    @cached_property
    def variables_set(self) -> frozenset[Variable]:
        """Those that some step of the game changes."""
        places = [place for node in walk(self.flow) for place in places_set(node)]
        return frozenset(each.variable for each in places if isinstance(each, VariableValue))


_NODES = (
    *(Value, Step, Text, *get_args(Choice), Condition, MoveRule),
    *(Win, Invariant, Gauge, Probe, tuple),
)


class _Kinds(dict[type, bool]):
    """Looking a class up is far quicker than trying each kind of node on it."""

    def __missing__(self, kind: type) -> bool:
        return self.setdefault(kind, issubclass(kind, _NODES))


_IS_NODE = _Kinds()


def children(node: object) -> list[object]:
    """The nodes and tuples right inside a node or a tuple."""
    parts = node if isinstance(node, tuple) else vars(node).values()
    return [part for part in parts if _IS_NODE[type(part)]]


def walk(root: object, into_rules: bool = True) -> Iterator[object]:
    """Every node under `root`, with the body of each rule that is called counted once."""
    waiting, entered = [root], set[object]()
    while waiting:
        node = waiting.pop()
        waiting += reversed(children(node))
        if not isinstance(node, tuple):
            yield node
        if into_rules and isinstance(node, FormulaCall | Perform):
            rule = node.formula if isinstance(node, FormulaCall) else node.procedure
            if rule not in entered:
                entered.add(rule)
                waiting.append(rule.body)


def places_set(node: object) -> list[Value]:
    """The variables and locals that a step gives a new value to."""
    if isinstance(node, Pay):
        return [place for place in (node.payer, node.payee) if place]
    return [node.place] if isinstance(node, Assign) else []


def locals_read(root: object) -> set[Local]:
    return {node.local for node in walk(root, into_rules=False) if isinstance(node, LocalValue)}


def live_part(value: Value) -> Value | None:
    """A part of the expression that reads the state of play, if there is one."""
    for node in walk(value):
        if isinstance(node, VariableValue | ZoneValue):
            return node
        if isinstance(node, Call) and node.builtin.live:
            return node
    return None


def is_fixed(value: Value) -> bool:
    """Whether the expression depends on nothing but players and options."""
    nodes = walk(value, into_rules=False)
    own = {node.entry for node in nodes if isinstance(node, Filter | Mapped | Call)}
    return live_part(value) is None and locals_read(value) <= own


def joined_by(word: str, condition: Value) -> list[Value]:
    """The parts of a condition that `and`, or else `or`, joins. They are in the order tested."""
    if isinstance(condition, Logic) and condition.both == (word == "and"):
        return joined_by(word, condition.left) + joined_by(word, condition.right)
    return [condition]


Fixed = Callable[[Value], int]
"""Works out an expression that is fixed before play."""


def open_sides(branch: If, fixed: Fixed) -> list[Steps]:
    """Those that the players and options do not rule out."""
    parts = joined_by("and", branch.condition)
    known = list(filter(is_fixed, parts))
    if not all(map(fixed, known)):
        return [branch.otherwise]
    return [branch.then] if len(known) == len(parts) else [branch.then, branch.otherwise]


def unfiltered(source: Value) -> Value:
    """The list before any `where`."""
    return unfiltered(source.source) if isinstance(source, Filter) else source
