"""A lock that is never held in a forked child by a thread that the child does not have."""

import os
import threading
from contextlib import ExitStack
from weakref import WeakSet

_this_thread = threading.local()
_gates: "WeakSet[threading.RLock]" = WeakSet()
"""One for each thread, which holds it while it has or waits for any `ForkSafeLock`."""
_enrolling = threading.RLock()


def _gate() -> threading.RLock:
    if not hasattr(_this_thread, "gate"):
        with _enrolling:
            _this_thread.gate = threading.RLock()
            _gates.add(_this_thread.gate)
    gate: threading.RLock = _this_thread.gate
    return gate


class ForkSafeLock:
    """A re-entrant lock. A fork waits until no other thread holds one.

    So the child finds the guarded work whole, and with it any lock that wasmtime took meanwhile.
    """

    def __init__(self) -> None:
        self._lock = threading.RLock()

    def __enter__(self) -> None:
        with ExitStack() as if_interrupted:
            if_interrupted.enter_context(_gate())
            self._lock.acquire()
            if_interrupted.pop_all()

    def __exit__(self, *_: object) -> None:
        self._lock.release()
        _gate().release()


def _before_fork() -> None:
    held = _this_thread.held = ExitStack()
    held.enter_context(_enrolling)
    for gate in list(_gates):
        held.enter_context(gate)


def _after_fork() -> None:
    _this_thread.held.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before_fork, after_in_parent=_after_fork, after_in_child=_after_fork
    )
