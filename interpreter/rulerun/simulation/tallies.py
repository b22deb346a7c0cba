"""The author's own figures, as a summary and a file of rows name them."""

from collections.abc import Collection, Sequence
from typing import TypeVar

from rulerun.model.tallies import Cell

_Figure = TypeVar("_Figure")


def by_name(cells: Sequence[Cell], figures: Sequence[_Figure]) -> dict[str, object]:
    """A figure for each tally: in a dict if it has keys, and those in a list if it has owners."""
    owned: dict[tuple[str, int | None], object] = {}
    keyed: dict[tuple[str, int | None], dict[str, _Figure]] = {}
    for cell, figure in zip(cells, figures, strict=True):
        whose = cell.name, cell.owner
        if cell.key is None:
            owned[whose] = figure
        else:
            owned[whose] = keyed.setdefault(whose, {})
            keyed[whose][cell.key] = figure
    named: dict[str, object] = {}
    lists: dict[str, list[object]] = {}
    for (name, owner), value in owned.items():
        if owner is None:
            named[name] = value
        else:
            named[name] = lists.setdefault(name, [])
            lists[name].append(value)
    return named


def column_names(cells: Sequence[Cell], taken: Collection[str]) -> list[str]:
    """`wars`, `tricks_0` or `played_QS`, with `tally_` in front until no other column has it."""
    used, names = set(taken), []
    for cell in cells:
        name = "_".join(str(part) for part in (cell.name, cell.owner, cell.key) if part is not None)
        while name in used:
            name = f"tally_{name}"
        used.add(name)
        names.append(name)
    return names
