"""Works out an expression that is fixed before play.

It is lowered and run like any other, so it means what it would in play.
"""

from collections.abc import Callable, Mapping

from rulerun.diagnostics import limits
from rulerun.diagnostics.errors import DefinitionError, RuleError
from rulerun.ir.builder import Builder, Field
from rulerun.ir.nodes import Const, Instance, Module, Return, Space
from rulerun.lower.context import Context
from rulerun.lower.values import Values
from rulerun.model.setup import Basis
from rulerun.model.types import CARD
from rulerun.model.values import Literal, Local, OptionValue, Value
from rulerun.runtime.subset import compile_routines


def evaluate(
    basis: Basis,
    value: Value,
    instantiate: Callable[[Module], Instance],
    given: Mapping[Local, Value] | None = None,
) -> int:
    """Raises `DefinitionError` if it fails."""
    if isinstance(value, Literal) and value.type != CARD:
        return value.number
    if isinstance(value, OptionValue):
        return basis.option(value.option)
    code = Builder(value.span)
    context = Context(code, basis, None)
    with code.function("value"):
        values = Values(context, {})
        bound = {local: values.lower(each) for local, each in (given or {}).items()}
        code.give(Values(context, bound).scalar(value))
    match code.module.functions["value"].body:
        case [Return(Const(known))]:
            return known
    compile_routines(code, {"scratch.word": Field(Space.SCRATCH, 0, 0)}, context.routines)
    instance = instantiate(code.module)
    instance.write(Space.SCRATCH, code.work_left.start, [limits.WORK])
    try:
        return int(instance.function("value")())
    except RuleError as error:
        raise DefinitionError(error.diagnostic) from None
