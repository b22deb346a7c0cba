"""Runs a machine program as WebAssembly, which wasmtime compiles and keeps in a sandbox."""

import ctypes
import hashlib
import struct
import sys
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial

import wasmtime

from rulerun.backends.wat import PAGE, space_starts, wat_source
from rulerun.diagnostics.errors import RuleError
from rulerun.ir.nodes import Module, Space


class _LeftAtExit:
    """wasmtime's own module may be gone by then, and freeing would print a traceback."""

    def __del__(self, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        if not is_finalizing():
            super().__del__()  # type: ignore[misc]


class _Engine(_LeftAtExit, wasmtime.Engine): ...


class _Module(_LeftAtExit, wasmtime.Module): ...


class _Store(_LeftAtExit, wasmtime.Store): ...


def _config() -> wasmtime.Config:
    """Keeps wasmtime from starting threads, which a forked child would wait on for ever.

    It has a pool of them to compile with, and on macOS one more to hear of traps by a Mach port.
    """
    config = wasmtime.Config()
    config.parallel_compilation = False
    config.macos_use_mach_ports = False
    return config


# Made on import, so that threads cannot race to make two: a module runs only in its own engine.
_ENGINE = _Engine(_config())


class NativeProgram:
    def __init__(self, module: Module, exports: Iterable[str]) -> None:
        self.module = module
        self.starts = space_starts(module)
        self.source = wat_source(module, set(exports))
        self.compiled = _Module(_ENGINE, self.source)

    @cached_property
    def digest(self) -> str:
        """Programs with the same digest do the same."""
        return hashlib.sha256(repr((self.source, self.module.tables)).encode()).hexdigest()

    def instantiate(self, spare: int = 0) -> "NativeInstance":
        return NativeInstance(self, spare)


class NativeInstance:
    def __init__(self, program: NativeProgram, spare: int) -> None:
        self.program = program
        self._module = module = program.module
        self._store = _Store(_ENGINE)
        self._exports = wasmtime.Instance(self._store, program.compiled, []).exports(self._store)
        memory = self._exports["memory"]
        assert isinstance(memory, wasmtime.Memory)
        memory.grow(self._store, -(-8 * spare // PAGE))
        # The memory never grows again, so it never moves. It lasts as long as the store, so the
        # buffer that every view refers to holds on to that.
        buffer = memory.get_buffer_ptr(self._store)
        vars(buffer)["store"] = self._store
        self._words = memoryview(buffer).cast("B").cast("q")
        sizes = module.state_size, module.scratch_size, len(module.tables)
        starts = zip(program.starts.values(), sizes, strict=True)
        self._spaces = [self._words[start : start + size] for start, size in starts]
        end = program.starts[Space.TABLES] + len(module.tables)
        self.spare, self.spare_at = (
            self._words[end : end + spare],
            end - program.starts[Space.SCRATCH],
        )
        """Words that come after all else, and where they begin as an address in scratch."""
        self._block = self._spaces[Space.STATE].cast("B")
        self.save: Callable[[], bytes] = self._block.tobytes
        self.restore: Callable[[bytes], None] = partial(self._block.__setitem__, slice(None))
        self.write(Space.TABLES, 0, module.tables)

    def function(self, name: str) -> Callable[..., int]:
        exported, store = self._exports[name], self._store
        assert isinstance(exported, wasmtime.Func)
        failure = partial(_failure, self._words, self._module)
        try:
            return _direct(store, exported, len(self._module.functions[name].parameters), failure)
        except (AttributeError, ImportError):
            return _typed(store, exported, failure)

    def words(self, space: Space) -> Sequence[int]:
        return self._spaces[space]

    def write(self, space: Space, start: int, words: Sequence[int]) -> None:
        self._spaces[space][start : start + len(words)] = array("q", words)

    def writer(self, space: Space, start: int, count: int) -> Callable[..., None]:
        return partial(struct.Struct(f"{count}q").pack_into, self._spaces[space], 8 * start)


def _failure(words: memoryview, module: Module) -> Exception:
    failure, words[0] = words[0], 0
    if not failure:
        return RuntimeError("the machine program trapped without naming a rule")
    return RuleError(module.failures[failure - 1])


def _typed(
    store: wasmtime.Store, function: wasmtime.Func, failure: Callable[[], Exception]
) -> Callable[..., int]:
    def call(*arguments: int) -> int:
        try:
            return int(function(store, *arguments))
        except wasmtime.Trap:
            raise failure() from None

    return call


def _direct(
    store: wasmtime.Store,
    function: wasmtime.Func,
    parameters: int,
    failure: Callable[[], Exception],
) -> Callable[..., int]:
    """A call through wasmtime's C interface: one microsecond, where `_typed` takes thirty.

    `failure` refers to the memory, which keeps the store alive.
    The Python package keeps the handles private, so `_typed` stands in if they should ever move.
    """
    from wasmtime._ffi import dll

    enter, delete_trap = dll["wasmtime_func_call_unchecked"], dll["wasm_trap_delete"]
    enter.restype, delete_trap.restype = ctypes.c_void_p, None
    # A value takes two words, and the result is left in place of the first argument.
    count = max(1, parameters)
    values, trap = (ctypes.c_int64 * (2 * count))(), ctypes.c_void_p()
    # Converted here, or ctypes would convert them at every call.
    context = ctypes.c_void_p.from_param(ctypes.cast(store._context(), ctypes.c_void_p).value)
    given = ctypes.byref(values), ctypes.c_size_t.from_param(count), ctypes.byref(trap)
    run = partial(enter, context, ctypes.byref(function._func), *given)

    words = memoryview(values).cast("B").cast("q")
    write = partial(struct.Struct("q8x" * parameters).pack_into, words, 0)

    def call() -> int:
        if run() or trap:
            if trap:
                delete_trap(trap)
                trap.value = None
            raise failure()
        return words[0]

    def call_with(*arguments: int) -> int:
        write(*arguments)
        return call()

    return call_with if parameters else call
