"""The groups of cards that a choice offers."""

from dataclasses import replace

from rulerun.ir.nodes import Expr
from rulerun.lower.groups import subsets
from rulerun.lower.items import Items
from rulerun.lower.values import Values
from rulerun.model.steps import GroupChoice


def group_sizes(choice: GroupChoice, values: Values) -> tuple[Expr, Expr | None]:
    return values.pinned(choice.least), values.pinned(choice.most) if choice.most else None


def groups_on_offer(choice: GroupChoice, values: Values) -> Items:
    context = values.context
    if choice.groups:
        return replace(values, offers_groups=True).items(choice.groups)
    least, most = group_sizes(choice, values)
    cards = context.real_cards(values.items(choice.source), choice.source.span)
    return subsets(context, cards, least, most, skip_twins=context.has_twins)
