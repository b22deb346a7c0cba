"""Checks expressions: resolves their names and works out their types.

`hint` is the type that the context expects. It settles words with more than one meaning, such as
`10` (a number or a rank) and `dealer` (the seat, or a value of an option).
"""

import re
from dataclasses import replace

from rulerun.check.advice import advice_on_call
from rulerun.check.fitting import as_list, common_type, is_place, mismatch, require
from rulerun.check.holders import holder_named, subject, takes_nothing
from rulerun.check.literals import literal, unknown_name
from rulerun.check.overloads import call_that_fits, operands_in_order, stands_alone, vagueness
from rulerun.check.scope import Scope
from rulerun.diagnostics.observer import observer
from rulerun.diagnostics.phrases import counted, listed, quoted
from rulerun.diagnostics.source import Span
from rulerun.model.deck import as_word
from rulerun.model.steps import Procedure
from rulerun.model.types import (
    ANY,
    BROKEN,
    CARD,
    CARDS,
    NAMED,
    NONE,
    NUMBER,
    SEAT,
    SEATS,
    TEXT,
    TRUTH,
    Kind,
    Type,
    list_of,
)
from rulerun.model.values import (
    Builtin,
    Call,
    Conditional,
    Declaration,
    Filter,
    Formula,
    FormulaCall,
    Holder,
    Listing,
    Local,
    LocalValue,
    Logic,
    Mapped,
    Option,
    OptionValue,
    Quotation,
    Text,
    Value,
    VariableValue,
    broken,
)
from rulerun.syntax.nodes import Scalar
from rulerun.syntax.terms import Term, parse

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in")
_RANKING = ("highest", "lowest", "sorted")
"""The built-ins whose keys may be lists."""


def read_value(scalar: Scalar, scope: Scope, wanted: Type | None = None) -> Value:
    """Parses and checks the expression that a scalar holds."""
    term = parse(scalar, "expression", scope.names.report)
    if term is None:
        return broken(scalar.span)
    return check(term, scope) if wanted is None else expect(term, scope, wanted)


def read_text(scalar: Scalar, scope: Scope, start: int = 0) -> Text:
    """Parses words with `{expressions}` in them."""
    parts: list[str | Value] = []
    for piece in re.compile(r"\{([^{}]*)\}|[^{}]+|[{}]").finditer(scalar.text, start):
        if piece[0] in "{}" or piece[1] == "":
            message = "braces come in pairs, around an expression"
            scope.error(scalar.locate(*piece.span()), "syntax", message)
        elif piece[1] is None:
            parts.append(re.sub(r"\s+", " ", piece[0]))
        elif term := parse(scalar, "expression", scope.names.report, *piece.span(1)):
            value = as_list(check(term, scope, TEXT if term.text in scope.locals else None))
            if value.type.entry.is_list or value.type.entry.kind is Kind.ZONE:
                mismatch(value, "something that can be put into words", scope)
            parts.append(value)
    return Text(tuple(parts))


def expect(term: Term, scope: Scope, wanted: Type, lone: bool = False) -> Value:
    return require(check(term, scope, wanted), wanted, scope, lone)


def check_list(term: Term, scope: Scope, hint: Type | None = None) -> Value:
    value = as_list(check(term, scope, hint))
    return value if value.type.is_list else mismatch(value, list_of(ANY), scope)


def check(term: Term, scope: Scope, hint: Type | None = None) -> Value:
    span, parts = term.span, term.parts
    if reference := split_reference(term):
        value = _reference(*reference, span, scope, hint)
        observer().value(reference[0].span, scope, hint, reference[1], value)
        return value
    match term.kind:
        case "group":
            return check(parts[0], scope, hint)
        case "operator":
            return _builtin(parts[1].text, [parts[0], parts[2]], span, scope, hint)
        case "not" | "negative":
            return _builtin(parts[0].text, [parts[1]], span, scope)
        case "not_in":
            return negated(_builtin("in", [parts[0], parts[3]], span, scope), scope)
        case "empty":
            return _builtin("is empty", [parts[0]], span, scope)
        case "not_empty":
            return negated(_builtin("is empty", [parts[0]], span, scope), scope)
        case "and" | "or":
            left, right = (expect(part, scope, TRUTH) for part in parts)
            return Logic(TRUTH, span, term.kind == "and", left, right)
        case "conditional":
            condition = expect(parts[0], scope, TRUTH)
            then, otherwise = alike(list(parts[1:]), scope, hint)
            kind = BROKEN if otherwise.type == BROKEN else common_type(then.type, otherwise.type)
            if kind.entry.is_list and kind.entry != CARDS:
                return mismatch(
                    then, 'a simpler value (put the "if" inside, or in a "where")', scope
                )
            return Conditional(kind, span, condition, then, otherwise)
        case "list":
            return _listing(term, scope, hint)
        case "nothing":
            if hint and _may_be_empty(hint):
                return Listing(hint, span, ())
            message = 'an empty list can only be set or given to a rule; to test, write "is empty"'
            scope.error(span, "type-mismatch", message)
            return broken(span)
        case "text":
            message = "names, ranks and cards take no quotation marks, and text can only be given "
            message += 'whole to a parameter "as text"'
            if as_word(span.text) in scope.names.literals(CARD):
                message += f"; write {as_word(span.text)}"
            scope.error(span, "syntax", message)
            return broken(span)
        case "where":
            source = check_list(parts[0], scope, hint)
            entry, inner = entry_of(source, scope)
            return Filter(source.type, span, source, entry, expect(parts[1], inner, TRUTH))
        case "comprehension":
            return _comprehension(parts[0], parts[1:], span, scope, hint and hint.item)
    scope.error(span, "syntax", '"by" belongs in highest, lowest, sorted, sets or runs')
    return broken(span)


def split_reference(term: Term) -> tuple[Term, list[Term]] | None:
    """The name and arguments of `f`, `f(x, y)`, `x.f` or `x.f(y)`."""
    match term.kind:
        case "word":
            return term.parts[0], []
        case "call":
            return term.parts[0], list(term.parts[1].parts)
        case "property" | "group_property":
            return term.parts[1], [term.parts[0]]
        case "method":
            return term.parts[1], [term.parts[0], *term.parts[2].parts]
    return None


def call_builtin(name: str, scope: Scope, span: Span, *arguments: Value) -> Value:
    """A call that the checker makes up."""
    builtin = scope.names.builtins[name][0]
    return Call(builtin.result, span, builtin, arguments)


def negated(value: Value, scope: Scope) -> Value:
    return call_builtin("not", scope, value.span, value)


def entry_of(source: Value, scope: Scope) -> tuple[Local, Scope]:
    """`it`, and the scope in which it is the subject."""
    entry = Local("it", source.span, source.type.entry)
    return entry, scope.with_local(entry)


def check_each(term: Term, scope: Scope) -> tuple[Local, Value, Scope]:
    """`name in list`."""
    name, source = term.parts[0], check_list(term.parts[2], scope)
    entry = scope.new_local(name.text, name.span, source.type.entry)
    return entry, source, scope.with_local(entry)


def alike(terms: list[Term], scope: Scope, hint: Type | None) -> list[Value]:
    """Values that must all have one type."""
    values: dict[int, Value] = {}
    kind = NONE
    order = sorted(enumerate(terms), key=lambda pair: vagueness(pair[1], scope))
    if not (hint and _may_be_empty(hint)):
        order.sort(key=lambda pair: pair[1].kind == "nothing")
    for index, term in order:
        values[index] = check(term, scope, hint if kind in (NONE, BROKEN) else kind)
        kind = common_type(kind, values[index].type)
    if kind == NONE and hint and hint.may_be_none:
        kind = hint
    if kind.kind is Kind.ROW:
        kind = list_of(CARD)
    return [require(values[index], kind, scope) for index in range(len(terms))]


def _may_be_empty(kind: Type) -> bool:
    """Whether `()` can stand for a value of this type."""
    return kind.is_list and (kind.entry in NAMED.values() or bool(kind.entry.words))


def _listing(term: Term, scope: Scope, hint: Type | None) -> Value:
    items = alike(list(term.parts), scope, hint and hint.item)
    kind = items[0].type
    if any(item.type == BROKEN for item in items):
        return broken(term.span)
    if kind.is_list or kind == NONE:
        return mismatch(items[0], 'a single value (join lists with "+")', scope)
    for item in items:
        kind = common_type(kind, item.type)
    return Listing(list_of(kind), term.span, tuple(items))


def _comprehension(
    result: Term, loops: tuple[Term, ...], span: Span, scope: Scope, hint: Type | None
) -> Value:
    binding, *guard = loops[0].parts
    entry, source, inner = check_each(binding, scope)
    if guard:
        source = Filter(source.type, span, source, entry, expect(guard[0].parts[0], inner, TRUTH))
    if loops[1:]:
        joined = _comprehension(result, loops[1:], span, inner, hint)
        return Mapped(joined.type, span, source, entry, joined, joined=True)
    value = check(result, inner, hint)
    is_group_or_key = value.type == CARDS or value.type.entry.has_order
    if (value.type.is_list and not is_group_or_key) or value.type.kind in (Kind.NONE, Kind.ROW):
        return mismatch(value, 'a single value (add another "for" to go through a list)', scope)
    return Mapped(list_of(value.type), span, source, entry, value, joined=False)


def _reference(
    name: Term, arguments: list[Term], span: Span, scope: Scope, hint: Type | None
) -> Value:
    word, names = name.text, scope.names
    if not arguments:
        if word in scope.locals:
            names.doubts.use(scope.locals[word].span)
            value: Value = LocalValue(scope.locals[word].type, span, scope.locals[word])
            if value.type == TEXT and hint != TEXT:
                scope.error(span, "type-mismatch", "text can only be said, or given to a rule")
                return broken(span)
            return value
        if found := literal(word, span, scope, hint, expected_only=True):
            return found
    if word in names.spans:
        declared = names.declaration(word, name.span)
        if not (arguments and word in names.builtins and takes_nothing(declared)):
            names.doubts.use(declared.span)
            value = _declared(declared, arguments, span, scope)
            if isinstance(value, VariableValue) and value.variable.is_tally and not scope.referee:
                message = f"{quoted(word)} is a tally: rules may add to it, but not read it"
                scope.error(span, "tally-read", message)
                return broken(span)
            return value
    expects_word = hint is not None and hint.words and not arguments
    if (arguments or stands_alone(word, scope)) and word in names.builtins and not expects_word:
        return _builtin(word, arguments, span, scope, hint)
    if not arguments and (found := literal(word, span, scope, hint, expected_only=False)):
        return found
    if word in names.builtins and not expects_word:
        return _builtin(word, arguments, span, scope, hint)
    unknown_name(name, arguments, scope, hint)
    return broken(span)


def check_place(term: Term, scope: Scope) -> Value:
    """Something that a step gives a new value to."""
    name, arguments = split_reference(term) or (term, [])
    names = scope.names
    if name.text in names.spans and (arguments or name.text not in scope.locals):
        names.doubts.use(names.spans[name.text])
        place = _declared(names.declaration(name.text, name.span), arguments, term.span, scope)
        observer().step(name.span, scope)
    else:
        place = check(term, scope)
    if isinstance(place, LocalValue) and place.local.assignable:
        return place
    if isinstance(place, VariableValue) and not place.variable.is_built_in:
        return place
    if place.type != BROKEN:
        message = f'{quoted(name.text)} cannot be set; only a variable, or a name from "let", can'
        if is_place(place.type):
            message += '. To change a zone, write "move CARDS to ZONE"'
        elif place.type == SEAT:
            message += f'. For one of a seat\'s variables, write "{name.text}.NAME"'
        if name.text == "dealer":
            message += '; to choose who deals, give "next_dealer" under "match"'
        scope.error(term.span, "not-assignable", message)
    return broken(term.span)


def _declared(declared: Declaration, arguments: list[Term], span: Span, scope: Scope) -> Value:
    if isinstance(declared, Formula):
        values = rule_arguments(declared, arguments, span, scope)
        return FormulaCall(declared.body.type, span, declared, values)
    if isinstance(declared, Procedure):
        # One whose steps were all mistakes may have been meant for a value.
        if declared.body or not scope.names.report.errors:
            message = f"{quoted(declared.name)} does something, and has no value; make it a step"
            scope.error(span, "type-mismatch", message)
    elif arguments and isinstance(declared, Option | Holder) and takes_nothing(declared):
        message = f"there is one {quoted(declared.name)} for the whole table; write it alone"
        scope.error(span, "wrong-arguments", message)
    elif isinstance(declared, Option):
        return OptionValue(declared.type, span, declared)
    elif isinstance(declared, Holder):
        return holder_named(declared, arguments, span, scope, check)
    return broken(span)


def rule_arguments(
    rule: Formula | Procedure, terms: list[Term], span: Span, scope: Scope
) -> tuple[Value, ...]:
    """A first parameter called `card` or `player` may be left out, and is then the subject."""
    parameters = rule.parameters
    given: list[Value] = []
    if len(terms) == len(parameters) - 1 and parameters[0].name in ("card", "player"):
        given, parameters = [subject(parameters[0].type, rule.name, span, scope)], parameters[1:]
    if len(terms) != len(parameters):
        takes = listed((each.name for each in rule.parameters), "and") or "nothing"
        message = f"{quoted(rule.name)} takes {takes}, but is given {counted(len(terms), 'value')}"
        scope.error(span, "wrong-arguments", message)
        return ()
    pairs = zip(terms, parameters, strict=True)
    return (*given, *(_argument(term, each.type, scope) for term, each in pairs))


def _argument(term: Term, wanted: Type, scope: Scope) -> Value:
    if wanted != TEXT:
        return expect(term, scope, wanted, lone=True)
    if term.kind == "text":
        return Quotation(TEXT, term.span, term.parts[0].text[1:-1])
    if term.text in scope.locals:
        return require(check(term, scope, TEXT), TEXT, scope)
    scope.error(term.span, "type-mismatch", f"{TEXT} is needed here")
    return broken(term.span)


def _builtin(
    name: str, terms: list[Term], span: Span, scope: Scope, hint: Type | None = None
) -> Value:
    every = scope.names.builtins[name]
    keys: tuple[Term, ...] = ()
    if len(terms) == 1 and terms[0].kind == "keyed":
        terms, keys = [terms[0].parts[0]], terms[0].parts[1:]
    if name in ("team", "teams", "members") and not scope.names.has_teams:
        scope.error(span, "no-teams", 'this game has no teams; declare them, as in "teams: 2"')
        return broken(span)
    if not terms and every[0].parameters in ((CARD,), (SEAT,)):
        about = subject(every[0].parameters[0], name, span, scope)
        return call_builtin(name, scope, span, about) if about.type != BROKEN else about
    fitting = [
        each for each in every if (len(each.parameters), each.keyed) == (len(terms), bool(keys))
    ]
    if not fitting:
        usage = listed(each.usage for each in every)
        message = f"{quoted(name)} is used like this: {usage}"
        advice = advice_on_call(name, not terms, hint)
        scope.error(span, "wrong-arguments", f"{message}; {advice}" if advice else message)
        return broken(span)
    values = _from_operands(terms, scope) if name == "from" else None
    values = values or _operands(fitting[0], terms, scope, hint)
    entry, orders = _keys(name, as_list(values[0]), keys, scope) if keys else (None, ())
    if any(value.type == BROKEN for value in values):
        return broken(span)
    return call_that_fits(fitting, values, entry, orders, span, scope)


def _operands(builtin: Builtin, terms: list[Term], scope: Scope, hint: Type | None) -> list[Value]:
    matcher, order = operands_in_order(builtin, terms, scope, hint)
    values: dict[int, Value] = {}
    for index in order:
        pattern = builtin.parameters[index]
        failed = any(value.type == BROKEN for value in values.values())
        expected = matcher.resolved(pattern)
        if builtin.name in COMPARISONS[:-1]:
            expected = next((each.type for each in values.values() if each.type.is_list), expected)
        values[index] = check(terms[index], scope, BROKEN if failed else expected)
        matcher.fit(values[index], pattern)
    return [values[index] for index in range(len(terms))]


def _from_operands(terms: list[Term], scope: Scope) -> list[Value]:
    """The right side tells `cards from zone` from `seats from seat`."""
    right = check(terms[1], scope, SEAT)
    return [check(terms[0], scope, CARDS if as_list(right).type == CARDS else SEATS), right]


def _keys(
    name: str, source: Value, terms: tuple[Term, ...], scope: Scope
) -> tuple[Local, tuple[Value, ...]]:
    is_of_cards = name in ("sets", "runs", "distinct") and source.type.entry == CARDS
    entry, inner = entry_of(replace(source, type=CARDS) if is_of_cards else source, scope)
    if name != "arrangement":
        return entry, tuple(_key(term, inner, name in _RANKING) for term in terms)
    if terms[1:]:
        message = 'an arrangement goes by one number for each group, such as "count(it)"'
        scope.error(terms[1].span, "wrong-arguments", message)
    if source.type.entry != CARDS:
        return entry, ()
    if (
        terms[0].kind == "word"
        and terms[0].text not in inner.locals
        and _is_of_a_card(terms[0], scope)
    ):
        message = f'this is the value of a group; write "sum(c.{terms[0].text} for c in it)"'
        scope.error(terms[0].span, "no-subject", message)
        return entry, ()
    return entry, (expect(terms[0], inner, NUMBER),)


def _is_of_a_card(word: Term, scope: Scope) -> bool:
    """Whether the word is a number that each card has, such as `pips` or a table."""
    if word.text not in scope.names.spans:
        return word.text in ("pips", "order")
    rule = scope.names.declaration(word.text, word.span)
    return isinstance(rule, Formula) and [each.type for each in rule.parameters] == [CARD]


def _key(term: Term, scope: Scope, may_be_list: bool) -> Value:
    """Suits, seats and cards have no `<`, but as keys they go in the order they are listed."""
    value = check(term, scope)
    if value.type.has_order or value.type.may_be_none:
        return value
    if not may_be_list:
        return mismatch(value, "a single value", scope)
    if value.type.entry.has_order:
        return value
    return mismatch(value, "a single value, or a list of numbers, ranks or words,", scope)
