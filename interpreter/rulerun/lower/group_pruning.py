"""Finds the groups that can be left unmade or unkept, with no change of meaning."""

from rulerun.check.expressions import COMPARISONS
from rulerun.model.program import walk
from rulerun.model.types import CARDS
from rulerun.model.values import Call, Filter, Literal, Local, LocalValue, Value

_PROPERTIES = ("rank", "suit", "order", "pips")
"""Keys that cannot fail, so that it does not matter when they are worked out."""


def prunable(call: Call) -> Call | None:
    """The `subsets` that the call is given, if no `where` between can tell like groups apart."""
    if call.builtin.usage != "distinct(groups by key, ...)":
        return None
    if not all(_is_call_on(key, _PROPERTIES, call.entry) for key in call.keys):
        return None
    groups = call.arguments[0]
    while isinstance(groups, Filter) and _only_counts(groups):
        groups = groups.source
    if isinstance(groups, Call) and groups.builtin.name == "subsets":
        return groups if groups.arguments[0].type == CARDS else None
    return None


def is_size_test(condition: Value, group: Local) -> bool:
    """Whether it is like `count(it) >= 3`, which cannot fail and so may be tested at any time."""
    match condition:
        case Call(builtin=builtin, arguments=(size, Literal())) if builtin.name in COMPARISONS:
            return _is_call_on(size, ("count",), group)
    return False


def _only_counts(where: Filter) -> bool:
    nodes = list(walk(where.condition, into_rules=False))
    mentions = sum(isinstance(each, LocalValue) and each.local is where.entry for each in nodes)
    return mentions == sum(_is_call_on(each, ("count",), where.entry) for each in nodes)


def _is_call_on(node: object, names: tuple[str, ...], local: Local | None) -> bool:
    if not (isinstance(node, Call) and node.builtin.name in names):
        return False
    argument: Value = node.arguments[0]
    return isinstance(argument, LocalValue) and argument.local is local
