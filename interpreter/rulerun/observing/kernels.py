"""What the observer needs of memory besides whole words, as WebAssembly text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

_FIRST, _SECOND = (f"(i32.wrap_i64 (local.get {at}))" for at in range(2))
_GROUP = 8
"""So many narrow words go in one vector."""


class Stretch(NamedTuple):
    """Words of a record, by where they begin in the whole of memory."""

    start: int
    size: int
    is_narrow: bool
    """Each fits in 16 bits, and they come in whole groups."""

    @property
    def packed(self) -> int:
        return self.size // 4 if self.is_narrow else self.size


def stretches(start: int, count: int, narrow: range) -> list[Stretch]:
    """Cuts some words around those of them that are narrow."""
    end = narrow.start + len(narrow) // _GROUP * _GROUP
    parts = [(start, narrow.start, False), (narrow.start, end, True), (end, start + count, False)]
    return [
        Stretch(first, stop - first, is_narrow) for first, stop, is_narrow in parts if stop > first
    ]


def kernels(scratch: int, record: Sequence[Stretch]) -> dict[str, tuple[int, str]]:
    """By name: how many parameters, and the text. `scratch` is the byte where that begins.

    A batch spends most of its time waiting for memory, so it keeps its records packed.
    """
    entry = f"offset={scratch} (i32.shl {_FIRST} (i32.const 2))"
    number = "(f32.demote_f64 (f64.convert_i64_s (local.get 1)))"
    start = f"(i32.add {_FIRST} (i32.const {scratch}))"
    return {
        "put_float": (2, f"(f32.store {entry} {number})"),
        "add_one": (1, f"(f32.store {entry} (f32.add (f32.load {entry}) (f32.const 1)))"),
        "put_byte": (1, f"(i32.store8 offset={scratch} {_FIRST} (i32.const 1))"),
        "clear_bytes": (2, f"(memory.fill {start} (i32.const 0) {_SECOND})"),
        "pack_record": (1, " ".join(_copying(scratch, record, is_packing=True))),
        "unpack_record": (1, " ".join(_copying(scratch, record, is_packing=False))),
    }


def _copying(scratch: int, record: Sequence[Stretch], is_packing: bool) -> Iterator[str]:
    packed, whole = "(local.get $packed)", "(local.get $whole)"
    yield "(local $packed i32) (local $whole i32)"
    yield f"(local.set $packed (i32.add (i32.shl {_FIRST} (i32.const 3)) (i32.const {scratch})))"
    for stretch in record:
        yield f"(local.set $whole (i32.const {8 * stretch.start}))"
        if stretch.is_narrow:
            more = f"(i32.lt_u {whole} (i32.const {8 * (stretch.start + stretch.size)}))"
            group = _narrowed(packed, whole) if is_packing else _widened(packed, whole)
            onward = f"{_advance('packed', 16)} {_advance('whole', 64)}"
            yield f"(loop {group} {onward} (br_if 0 {more}))"
        else:
            ends = (packed, whole) if is_packing else (whole, packed)
            yield f"(memory.copy {' '.join(ends)} (i32.const {8 * stretch.size}))"
            yield _advance("packed", 8 * stretch.size)


def _advance(name: str, count: int) -> str:
    return f"(local.set ${name} (i32.add (local.get ${name}) (i32.const {count})))"


def _narrowed(packed: str, whole: str) -> str:
    """Each of two lanes gets four words, side by side."""
    vector = "(v128.const i64x2 0 0)"
    for at in range(4):
        high = f"(i64x2.shl (v128.load offset={16 * at} {whole}) (i32.const 48))"
        vector = f"(v128.or {vector} (i64x2.shr_u {high} (i32.const {16 * at})))"
    return f"(v128.store {packed} {vector})"


def _widened(packed: str, whole: str) -> str:
    highs = (f"(i64x2.shl (v128.load {packed}) (i32.const {16 * at}))" for at in range(4))
    words = (f"(i64x2.shr_s {high} (i32.const 48))" for high in highs)
    return " ".join(
        f"(v128.store offset={16 * at} {whole} {each})" for at, each in enumerate(words)
    )
