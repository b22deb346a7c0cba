"""The decorator that declares a built-in."""

import re
from collections.abc import Callable
from typing import TypeVar

from rulerun.lower.items import Lowered
from rulerun.model.types import Type
from rulerun.model.values import Builtin

BUILTINS: list[Builtin] = []

_Lowering = TypeVar("_Lowering", bound=Callable[..., Lowered])


def builtin(
    usage: str, parameters: tuple[Type, ...], result: Type, *, name: str = "", live: bool = False
) -> Callable[[_Lowering], _Lowering]:
    """Declares a function whose name starts `usage`, or the operator `name`.

    The lowering gets the `Site` and then each argument. Its docstring is the line of help.
    """

    def declare(lower: _Lowering) -> _Lowering:
        called = name or re.split(r"\(", usage)[0]
        doc, keyed = lower.__doc__ or "", " by " in usage
        BUILTINS.append(Builtin(called, parameters, result, usage, doc, lower, keyed, live))
        return lower

    return declare
