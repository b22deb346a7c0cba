"""Finds the very zone or variable that a name and its owner mean."""

from rulerun.ir.arithmetic import (
    NOTHING,
    add,
    either,
    lt,
    mul,
    sub,
)
from rulerun.ir.nodes import Const, Expr, Load, Space
from rulerun.lower.context import Context
from rulerun.lower.items import (
    Buffer,
    Lowered,
)
from rulerun.lower.lowering import Lowering
from rulerun.model import values as typed
from rulerun.model.tallies import faces_in, key_count
from rulerun.model.types import CARD, SEAT
from rulerun.model.values import Variable


def variable_cell(context: Context, variable: Variable, number: Expr) -> Load | Buffer:
    code, layout = context.code, context.layout
    width = layout.width(variable)
    cell = layout.variables[variable][mul(number, width)]
    if variable.type.is_list:
        return Buffer(code, Space.STATE, code.pin(cell.address), width - 1)
    if variable.is_built_in and variable.type == SEAT:
        code.as_solid(cell)
    return cell


def cell_number(values: Lowering, value: typed.VariableValue, owner: Expr) -> Expr:
    """See `model.tallies.key_count`."""
    if value.key is None:
        return owner
    code, setup = values.code, values.context.setup
    first, key = code.pin(mul(owner, key_count(setup, value.variable))), values.present(value.key)
    if value.key.type == CARD and value.variable.is_tally:
        places = {face: at for at, face in enumerate(faces_in(setup))}
        key = code.table([places[face] for face in setup.pack])[key]
    return code.pin(add(first, key))


def blank(variable: Variable) -> Expr:
    """What `first_word` holds while the variable has been given no value."""
    return NOTHING if variable.type.may_be_none else Const(0)


def first_word(cell: Lowered) -> Load:
    assert isinstance(cell, Load | Buffer)
    return cell.length if isinstance(cell, Buffer) else cell


def zone_number(values: Lowering, value: typed.ZoneValue) -> Expr:
    setup = values.context.setup
    slots, number = setup.slots(value.zone), Const(setup.first_place[value.zone.name])
    first = add(mul(values.present(value.owner), slots), number) if value.owner else number
    if value.slot is None:
        return first
    if value.zone.suits:
        return add(first, values.present(value.slot))
    slot = values.pinned(value.slot)
    message = f'"{value.zone.name}" has slots 1 to {slots}, and this is not one of them'
    values.code.fail_if(either(lt(slot, 1), lt(slots, slot)), value.slot.span, "no-slot", message)
    return add(first, sub(slot, 1))


def variable_named(values: Lowering, value: typed.VariableValue) -> Load | Buffer:
    owner = values.present(value.owner) if value.owner else Const(0)
    return variable_cell(values.context, value.variable, cell_number(values, value, owner))
