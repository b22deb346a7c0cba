"""Checks options, zones, variables, tables and rules."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rulerun.check.blocks import Blocks
from rulerun.check.expressions import alike, read_value
from rulerun.check.fitting import as_list, mismatch
from rulerun.check.literals import literal, unknown_word
from rulerun.check.scope import Names, Scope, Unsound
from rulerun.check.table_words import table_words
from rulerun.check.words import read_words
from rulerun.diagnostics import limits
from rulerun.diagnostics.observer import observer
from rulerun.diagnostics.phrases import listed, quoted
from rulerun.diagnostics.source import Span
from rulerun.model.program import live_part, walk
from rulerun.model.steps import Procedure
from rulerun.model.types import (
    BROKEN,
    CARD,
    NAMED,
    NONE,
    NUMBER,
    RANK,
    SEAT,
    SUIT,
    TEAM,
    TEXT,
    TRUTH,
    Kind,
    Type,
    list_of,
)
from rulerun.model.values import (
    CASCADE,
    Declaration,
    Formula,
    Literal,
    Local,
    LocalValue,
    Lookup,
    Option,
    OptionValue,
    Value,
    Variable,
    Zone,
    broken,
)
from rulerun.syntax.nodes import TRUTHS, Mapping, Node, Scalar, as_mapping, is_sound
from rulerun.syntax.terms import VERBS, Term, is_only_a_step, parse

_WHOLE = re.compile(r"-?[0-9]{1,18}")
_KEYS = {"card": CARD, "suit": SUIT, "rank": RANK}
_STEP_SIGN = re.compile(rf"^(?:{'|'.join(VERBS)}) |[ +-]= | (?:if|for) ")
"""Saves parsing most rules twice."""


def declare_all(root: Mapping, names: Names, blocks: Blocks) -> None:
    """Makes every name known. What each means is checked when it is first asked for."""
    scope = Scope(names)
    readers: dict[str, Callable[[Scalar, Mapping, Scope], Declaration]]
    readers = {"options": _option, "zones": _zone, "variables": _variable, "tables": _table}
    for section, reader in readers.items():
        for name, node in root.mapping(section):
            details = as_mapping(node)
            if section != "tables" and is_sound(details) and _lists_words(details):
                read_words(details.scalars("values"), scope)
            if section == "variables" and is_sound(details) and _lists_keys(details):
                read_words(details.scalars("by"), scope)
            check: Callable[[], Declaration] = partial(reader, name, details, scope)
            if not is_sound(node):
                names.incomplete |= "values" in details or details.damaged
                check = partial(Unsound, name.text, name.span)
            names.incomplete |= not names.is_name(name.text, name.span)
            names.declare(name.text, name.span, check)
    for key, node in root.mapping("rules"):
        signature = parse(key, "signature", names.report)
        if signature and names.is_name(signature.parts[0].text, signature.parts[0].span):
            word = signature.parts[0]
            names.declare(word.text, word.span, partial(_rule, signature, node, scope, blocks))
        else:
            names.incomplete = True
    if (deals := root.mapping("match").scalar("deals")) and "deals" not in names.spans:
        span = root.mapping("match").key("deals").span
        names.declare("deals", span, partial(_deals_option, deals, span, scope))
    for _, node in root.mapping("tables"):
        table_words(as_mapping(node), scope)
    sections = [root.mapping(section) for section in (*readers, "rules")]
    names.incomplete |= any(each.damaged for each in (root, *sections))


def read_fixed(scalar: Scalar | None, scope: Scope, wanted: Type = NUMBER) -> Value | None:
    """An expression that has one value for the whole game."""
    return fixed(read_value(scalar, scope, wanted), scope) if scalar else None


def fixed(value: Value, scope: Scope) -> Value:
    if live := live_part(value):
        message = "this is settled before play, so it may depend only on players and options, "
        scope.error(value.span, "not-fixed", f"{message}not on {quoted(live.span.text)}")
        return broken(value.span)
    return value


def _lists_words(details: Mapping) -> bool:
    return not all(_WHOLE.fullmatch(each.text) for each in details.scalars("values"))


def _option(name: Scalar, details: Mapping, scope: Scope) -> Declaration:
    written, values = details.scalar("default"), details.scalars("values")
    assert written is not None
    default: Value | None
    if _lists_words(details):
        kind = read_words(values, scope)
        default = literal(written.text, written.span, scope, kind, True) or broken(written.span)
        if written.text not in kind.words:
            known = scope.names.literal_spans[kind]
            unknown_word(written.text, written.span, "value of this option", known, scope)
    elif written.text.lower() in TRUTHS and not values:
        kind, default = TRUTH, Literal(TRUTH, written.span, int(details.flag("default")))
    else:
        kind, default = NUMBER, read_fixed(written, scope)
    for key in ("min", "max", "try"):
        if key in details and (kind != NUMBER or values):
            message = f'"{key}" is for an option that is a number, with no list of "values"'
            scope.error(details.key(key).span, "conflicting-keys", message)
    assert default is not None
    return Option(
        name.text,
        name.span,
        kind,
        about=" ".join(details.text("about").split()),
        default=default,
        allowed=kind.words or tuple(str(int(each.text)) for each in values),
        least=read_fixed(details.scalar("min"), scope),
        most=read_fixed(details.scalar("max"), scope),
        trials=tuple(
            fixed(read_value(each, scope, NUMBER), scope) for each in details.scalars("try")
        ),
    )


def _deals_option(written: Scalar, span: Span, scope: Scope) -> Declaration:
    """The option that every match has."""
    default, one = fixed(read_value(written, scope, NUMBER), scope), Literal(NUMBER, span, 1)
    return Option(
        "deals", span, NUMBER, "The most deals that are played.", default, (), one, None, ()
    )


def _per(details: Mapping, scope: Scope) -> tuple[str, Type | None]:
    """Who owns one, and what each owner has one for."""
    words = [each.text for each in details.scalars("per")]
    owners, keys = [w for w in words if w not in _KEYS], [w for w in words if w in _KEYS]
    if len(owners) > 1 or len(keys) > 1 or (owners and "card" in keys):
        message = '"per" takes one word, or else [player, suit] or [team, suit]'
        scope.error(details.key("per").span, "bad-value", message)
    elif "suit" in keys and not (scope.names.deck.suits or scope.names.deck.damaged):
        scope.error(details.key("per").span, "bad-value", "this pack has no suits")
    return owners[0] if owners else "", _KEYS[keys[0]] if keys else None


def _sight(details: Mapping, per: str, by: Type | None, scope: Scope) -> str:
    seen_by = details.text("seen_by", "nobody")
    if not per and by != CARD and seen_by not in ("everyone", "nobody"):
        owned = '"per: [player, suit]"' if by else '"per: player"'
        message = f'"{seen_by}" needs an owner; add {owned}, or use "everyone" or "nobody"'
        scope.error(details.key("seen_by").span, "missing-key", message)
    for key, word in (("per", per), ("seen_by", seen_by)):
        if word == "team" and not scope.names.has_teams:
            message = 'this game has no teams; declare them, as in "teams: 2"'
            scope.error(details.key(key).span, "no-teams", message)
    return seen_by


def _zone(name: Scalar, details: Mapping, scope: Scope) -> Declaration:
    slots = read_fixed(details.scalar("slots"), scope)
    look, (per, by) = details.text("look"), _per(details, scope)
    suits = tuple(suit.name for suit in scope.names.deck.suits) if by == SUIT else ()
    if by == CARD:
        message = 'only a variable can be "per: card"; for cards that lie on a card, use "slots"'
        scope.error(details.key("per").span, "bad-value", message)
    elif by and slots:
        message = '"per: suit" makes a slot for each suit; remove "slots"'
        scope.error(details.key("slots").span, "conflicting-keys", message)
    elif by:
        slots = Literal(NUMBER, name.span, len(suits))
    if (look == CASCADE or look[:1].isdigit()) and not (by or details.get("slots")):
        message = f'only slots can lie in {quoted(look)}; add "slots", or use pile, fan or row'
        scope.error(details.key("look").span, "missing-key", message)
    seen_by = _sight(details, per, by, scope)
    return Zone(name.text, name.span, per, seen_by, details.flag("ordered"), slots, look, suits)


def _variable(name: Scalar, details: Mapping, scope: Scope) -> Declaration:
    per, by = _per(details, scope)
    seen_by, is_tally = _sight(details, per, by, scope), details.text("type") == "tally"
    if by and is_tally:
        message = f'a tally has a count for each {by.kind} with "by: {by.kind}", not with "per"'
        scope.error(details.key("per").span, "conflicting-keys", message)
    elif by == CARD:
        _check_mark(details, scope)
    if "shown_if" in details and seen_by == "nobody":
        message = '"shown_if" needs "seen_by" beside it, to say who sees the variable'
        scope.error(details.key("shown_if").span, "missing-key", message)
    kind = _variable_type(details, scope)
    owner = Local(per, name.span, SEAT if per == "player" else TEAM) if per else None
    start = None
    if written := details.scalar("start"):
        start = as_list(read_value(written, scope.with_local(owner) if owner else scope, kind))
        if start.type == NONE or start.type.entry.is_list or start.type.entry.kind is Kind.ZONE:
            start = mismatch(start, 'a value that shows the type (or give "type")', scope)
        kind = kind or start.type
    return Variable(
        name.text,
        name.span,
        per,
        seen_by,
        kind or NUMBER,
        None if by == CARD else start,
        owner,
        per_deal=by == CARD or details.text("lasts") in ("deal", "turn"),
        per_turn=details.text("lasts") == "turn",
        is_tally=is_tally,
        labels=_labels(details.mapping("labels"), kind or NUMBER, scope),
        shown_if=read_fixed(details.scalar("shown_if"), scope, TRUTH),
        by=_kept_by(details, scope) if "by" in details else by,
    )


def _variable_type(details: Mapping, scope: Scope) -> Type | None:
    written = details.text("type")
    if "values" not in details:
        if written == "words":
            message = 'say which words it may hold, as in "values: [fire, ice]"'
            scope.error(details.key("type").span, "missing-key", message)
        return {**NAMED, "tally": NUMBER, "words": BROKEN}.get(written)
    if written not in ("", "words"):
        message = '"values" gives the type already; remove "type"'
        scope.error(details.key("type").span, "conflicting-keys", message)
    word = read_words(details.scalars("values"), scope)
    return list_of(word) if written == "words" else word


def _check_mark(details: Mapping, scope: Scope) -> None:
    """Marks are blank after a shuffle, so that they cannot give away a card in the stock."""
    if "start" in details and details.text("start") not in ("0", "false", "none", "()"):
        message = 'a card\'s variable starts at 0, false, none or empty; remove "start", and keep '
        message += 'what has changed, such as "damage" in place of "health"'
        scope.error(details.key("start").span, "conflicting-keys", message)
    if details.text("lasts") == "match":
        message = "a card's variable lasts only until the card is shuffled; to remember cards for "
        message += 'longer, list them in a variable with "type: cards"'
        scope.error(details.key("lasts").span, "conflicting-keys", message)


def _kept_by(details: Mapping, scope: Scope) -> Type:
    if details.text("type") != "tally":
        message = 'only a tally can be kept "by" something; add "type: tally"'
        if details.text("by") in ("suit", "card"):
            message += f', or write "per: {details.text("by")}"'
        scope.error(details.key("by").span, "missing-key", message)
    for key in ("seen_by", "start", "labels"):
        if key in details and details.text(key) != "nobody":
            message = f'a tally with "by" starts at 0 and no seat sees it; remove "{key}"'
            scope.error(details.key(key).span, "conflicting-keys", message)
    if _lists_keys(details):
        return read_words(details.scalars("by"), scope)
    if details.text("by") not in _KEYS:
        message = 'a tally is kept by card, suit or rank, or by a list such as "[made, failed]"'
        scope.error(details.key("by").span, "bad-value", message)
    return _KEYS.get(details.text("by"), BROKEN)


def _lists_keys(details: Mapping) -> bool:
    return len(details.scalars("by")) > 1 or "," in details.text("by")


def _labels(written: Mapping, kind: Type, scope: Scope) -> dict[int, str]:
    for key, _ in written:
        if not _WHOLE.fullmatch(key.text) or kind not in (NUMBER, BROKEN):
            scope.error(key.span, "bad-value", "labels stand in for the values of a number")
            return {}
    return {int(key): " ".join(written.text(key).split()) for key in written.pairs}


def _table(name: Scalar, details: Mapping, scope: Scope) -> Declaration:
    card, faces = Local("card", name.span, CARD), scope.names.deck.faces
    errors, rows = scope.names.report.errors, [-1] * len(faces)
    terms: list[Term] = []
    for key, node in details:
        assert isinstance(node, Scalar)
        for face in _faces_meant(key, scope):
            rows[face] = len(terms) if rows[face] < 0 else rows[face]
        if term := parse(node, "expression", scope.names.report):
            terms.append(term)
    values = alike(terms, scope.with_local(card), table_words(details, scope))
    if values and (values[0].type.is_list or values[0].type == NONE):
        mismatch(values[0], "a single value", scope)
    if scope.names.report.errors > errors or scope.names.deck.damaged:
        return Unsound(name.text, name.span)
    if missing := [face.name for face, row in zip(faces, rows, strict=True) if row < 0]:
        message = f"{quoted(name.text)} has no entry for {listed(missing, most=4)}"
        scope.error(name.span, "missing-key", f'{message}; add one, or "else"')
    about = LocalValue(CARD, name.span, card)
    lookup = Lookup(values[0].type, name.span, about, tuple(rows), tuple(values))
    return Formula(name.text, name.span, (card,), lookup)


def _faces_meant(key: Scalar, scope: Scope) -> list[int]:
    faces, kinds = scope.names.deck.faces, (CARD, RANK, SUIT)
    if key.text == "else":
        return list(range(len(faces)))
    for kind in kinds:
        if isinstance(found := literal(key.text, key.span, scope, kind, True), Literal):
            if kind == CARD:
                return [found.number]
            return [
                at
                for at, face in enumerate(faces)
                if getattr(face, kind.kind.value) == found.number
            ]
    if not scope.names.deck.damaged:
        known = [word for kind in (RANK, SUIT, CARD) for word in scope.names.literals(kind)]
        unknown_word(key.text, key.span, "rank, suit or card", ["else", *known], scope)
    return []


def _rule(signature: Term, node: Node, scope: Scope, blocks: Blocks) -> Declaration:
    name, *written = signature.parts
    parameters = []
    for parameter in written:
        local = _parameter(parameter, scope)
        parameters.append(local)
        scope = scope.with_local(local)
    if isinstance(node, Scalar):
        if _is_lone_step(node):
            message = "this is a step, and a rule of steps is a list; put it on the next line, "
            may_compare = " = " in node.text and "let " not in node.text
            advice = ', or write "==" to compare' if may_compare else ""
            scope.error(node.span, "syntax", f'{message}after "- "{advice}')
            return Unsound(name.text, name.span)
        body = read_value(node, scope)
        if body.type == NONE:
            body = mismatch(body, "a value with a type", scope)
        return Formula(name.text, name.span, tuple(parameters), body)
    if name.text in ("game", "phase"):
        message = f'"end {name.text}" has a meaning already; call the rule something else'
        scope.error(name.span, "bad-name", message)
    scope = replace(scope, sections=("game", "deal", name.text))
    steps, _ = blocks.steps(node, scope)
    return Procedure(name.text, name.span, tuple(parameters), steps)


def _is_lone_step(body: Scalar) -> bool:
    is_readable = not body.damaged and len(body.text) <= limits.EXPRESSION_LENGTH
    return is_readable and _STEP_SIGN.search(body.text) is not None and is_only_a_step(body.text)


def _parameter(term: Term, scope: Scope) -> Local:
    name, kind = term.parts[0], term.parts[-1]
    types = {**NAMED, "player": SEAT, "text": TEXT}
    if name is not kind and kind.text not in types and kind.text in scope.names.spans:
        like = scope.names.declaration(kind.text, kind.span)
        observer().mention(kind.span, like.span)
        if isinstance(like, Variable | Option) and like.type.single.words:
            types[kind.text] = like.type
    if name.text in scope.locals:
        scope.error(name.span, "duplicate-name", f"two parameters are called {quoted(name.text)}")
    if kind.text not in types and name is kind:
        message = f'what is {quoted(name.text)}? Give its type, as in "{name.text} as number"'
        scope.error(name.span, "unknown-name", message)
    elif kind.text in ("word", "words") and kind.text not in types:
        message = f'say which words, by a variable that has them: "{name.text} as VARIABLE"'
        scope.error(kind.span, "unknown-name", message)
    elif kind.text not in types:
        unknown_word(kind.text, kind.span, "type", [*NAMED, "text"], scope)
    return scope.new_local(name.text, name.span, types.get(kind.text, BROKEN))


def options_used(option: Option) -> dict[Option, Span]:
    nodes = walk((option.default, option.least, option.most, option.trials))
    return {node.option: node.span for node in nodes if isinstance(node, OptionValue)}


def options_in_order(options: list[Option], scope: Scope) -> None:
    """An option's numbers may depend only on the options above it."""
    for index, option in enumerate(options):
        for used, span in options_used(option).items():
            if used not in options[:index]:
                message = f"move {quoted(used.name)} above {quoted(option.name)}"
                scope.error(span, "not-fixed", f"options are settled in order; {message}")
