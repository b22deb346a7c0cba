"""Checks phases and the other steps that hold steps.

A block is, from the outside in: `if`, a loop, `before`, the turns, `after`. Each turn, or the
block itself where there are no turns, runs `do`, then `moves`, then `phases`.
"""

import re
from dataclasses import replace

from rulerun.check.actions import loop_over, read_line
from rulerun.check.expressions import call_builtin, check_each, expect, negated, read_value
from rulerun.check.literals import unknown_word
from rulerun.check.moves import read_move, refuse_clashes
from rulerun.check.scope import Scope
from rulerun.check.windows import window
from rulerun.diagnostics.observer import observer
from rulerun.diagnostics.phrases import listed, quoted
from rulerun.diagnostics.source import Span
from rulerun.model.steps import Ask, Assign, If, Let, Repeat, Section, Step, Steps, While
from rulerun.model.types import BROKEN, NUMBER, SEAT, SEATS, TRUTH
from rulerun.model.values import Filter, Literal, Local, LocalValue, Value, broken
from rulerun.syntax.nodes import Mapping, Node, Scalar, as_block, as_mapping, entries
from rulerun.syntax.paths import short_name
from rulerun.syntax.terms import Term, parse

_LOOPS = ("repeat", "while", "until", "for")
_CASE = re.compile("(else )?if (?=.)")
_CONTENTS = ("before", "do", "moves", "phases", "after")


class Blocks:
    """Reads the blocks of one definition."""

    def __init__(self, root: Mapping) -> None:
        self._move_sets: dict[str, Mapping] = {}
        self._phase_spans: dict[str, Span] = {}
        self._copying: list[str] = []
        self._note_moves(root.mapping("phases"))
        self._note_moves(root.mapping("rules"))

    def _note_moves(self, phases: Mapping) -> None:
        for name, node in phases:
            phase = as_mapping(node)
            if isinstance(phase.get("moves"), Mapping) or phase.damaged:
                self._move_sets.setdefault(short_name(name.text), phase.mapping("moves"))
                self._phase_spans.setdefault(short_name(name.text), name.span)
            self._note_moves(phase.mapping("phases"))

    def steps(self, node: Node | None, scope: Scope) -> tuple[Steps, Scope]:
        """A list of steps, and the scope after the last."""
        steps: list[Step] = []
        for item in entries(node):
            if isinstance(item, Scalar):
                found, scope = read_line(item, scope)
                steps += found
            elif isinstance(item, Mapping):
                steps += self.block(item, scope)
        if node is not None and node.damaged:
            scope = replace(scope, incomplete=True)
        return tuple(steps), scope

    def phases(self, phases: Mapping, scope: Scope) -> Steps:
        found = []
        for name, node in phases:
            if name.text in ("turn", "game", "deal", "phase"):
                message = f'"end {name.text}" has a meaning already; call the phase something else'
                scope.error(name.span, "bad-name", message)
            inner = scope.inside("phase").inside(name.text)
            body = self.block(as_block(node), inner)
            found.append(Section(name.span, "phase", (Section(name.span, name.text, body),)))
        return tuple(found)

    def block(self, block: Mapping, scope: Scope) -> Steps:
        if block.damaged:
            scope = replace(scope, incomplete=True)
        if any(_CASE.match(key) for key in block.pairs) or list(block.pairs) == ["else"]:
            return self._cases(block, scope)
        _check_keys(block, scope)
        body = self._looped(block, scope)
        if condition := block.scalar("if"):
            return (If(condition.span, read_value(condition, scope, TRUTH), body),)
        return (Section(block.span, "", body),)

    def _cases(self, block: Mapping, scope: Scope) -> Steps:
        """`if A`, then any number of `else if B`, then perhaps `else`."""
        if not block.damaged:
            _check_cases([key for key, _ in block if key.text != "about"], scope)
        cases = []
        for key, node in block:
            if opening := _CASE.match(key.text):
                term = parse(key, "expression", scope.names.report, opening.end())
                condition = expect(term, scope, TRUTH) if term else broken(key.span)
                cases.append((condition, self.steps(node, scope)[0]))
        steps, _ = self.steps(block.get("else"), scope)
        for condition, then in reversed(cases):
            steps = (If(condition.span, condition, then, steps),)
        return steps

    def _looped(self, block: Mapping, scope: Scope) -> Steps:
        each = None
        if written := block.scalar("for"):
            if term := parse(written, "binding", scope.names.report):
                entry, source, scope = check_each(term, scope)
                each = entry, source
            else:
                scope = replace(scope, incomplete=True)
        before, inner = self.steps(block.get("before"), scope)
        middle, inner = self._turns(block, inner)
        body = (*before, *middle, *self.steps(block.get("after"), inner)[0])
        if each:
            return (loop_over(*each, body, scope),)
        if times := block.scalar("repeat"):
            return (Repeat(times.span, read_value(times, scope, NUMBER), body),)
        for key in ("while", "until"):
            if test := block.scalar(key):
                condition = read_value(test, scope, TRUTH)
                return (
                    While(test.span, condition, key == "while", body, block.flag("may_repeat")),
                )
        return body

    def _turns(self, block: Mapping, scope: Scope) -> tuple[Steps, Scope]:
        if "turns" not in block:
            _refuse_idle_may_repeat(block, scope)
            return self._turn(block, scope)
        written = block.scalar("turns")
        term = parse(written, "turns", scope.names.report) if written else None
        player = Local("player", block.key("turns").span, SEAT)
        inner = scope.with_local(player).inside("turn")
        if term is None:
            self._turn(block, replace(inner, incomplete=True))
            return (), scope
        if term.kind == "together":
            _refuse_idle_may_repeat(block, scope)
            return self._together(block, term, scope, inner), scope
        if term.kind == "window":
            _refuse_idle_may_repeat(block, scope)
            return self._window(block, term, scope, inner), scope
        first = _around(term.parts[0])
        if first is None:
            if term.kind == "until":
                message = '"until" here goes with "around from SEAT"; or give it a line of its own'
                scope.error(term.span, "syntax", message)
            seats = _seats(term.parts[0], scope)
            if term.kind != "until" and seats.type != BROKEN:
                _refuse_idle_may_repeat(block, scope)
            return (loop_over(player, seats, self._one_turn(block, inner), scope),), scope
        span = term.span
        following = Local("next_player", span, SEAT, assignable=True)
        up_next = LocalValue(SEAT, span, following)
        over: Value = Literal(TRUTH, span, 0)
        if term.kind == "until":
            over = expect(term.parts[1], scope.with_local(following), TRUTH)
        turn = (
            Let(span, player, up_next, implied=True),
            Assign(span, up_next, call_builtin("left", scope, span, up_next), implied=True),
            *self._one_turn(block, inner.with_local(following)),
        )
        start = Let(span, following, expect(first, scope, SEAT), implied=True)
        rotation = While(span, over, False, turn, block.flag("may_repeat"))
        return (Section(span, "", (start, rotation)),), scope

    def _one_turn(self, block: Mapping, scope: Scope) -> Steps:
        body, _ = self._turn(block, scope)
        turn: Steps = (Section(block.span, "turn", body, scope.locals["player"]),)
        if skip := block.scalar("skip"):
            return (If(skip.span, read_value(skip, scope, TRUTH), (), turn),)
        return turn

    def _together(self, block: Mapping, term: Term, scope: Scope, inner: Scope) -> Steps:
        if "moves" not in block or "do" in block or "phases" in block:
            message = 'turns taken together have "moves", and no "do" or "phases"'
            scope.error(term.span, "conflicting-keys", message)
        seats, player = _seats(term.parts[0], scope), inner.locals["player"]
        if skip := block.scalar("skip"):
            playing = negated(read_value(skip, inner, TRUTH), inner)
            seats = Filter(seats.type, skip.span, seats, player, playing)
        return self._ask(block, inner, seats)

    def _window(self, block: Mapping, term: Term, scope: Scope, inner: Scope) -> Steps:
        if term.parts[0].text != "any":
            message = 'write "any of SEATS": they are asked in that order, until one acts'
            scope.error(term.parts[0].span, "syntax", message)
        if "moves" not in block or "do" in block or "phases" in block:
            message = 'turns out of order have "moves", and no "do" or "phases"'
            scope.error(term.span, "conflicting-keys", message)
        seats, skip = _seats(term.parts[1], scope), block.scalar("skip")
        is_skipped = read_value(skip, inner, TRUTH) if skip else None
        asks = [ask for ask in self._ask(block, inner) if isinstance(ask, Ask)]
        return tuple(window(seats, ask, is_skipped) for ask in asks)

    def _turn(self, block: Mapping, scope: Scope) -> tuple[Steps, Scope]:
        steps, scope = self.steps(block.get("do"), scope)
        asking = self._ask(block, scope)
        return (*steps, *asking, *self.phases(block.mapping("phases"), scope)), scope

    def _ask(self, block: Mapping, scope: Scope, seats: Value | None = None) -> Steps:
        if "moves" not in block:
            return ()
        span, player = block.key("moves").span, scope.locals.get("player")
        if player is None or player.type not in (SEAT, BROKEN):
            if not scope.incomplete:
                message = 'who makes these moves? Add "turns", as in "turns: everyone from dealer"'
                scope.error(span, "missing-key", message)
            player = Local("player", span, SEAT)
        scope = scope.with_local(player)
        written, depth = block.mapping("moves"), len(self._copying)
        if reference := block.scalar("moves"):
            written = self._same_as(reference, scope)
        moves = tuple(
            read_move(name, as_block(node), scope, lambda do, at: self.steps(do, at)[0])
            for name, node in written
        )
        del self._copying[depth:]
        refuse_clashes(moves, scope)
        if seats is not None:
            moves = tuple(replace(m, effect=(Section(m.span, "turn", m.effect),)) for m in moves)
        return (Ask(span, player, moves, seats),)

    def _same_as(self, reference: Scalar, scope: Scope) -> Mapping:
        found = re.fullmatch(r"same as (.+)", reference.text.strip())
        if reference.damaged:
            pass
        elif not found:
            message = 'list the moves by name, or write "same as NAME"'
            scope.error(reference.span, "bad-value", message)
        elif found[1] not in self._move_sets:
            span = reference.locate(*found.span(1))
            unknown_word(found[1], span, "phase or rule with moves", self._phase_spans, scope)
        elif self._copying:
            message = "moves that are borrowed cannot borrow again; put them in a rule instead"
            scope.error(reference.span, "recursion", message)
        else:
            observer().mention(reference.locate(*found.span(1)), self._phase_spans[found[1]])
            self._copying.append(found[1])
            return self._move_sets[found[1]]
        return Mapping(reference.span)


def _around(term: Term) -> Term | None:
    """The seat of `around from SEAT`."""
    if term.kind == "operator" and [part.text for part in term.parts[:2]] == ["around", "from"]:
        return term.parts[2]
    return None


def _seats(term: Term, scope: Scope) -> Value:
    if term.kind == "where" and _around(term.parts[0]):
        scope.error(term.span, "syntax", 'to leave seats out of turns that go around, use "skip"')
        return broken(term.span)
    return expect(term, scope, SEATS, lone=True)


def _check_cases(keys: list[Scalar], scope: Scope) -> None:
    """Reports the first key that is out of place."""
    for at, key in enumerate(keys):
        if not (_CASE.match(key.text) or key.text == "else"):
            message = f'{quoted(key.text)} cannot stand beside "if CONDITION"; put the cases under '
            message += '"do", or this inside one of them'
        elif at == 0 and key.text.startswith("else"):
            message = 'no "if CONDITION" comes before this; line it up under one, with no "- "'
        elif at and key.text.startswith("if"):
            message = 'write "else if", or start a new step with "- "'
        elif at and keys[at - 1].text == "else":
            message = 'no case can follow "else"; put this one above it'
        else:
            continue
        scope.error(key.span, "conflicting-keys", message)
        return


def _refuse_idle_may_repeat(block: Mapping, scope: Scope) -> None:
    """For a block whose turns do not go around, so that only its own loop can repeat."""
    if "may_repeat" in block and not (block.damaged or "while" in block or "until" in block):
        message = '"may_repeat" needs "while", "until" or turns that go around'
        scope.error(block.key("may_repeat").span, "missing-key", message)


def _check_keys(block: Mapping, scope: Scope) -> None:
    if block.damaged:
        return
    loops = [key for key in block.pairs if key in _LOOPS]
    if len(loops) > 1:
        message = f"a block has one loop, not {listed(map(quoted, loops), 'and')}; nest them"
        scope.error(block.key(loops[1]).span, "conflicting-keys", message)
    for key, needed in (("else", "if CONDITION"), ("skip", "turns")):
        if key in block and needed not in block:
            scope.error(block.key(key).span, "missing-key", f'"{key}" needs "{needed}" beside it')
    if not any(key in block for key in _CONTENTS):
        message = f"this does nothing; give it {listed(map(quoted, _CONTENTS))}"
        scope.error(block.span, "missing-key", message)
