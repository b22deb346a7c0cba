"""All that a seat has seen, as a list for its view that is cheap however long the game is."""

from collections.abc import Callable, Iterator
from typing import Any, SupportsIndex

from rulerun.engine.shared_list import SharedList, joined
from rulerun.views.chapters import Chapter
from rulerun.views.happenings import Json


class _Original(dict[str, Any]):
    """An entry that many views hold. It is never handed out, and so it never changes."""

    __slots__ = ("_nested",)

    def __init__(self, entry: Json) -> None:
        super().__init__(entry)
        self._nested = tuple(key for key in entry if isinstance(entry[key], (list, dict)))
        """The keys of its lists and objects, none of which holds another."""

    def copy(self) -> Json:
        entry = {**self}
        for key in self._nested:
            entry[key] = entry[key].copy()
        return entry


_REMEMBERED = 10_000
_known: dict[str, _Original] = {}


def _original(entry: Json) -> _Original:
    """Equal entries have one, so that listing a long history touches little memory."""
    if (original := _known.get(key := repr(entry))) is None:
        if len(_known) > _REMEMBERED:
            _known.clear()
        original = _known[key] = _Original(entry)
    return original


def _after_copying(method: Callable[..., Any]) -> Any:
    """A method of `list` that would hand out originals, made safe by first copying them all."""

    def safely(self: "History", *arguments: Any, **keywords: Any) -> Any:
        self.copy_originals()
        return method(self, *arguments, **keywords)

    return safely


class History(list[Json]):
    """Behaves as a list of fresh copies, but copies each entry only when it is first taken out.

    Until then it holds the original, so that code in C which reads the list directly finds it
    whole. A copy or a pickle of it is an ordinary list.
    """

    __slots__ = ()

    def _entry(self, index: SupportsIndex) -> Json:
        entry = super().__getitem__(index)
        if type(entry) is _Original:
            entry = self[index] = entry.copy()
        return entry

    def copy_originals(self) -> None:
        self[:] = list(self)

    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        if isinstance(index, slice):
            return [self._entry(each) for each in range(len(self))[index]]
        return self._entry(index)

    def __iter__(self) -> Iterator[Json]:
        for index, entry in enumerate(super().__iter__()):
            if type(entry) is _Original:
                entry = self[index] = entry.copy()
            yield entry

    def __reversed__(self) -> Iterator[Json]:
        for index in reversed(range(len(self))):
            if index >= len(self):
                return
            yield self._entry(index)

    def pop(self, index: SupportsIndex = -1) -> Json:
        entry = super().pop(index)
        return entry.copy() if type(entry) is _Original else entry

    def __add__(self, other: Any) -> Any:
        return list(self) + other

    def __radd__(self, other: object) -> Any:
        """The list on the left then adds in its own way, which for `+=` is in place."""
        self.copy_originals()
        return NotImplemented

    copy = _after_copying(list.copy)
    sort = _after_copying(list.sort)
    __mul__ = _after_copying(list.__mul__)
    __rmul__ = _after_copying(list.__rmul__)
    __imul__ = _after_copying(list.__imul__)

    def __reduce_ex__(self, _protocol: SupportsIndex) -> tuple[Any, ...]:
        return list, (), None, iter(self)


def history_of(chapter: Chapter, seat: int | None) -> list[Json]:
    """Up to the end of this chapter. It is the caller's own, to keep or to change."""
    history = History()
    chapter.carried(_originals, seat).add_to(history)
    return history


def _originals(
    before: SharedList[Json] | None, chapter: Chapter, seat: int | None
) -> SharedList[Json]:
    return joined(before, [_original(each.json()) for each in chapter.happenings(seat)])
