"""A list that only grows, and that is as cheap to copy when it is long as when it is short."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeVar, overload

_Item = TypeVar("_Item")
_CHUNK = 64
"""A copy costs up to this many items, and a full chunk costs one for each earlier chunk."""


class SharedList(Sequence[_Item]):
    """Copies share the full chunks, which never change."""

    __slots__ = ("_chunks", "_rest")

    def __init__(self) -> None:
        self._chunks: tuple[tuple[_Item, ...], ...] = ()
        self._rest: list[_Item] = []

    def append(self, item: _Item) -> None:
        self._rest.append(item)
        if len(self._rest) == _CHUNK:
            self._chunks, self._rest = (*self._chunks, tuple(self._rest)), []

    def extend(self, items: Iterable[_Item]) -> None:
        for item in items:
            self.append(item)

    def copy(self) -> "SharedList[_Item]":
        twin: SharedList[_Item] = SharedList()
        twin._chunks, twin._rest = self._chunks, self._rest.copy()
        return twin

    def add_to(self, items: list[_Item]) -> None:
        """Several times as fast as `items.extend(self)`."""
        for chunk in self._chunks:
            items += chunk
        items += self._rest

    def __len__(self) -> int:
        return _CHUNK * len(self._chunks) + len(self._rest)

    @overload
    def __getitem__(self, index: int) -> _Item: ...

    @overload
    def __getitem__(self, index: slice) -> list[_Item]: ...

    def __getitem__(self, index: int | slice) -> _Item | list[_Item]:
        places = range(len(self))
        if isinstance(index, slice):
            return [self._at(place) for place in places[index]]
        return self._at(places[index])

    def _at(self, place: int) -> _Item:
        chunk, offset = divmod(place, _CHUNK)
        return self._chunks[chunk][offset] if chunk < len(self._chunks) else self._rest[offset]

    def __iter__(self) -> Iterator[_Item]:
        return chain(*self._chunks, self._rest)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SharedList | list):
            return NotImplemented
        return list(self) == list(other)

    def __repr__(self) -> str:
        return f"SharedList({list(self)})"


def joined(first: SharedList[_Item] | None, more: Iterable[_Item]) -> SharedList[_Item]:
    """A new list, which leaves `first` as it is."""
    whole: SharedList[_Item] = first.copy() if first else SharedList()
    whole.extend(more)
    return whole
