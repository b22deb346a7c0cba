"""Words that stand for themselves, and what to say of a word that stands for nothing."""

from rulerun.check.advice import advice_on_word
from rulerun.check.scope import Scope
from rulerun.diagnostics import limits
from rulerun.diagnostics.observer import observer
from rulerun.diagnostics.phrases import either, listed, nearest, quoted, suggestion
from rulerun.diagnostics.source import Span
from rulerun.model.deck import as_typed, as_word
from rulerun.model.types import BROKEN, CARD, NONE, NUMBER, RANK, SUIT, TRUTH, Kind, Type
from rulerun.model.values import Literal, Value, Variable, broken
from rulerun.syntax.terms import Term

_CONSTANTS = {"true": (TRUTH, 1), "false": (TRUTH, 0), "none": (NONE, -1)}


def literal(
    word: str, span: Span, scope: Scope, hint: Type | None, expected_only: bool
) -> Value | None:
    """The value that `word` spells: of the hinted type only, or else of any type."""
    names = scope.names
    listed_as = names.deck.listed.get(as_typed(word)) if names.deck.listed else None
    face = None if listed_as is None else names.deck.faces[listed_as]
    if face and as_word(word) == face.word:
        word = face.word
    for suit in names.deck.suits:
        if word.endswith(suit.symbol) and word != suit.symbol and not suit.symbol.isalnum():
            word = word.removesuffix(suit.symbol) + suit.letter
    if expected_only:
        kind = hint.single if hint else BROKEN
        if word not in names.literals(kind):
            return None
        if word in names.spans:
            declared = names.declaration(word, span)
            if isinstance(declared, Variable) and declared.type == kind:
                return None
        return _spelt(kind, word, span, scope)
    if word in _CONSTANTS:
        return Literal(_CONSTANTS[word][0], span, _CONSTANTS[word][1])
    if word.isascii() and word.isdecimal():
        if hint == RANK:
            return None
        if len(word) > 30 or int(word) > limits.LARGEST:
            scope.error(span, "limit", f"numbers go up to {limits.LARGEST:,}")
            return broken(span)
        return Literal(NUMBER, span, int(word))
    # A listed card is its own rank, but is seldom meant as one.
    for kind in [CARD] if face and word == face.word else names.literal_types:
        if word in names.literals(kind):
            return _spelt(kind, word, span, scope)
    return None


def _spelt(kind: Type, word: str, span: Span, scope: Scope) -> Value:
    names, number = scope.names, scope.names.literals(kind)[word]
    declared_at = names.literal_spans.get(kind, {}).get(word)
    if kind == CARD:
        declared_at = names.deck.rank_spans[names.deck.ranks[names.deck.faces[number].rank]]
    names.doubts.use(declared_at)
    observer().literal(value := Literal(kind, span, number), declared_at)
    return value


def unknown_name(name: Term, arguments: list[Term], scope: Scope, hint: Type | None) -> None:
    names, word = scope.names, name.text
    if names.incomplete or scope.incomplete:
        return
    if names.report.is_full:
        names.report.defer()
        return
    declared = dict(names.spans)
    known = [each for each in names.builtins if each.isidentifier()]
    if not arguments:
        declared |= {each: local.span for each, local in scope.locals.items()}
        known += _CONSTANTS
    if arguments and word.isdecimal():
        scope.error(name.span, "syntax", "numbers are whole; double the scores to count halves")
        return
    if word in scope.locals:
        scope.error(name.span, "wrong-arguments", f"{quoted(word)} is a value; write it alone")
        return
    if word in ("player", "it"):
        where = 'in "turns", or as a parameter' if word == "player" else 'after "where" or "by"'
        message = f'there is no "{word}" here; it is known {where}'
        meant = nearest(word, [*declared, *known])
    elif cards := [f.word for f in names.deck.faces if f.is_listed and word in f.word.split("_")]:
        message = f"nothing is called {quoted(word)}; a card is written as one word: "
        message, meant = message + listed(map(quoted, cards), most=3), None
    elif names.deck.listed and word in ("name", "text", "copies"):
        message = f'rules cannot read a card\'s {quoted(word)}; compare cards, as in "card == NAME"'
        meant = None
    elif (advice := advice_on_word(word)) and not nearest(word, names.spans):
        message, meant = f"nothing is called {quoted(word)}; {advice}", None
    elif hint and not arguments and (hint in (RANK, SUIT) or hint.words):
        words = list(names.literals(hint))
        declared |= names.literal_spans.get(hint, {})
        meant = nearest(word, [*words, *declared])
        advice = suggestion(word, [meant] if meant else [], f"use {listed(words)}")
        message = f"no {'value here' if hint.words else hint.kind} is called {quoted(word)}{advice}"
    else:
        if not arguments:
            known += [each for kind in names.literal_types for each in names.literals(kind)]
        meant = nearest(word, [*declared, *known])
        otherwise = "check its spelling, or declare it"
        if hint is None and not arguments:
            otherwise += ', as a name or among some "values"'
        advice = suggestion(word, [meant] if meant else [], otherwise)
        what = f"no {hint.kind}" if hint and hint.kind in (Kind.ZONE, Kind.CARD) else "nothing"
        message = f"{what} is called {quoted(word)}{advice}"
    suspects = {meant: declared[meant]} if meant and meant in declared else {}
    names.doubts.unknown(word, name.span, message, suspects)


def unknown_word(
    word: str, span: Span, what: str, known: list[str] | dict[str, Span], scope: Scope
) -> None:
    """`known` may say where each word is declared, so that the declaration can be blamed."""
    observer().choices(span, what, known)
    if scope.names.report.is_full:
        scope.names.report.defer()
        return
    message = f"no {what} is called {quoted(word)}{either(word, known)}"
    if "else" in known and word in ("default", "other", "others", "otherwise"):
        message = f'no {what} is called {quoted(word)}; write "else"'
    elif "else" in known and (".." in word or "," in word or " " in word):
        message = f"{quoted(word)} names more than one {what}; give each its own entry"
    scope.names.doubts.unknown(word, span, message, known if isinstance(known, dict) else {})
