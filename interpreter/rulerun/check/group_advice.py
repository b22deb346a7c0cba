"""What to try when groups or lists of keys stand where something else is needed, or the reverse."""

from rulerun.model.types import CARD, CARDS, NUMBER, SINGLE, Kind, Type, list_of
from rulerun.model.values import LocalValue, Value


def advice_on_groups(value: Value, wanted: Type) -> str:
    kind = value.type
    if kind.entry == CARDS and wanted == CARDS:
        return (
            'for all their cards write "(c for group in GROUPS for c in group)", and for two '
            'groups as one "subsets(GROUPS, 2)"'
        )
    if kind.entry == CARDS and wanted == list_of(SINGLE):
        return (
            'take one with "highest(GROUPS by count(it))", go through them with "for", or leave '
            'some out with "where"'
        )
    if kind == CARDS and wanted == SINGLE:
        return (
            'only lists of numbers, ranks or words are compared; try "all(a in LIST for ...)", or '
            'to allow only some groups, choose from them: "cards: runs(hand by order)"'
        )
    if wanted.entry == CARDS and (kind.single == CARD or kind.kind is Kind.ZONE):
        return (
            'groups come from "sets", "runs" or "subsets", and "(group + CARDS for group in '
            'GROUPS)" adds cards to each'
        )
    is_it = isinstance(value, LocalValue) and value.local.name == "it"
    if is_it and kind == CARD and wanted.entry.kind in (Kind.ANY, Kind.SINGLE):
        return 'here "it" is one card at a time, as in "by rank"'
    if kind.is_list and wanted == SINGLE and not kind.entry.has_order:
        return 'only lists of numbers, ranks or words are compared; try "all(a in LIST for ...)"'
    if kind.entry == NUMBER and wanted == NUMBER:
        return 'count(...) gives how many, sum(...) the total, and "(a, b) + LIST" a longer list'
    return ""
