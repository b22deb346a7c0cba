"""Finds the very zone or variable that a name and its owner mean."""

from rulerun.ir.arithmetic import (
    add,
    either,
    lt,
    mul,
    sub,
)
from rulerun.ir.nodes import Const, Expr, Load, Space
from rulerun.lower.items import (
    Buffer,
)
from rulerun.lower.lowering import Lowering
from rulerun.model import values as typed
from rulerun.model.tallies import faces_in
from rulerun.model.types import CARD, SEAT
from rulerun.model.values import Value, Variable


def variable_cell(
    values: Lowering, variable: Variable, owner: Expr, key: Value | None = None
) -> Load | Buffer:
    layout = values.context.layout
    width = layout.width(variable)
    if key:
        first = values.code.pin(mul(owner, width))
        return layout.variables[variable][values.code.pin(add(first, _place_of(values, key)))]
    cell = layout.variables[variable][mul(owner, width)]
    if variable.type.is_list:
        return Buffer(values.code, Space.STATE, values.code.pin(cell.address), width - 1)
    if variable.is_built_in and variable.type == SEAT:
        values.code.as_solid(cell)
    return cell


def _place_of(values: Lowering, key: Value) -> Expr:
    """Among the counts of a tally."""
    number, setup = values.present(key), values.context.setup
    if key.type != CARD:
        return number
    places = {face: at for at, face in enumerate(faces_in(setup))}
    return values.code.table([places[face] for face in setup.pack])[number]


def zone_number(values: Lowering, value: typed.ZoneValue) -> Expr:
    setup = values.context.setup
    slots, number = setup.slots(value.zone), Const(setup.first_place[value.zone.name])
    first = add(mul(values.present(value.owner), slots), number) if value.owner else number
    if value.slot is None:
        return first
    slot = values.pinned(value.slot)
    message = f'"{value.zone.name}" has slots 1 to {slots}, and this is not one of them'
    values.code.fail_if(either(lt(slot, 1), lt(slots, slot)), value.slot.span, "no-slot", message)
    return add(first, sub(slot, 1))


def variable_named(values: Lowering, value: typed.VariableValue) -> Load | Buffer:
    owner = values.present(value.owner) if value.owner else Const(0)
    return variable_cell(values, value.variable, owner, value.key)
