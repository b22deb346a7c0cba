"""Has the workers of a Dask cluster play the parts of a run.

Every part carries its whole plan, the definition's text included. Nothing is kept on a worker, so
the scheduler can give the parts of one that dies to any other.

Bytecode can crash another version of Python, so our functions travel by name. The name is inside
bytes that only a worker unpickles, so the scheduler need not have rulerun.
"""

import io
import logging
import pickle
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.metadata import PackageNotFoundError, version
from types import CodeType
from typing import Any, Generic
from uuid import uuid4

from rulerun.diagnostics.errors import ClusterError, RuleError, RulerunError, SetupError
from rulerun.diagnostics.phrases import how_to_install, one_line
from rulerun.simulation.parts import PATIENCE, Found, Part, Task

CONNECT_SECONDS = 10.0
_RECOUNT_SECONDS = 2.0
_PYTHON = f"{sys.implementation.name} {sys.version_info.major}.{sys.version_info.minor}"


class Cluster(Generic[Found]):
    def __init__(self, task: Task[Found], cluster: object) -> None:
        """`cluster` is a scheduler's address, or a `distributed.Client`, which is left open."""
        try:
            import distributed
        except ImportError:
            raise ClusterError(f"a cluster needs Dask; {how_to_install('cluster')}") from None
        self._owns_client = not isinstance(cluster, distributed.Client)
        if self._owns_client and not (isinstance(cluster, str) and cluster.strip()):
            raise SetupError("a cluster is its scheduler's address, as in tcp://host:8786")
        self._task, self._version = task, _installed()
        self._order, self._python = _pickled(task)
        self._client: Any = cluster
        if self._owns_client:
            with _explained(f"cannot reach a Dask scheduler at {cluster}"):
                connect: Any = distributed.Client
                self._client = connect(cluster, timeout=CONNECT_SECONDS, set_as_default=False)
        self._futures: set[Any] = set()
        self._threads, self._counted_at = -1, -_RECOUNT_SECONDS

    def width(self) -> int:
        if time.monotonic() - self._counted_at >= _RECOUNT_SECONDS:
            with _explained():
                threads = sum(self._client.nthreads().values())
            if self._threads and not threads:
                logging.getLogger("rulerun").warning("The cluster has no workers; waiting for one.")
            self._threads, self._counted_at = threads, time.monotonic()
        return max(1, self._threads)

    def part_seconds(self) -> float:
        # Fetching a part takes some milliseconds, and they are fetched one by one.
        return max(0.25, 0.02 * self._threads)

    def submit(self, numbers: range) -> Callable[[], Part[Found] | None]:
        errand = pickle.dumps(_Errand(self._version, self._python, self._order, numbers))
        with _explained():
            future = self._client.submit(
                pickle.loads, errand, key=f"rulerun-{uuid4().hex}", priority=-numbers.start
            )
        self._futures.add(future)
        ready = threading.Event()
        future.add_done_callback(lambda _: ready.set())

        def awaited() -> Part[Found] | None:
            # A part that was ready is pending again if its worker has died since.
            if not ready.wait(PATIENCE):
                return None
            with _explained():
                try:
                    part: Part[Found] = pickle.loads(future.result(PATIENCE))
                except TimeoutError:
                    return None
                except ImportError as error:
                    found = "none" if error.name == "rulerun" else f"another version: {error}"
                    raise _wrong_version(self._version, found) from None
            self._futures.discard(future)
            return self._with_local_names(part, numbers)

        return awaited

    def _with_local_names(self, part: Part[Found], numbers: range) -> Part[Found]:
        """A worker does not know where the files are, so a failed game is played again here."""
        if isinstance(part.failure, RuleError):
            failed = numbers[part.games :][:1]
            again = self._task.play(failed, threading.Event())
            part.failure = again.failure or part.failure
        return part

    def close(self) -> None:
        if self._owns_client:
            self._client.close()
        elif self._futures and self._client.status == "running":
            self._client.cancel(list(self._futures))


@contextmanager
def _explained(what: str = "the cluster could not go on") -> Iterator[None]:
    try:
        yield
    except RulerunError:
        raise
    except (Exception, CancelledError) as error:
        raise ClusterError(f"{what} ({one_line(str(error)) or type(error).__name__})") from error


@cache
def _installed() -> str:
    try:
        return version("rulerun")
    except PackageNotFoundError:
        return "none"


def _wrong_version(wanted: str, found: str) -> RuntimeError:
    return RuntimeError(f"a worker needs rulerun {wanted}, and has {found}")


def _pickled(task: Task[Found]) -> tuple[bytes, str | None]:
    """Its bytes, and the Python that they need if they hold a bot's bytecode."""
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        python: str | None = None

        def reducer_override(self, value: object) -> object:
            if isinstance(value, CodeType):
                self.python = _PYTHON
            return super().reducer_override(value)

    pickler = Pickler(order := io.BytesIO())
    try:
        pickler.dump(task)
    except (pickle.PicklingError, TypeError) as error:
        raise SetupError(f"a bot for a cluster must pickle: {error}") from None
    return order.getvalue(), pickler.python


@dataclass(frozen=True)
class _Errand:
    """Unpickling it calls `work`, and gives what that returns."""

    version: str
    python: str | None
    order: bytes
    numbers: range

    def __reduce__(self) -> tuple[object, ...]:
        return work, (self.version, self.python, self.order, self.numbers)


def work(wanted: str, python: str | None, order: bytes, numbers: range) -> bytes:
    """What a worker does. Other versions call it too, so its name and parameters must stay."""
    import cloudpickle

    if wanted != (found := _installed()):
        raise _wrong_version(wanted, found)
    if python not in (None, _PYTHON):
        raise RuntimeError(
            f"a bot that cannot be imported needs {python}, and a worker has {_PYTHON}; "
            "put the bot in a module that the workers can import"
        )
    part: bytes = cloudpickle.dumps(_opened(order).play(numbers, threading.Event()))
    return part


@lru_cache(maxsize=4)
def _opened(order: bytes) -> Task[object]:
    try:
        opened: Task[object] = pickle.loads(order)
    except (ImportError, AttributeError) as error:
        raise RuntimeError(f"a worker cannot import a bot: {error}") from None
    return opened
