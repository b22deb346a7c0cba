"""Spells out what happens by itself: effects, and the fresh start of variables in each turn.

An effect may set off others, so the effects get one shared rule for each level of depth. The
typed program then has no circle, and grows only in step with the depth. A rule that leads to an
event is copied for each situation that it is run in.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulerun.check.effects import ENTERS, RESOLVED, TURN_END, TURN_START, Effect, Effects
from rulerun.check.expressions import call_builtin
from rulerun.check.fitting import as_list
from rulerun.check.made_up import called, cut_short
from rulerun.check.scope import Scope
from rulerun.diagnostics.phrases import counted, quoted
from rulerun.diagnostics.source import Span
from rulerun.model import steps
from rulerun.model.program import locals_read, walk
from rulerun.model.steps import Procedure, Step, Steps
from rulerun.model.types import CARD, CARDS, NUMBER, SEAT, SEATS, TRUTH, Kind
from rulerun.model.values import (
    Conditional,
    FormulaCall,
    Literal,
    Local,
    LocalValue,
    Lookup,
    Value,
    Variable,
)

_Zones = frozenset[str]


@dataclass(frozen=True)
class _Situation:
    depth: int = 0
    """How many effects are running."""
    is_in_turn: bool = False
    zones: tuple[tuple[Local, _Zones], ...] = ()
    """The declared zones that each local may stand for."""

    def naming(self, local: Local, value: Value, given_in: "_Situation") -> "_Situation":
        if local.type.kind is not Kind.ZONE:
            return self
        return replace(self, zones=(*self.zones, (local, given_in.zones_of(value))))

    def zones_of(self, place: Value) -> _Zones:
        match place:
            case _ if place.type.single.zone:
                return frozenset([place.type.single.zone])
            case LocalValue(local=local):
                return dict(self.zones).get(local, frozenset())
            case Conditional(then=then, otherwise=otherwise):
                return self.zones_of(then) | self.zones_of(otherwise)
            case FormulaCall(formula=formula, arguments=arguments):
                inner = _Situation()
                for parameter, argument in zip(formula.parameters, arguments, strict=False):
                    inner = inner.naming(parameter, argument, self)
                return inner.zones_of(formula.body)
        return frozenset()


class Events:
    def __init__(
        self,
        declared: Effects,
        effects: list[Effect],
        variables: tuple[Variable, ...],
        scope: Scope,
    ) -> None:
        self._declared, self._effects, self._scope = declared, effects, scope
        self._deepest = declared.depth()
        self._fresh = tuple(each for each in variables if each.per_turn)
        self._watched = {each.zone for each in effects if each.event == ENTERS}
        self._rules: dict[object, Procedure] = {}

    def spelt_out(self, sequence: Steps) -> Steps:
        is_needed = (self._effects or self._fresh) and not self._scope.names.report.errors
        return self._sequence(sequence, _Situation()) if is_needed else sequence

    def _sequence(self, sequence: Steps, at: _Situation) -> Steps:
        """The very same steps, if nothing in them changes."""
        found: list[Step] = []
        for step in sequence:
            found += self._step(step, at)
            if isinstance(step, steps.Let):
                at = at.naming(step.local, step.value, at)
        is_same = list(map(id, found)) == list(map(id, sequence))
        return sequence if is_same else tuple(found)

    def _step(self, step: Step, at: _Situation) -> Steps:
        match step:
            case steps.Section(player=Local() as player) if not at.is_in_turn:
                return self._turn(step, player, at)
            case steps.If():
                return (self._inside(step, at, "then", "otherwise"),)
            case steps.For(entry=entry, source=source):
                return (self._inside(step, at.naming(entry, source, at), "body"),)
            case steps.Section() | steps.While() | steps.Repeat():
                return (self._inside(step, at, "body"),)
            case steps.Ask():
                return self._ask(step, at)
            case steps.Perform():
                return (self._perform(step, at),)
            case steps.Transfer() | steps.Deal():
                return self._arrival(step, at)
            case steps.Assign(place=place, value=value) if place.type.kind is Kind.ZONE:
                self._watched_among(at.zones_of(place) | at.zones_of(value), step.span)
        return (step,)

    def _inside(self, step: Step, at: _Situation, *keys: str) -> Step:
        parts = {key: self._sequence(getattr(step, key), at) for key in keys}
        is_same = all(part is getattr(step, key) for key, part in parts.items())
        return step if is_same else replace(step, **parts)  # type: ignore[arg-type]

    def _turn(self, turn: steps.Section, player: Local, at: _Situation) -> Steps:
        seat = LocalValue(SEAT, cut_short(player.span), player)
        inner = self._inside(turn, replace(at, is_in_turn=True), "body")
        opening = *self._reset(turn.span), *self._at_turn(TURN_START, seat)
        return *opening, inner, *self._at_turn(TURN_END, seat)

    def _reset(self, span: Span) -> Steps:
        return (steps.Reset(span, self._fresh, is_told=True, implied=True),) if self._fresh else ()

    def _at_turn(self, event: str, seat: Value) -> Steps:
        if all(each.event != event for each in self._effects):
            return ()
        return (steps.Perform(seat.span, self._shared(event, "", 1), (seat,), implied=True),)

    def _ask(self, ask: steps.Ask, at: _Situation) -> Steps:
        inner = replace(at, is_in_turn=at.is_in_turn or ask.is_window or ask.seats is not None)
        moves = []
        for move in ask.moves:
            effect = self._sequence(move.effect, inner)
            moves.append(move if effect is move.effect else replace(move, effect=effect))
        asking = ask if tuple(moves) == ask.moves else replace(ask, moves=tuple(moves))
        if ask.seats is None or at.is_in_turn:
            return (asking,)
        return self._together(asking, ask.seats)

    def _together(self, ask: steps.Ask, seats: Value) -> Steps:
        """The turns all start before anyone chooses, and end after the last move."""
        span = cut_short(seats.span)
        player, kept = Local("player", span, SEAT), Local("seats", span, SEATS)
        start, end = (
            self._at_turn(event, LocalValue(SEAT, span, player)) for event in (TURN_START, TURN_END)
        )
        if not (start or end):
            return *self._reset(span), ask
        everyone = LocalValue(SEATS, span, kept)
        return (
            steps.Let(span, kept, seats, implied=True),
            *self._reset(span),
            steps.For(span, player, everyone, start, implied=True),
            replace(ask, seats=everyone),
            steps.For(span, player, everyone, end, implied=True),
        )

    def _perform(self, step: steps.Perform, at: _Situation) -> Step:
        rule = step.procedure
        if rule is self._declared.resolve:
            return replace(step, procedure=self._shared(RESOLVED, "", at.depth + 1))
        inner = replace(at, zones=())
        for parameter, argument in zip(rule.parameters, step.arguments, strict=True):
            inner = inner.naming(parameter, argument, at)
        if (rule, inner) not in self._rules:
            body = self._sequence(rule.body, inner)
            copy = rule if body is rule.body else replace(rule, body=body, original=rule)
            self._rules[rule, inner] = copy
        copy = self._rules[rule, inner]
        return step if copy is rule else replace(step, procedure=copy)

    def _arrival(self, step: steps.Transfer | steps.Deal, at: _Situation) -> Steps:
        zone = self._watched_among(at.zones_of(step.target), step.target.span)
        if not zone:
            return (step,)
        span = cut_short(step.span)
        moved, card = Local("moved", span, CARDS), Local("card", span, CARD)
        rule = self._shared(ENTERS, zone, at.depth + 1)
        entering = steps.Perform(span, rule, (LocalValue(CARD, span, card),), implied=True)
        return (
            steps.Let(span, moved, self._cards_of(step, span), are_copies=True, implied=True),
            step,
            steps.For(span, card, LocalValue(CARDS, span, moved), (entering,), implied=True),
        )

    def _watched_among(self, zones: _Zones, span: Span) -> str:
        """The zone whose entering sets off effects, if a place that may be any of these is one."""
        zone = min(zones & self._watched, default="")
        if zone and len(zones) > 1:
            message = f"cards that enter {quoted(zone)} have effects, so a step must say whether "
            message += 'they go there; write cases: "if CONDITION: STEP", and "else: STEP"'
            self._scope.error(span, "type-mismatch", message)
        return zone

    def _cards_of(self, step: steps.Transfer | steps.Deal, span: Span) -> Value:
        """Those that it is about to move, in that order."""
        if isinstance(step, steps.Transfer):
            return step.cards
        scope, cards, count = self._scope, as_list(step.source), step.count
        if count and step.seat:
            players = call_builtin("players", scope, span)
            count = called("a * b", NUMBER, scope, cut_short(count.span), count, players)
        if count:
            cards = called("last(list, n)", CARDS, scope, span, cards, count)
        return called("reversed(list)", CARDS, scope, span, cards)

    def _shared(self, event: str, zone: str, depth: int) -> Procedure:
        """The rule that runs the effects of an event, at one level."""
        key, declared = (event, zone, depth), self._declared
        if key not in self._rules:
            effects = [each for each in self._effects if each.event == event]
            effects = [each for each in effects if event != ENTERS or each.zone == zone]
            if depth > self._deepest:
                body = tuple(self._too_deep(effects))
            else:
                at = _Situation(depth, is_in_turn=True)
                body = tuple(self._effect(each, at) for each in effects)
            parameters = {RESOLVED: declared.resolve.parameters, ENTERS: (declared.card,)}
            self._rules[key] = replace(
                declared.resolve,
                parameters=parameters.get(event, (declared.player,)),
                body=body,
                original=declared.resolve if event == RESOLVED else None,
            )
        return self._rules[key]

    def _effect(self, effect: Effect, at: _Situation) -> Step:
        player, card, span = self._declared.player, self._declared.card, cut_short(effect.span)
        body = self._sequence(effect.body, at)
        if effect.event == ENTERS and _needs(player, effect):
            owner = call_builtin("owner", self._scope, span, LocalValue(CARD, span, card))
            body = steps.Let(span, player, owner, implied=True), *body
        section = steps.Section(span, "effect", body)
        fitting = steps.If(effect.span, self._is_among(effect.faces, span), (section,))
        if effect.place is None:
            return fitting
        return steps.For(span, card, as_list(effect.place), (fitting,), implied=True)

    def _is_among(self, faces: frozenset[int], span: Span) -> Value:
        card, every = LocalValue(CARD, span, self._declared.card), self._scope.names.deck.faces
        if len(faces) == 1:
            face = Literal(CARD, span, min(faces))
            return called("a == b", TRUTH, self._scope, span, card, face)
        rows = tuple(int(face in faces) for face in range(len(every)))
        return Lookup(TRUTH, span, card, rows, (Literal(TRUTH, span, 0), Literal(TRUTH, span, 1)))

    def _too_deep(self, effects: list[Effect]) -> Iterator[Step]:
        blamed = {face: each.span for each in reversed(effects) for face in each.faces}
        for face, span in sorted(blamed.items(), key=lambda pair: pair[0]):
            message = f"the effect of {self._scope.names.deck.faces[face].name} would run inside "
            message += f"{counted(self._deepest, 'other')}, which is past the limit on depth; "
            message += 'raise "effect_depth", or keep effects from choosing one another'
            failure = steps.Fail(span, "limit", message, implied=True)
            test = self._is_among(frozenset([face]), cut_short(span))
            yield steps.If(span, test, (failure,), implied=True)


def _needs(player: Local, effect: Effect) -> bool:
    asks = (node for node in walk(effect.body, into_rules=False) if isinstance(node, steps.Ask))
    return player in locals_read(effect.body) or any(ask.player is player for ask in asks)
