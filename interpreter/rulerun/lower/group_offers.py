"""The groups of cards that a choice offers."""

from collections.abc import Iterator
from dataclasses import replace

from rulerun.diagnostics.phrases import quoted
from rulerun.ir.builder import Culprit
from rulerun.ir.nodes import Expr
from rulerun.lower.group_lists import unlike
from rulerun.lower.groups import subsets, twin_looks
from rulerun.lower.items import Items, Lowered, Stream
from rulerun.lower.values import Values
from rulerun.model.program import walk
from rulerun.model.steps import GroupChoice
from rulerun.model.types import CARDS
from rulerun.model.values import Call, Conditional, Mapped, Value

_ADVICE = (
    'do not test every subset, but build the groups from "sets", "runs" and one another, as in '
    '"(trio + pair for trio in trios for pair in pairs)"'
)


def group_sizes(choice: GroupChoice, values: Values) -> tuple[Expr, Expr | None]:
    return values.pinned(choice.least), values.pinned(choice.most) if choice.most else None


def groups_on_offer(choice: GroupChoice, values: Values) -> Items:
    """Each once. Work that passes a limit while they are gone through is blamed on the move."""
    code, culprit = values.code, _culprit(choice, values)
    with code.blaming(culprit):
        groups = _groups(choice, values)

    def loop() -> Iterator[Lowered]:
        with code.blaming(culprit), groups.entries() as group:
            yield group

    return Stream(code, loop, None)


def _culprit(choice: GroupChoice, values: Values) -> Culprit:
    moves = (move for ask in values.context.basis.program.asks for move in ask.moves)
    move = next(each for each in moves if any(c.local is choice.local for c in each.choices))
    return Culprit(move.span, f"the move {quoted(move.name)}", _ADVICE)


def _groups(choice: GroupChoice, values: Values) -> Items:
    context = values.context
    if choice.groups:
        groups = replace(values, offers_groups=True).items(choice.groups)
        return unlike(context, choice.groups.span, groups) if _may_repeat(choice.groups) else groups
    least, most = group_sizes(choice, values)
    cards = context.real_cards(values.items(choice.source), choice.source.span)
    return subsets(context, cards, least, most, twin_looks(context))


def _may_repeat(groups: Value) -> bool:
    """Groups that come straight from cards do not, and nor do those that `+` joins."""
    lists = (node for node in walk(groups) if isinstance(node, Value) and node.type.entry == CARDS)
    return any(map(_is_built, lists))


def _is_built(groups: Value) -> bool:
    if isinstance(groups, Call):
        return groups.builtin.name != "+" and groups.arguments[0].type.entry == CARDS
    return isinstance(groups, Mapped | Conditional)
