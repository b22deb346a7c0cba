"""Checks moves: what they choose, when they are legal, and who sees them."""

import re
from collections.abc import Callable
from dataclasses import replace

from rulerun.check.actions import ordered_zone
from rulerun.check.advice import is_dash_range
from rulerun.check.deck import split_words
from rulerun.check.expressions import check_list, expect, read_text, read_value
from rulerun.check.fitting import as_list, mismatch
from rulerun.check.literals import unknown_word
from rulerun.check.scope import Scope
from rulerun.diagnostics.phrases import quoted
from rulerun.diagnostics.source import Span
from rulerun.model.program import is_fixed, unfiltered
from rulerun.model.steps import (
    BlindChoice,
    Choice,
    Condition,
    GroupChoice,
    MoveRule,
    OneChoice,
    Steps,
)
from rulerun.model.types import BROKEN, CARD, CARDS, NUMBER, SEAT, TRUTH, ZONE, Kind, Type, list_of
from rulerun.model.values import (
    Call,
    Formula,
    FormulaCall,
    Listing,
    Literal,
    Local,
    LocalValue,
    Text,
    Value,
    broken,
)
from rulerun.syntax.nodes import TRUTHS, Mapping, Node, Scalar, Sequence, as_mapping
from rulerun.syntax.terms import Term, parse

StepReader = Callable[[Node | None, Scope], Steps]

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


def read_move(name: Scalar, move: Mapping, scope: Scope, read_steps: StepReader) -> MoveRule:
    if not re.fullmatch(r"[^\W\d][\w '-]*", name.text):
        message = f"{quoted(name.text)} cannot be typed as a move; use words, a letter first"
        scope.error(name.span, "bad-name", message)
    if move.damaged or move.mapping("choose").damaged:
        scope = replace(scope, incomplete=True)
    written = move.scalar("secret")
    wholly_secret = TRUTHS.get(written.text.lower()) if written else None
    secrets = move.scalars("secret") if wholly_secret is None else []
    choices: list[Choice] = []
    after = scope
    for key, node in move.mapping("choose"):
        choice = _choice(key, node, scope)
        choices.append(replace(choice, secret=any(each.text == key.text for each in secrets)))
        after = after.with_local(choice.local)
        # Were a blind card in scope here, the list of legal moves would give it away.
        scope = scope if isinstance(choice, BlindChoice) else scope.with_local(choice.local)
    for secret in secrets:
        if secret.text not in move.mapping("choose") and not scope.incomplete:
            known = [*move.mapping("choose").pairs, "true"]
            unknown_word(secret.text, secret.span, "choice of this move", known, scope)
    _check_keys(move, choices, scope)
    refusal = _refusal(move, scope)
    conditions = _conditions(move.mapping("require"), scope)
    if when := move.scalar("when"):
        conditions = (Condition("", read_value(when, scope, TRUTH), refusal), *conditions)
    exempt = move.scalar("exempt")
    return MoveRule(
        name.text,
        name.span,
        choices=tuple(choices),
        conditions=conditions,
        duties=_conditions(move.mapping("if_able"), scope),
        exempt=read_value(exempt, scope, TRUTH) if exempt else None,
        otherwise=move.flag("otherwise"),
        refusal=refusal,
        secret=bool(wholly_secret),
        effect=read_steps(move.get("do"), after),
    )


def typed_words(text: str) -> list[str]:
    """A move's name or text, without the differences that a player need not type."""
    return text.casefold().replace("_", " ").split()


def refuse_clashes(moves: tuple[MoveRule, ...], scope: Scope) -> None:
    """No two moves of a decision may ever be typed alike."""
    first_of = {tuple(typed_words(move.name)): move for move in reversed(moves)}
    for move in moves:
        words = typed_words(move.name)
        for length in range(1, len(words) + 1):
            other = first_of.get(tuple(words[:length]), move)
            if other is not move and (length == len(words) or _spells(other, words[length], scope)):
                message = f"{quoted(move.name)} could also be read as the move {quoted(other.name)}"
                scope.error(move.span, "duplicate-name", f"{message}; choose another name")


def _spells(move: MoveRule, word: str, scope: Scope) -> bool:
    if not move.choices:
        return False
    kind = move.choices[0].local.type
    spellings = scope.names.literals(kind.single) or (TRUTHS if kind == TRUTH else ())
    return word in map(str.casefold, spellings) or (word.isdecimal() and not spellings)


def _check_keys(move: Mapping, choices: list[Choice], scope: Scope) -> None:
    for extra in [choice for choice in choices if isinstance(choice, GroupChoice)][1:]:
        message = "a move chooses at most one group of cards, or what is typed would be ambiguous"
        scope.error(extra.local.span, "conflicting-keys", message)
    if move.damaged:
        return
    can_refuse = "when" in move or "otherwise" in move or any(c.is_narrowed for c in choices)
    if "refusal" in move and not can_refuse and all(each.source.type != BROKEN for each in choices):
        message = '"refusal" needs "when" beside it, or a choice with "where"'
        scope.error(move.key("refusal").span, "missing-key", message)
    if "exempt" in move and "if_able" not in move:
        scope.error(move.key("exempt").span, "missing-key", '"exempt" needs "if_able" beside it')


def _refusal(holder: Mapping, scope: Scope) -> Text | None:
    written = holder.scalar("refusal")
    return read_text(written, scope) if written and not written.damaged else None


def _conditions(written: Mapping, scope: Scope) -> tuple[Condition, ...]:
    found = []
    for name, node in written:
        condition = as_mapping(node)
        when = condition.scalar("when")
        test = read_value(when, scope, TRUTH) if when else broken(name.span)
        found.append(Condition(name.text, test, _refusal(condition, scope)))
    return tuple(found)


def read_words(written: list[Scalar], scope: Scope) -> Type:
    """A type of words, as `values` lists them."""
    words: dict[str, Span] = {}
    folded: set[str] = set()
    for scalar in written:
        for word in split_words(scalar, scope.names.report):
            if word.casefold() in folded:
                scope.error(scalar.span, "duplicate-name", f"{quoted(word)} is listed twice")
            words[word] = scalar.span
            folded.add(word.casefold())
    kind = Type(Kind.WORD, words=tuple(words))
    if kind not in scope.names.literal_spans:
        scope.names.literal_spans[kind] = words
        scope.names.word_types.append(kind)
    return kind


def _choice(name: Scalar, node: Node, scope: Scope) -> Choice:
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
    if advice := _advice_on_source(term.parts[0], scope):
        scope.error(term.span, "type-mismatch", f"a choice says what it is made from; {advice}")
        return OneChoice(local(BROKEN), broken(name.span))
    source = check_list(term.parts[0], scope)
    if source.type.entry.is_list:
        if cards := _grouped_cards(source, {}):
            return GroupChoice(local(CARDS), cards, Literal(NUMBER, term.span, 1), None, source)
        source = mismatch(source, '"sets", "runs" or "subsets" of one list of cards', scope)
    numberable = _numberable(source, scope)
    return OneChoice(local(source.type.entry), numberable)


def _advice_on_source(term: Term, scope: Scope) -> str:
    """For a choice that names a type, or that joins lists in the wrong way."""
    if term.kind == "or" and all(part.text in scope.names.spans for part in term.parts):
        return 'join lists with "+"'
    is_declared = term.text in scope.names.spans
    is_list = term.text in scope.locals and scope.locals[term.text].type not in (SEAT, CARD)
    example = "" if is_declared or is_list else _SOURCES.get(term.text, "")
    return f'write a list, such as "{example}"' if example else ""


def _grouped_cards(groups: Value, rules: dict[Formula, Value | None]) -> Value | None:
    """The cards that some groups are made from, before any `where`. `rules` has those seen."""
    whole = unfiltered(groups)
    if isinstance(whole, FormulaCall):
        rule = whole.formula
        if rule not in rules:
            rules[rule] = _grouped_cards(rule.body, rules)
        if isinstance(cards := rules[rule], LocalValue):
            return unfiltered(whole.arguments[rule.parameters.index(cards.local)])
        return cards and FormulaCall(CARDS, cards.span, replace(rule, body=cards), whole.arguments)
    found = [
        unfiltered(each) if each.type == CARDS else _grouped_cards(each, rules)
        for each in (whole.arguments if isinstance(whole, Call) else ())
        if each.type.is_list
    ]
    return found[0] if len({each and each.span.text for each in found}) == 1 else None


def _numberable(source: Value, scope: Scope) -> Value:
    """Every move that a game can ever offer has a number, so numbers come from a fixed list."""
    whole = unfiltered(source)
    name = whole.builtin.name if isinstance(whole, Call) else ""
    if source.type.entry.kind is Kind.ZONE and name != "slots":
        wanted = '"slots(...)", which "where" may narrow, or cards, as in "hand + table",'
        return mismatch(source, wanted, scope)
    if source.type.entry == NUMBER and not (
        (name == ".." or isinstance(whole, Listing)) and is_fixed(whole)
    ):
        message = 'numbers are chosen from a fixed range or list, such as "1..13"; narrow it with '
        scope.error(whole.span, "not-fixed", f'{message}"when" or "where"')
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
