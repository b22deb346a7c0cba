"""The referee's look at a game in progress: any variable or zone by name, secrets and all."""

from collections.abc import Sequence
from typing import Any, TypeVar

from rulerun.diagnostics.errors import UnknownName
from rulerun.diagnostics.phrases import either, quoted
from rulerun.engine.notation import Card
from rulerun.engine.play import Play
from rulerun.engine.rules import Rules
from rulerun.model.tallies import keys_of
from rulerun.model.values import Holder

_Held = TypeVar("_Held", bound=Holder)


def value_of(play: Play, name: str, seat: int | None) -> Any:
    """See `State.value`."""
    rules = play.rules
    variable = _named(rules.setup.program.variables, name, "variable")
    driver, keys = play.loaded(), keys_of(rules.setup, variable)
    cells = range(driver.machine.layout.cells(variable))
    values: list[Any] = [
        rules.notation.values(variable.type, driver.cell(variable, n)) for n in cells
    ]
    if variable.is_mark:
        return list(zip(rules.notation.cards, values, strict=True))
    if variable.by:
        starts = cells[:: len(keys)]
        values = [dict(zip(keys, values[at : at + len(keys)], strict=True)) for at in starts]
    return values if variable.per and seat is None else values[_owner(rules, variable, seat)]


def cards_in(play: Play, zone: str, seat: int | None, slot: int | str | None) -> list[Card]:
    """See `State.cards`."""
    rules, setup = play.rules, play.rules.setup
    declared = _named(setup.program.zones, zone, "zone")
    slots: Sequence[int | str] = declared.suits or range(1, setup.slots(declared) + 1)
    if slot is not None and (slot not in slots or not declared.slots):
        advice = either(str(slot), declared.suits) if declared.suits else ""
        raise UnknownName(f"{quoted(zone)} has no slot {slot!r}{advice}")
    first = setup.first_place[zone] + _owner(rules, declared, seat) * len(slots)
    driver, order = play.loaded(), -1 if declared.ordered else 1
    cards = [
        driver.cards(at)[::order] for at, each in enumerate(slots, first) if slot in (None, each)
    ]
    return [rules.notation.cards[card] for held in cards for card in held]


def _owner(rules: Rules, holder: Holder, seat: int | None) -> int:
    if seat is None and holder.per:
        raise UnknownName(f"each {holder.per} has a {quoted(holder.name)}; give a seat")
    return 0 if seat is None else rules.seat(seat) % rules.setup.owners(holder)


def _named(holders: Sequence[_Held], name: str, what: str) -> _Held:
    for holder in holders:
        if holder.name == name:
            return holder
    advice = either(str(name), [holder.name for holder in holders])
    raise UnknownName(f"no {what} is called {quoted(str(name))}{advice}")
