"""`rulerun test` for several files, side by side on this machine's cores."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from rulerun.simulation.batches import Stopped
from rulerun.simulation.cores import Cores
from rulerun.simulation.parts import Part, Work
from rulerun.verify.testing import Tested

Tester = Callable[..., Tested]
"""`run_tests`, given all but its `path` and its `progress`."""


class Folder:
    """Testing begins at once. The results are the same for any number of jobs."""

    def __init__(self, paths: Sequence[Path], test: Tester, jobs: int | None) -> None:
        self._work = _Testing(tuple(paths), test)
        self._cores = Cores(self._work, jobs)
        self._awaited = self._cores.submit_each(len(paths))

    def result(self, number: int, progress: Callable[[str], object]) -> Tested:
        """Waits for that of one file."""
        return self._awaited[number](lambda: progress(self._work.doing.get(number, "testing")))[0]

    def close(self) -> None:
        self._cores.close()


@dataclass(frozen=True)
class _Testing(Work[list[Tested]]):
    paths: tuple[Path, ...]
    test: Tester
    doing: dict[int, str] = field(default_factory=dict)
    """By the number of a file that this process tests."""

    def __reduce__(self) -> tuple[object, ...]:
        return _Testing, (self.paths, self.test)

    @property
    def is_native(self) -> bool:
        return False

    def prepare(self) -> list[Tested]:
        return []

    def fill(self, part: Part[list[Tested]], numbers: range, stop: threading.Event) -> None:
        for number in numbers:
            progress = partial(self._note, number, stop)
            part.found.append(self.test(self.paths[number], progress=progress))

    def _note(self, number: int, stop: threading.Event, text: str) -> None:
        if stop.is_set():
            raise Stopped
        self.doing[number] = text
