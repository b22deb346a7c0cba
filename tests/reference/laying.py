"""What a table starts with, and what lies on it."""

import math

from reference.expressions import Evaluator
from reference.table import NONE, Table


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
        table.slots[zone] = fixed(zone.slots, 1)
        for owner in table.owners_of(zone):
            table.zones |= {(zone, owner, slot + 1): [] for slot in range(table.slots[zone])}
    for variable in program.variables:
        table.variables |= {
            (variable, owner): _blank(variable, table) for owner in table.owners_of(variable)
        }
    return table


def _blank(variable, table):
    if variable.by:
        return dict.fromkeys(table.keys_of(variable), 0)
    if variable.type.is_list:
        return []
    return NONE if variable.type.may_be_none else 0


def _listed(variable, value):
    if variable.by:
        return list(value.values())
    return list(value) if variable.type.is_list else [value]


def position(table):
    """The zones by `(name, owner, slot)`, and the variables, as lists, by `(name, owner)`."""
    zones = {(zone.name, *rest): cards.copy() for (zone, *rest), cards in table.zones.items()}
    return zones | {
        (variable.name, owner): _listed(variable, value)
        for (variable, owner), value in table.variables.items()
    }


def reset(evaluator, variables):
    owned = [(each, owner) for each in variables for owner in evaluator.table.owners_of(each)]
    for variable, owner in owned:
        evaluator.table.variables[variable, owner] = _blank(variable, evaluator.table)
    for variable, owner in owned:
        if variable.start:
            start = evaluator.kept(variable.start, {variable.subject: owner})
            evaluator.table.variables[variable, owner] = start
