"""Checks one-line steps."""

from dataclasses import replace

from rulerun.check.expressions import (
    check,
    check_each,
    check_place,
    expect,
    read_text,
    rule_arguments,
    split_reference,
)
from rulerun.check.fitting import as_list, mismatch, require
from rulerun.check.literals import literal, unknown_word
from rulerun.check.made_up import called, cut_short
from rulerun.check.scope import Scope, Unsound
from rulerun.diagnostics.observer import observer
from rulerun.diagnostics.phrases import quoted, suggestion
from rulerun.model.steps import (
    Assign,
    Deal,
    End,
    Fail,
    For,
    If,
    Let,
    Pause,
    Pay,
    Perform,
    Procedure,
    Say,
    Section,
    Show,
    Shuffle,
    Step,
    Steps,
    Swap,
    Transfer,
    Turn,
)
from rulerun.model.types import BROKEN, CARD, CARDS, NONE, NUMBER, SEAT, SEATS, TRUTH, ZONE, Kind
from rulerun.model.values import (
    Filter,
    Local,
    LocalValue,
    Value,
    VariableValue,
    Zone,
    ZoneValue,
    broken,
)
from rulerun.syntax.nodes import Scalar
from rulerun.syntax.terms import Term, parse

_NO_RULES = {
    "break": 'to leave a loop, write "end phase", or "end" and the name of a phase or rule',
    "continue": 'write "end turn"',
    "return": 'to leave a rule, write "end" and its name',
    "pass": "a move that does nothing needs no steps",
    "say": 'the words follow it, as in "say Hello."',
    "resolve": 'say what cards do under "effects"',
    "win": 'write "end game", and let "win" give the scores',
}


def read_line(scalar: Scalar, scope: Scope) -> tuple[Steps, Scope]:
    """The step that a line holds, and the scope of the steps after it."""
    if scalar.text.startswith("say ") and not scalar.damaged:
        return (Say(scalar.span, read_text(scalar, scope, start=len("say "))),), scope
    term = parse(scalar, "step", scope.names.report)
    if term is None:
        return (), replace(scope, incomplete=scope.incomplete or "=" in scalar.text)
    action, *clauses = term.parts
    if action.kind == "perform" and _is_literal(action.parts[0], scope):
        if not scope.incomplete:
            message = f"{quoted(scalar.text)} is a value, where a step is needed; a list of values "
            message += 'takes round brackets, as in "(AH, KC)", and no [ ] or "- "'
            scope.error(scalar.span, "type-mismatch", message)
        return (), replace(scope, incomplete=True)
    if action.kind != "let":
        return _qualified(action, clauses, scope), scope
    name, value = action.parts[1], check(action.parts[2], scope)
    if clauses:
        message = '"let" cannot take a condition or a loop; use "if ... then ... else" in its value'
        scope.error(clauses[0].span, "syntax", message)
    if value.type == NONE or value.type.entry.is_list:
        value = mismatch(value, "a value that can be kept", scope)
    # A name keeps the cards that a zone holds now, unless it names a slot or is used as a zone.
    is_slot = value.type.kind is Kind.ZONE and _is_slot(value, scope)
    kept = value if is_slot or name.span in scope.names.places.wanted else as_list(value)
    local = scope.new_local(name.text, name.span, kept.type, assignable=True)
    scope.names.places.note(local, kept)
    return (Let(action.span, local, kept),), scope.with_local(local)


def _is_literal(term: Term, scope: Scope) -> bool:
    if term.kind != "word" or term.text in scope.names.spans:
        return False
    return literal(term.text, term.span, scope, None, expected_only=False) is not None


def _is_slot(value: Value, scope: Scope) -> bool:
    zone = declared_zone(value, scope)
    return zone is not None and zone.slots is not None


def declared_zone(value: Value, scope: Scope) -> Zone | None:
    found = value.type.zone and scope.names.declaration(value.type.zone, value.span)
    return found if isinstance(found, Zone) else None


def ordered_zone(value: Value, scope: Scope, purpose: str) -> Value:
    zone = declared_zone(value, scope)
    if zone and not zone.ordered:
        message = f'{quoted(zone.name)} has no order {purpose}; declare it with "ordered: true"'
        scope.error(value.span, "unordered-zone", message)
    return value


def _qualified(action: Term, clauses: list[Term], scope: Scope) -> Steps:
    if not clauses:
        step = _action(action, scope)
        return (step,) if step else ()
    first, *rest = clauses
    if first.kind == "guard":
        condition = expect(first.parts[0], scope, TRUTH)
        return (If(condition.span, condition, _qualified(action, rest, scope)),)
    binding, *guard = first.parts
    entry, source, inner = check_each(binding, scope)
    return (loop_over(entry, source, _qualified(action, [*guard, *rest], inner), scope),)


def loop_over(entry: Local, source: Value, body: Steps, scope: Scope) -> Step:
    if source.type.entry.is_list:
        message = "a step cannot loop over groups; try any, sum or highest on them, or take one at "
        message += 'a time: "while: GROUPS is not empty", with "highest(GROUPS by count(it))"'
        scope.error(source.span, "type-mismatch", message)
    return For(source.span, entry, source, body)


def _action(term: Term, scope: Scope) -> Step | None:
    span = term.span
    parts = [part for part in term.parts if part.kind != "token"]
    facing = _facing(parts.pop(), scope) if parts and parts[-1].kind == "facing" else ""
    face_up, says_down = facing == "up", facing == "down"
    match term.kind:
        case "assign":
            place = _settable(parts[0], scope)
            return Assign(span, place, expect(parts[1], scope, place.type, lone=True))
        case "change":
            return _change(term, scope)
        case "pay":
            amount = expect(parts[0], scope, NUMBER)
            return Pay(span, amount, _account(parts[1], scope), _account(parts[2], scope))
        case "move_to" | "move_under":
            cards, target = expect(parts[0], scope, CARDS, lone=True), expect(parts[1], scope, ZONE)
            if term.kind == "move_under":
                ordered_zone(target, scope, "to put cards under")
            return Transfer(span, cards, target, term.kind == "move_under", face_up, says_down)
        case "move_copies":
            return _move_copies(term, facing, scope)
        case "deal" | "deal_round":
            source = ordered_zone(expect(parts[1], scope, ZONE), scope, "to deal from")
            if term.kind == "deal_round":
                return replace(
                    deal_round(parts[0], source, parts[2], face_up, scope),
                    span=span,
                    says_down=says_down,
                )
            target = _dealt_to(parts[2], scope)
            return Deal(
                span, _amount(parts[0], scope), source, target, face_up, says_down=says_down
            )
        case "swap":
            first = check(parts[0], scope, CARD)
            kind = ZONE if first.type.kind is Kind.ZONE else CARD
            if first.type.kind not in (Kind.ZONE, Kind.CARD):
                scope.names.places.want(first)
                kind = mismatch(first, "a card or a zone", scope).type
            return Swap(span, first, expect(parts[1], scope, kind))
        case "turn":
            return Turn(span, expect(parts[0], scope, CARDS, lone=True), face_up)
        case "show":
            seats = expect(parts[1], scope, SEATS, lone=True) if parts[1:] else None
            return Show(span, expect(parts[0], scope, CARDS, lone=True), seats)
        case "shuffle":
            return Shuffle(span, ordered_zone(expect(parts[0], scope, ZONE), scope, "to shuffle"))
        case "pause":
            return Pause(span)
        case "end":
            name = term.parts[1]
            observer().ending(name.span)
            if name.text not in scope.sections:
                known = sorted({each for each in scope.sections if each.isidentifier()})
                unknown_word(name.text, name.span, "part of the game around this", known, scope)
            return End(span, name.text)
    return _perform(parts[0], scope)


def _move_copies(term: Term, facing: str, scope: Scope) -> Step | None:
    """`move 7 Copper from supply to deck` takes the uppermost, and needs that many."""
    _, amount, word, _, source, target, *_ = term.parts
    if word.text == "cards" or (word.text == "card" and "card" not in scope.locals):
        step = quoted(f"deal {amount.span.text} from {source.span.text} to {target.span.text}")
        scope.error(word.span, "syntax", f"to take cards from the top, write {step}")
        return None
    count, span = expect(amount, scope, NUMBER), cut_short(term.span)
    card = expect(Term("word", word.span, (word,), word.text), scope, CARD)
    entry = Local("it", span, CARD)
    is_copy = called("a == b", TRUTH, scope, span, LocalValue(CARD, span, entry), card)
    copies = Filter(CARDS, span, expect(source, scope, CARDS), entry, is_copy)
    there = called("count(list)", NUMBER, scope, span, copies)
    message = f"{quoted(source.span.text)} has too few copies of {word.text} left for this"
    failure = Fail(term.span, "empty", message, implied=True)
    check_count = If(
        span, called("a < b", TRUTH, scope, span, there, count), (failure,), implied=True
    )
    cards = called("last(list, n)", CARDS, scope, span, copies, count)
    zone = expect(target, scope, ZONE)
    moving = Transfer(term.span, cards, zone, False, facing == "up", facing == "down")
    return Section(term.span, "", (check_count, moving))


def _facing(facing: Term, scope: Scope) -> str:
    word = facing.parts[0]
    if word.text not in ("up", "down"):
        scope.error(word.span, "syntax", 'a card lies "face up" or "face down"')
    return word.text


def _amount(term: Term, scope: Scope) -> Value | None:
    return None if term.text == "all" else expect(term, scope, NUMBER)


def _dealt_to(term: Term, scope: Scope) -> Value:
    value = check(term, scope, ZONE)
    if value.type in (SEAT, SEATS) or term.text == "players":
        message = 'cards are dealt to a zone, such as "hand"; in a step, "each hand" is everyone\'s'
        scope.error(term.span, "type-mismatch", message)
        return broken(term.span)
    return require(value, ZONE, scope)


def deal_round(count: Term, source: Value, target: Term, face_up: bool, scope: Scope) -> Deal:
    seat = Local("player", target.span, SEAT)
    zone = _dealt_to(target, scope.with_local(seat))
    if isinstance(zone, ZoneValue) and not zone.zone.per:
        message = f'the table has one {quoted(zone.zone.name)}; declare it with "per: player"'
        scope.error(target.span, "type-mismatch", message)
    return Deal(count.span, _amount(count, scope), source, zone, face_up, seat)


def _settable(term: Term, scope: Scope) -> Value:
    place = check_place(term, scope)
    if isinstance(place, VariableValue) and place.variable.is_tally:
        message = f'{quoted(place.variable.name)} is a tally; rules may only add to it, with "+="'
        scope.error(term.span, "tally-read", message)
        return broken(term.span)
    return place


def _account(term: Term, scope: Scope) -> Value:
    place = check_place(term, scope)
    return place if place.type == NUMBER else mismatch(place, NUMBER, scope)


def _change(term: Term, scope: Scope) -> Step:
    target, sign, amount = term.parts
    place = check_place(target, scope)
    if place.type.is_list:
        operator = replace(sign, text=sign.text[0])
        joined = Term("operator", term.span, (target, operator, amount))
        return Assign(term.span, place, _fit_for(place, expect(joined, scope, place.type), scope))
    if place.type not in (NUMBER, BROKEN):
        place = mismatch(place, "a number or a list", scope)
    number = expect(amount, scope, place.type)
    return Pay(term.span, number, *((None, place) if sign.text == "+=" else (place, None)))


def _fit_for(place: Value, entries: Value, scope: Scope) -> Value:
    """A list on a card holds each seat, suit, rank or word once."""
    is_mark = isinstance(place, VariableValue) and place.variable.is_mark
    if not is_mark or entries.type != place.type or place.type.entry in (NUMBER, CARD):
        return entries
    return called("distinct(list)", place.type, scope, entries.span, entries)


def _perform(term: Term, scope: Scope) -> Step | None:
    name, arguments = split_reference(term) or (term, [])
    names = scope.names
    observer().step(name.span, scope)
    rule = names.declaration(name.text, name.span) if name.text in names.spans else None
    names.doubts.use(names.spans.get(name.text))
    if isinstance(rule, Procedure):
        return Perform(term.span, rule, rule_arguments(rule, arguments, term.span, scope))
    if rule is None and name.text not in names.builtins and name.text not in scope.locals:
        if not names.incomplete and not names.report.is_full:
            known = [*names.spans, "pause"]
            otherwise = _NO_RULES.get(name.text, 'declare it under "rules"')
            advice = suggestion(name.text, known, otherwise)
            message = f"no rule is called {quoted(name.text)}{advice}"
            names.doubts.unknown(name.text, name.span, message, names.spans)
    elif not isinstance(rule, Unsound):
        message = f"{quoted(name.text)} is a value, and does nothing as a step"
        scope.error(term.span, "type-mismatch", message)
    return None
