"""What a table starts with, and what lies on it."""

import math

from reference.expressions import Evaluator
from reference.table import Table


def laid_table(program, players):
    table, deck = Table(program, players), program.deck
    evaluator = Evaluator(table, math.inf, math.inf)

    def fixed(expression, default, names=None):
        return evaluator.value(expression, names or {}) if expression else default

    for option in program.options:
        table.options[option] = fixed(option.default, None)
    table.teams = fixed(program.teams, 0)
    table.pack = list(range(len(deck.faces)))
    copies = [
        0
        if fixed(deck.without, False, {deck.card: at})
        else fixed(deck.copies[face.part], 1, {deck.card: at})
        for at, face in enumerate(deck.faces)
    ]
    table.pack = [face for face, count in enumerate(copies) for _ in range(count)]
    for zone in program.zones:
        table.slots[zone] = len(deck.suits) if zone.suits else fixed(zone.slots, 1)
        for owner in table.owners_of(zone):
            table.zones |= {(zone, owner, slot + 1): [] for slot in range(table.slots[zone])}
    for variable in program.variables:
        table.variables |= {cell: table.blank(variable) for cell in table.cells_of(variable)}
    return table


def _listed(variable, value):
    if variable.is_tally and variable.by:
        return list(value.values())
    return list(value) if variable.type.is_list else [value]


def position(table):
    """The zones by `(name, owner, slot)`, and the variables, as lists, by name and cell."""
    zones = {(zone.name, *rest): cards.copy() for (zone, *rest), cards in table.zones.items()}
    return zones | {
        (variable.name, *rest): _listed(variable, value)
        for (variable, *rest), value in table.variables.items()
    }


def reset(evaluator, variables):
    table = evaluator.table
    cells = [cell for each in variables for cell in table.cells_of(each)]
    for cell in cells:
        table.variables[cell] = table.blank(cell[0])
    for cell in cells:
        variable, owner, *_ = cell
        if variable.start:
            table.variables[cell] = evaluator.kept(variable.start, {variable.subject: owner})
