"""Follows a game's steps, with its rules written out, to find who knows each variable and local.

A hidden variable is known to those who know every value that it is ever given, and when. So the
walk keeps the *position*: who can tell that play has come to the step at hand.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise

from rulerun.model import steps
from rulerun.model.knowledge.audiences import (
    EVERYONE,
    NOBODY,
    Audience,
    Open,
    Who,
    at_least,
    common,
    enough_if,
    lasting,
)
from rulerun.model.knowledge.decisions import Insight, Moves, Site, insights_at
from rulerun.model.knowledge.expressions import Expressions, Known, Scope
from rulerun.model.knowledge.paths import Paths, Point
from rulerun.model.knowledge.reveals import reveals
from rulerun.model.knowledge.seats import Relative
from rulerun.model.program import live_part, places_set, unfiltered, walk
from rulerun.model.setup import Setup
from rulerun.model.types import CARD, SEAT, Kind
from rulerun.model.values import Call, Listing, Literal, Local, LocalValue, Value, VariableValue

_UNNAMED_MOVE, _DEAL_BEGUN, _DEAL_ENDED = "?", "(", ")"
"""Marks, beside the names of moves."""


def insights(setup: Setup) -> dict[Moves, Insight]:
    """For each decision. One is left out if the seat may not even know which decision it faces."""
    flow = _Flow(setup)
    try:
        flow.sequence(setup.program.flow, {})
    except (_TooLarge, RecursionError):
        return {}
    flow.paths.close()
    return insights_at(flow.sites, flow.expressions)


class _TooLarge(Exception):
    """The walk was given up, so what it found so far is not to be trusted."""


@dataclass
class _Exit:
    name: str
    arrivals: list[tuple[Point, Audience]] = field(default_factory=list)


class _Flow:
    def __init__(self, setup: Setup) -> None:
        self.expressions, self.paths = Expressions(setup), Paths()
        self.sites: list[Site] = []
        self._read = self.expressions.read
        self._point = self.paths.point()
        self._position: Audience = EVERYONE
        self._exits: list[_Exit] = []
        self._movers = {ask.player for ask in setup.program.asks}
        places = [place for node in walk(setup.program.flow) for place in places_set(node)]
        self._changing = {place.local for place in places if isinstance(place, LocalValue)}

    def sequence(self, sequence: steps.Steps, scope: Scope) -> None:
        scope = dict(scope)
        for step in sequence:
            if not self.expressions.spend():
                raise _TooLarge
            if isinstance(step, steps.Let):
                scope[step.local] = self._kept(step.local, self._now(step.value, scope))
            else:
                with self._rejoining():
                    self._step(step, scope)

    def _step(self, step: steps.Step, scope: Scope) -> None:
        match step:
            case steps.Assign(value=value) | steps.Pay(amount=value):
                for place in places_set(step):
                    self._set(place, self._read(value, scope).value, scope)
            case steps.Reset():
                self._reset(step)
            case steps.Transfer() | steps.Deal() | steps.Swap():
                self._move_cards(step, scope)
            case steps.If(_, condition, then, otherwise):
                ways = [partial(self.sequence, way, scope) for way in (then, otherwise)]
                self._branch(self._read(condition, scope).value, ways)
            case steps.While(_, condition, expected, body):
                is_entered = isinstance(condition, Literal) and bool(condition.number) == expected
                with self._loop(self._read(condition, scope).value, is_entered):
                    self.sequence(body, scope)
            case steps.Repeat(_, times, body):
                is_entered = isinstance(times, Literal) and times.number > 0
                with self._loop(self._read(times, scope).value, is_entered):
                    self.sequence(body, scope)
            case steps.For(_, entry, Listing(items=(only,)), body):
                self.sequence(body, {**scope, entry: self._kept(entry, self._now(only, scope))})
            case steps.For(_, entry, source, body):
                with self._each(entry, source, scope) as inner:
                    self.sequence(body, inner)
            case steps.Section(_, name, body):
                self._section(name, body, scope)
            case steps.Perform(_, rule, arguments):
                pairs = zip(rule.parameters, arguments, strict=True)
                given = {local: self._kept(local, self._now(each, scope)) for local, each in pairs}
                self._section(rule.name, rule.body, given)
            case steps.End(_, name):
                way_out = next(each for each in reversed(self._exits) if each.name == name)
                way_out.arrivals.append((self._point, self._position))
                self._join([])
            case steps.DealMark(_, over):
                self._landmark([_DEAL_ENDED if over else _DEAL_BEGUN])
            case steps.Ask(seats=None):
                self._ask(step, scope)
            case steps.Ask(player=player, seats=Value() as seats):
                with self._each(player, seats, scope) as inner:
                    self._ask(step, inner)

    def _now(self, value: Value, scope: Scope) -> Known:
        """To know what the table was like at a step, a seat must know when the step was run."""
        known = self._read(value, scope)
        return known.given(self._position) if live_part(value) else known

    def _kept(self, local: Local, known: Known) -> Known:
        """What stays known of a local, though cards may move and steps may change it."""
        plain = self.expressions.plain
        if local in self._changing:
            return plain(Open().follow(common(known.value, self._position), lasting))
        if local.type == SEAT and self._needs_origin(local, known.seats):
            # It matters only to a seat that is then asked under this name, and so learns it.
            seat = Who()
            return plain(Open().follow(known.value, at_least(seat)), seats=Relative(seat))
        sight = known.sight if local.type.single.kind in (Kind.ZONE, Kind.ROW) else NOBODY
        return replace(plain(known.value, sight, known.seats), size=known.size)

    def _needs_origin(self, local: Local, seats: Relative | None) -> bool:
        return seats is None or (local in self._movers and not seats.is_origin)

    def _set(self, place: Value, value: Audience, scope: Scope) -> None:
        change = common(value, self._position)
        if isinstance(place, LocalValue):
            kept = scope[place.local].value
            assert isinstance(kept, Open), "`_kept` leaves open a local that changes"
            kept.follow(change, lasting)
            return
        assert isinstance(place, VariableValue)
        change = common(change, self.expressions.read_if_any(place.key, scope).value)
        owner = self.expressions.read_if_any(place.owner, scope)
        seat = owner.seats.origin if owner.seats and owner.seats.is_origin else EVERYONE
        self.expressions.inferred[place.variable].follow(common(change, owner.value), lasting)
        by_owner = self.expressions.inferred_by_owner[place.variable]
        by_owner.follow(change, enough_if(seat)).follow(owner.value, lasting)

    def _reset(self, reset: steps.Reset) -> None:
        for variable in reset.variables:
            scope = {variable.subject: self.expressions.plain(EVERYONE)} if variable.subject else {}
            place = VariableValue(variable.type, reset.span, variable, None)
            self._set(place, self.expressions.read_if_any(variable.start, scope).value, scope)

    def _move_cards(self, step: steps.Transfer | steps.Deal | steps.Swap, scope: Scope) -> None:
        """Owners are lost from view once a player's card goes unseen to a zone that is no one's."""
        zone_of = self.expressions.zone_of
        if isinstance(step, steps.Swap):
            moved = [step.first, step.second]
        elif (to := zone_of(step.target)) and (to.per == "player" or to.seen_by == "everyone"):
            moved = []
        elif isinstance(step, steps.Transfer):
            moved = [step.cards]
        else:
            source = zone_of(step.source)
            moved = [] if source and source.per != "player" else [step.source]
        for cards in moved:
            self.expressions.owners.follow(self._read(cards, scope).sight, lasting)

    def _join(self, arrivals: Sequence[tuple[Point, Audience]]) -> None:
        self._point = self.paths.point(*(point for point, _ in arrivals))
        self._position = common(*(position for _, position in arrivals))

    @contextmanager
    def _rejoining(self) -> Iterator[None]:
        """Steps that pass no landmark and jump nowhere end at one point, whichever way they go."""

        def departures() -> int:
            return self.paths.landmarks + sum(len(each.arrivals) for each in self._exits)

        position, before = self._position, departures()
        yield
        if departures() == before:
            self._position = position

    def _branch(self, test: Audience, ways: Sequence[Callable[[], None]]) -> None:
        fork, arrivals = self.paths.point(self._point), []
        position = common(self._position, self.paths.fork(fork, test))
        for way in ways:
            self._join([(fork, position)])
            way()
            arrivals.append((self._point, self._position))
        self._join(arrivals)

    @contextmanager
    def _loop(self, test: Audience, is_entered: bool) -> Iterator[Audience]:
        """Yields who can count the passes. `is_entered` promises that there is at least one."""
        passes, fork = Open().follow(self._position, lasting), self.paths.point()
        position = common(passes, self.paths.fork(fork, test))
        body = self.paths.point(fork)
        self._point.onward.append(body if is_entered else fork)
        self._point, self._position = body, position
        yield passes
        self._point.onward.append(fork)
        passes.follow(self._position, lasting)
        self._join([(fork, position)])

    @contextmanager
    def _each(self, entry: Local, source: Value, scope: Scope) -> Iterator[Scope]:
        entries = self._read(source, scope)
        with self._loop(entries.size, _is_never_empty(source)) as passes:
            yield {**scope, entry: self._kept(entry, entries.entry.given(passes))}

    def _section(self, name: str, body: steps.Steps, scope: Scope) -> None:
        self._exits.append(_Exit(name))
        self.sequence(body, scope)
        self._join([(self._point, self._position), *self._exits.pop().arrivals])

    def _landmark(self, marks: Sequence[str]) -> None:
        self._point = self.paths.point(self._point)
        self._position = self.paths.landmark(self._point, marks, self._position)

    def _ask(self, ask: steps.Ask, scope: Scope) -> None:
        seats = scope[ask.player].seats
        seats = seats if seats and seats.is_origin else Relative(Who())
        if ask.player not in self._changing:
            scope = {**scope, ask.player: self.expressions.plain(EVERYONE, seats=seats)}
        phases = [inner.name for outer, inner in pairwise(self._exits) if outer.name == "phase"]
        phase = phases[-1] if phases else ""
        self.sites.append(Site(ask, phase, seats.origin, self._position, scope))
        marks, secrets = [move.name for move in ask.moves], sum(move.secret for move in ask.moves)
        self._landmark([*marks, _UNNAMED_MOVE] if secrets or ask.seats else marks)
        ways = [partial(self._carry_out, ask, move, seats.origin, scope) for move in ask.moves]
        with self._rejoining():
            self._branch(seats.origin if secrets > 1 else EVERYONE, ways)

    def _carry_out(self, ask: steps.Ask, move: steps.MoveRule, mover: Who, scope: Scope) -> None:
        for choice in move.choices:
            source, kind = self._read(choice.source, scope), choice.local.type
            is_told = not (move.secret or choice.secret)
            audience: Audience = EVERYONE if is_told else mover
            if isinstance(choice, steps.BlindChoice):
                audience = common(audience, source.value)
            elif kind.kind is Kind.ZONE:
                audience = common(audience, self._read(unfiltered(choice.source), scope).value)
            elif kind.single == CARD and (source.sight is not EVERYONE or ask.seats):
                audience = mover
            is_said = choice.public and is_told
            if is_said or reveals(move.effect, choice.local, self.expressions.zone_of):
                audience = EVERYONE
            chosen = self.expressions.plain(audience, source.sight, source.seats)
            scope = {**scope, choice.local: self._kept(choice.local, chosen)}
        self.sequence(move.effect, scope)


def _is_never_empty(entries: Value) -> bool:
    if isinstance(entries, Call) and entries.builtin.name == "from":
        return _is_never_empty(entries.arguments[0])
    if isinstance(entries, Call):
        return entries.builtin.name == "everyone"
    return isinstance(entries, Listing) and bool(entries.items)
