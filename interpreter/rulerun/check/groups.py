"""Checks a choice from a list of groups of cards."""

from dataclasses import replace

from rulerun.check.card_sources import card_sources
from rulerun.check.expressions import call_builtin
from rulerun.check.fitting import mismatch
from rulerun.check.scope import Scope
from rulerun.model.program import unfiltered
from rulerun.model.steps import Choice, GroupChoice, OneChoice
from rulerun.model.types import BROKEN, CARDS, NUMBER
from rulerun.model.values import Call, Formula, FormulaCall, Literal, LocalValue, Value
from rulerun.syntax.nodes import Scalar


def group_choice(name: Scalar, groups: Value, scope: Scope) -> Choice:
    if groups.type.entry != CARDS:
        source = mismatch(groups, "a list of single values, or of groups of cards,", scope)
        return OneChoice(scope.new_local(name.text, name.span, BROKEN), source)
    cards = _grouped_cards(groups, {}) or _all_sources(groups, scope)
    local = scope.new_local(name.text, name.span, CARDS)
    return GroupChoice(local, cards, Literal(NUMBER, groups.span, 1), None, groups)


def _all_sources(groups: Value, scope: Scope) -> Value:
    """A list that has every card of every group."""
    sources = card_sources(groups)
    if not sources:
        return call_builtin("pack", scope, groups.span)
    joining = next(each for each in scope.names.builtins["+"] if each.usage == "list + list")
    cards = sources[0]
    for more in sources[1:]:
        cards = Call(CARDS, groups.span, joining, (cards, more))
    return cards


def _grouped_cards(groups: Value, rules: dict[Formula, Value | None]) -> Value | None:
    """The one list that the groups are made from, before any `where`. `rules` has those seen."""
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
