"""Progress on standard error: a bar or a line on a terminal, and now and then a line in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rulerun.diagnostics.phrases import inert, one_line

_FIRST_WAIT, _LONGEST_WAIT = 4.0, 60.0
"""In seconds. The wait between lines in a log doubles."""


def _log() -> Callable[[str], None]:
    """Gives a function that prints only when it has been silent for a while."""
    last, wait = time.monotonic(), _FIRST_WAIT

    def tell(text: str) -> None:
        nonlocal last, wait
        if (now := time.monotonic()) - last >= wait:
            last, wait = now, min(2 * wait, _LONGEST_WAIT)
            print(inert(one_line(text)), file=sys.stderr, flush=True)

    return tell


@contextmanager
def status_line(subject: str) -> Iterator[Callable[[str], None]]:
    """Gives a function to call with what is being done, for work of no known length."""
    if not sys.stderr.isatty():
        tell = _log()
        yield lambda text: tell(subject + text)
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("") as status:
        yield lambda text: status.update(Text(inert(one_line(subject + text))))


@contextmanager
def progress_bar(
    total: float, counts: str = "", in_logs: bool = False
) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with how much is done. `counts` names the unit, to show numbers.

    What is not a terminal gets a line now and then, or with `in_logs` one at each quarter.
    """
    if not sys.stderr.isatty():
        told, log = -1, _log()

        def tell(done: float) -> None:
            nonlocal told
            if not in_logs:
                log(f"{done:,.0f} of {total:,} {counts}" if counts else f"{done / total:.0%} done")
            elif (quarter := int(4 * done / total)) > told:
                told = quarter
                print(f"{quarter / 4:.0%} played", file=sys.stderr, flush=True)

        yield tell
        return
    from rich import progress
    from rich.console import Console

    amount = f"{{task.completed:,.0f}} of {total:,} {counts}" if counts else ""
    columns = progress.BarColumn(), progress.TaskProgressColumn(), progress.TextColumn(amount)
    with progress.Progress(
        *columns,
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=4,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda done: bar.update(task, completed=done)
