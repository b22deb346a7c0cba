"""Settles what has several readings: a word of several types, and a built-in of several forms."""

from rulerun.check.fitting import Matcher, mismatch
from rulerun.check.scope import Scope
from rulerun.diagnostics.source import Span
from rulerun.model.types import (
    BROKEN,
    CARD,
    NONE,
    ORDERED,
    RANK,
    SEAT,
    TRUTH,
    Type,
)
from rulerun.model.values import (
    Builtin,
    Call,
    Literal,
    Local,
    Value,
    broken,
)
from rulerun.syntax.terms import Term

_REFERENCES = ("word", "call", "property", "group_property", "method")


def stands_alone(word: str, scope: Scope) -> bool:
    """Whether a built-in needs no arguments. Any other gives way to a suit, rank or word."""
    forms = scope.names.builtins.get(word, ())
    return any(each.parameters in ((), (CARD,), (SEAT,)) for each in forms)


def _is_vague(term: Term, scope: Scope) -> bool:
    """Whether the term is a word that only its context gives a type to."""
    names = scope.names
    if term.kind != "word" or term.text in scope.locals:
        return False
    named = term.text in names.spans or stands_alone(term.text, scope)
    return not named or any(term.text in kind.words for kind in names.word_types)


def vagueness(term: Term, scope: Scope) -> int:
    """Digits are vaguest: they are a number unless something else is beside them."""
    if term.kind == "list":
        return min(vagueness(part, scope) for part in term.parts)
    return 2 if term.text.isdecimal() else int(_is_vague(term, scope))


def _type_of_both(terms: list[Term], scope: Scope) -> Type | None:
    """For two words, such as the ends of `clubs..notrump`: the ordered type that has them both."""
    words, names = {term.text for term in terms}, scope.names
    is_named = any(word in names.spans or word in scope.locals for word in words)
    if is_named or all(word.isdecimal() or stands_alone(word, scope) for word in words):
        return None
    return next((k for k in (RANK, *names.word_types) if words <= set(names.literals(k))), None)


def operands_in_order(
    builtin: Builtin, terms: list[Term], scope: Scope, hint: Type | None
) -> tuple[Matcher, list[int]]:
    """What is settled beforehand, and an order in which each operand can settle those after it."""
    matcher, order = Matcher(), list(range(len(terms)))
    if hint and builtin.name == "..":
        matcher.fit(Literal(hint.entry, terms[0].span, 0), builtin.parameters[0])
    either_may_lead = builtin.result == TRUTH
    if not either_may_lead and builtin.parameters == (ORDERED, ORDERED) and not matcher.meant:
        matcher.meant = _type_of_both(terms, scope)
        # In "A..(if short then 4 else 9)" it is the word that must settle the other end.
        gives_way = terms[0].text.isdecimal() or terms[1].kind in _REFERENCES
        either_may_lead = gives_way and _is_vague(terms[0], scope)
    if either_may_lead:
        order.sort(key=lambda index: vagueness(terms[index], scope))
    return matcher, order


def call_that_fits(
    forms: list[Builtin],
    values: list[Value],
    entry: Local | None,
    keys: tuple[Value, ...],
    span: Span,
    scope: Scope,
) -> Value:
    complaints = []
    for builtin in forms:
        matcher = Matcher()
        fits = dict.fromkeys(range(len(values)), broken(span))
        for index in sorted(fits, key=lambda index: values[index].type == NONE):
            fit = matcher.fit(values[index], builtin.parameters[index])
            if fit is None:
                wanted = matcher.resolved(builtin.parameters[index])
                fitted = sum(fit.type != BROKEN for fit in fits.values())
                alone = sum(map(_fits_alone, values, builtin.parameters))
                complaints.append(((fitted, alone), values[index], wanted))
                break
            fits[index] = fit
        else:
            result = matcher.resolved(builtin.result)
            return Call(result, span, builtin, tuple(fits.values()), entry, keys)
    # The form that fits furthest, or else in the most places, is likely the one meant.
    _, culprit, wanted = max(complaints, key=lambda complaint: complaint[0])
    return mismatch(culprit, wanted, scope)


def _fits_alone(value: Value, pattern: Type) -> bool:
    return Matcher().fit(value, pattern) is not None
