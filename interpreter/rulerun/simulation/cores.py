"""Plays the parts of a run on this machine's cores.

Native play needs only threads. Play that keeps Python busy has one thread, which child processes
join once the run has proved long. A child that meets any trouble, a failed game included, hands
its part back and ends, so errors are raised only here, with their files and tracebacks.

`multiprocessing` would fork a process that has threads, or else run the caller's script again.
loky's children outlive a parent that is killed, and print a traceback on Ctrl-C while they start.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from queue import PriorityQueue
from typing import IO, Any, Generic

from rulerun.diagnostics.errors import SetupError
from rulerun.engine.seeds import whole_number
from rulerun.simulation.parts import PATIENCE, Found, Part, Work

HEAD_START = 0.3
"""Seconds before the first child is started. Each of the others waits a tenth of this longer."""
_MOST_JOBS = 1024
_CLOSING_SECONDS = 2.0
_CHILD = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


def job_count(jobs: int | None) -> int:
    """By default, every core that this process may use."""
    if jobs is None:
        has_affinity = hasattr(os, "sched_getaffinity")
        return len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    if not 1 <= whole_number(jobs, "the number of jobs") <= _MOST_JOBS:
        raise SetupError(f"the number of jobs must be from 1 to {_MOST_JOBS:,}")
    return int(jobs)


@dataclass(order=True)
class _Ticket:
    first: int
    numbers: range = field(compare=False)
    part: Future[Any] = field(compare=False, default_factory=Future)


class Cores(Generic[Found]):
    def __init__(self, task: Work[Found], jobs: int | None) -> None:
        self._jobs = 1 if jobs is None and not task.is_portable else job_count(jobs)
        self._has_children = task.is_portable and not task.is_native
        self._task, self._stop = task, threading.Event()
        self._waiting: PriorityQueue[_Ticket] = PriorityQueue()
        self._threads: list[threading.Thread] = []
        self._children: list[subprocess.Popen[bytes]] = []
        task.prepare()

    def width(self) -> int:
        return self._jobs

    def part_seconds(self) -> float:
        return 0.05 if self._task.is_native else 0.2

    def submit(self, numbers: range) -> Callable[[], Part[Found] | None]:
        self._waiting.put(ticket := _Ticket(numbers.start, numbers))
        if len(self._threads) < self._jobs:
            work = self._feed_child if self._has_children and self._threads else self._play_here
            self._threads.append(threading.Thread(target=work, name="rulerun", daemon=True))
            self._threads[-1].start()
        return lambda: ticket.part.result() if wait([ticket.part], PATIENCE).done else None

    def submit_each(self, count: int) -> list[Callable[[Callable[[], object]], Found]]:
        """Jobs 0 to `count - 1` all at once, since one may take as long as twenty others.

        Each function waits for what its job finds, and meanwhile calls the one that it is given.
        """
        return [partial(_found, self.submit(range(at, at + 1))) for at in range(count)]

    def close(self) -> None:
        self._stop.set()
        for _ in self._threads:
            self._waiting.put(_Ticket(-1, range(0)))
        for child in self._children:
            child.kill()
        deadline = time.monotonic() + _CLOSING_SECONDS
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))

    def _tickets(self) -> Iterator[_Ticket]:
        while (ticket := self._waiting.get()).numbers:
            yield ticket

    def _play_here(self) -> None:
        for ticket in self._tickets():
            try:
                ticket.part.set_result(self._task.play(ticket.numbers, self._stop))
            except BaseException as error:
                ticket.part.set_exception(error)

    def _feed_child(self) -> None:
        place = self._threads.index(threading.current_thread())
        if self._stop.wait(HEAD_START * (1 + (place - 1) / 10)):
            return
        command, pipe = [sys.executable, "-P", "-c", _CHILD, *map(str, sys.path)], subprocess.PIPE
        with (
            suppress(OSError, EOFError, pickle.UnpicklingError),
            subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True) as child,
        ):
            self._children.append(child)
            if not self._stop.is_set():
                self._hand_out(child)

    def _hand_out(self, child: subprocess.Popen[bytes]) -> None:
        def ask(question: object) -> object:
            assert child.stdin and child.stdout
            _send(question, child.stdin)
            return pickle.load(child.stdout)

        ask(self._task)
        for ticket in self._tickets():
            try:
                ticket.part.set_result(ask(ticket.numbers))
            finally:
                if not ticket.part.done():
                    self._waiting.put(ticket)


def _found(ready: Callable[[], Part[Found] | None], waiting: Callable[[], object]) -> Found:
    while (part := ready()) is None:
        waiting()
    if part.failure:
        raise part.failure
    return part.found


def _send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def serve() -> None:
    """What a child does, until its parent closes the pipe or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(100_000)  # Compiling makes many objects and little garbage.
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # A bot that reads or prints must not get at the pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    with suppress(Exception), questions, answers:
        task: Work[object] = pickle.load(questions)
        task.prepare()
        _send(None, answers)
        while not (part := task.play(pickle.load(questions), threading.Event())).failure:
            _send(part, answers)
