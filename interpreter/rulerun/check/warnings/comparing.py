"""Whether two expressions that stand in one scope say the same, or one follows from the other."""

from collections.abc import Hashable
from math import inf

from rulerun.diagnostics.source import Span
from rulerun.model.program import joined_by
from rulerun.model.values import Call, Literal, Local, Value

Finding = tuple[Span, str, str]
"""A warning's place, code and message."""

_MIRRORED = {"==": "==", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
_MOST_PARTS = 20
"""Longer conditions are compared only whole, so that the work stays in step with their size."""


def form(part: object) -> Hashable:
    """Equal for expressions that differ only in their place, spacing or implied subjects."""
    if isinstance(part, Local):
        return part.name, part.type
    if isinstance(part, tuple):
        return tuple(map(form, part))
    if isinstance(part, Value):
        return type(part), *(form(each) for key, each in vars(part).items() if key != "span")
    return part


def called(value: object, *names: str) -> tuple[Value, ...]:
    """The arguments, if this is a call of one of these built-ins."""
    return value.arguments if isinstance(value, Call) and value.builtin.name in names else ()


def implies(first: Value, second: Value) -> bool:
    """True only if `second` holds wherever `first` does."""
    given, wanted = joined_by("and", first), joined_by("and", second)
    if form(first) == form(second):
        return True
    if len(given) + len(wanted) > _MOST_PARTS:
        return False
    return all(
        any(_follows(known, way) for way in (each, *joined_by("or", each)) for known in given)
        for each in wanted
    )


def exclude(first: Value, second: Value) -> bool:
    """True only if they cannot both hold."""
    one, other = _bounds(first), _bounds(second)
    if not (one and other and one[0] == other[0]):
        return False
    return one[2] < other[1] or other[2] < one[1]


def _follows(known: Value, wanted: Value) -> bool:
    narrow, wide = _bounds(known), _bounds(wanted)
    if narrow and wide and narrow[0] == wide[0]:
        return wide[1] <= narrow[1] and narrow[2] <= wide[2]
    return form(known) == form(wanted)


def _bounds(test: Value) -> tuple[Hashable, float, float] | None:
    """Of a comparison with a constant: what is compared, and the least and most that pass."""
    if not isinstance(test, Call) or test.builtin.name not in _MIRRORED:
        return None
    sign, (left, right) = test.builtin.name, test.arguments
    if isinstance(left, Literal):
        sign, left, right = _MIRRORED[sign], right, left
    if not isinstance(right, Literal) or right.number < 0:
        return None
    least = {"==": right.number, ">=": right.number, ">": right.number + 1}.get(sign, -inf)
    most = {"==": right.number, "<=": right.number, "<": right.number - 1}.get(sign, inf)
    return form(left), least, most
