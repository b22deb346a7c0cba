"""Checks invariants and claims."""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar, get_args

from rulerun.check.expressions import read_value
from rulerun.check.inherited import mistakes_apart
from rulerun.check.literals import unknown_word
from rulerun.check.scope import Scope
from rulerun.diagnostics.observer import observer
from rulerun.diagnostics.phrases import listed, quoted
from rulerun.model.claims import Bounds, Broken, Claim, ClaimKind, Gauge, Invariant, Moment
from rulerun.model.program import Program, locals_read
from rulerun.model.types import NUMBER, SEATS, TRUTH
from rulerun.model.values import Local
from rulerun.syntax.nodes import Mapping, Node, Scalar, as_mapping, is_sound

_END = r"(?:\s*([-+]?[0-9]{1,18}(?:\.[0-9]{1,18})?)\s*%?)?\s*"
_BOUNDS = re.compile(rf"{_END}\.\.{_END}")
_Test = TypeVar("_Test")


def with_tests(program: Program, root: Mapping, scope: Scope, for_author: bool) -> Program:
    """Play has only the invariants that bind the game."""
    reader = _Reader(program, replace(scope, referee=True))
    for_author = for_author and reader.game_is_sound
    invariants: list[Invariant] = []
    advisories: list[Invariant] = []
    claims: list[Claim] = []
    for name, node in root.mapping("invariants"):
        if not (name.inherited and as_mapping(node).flag("may_vary")):
            invariants += reader.invariants(name, node)
        elif for_author:
            advisories += reader.inherited("invariants", reader.invariants, name, node)
    for name, node in root.mapping("claims") if for_author else ():
        if name.inherited:
            claims += reader.inherited("claims", reader.claims, name, node)
        else:
            claims += reader.claims(name, node)
    return replace(
        program,
        invariants=tuple(invariants),
        advisories=tuple(advisories),
        claims=tuple(claims),
        lapsed=tuple(reader.lapsed),
    )


class _Reader:
    def __init__(self, program: Program, scope: Scope) -> None:
        self.program, self.scope = program, scope
        self.lapsed: list[Broken] = []
        self.game_is_sound = not scope.names.report.errors
        """If not, it has lost whatever was declared at the mistake, and would be blamed again."""

    def inherited(
        self, section: str, read: Callable[[Scalar, Node], list[_Test]], name: Scalar, node: Node
    ) -> list[_Test]:
        with mistakes_apart(self.scope.names) as mistakes:
            tests = read(name, node)
        if not mistakes:
            return tests
        may_vary = as_mapping(node).flag("may_vary")
        self.lapsed.append(Broken(section, name.text, mistakes[0], may_vary))
        return []

    def invariants(self, name: Scalar, node: Node) -> list[Invariant]:
        """One that speaks of moves gives an invariant for each."""
        written = node if isinstance(node, Scalar) else as_mapping(node).scalar("holds")
        if written is None:
            return []
        moves = as_mapping(node).scalars("move")
        if not moves:
            return [Invariant(name.text, read_value(written, self.scope, TRUTH))]
        return [each for move in moves for each in self._of_move(name.text, move, written)]

    def _of_move(self, name: str, wanted: Scalar, written: Scalar) -> list[Invariant]:
        moves = {move.span: (ask, move) for ask in self.program.asks for move in ask.moves}
        found = []
        for ask, move in moves.values():
            if move.name == wanted.text:
                parameters, scope = (ask.player, *(c.local for c in move.choices)), self.scope
                for local in parameters:
                    scope = scope.with_local(local)
                scope.names.doubts.use(move.span)
                observer().mention(wanted.span, move.span)
                test = read_value(written, scope, TRUTH)
                found.append(Invariant(name, test, move.span, parameters))
        if not found and self.game_is_sound:
            known = {move.name: move.span for _, move in moves.values()}
            unknown_word(wanted.text, wanted.span, "move", known, self.scope)
        return found

    def claims(self, name: Scalar, node: Node) -> list[Claim]:
        written = as_mapping(node)
        kinds = [kind for kind in get_args(ClaimKind) if kind in written]
        if not is_sound(node):
            return []
        if len(kinds) != 1:
            message = 'a claim takes one of "sometimes", "share" and "mean"'
            self.scope.error(name.span, "conflicting-keys" if kinds else "missing-key", message)
            return []
        claim = Claim(
            name.text,
            name.span,
            kinds[0],
            self._gauge(kinds[0], written),
            self._bounds(kinds[0], name, written),
            players=self._players(written.scalar("players")),
            options=self._options(written.mapping("options")),
            seats=tuple(
                seat.strip() for each in written.scalars("seats") for seat in each.text.split(",")
            ),
            games=self._count(written.scalar("games")),
            inherited=name.inherited,
            may_vary=written.flag("may_vary"),
        )
        return [claim]

    def _gauge(self, kind: ClaimKind, written: Mapping) -> Gauge:
        usual = Moment.ALWAYS if kind == "sometimes" else Moment.GAME
        moment = {"deal": Moment.DEAL, "game": Moment.GAME}.get(written.text("per"), usual)
        scope, winners = self.scope, Local("winners", written.span, SEATS)
        value, condition = written.scalar(kind), written.scalar("if")
        assert value is not None
        if "winners" not in scope.names.spans:
            scope = scope.with_local(winners)
        test = read_value(condition, scope, TRUTH) if condition else None
        reading = read_value(value, scope, NUMBER if kind == "mean" else TRUTH)
        if winners in locals_read((test, reading)):
            if moment is Moment.DEAL:
                message = 'only a game has "winners"; remove this, or compare scores'
                scope.error(written.key("per").span, "conflicting-keys", message)
            moment = Moment.GAME
        return Gauge(moment, test, reading, winners)

    def _bounds(self, kind: ClaimKind, name: Scalar, written: Mapping) -> Bounds | None:
        between = written.scalar("between")
        if kind == "sometimes":
            if between:
                message = '"sometimes" takes no range; for how often, write "share" in its place'
                self.scope.error(written.key("between").span, "conflicting-keys", message)
            return None
        if between is None:
            message = f'a {kind} needs a range, as in "between: 20..40"'
            self.scope.error(name.span, "missing-key", message)
            return None
        found = _BOUNDS.fullmatch(between.text)
        if not (found and any(found.groups())):
            message = 'a range is two numbers, or one for an open end: "20..40", "0.5..", "..10"'
            self.scope.error(between.span, "bad-value", message)
            return None
        least, most = float(found[1] or -math.inf), float(found[2] or math.inf)
        if least > most:
            self.scope.error(between.span, "bad-value", "a range goes from low to high")
        elif kind == "share" and not all(0 <= float(end or 0) <= 100 for end in found.groups()):
            self.scope.error(between.span, "bad-value", "a share is in per cent, from 0 to 100")
        elif kind == "mean" and "%" in between.text:
            self.scope.error(between.span, "bad-value", 'only a share is in per cent; remove "%"')
        return Bounds(least, most, between.span)

    def _count(self, written: Scalar | None) -> int | None:
        if written is None:
            return None
        if not re.fullmatch(r"0*[1-9][0-9]{0,17}", written.text.strip()):
            message = f"{quoted(written.text)} is no whole number above 0"
            self.scope.error(written.span, "bad-value", message)
            return None
        return int(written.text)

    def _players(self, written: Scalar | None) -> int | None:
        players, counts = self._count(written), self.program.player_counts
        if written and players and players not in counts:
            message = f"the game is for {listed(map(str, counts))} players; choose one of those"
            self.scope.error(written.span, "bad-value", message)
        return players

    def _options(self, written: Mapping) -> tuple[tuple[str, str], ...]:
        known = {option.name: option.span for option in self.program.options}
        for key, _ in written:
            if key.text in known:
                observer().mention(key.span, known[key.text])
            else:
                unknown_word(key.text, key.span, "option", known, self.scope)
        return tuple((key, written.text(key)) for key in written.pairs)
