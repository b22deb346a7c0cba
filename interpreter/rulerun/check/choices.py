"""Checks what a move chooses."""

import re

from rulerun.check.actions import ordered_zone
from rulerun.check.advice import is_dash_range
from rulerun.check.expressions import check_list, expect, read_value
from rulerun.check.fitting import as_list, mismatch
from rulerun.check.groups import group_choice
from rulerun.check.scope import Scope
from rulerun.check.words import read_words
from rulerun.diagnostics.phrases import quoted
from rulerun.model.program import unfiltered
from rulerun.model.steps import (
    BlindChoice,
    Choice,
    GroupChoice,
    OneChoice,
)
from rulerun.model.types import BROKEN, CARD, CARDS, NUMBER, SEAT, SUIT, ZONE, Kind, Type, list_of
from rulerun.model.values import (
    Call,
    Listing,
    Literal,
    Local,
    Value,
    broken,
)
from rulerun.syntax.nodes import Node, Scalar, Sequence
from rulerun.syntax.terms import Term, parse

_SOURCES = {
    "card": "hand",
    "cards": "some of hand",
    "number": "1..10",
    "player": "others(player)",
    "rank": "ranks",
    "seat": "others(player)",
    "suit": "suits",
}


_AMOUNTS = {"any": "some", "one": "1", "two": "2", "three": "3", "all": "count(ZONE)"}


def read_choice(name: Scalar, node: Node, scope: Scope) -> Choice:
    def local(kind: Type) -> Local:
        return scope.new_local(name.text, name.span, kind)

    if isinstance(node, Sequence) and not node.damaged:
        source = _written_out(node, scope)
        return OneChoice(local(source.type.entry), source)
    term = parse(node, "choice", scope.names.report) if isinstance(node, Scalar) else None
    if term is None:
        return OneChoice(local(BROKEN), broken(name.span))
    if term.kind == "blind":
        zone = ordered_zone(expect(term.parts[0], scope, ZONE), scope, "to choose by position")
        return BlindChoice(local(CARD), as_list(zone))
    if term.kind == "several":
        source = expect(term.parts[1], scope, CARDS)
        return GroupChoice(local(CARDS), source, *_sizes(term.parts[0], scope))
    if with_none := _with_none(name, term.parts[0], scope):
        return with_none
    if advice := _advice_on_source(term.parts[0], scope):
        scope.error(term.span, "type-mismatch", f"a choice says what it is made from; {advice}")
        return OneChoice(local(BROKEN), broken(name.span))
    source = check_list(term.parts[0], scope)
    if source.type.entry.is_list:
        return group_choice(name, source, scope)
    numberable = _numberable(source, scope)
    return OneChoice(local(source.type.entry), numberable)


def _with_none(name: Scalar, term: Term, scope: Scope) -> Choice | None:
    """`suits or NT`, where the last word is new, or is `none`."""
    word = term.parts[1].text if term.kind == "or" else ""
    if (
        not word
        or word in scope.locals
        or word in scope.names.spans
        or word in scope.names.builtins
    ):
        return None
    source = check_list(term.parts[0], scope)
    kind = source.type.entry
    if kind.kind not in (Kind.SUIT, Kind.RANK, Kind.SEAT, Kind.TEAM, Kind.WORD):
        source = mismatch(
            source, 'a list of suits, ranks, seats or words (or join with "+")', scope
        )
    taken = [
        *scope.names.literals(kind),
        *(s.letter for s in scope.names.deck.suits if kind == SUIT),
    ]
    if word.casefold() in map(str.casefold, taken) or word.isdecimal():
        message = f'{quoted(word)} means something already; after "or" comes a new word for none, '
        scope.error(term.parts[1].span, "duplicate-name", f'{message}as in "suits or NT"')
    return OneChoice(scope.new_local(name.text, name.span, source.type.entry), source, word)


def _advice_on_source(term: Term, scope: Scope) -> str:
    """For a choice that names a type, or that joins lists in the wrong way."""
    if term.kind == "or" and all(part.text in scope.names.spans for part in term.parts):
        return 'join lists with "+"'
    is_declared = term.text in scope.names.spans
    is_list = term.text in scope.locals and scope.locals[term.text].type not in (SEAT, CARD)
    example = "" if is_declared or is_list else _SOURCES.get(term.text, "")
    return f'write a list, such as "{example}"' if example else ""


def _numberable(source: Value, scope: Scope) -> Value:
    """A zone is typed as the number of its slot."""
    whole = unfiltered(source)
    name = whole.builtin.name if isinstance(whole, Call) else ""
    if source.type.entry.kind is Kind.ZONE and name != "slots":
        wanted = '"slots(...)", which "where" may narrow, or cards, as in "hand + table",'
        return mismatch(source, wanted, scope)
    return source


def _written_out(node: Sequence, scope: Scope) -> Value:
    """`[high, low]`, `[2, 4, 6]` or `[hearts, spades]`."""
    written = [item for item in node.items if isinstance(item, Scalar)]
    texts = [item.text for item in written]
    if all(re.fullmatch(r"-?[0-9]+", text) for text in texts):
        kind = NUMBER
        items = [read_value(item, scope, NUMBER) for item in written]
    else:
        names = scope.names
        known = (each for each in names.literal_types if set(texts) <= set(names.literals(each)))
        kind = next(known, None) or read_words(written, scope)
        spelt = names.literals(kind)
        items = [Literal(kind, item.span, spelt.get(item.text, 0)) for item in written]
    return Listing(list_of(kind), node.span, tuple(items))


def _sizes(term: Term, scope: Scope) -> tuple[Value, Value | None]:
    if term.text == "some":
        return Literal(NUMBER, term.span, 1), None
    if term.kind == "operator" and term.parts[1].text == "..":
        return expect(term.parts[0], scope, NUMBER), expect(term.parts[2], scope, NUMBER)
    if term.text in _AMOUNTS and term.text not in {*scope.names.spans, *scope.locals}:
        scope.error(term.span, "type-mismatch", f'write "{_AMOUNTS[term.text]} of ..."')
        return broken(term.span), None
    size = expect(term, scope, NUMBER)
    if is_dash_range(size):
        message = f'this is a subtraction; a range is written "{term.span.text.replace("-", "..")}"'
        scope.names.report.warn(term.span, "dash-range", message)
    return size, size
