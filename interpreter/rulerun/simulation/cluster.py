"""Has the workers of a Dask cluster play the parts of a run.

Every part carries its whole plan, the definition's text included. Nothing is kept on a worker, so
the scheduler can give the parts of one that dies to any other.
"""

import logging
import pickle
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import lru_cache
from importlib.metadata import version
from typing import Any, Generic

from rulerun.diagnostics.errors import ClusterError, RuleError, RulerunError, SetupError
from rulerun.diagnostics.phrases import how_to_install, one_line
from rulerun.simulation.parts import PATIENCE, Found, Part, Task

CONNECT_SECONDS = 10.0
_RECOUNT_SECONDS = 2.0


class Cluster(Generic[Found]):
    def __init__(self, task: Task[Found], cluster: object) -> None:
        """`cluster` is a scheduler's address, or a `distributed.Client`, which is left open."""
        try:
            import cloudpickle
            import distributed
        except ImportError:
            raise ClusterError(f"a cluster needs Dask; {how_to_install('cluster')}") from None
        self._owns_client = not isinstance(cluster, distributed.Client)
        if self._owns_client and not (isinstance(cluster, str) and cluster.strip()):
            raise SetupError("a cluster is its scheduler's address, as in tcp://host:8786")
        try:
            self._order = version("rulerun"), cloudpickle.dumps(task)
        except (pickle.PicklingError, TypeError) as error:
            raise SetupError(f"a bot for a cluster must pickle: {error}") from None
        self._task, self._errand = task, _errand()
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
        with _explained():
            future = self._client.submit(
                self._errand, *self._order, numbers, pure=False, priority=-numbers.start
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


def _errand() -> Callable[[str, bytes, range], bytes]:
    """An inner function travels by value, so the scheduler need not have rulerun."""

    def simulate(wanted: str, order: bytes, numbers: range) -> bytes:
        from importlib.metadata import PackageNotFoundError, version

        try:
            found = version("rulerun")
        except PackageNotFoundError:
            found = "none"
        if found != wanted:
            raise RuntimeError(f"a worker needs rulerun {wanted}, and has {found}")
        from rulerun.simulation.cluster import work

        return work(order, numbers)

    return simulate


def work(order: bytes, numbers: range) -> bytes:
    """What a worker does."""
    import cloudpickle

    part: bytes = cloudpickle.dumps(_opened(order).play(numbers, threading.Event()))
    return part


@lru_cache(maxsize=4)
def _opened(order: bytes) -> Task[object]:
    opened: Task[object] = pickle.loads(order)
    return opened
