"""What the printer calls the words of a machine program's memory."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from rulerun.diagnostics.phrases import one_line
from rulerun.ir.nodes import Const, Load, Module, Space

_UNNAMED = {Space.STATE: "kept", Space.SCRATCH: "temp", Space.TABLES: "table"}


@dataclass(frozen=True)
class Meaning:
    """What a region of memory is for."""

    name: str = ""
    indices: Sequence[str] = ()
    """What each of its words belongs to."""
    values: Sequence[str] = ()
    """What each number in a word stands for, from 0."""


@dataclass(frozen=True)
class Glossary:
    """What only the maker of a program knows of it."""

    regions: Mapping[tuple[Space, int], Meaning] = field(default_factory=dict)
    functions: Mapping[str, str] = field(default_factory=dict)
    """What each is for."""
    events: Sequence[str] = ()


@dataclass(frozen=True)
class NamedRegion:
    space: Space
    start: int
    size: int
    meaning: Meaning


class UniqueNames:
    """The second `card` is `card#2`."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def new(self, name: str) -> str:
        name = one_line(name)
        self._uses[name] += 1
        return name if self._uses[name] == 1 else f"{name}#{self._uses[name]}"


class Memory:
    """Finds the region that a word lies in. Each region has a name that no other has."""

    def __init__(self, module: Module, glossary: Glossary) -> None:
        self._regions: dict[Space, list[NamedRegion]] = {space: [] for space in Space}
        names, unnamed = UniqueNames(), Counter[Space]()
        for (space, start), region in module.regions.items():
            meaning = glossary.regions.get((space, start), Meaning())
            name = meaning.name or region.name
            if not name:
                unnamed[space] += 1
                local = module.names.get(Load(space, Const(start))) if region.size == 1 else None
                name = f"{_UNNAMED[space]}.{local or unnamed[space]}"
            meaning = replace(meaning, name=names.new(name))
            self._regions[space].append(NamedRegion(space, start, region.size, meaning))

    def at(self, space: Space, address: int) -> NamedRegion | None:
        regions = self._regions[space]
        after = bisect_right(regions, address, key=lambda region: region.start)
        if after and address < regions[after - 1].start + regions[after - 1].size:
            return regions[after - 1]
        return None
