"""Makes the moves that no person does, and ends pauses, at a pace that people can follow."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from functools import partial

from rulerun.diagnostics.errors import RecordError
from rulerun.web.seating import PACES
from rulerun.web.table import Table

# In seconds, at the normal pace.
_BOT_TURN = 0.8
_REPLY = 0.4
_PAUSE = 1.3
_SAYING = 0.9
_MOST_READING = 10.0
_RETRY = 5.0


async def keep_playing(table: Table) -> None:
    """Until it is cancelled. Nothing goes on while nobody is connected."""
    while True:
        try:
            await _next_step(table)
        except Exception as error:
            table.fail(error)
            # A full disk may clear, but a rule that has failed would fail again.
            await _wait(table, _RETRY if isinstance(error, RecordError) else None)


async def _next_step(table: Table) -> None:
    """Any change to the table while this waits makes it start afresh."""
    async with table.lock:
        table.changed.clear()
        session, pace = table.session, PACES[table.seating.pace]
        is_on = bool(table.listeners) and not table.presenter.is_over
        is_timed = session.is_paused and table.is_automatic
        seat, state, is_window = session.to_move, session.state, session.is_window
        is_ours = seat is not None and (
            session.is_formality or table.seating.is_played_by_bot(seat)
        )
        reading = min(_MOST_READING, _SAYING * session.story.sayings)
    if not (is_on and (is_timed or is_ours)):
        await table.changed.wait()
        return
    step: Callable[[], None] = session.go_on
    wait = _PAUSE + reading
    if is_ours:
        wait = _REPLY if is_window else _BOT_TURN + reading
    due = time.monotonic() + pace * wait
    if is_ours:
        told = len(session.troubles)
        step = partial(session.play, await table.think(session.bot_move, state))
        if len(session.troubles) > told:
            table.announce()
    await _wait(table, due - time.monotonic())
    async with table.lock:
        if not table.changed.is_set():
            await table.change(step)


async def _wait(table: Table, seconds: float | None) -> None:
    """Waits so long, unless the table changes first."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await table.changed.wait()
