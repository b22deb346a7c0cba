"""A table in play: who is listening, whose move is taken, and when bots and pauses go on."""

import asyncio
import contextlib
import json
import logging
import os
import time
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from typing import TypeVar

from rulerun.api.state import State
from rulerun.bots.search import Thought
from rulerun.bots.seats import HUMAN
from rulerun.diagnostics.errors import DefinitionError, RecordError, RuleError, RulerunError
from rulerun.engine.moves import Move
from rulerun.session.hints import reasons
from rulerun.session.session import Session, Viewer
from rulerun.views.happenings import Json
from rulerun.web import limits
from rulerun.web.catalogue import finding
from rulerun.web.descriptions import description
from rulerun.web.presenter import Presenter
from rulerun.web.requests import Refused
from rulerun.web.store import PACES, Seating, Store

# In seconds, at the normal pace.
_BOT_TURN = 0.8
_REPLY = 0.4
_PAUSE = 1.3
_SAYING = 0.9
_MOST_READING = 6.0
_RETRY = 5.0

_Found = TypeVar("_Found")

log = logging.getLogger("rulerun.serve")


class Stale(Refused):
    def __init__(self) -> None:
        super().__init__("The table has moved on since then.")


class Listener:
    """One connection. A None in its outbox means that it has fallen too far behind to go on."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.outbox: asyncio.Queue[str | None] = asyncio.Queue()

    def send(self, message: Json | str) -> None:
        if self.outbox.qsize() < limits.UNSENT_MESSAGES:
            self.outbox.put_nowait(message if isinstance(message, str) else _encoded(message))
        elif self.outbox.qsize() == limits.UNSENT_MESSAGES:
            self.outbox.put_nowait(None)


def _encoded(message: Json) -> str:
    return json.dumps(message, separators=(",", ":"))


def explained(error: Exception) -> str:
    """An error for clients. What may name a path or a hidden card goes to the host alone."""
    if isinstance(error, RuleError):
        return f"A rule failed.\n{finding(error.diagnostic)['text']}"
    if isinstance(error, DefinitionError) and error.diagnostics:
        return "\n".join(finding(each)["text"] for each in error.diagnostics)
    if isinstance(error, RulerunError) and not isinstance(error, RecordError):
        return str(error)
    trace = error if os.environ.get("RULERUN_DEBUG") else None
    log.error("%s", error if isinstance(error, RecordError) else repr(error), exc_info=trace)
    what = "save or open this table" if isinstance(error, RecordError) else "do that"
    return f"The server could not {what}. Its terminal says why."


class Table:
    """Bots and pauses go on only while somebody is connected."""

    def __init__(
        self, store: Store, threads: Executor, seating: Seating, state: State, pauses_shown: int
    ) -> None:
        self._store, self._threads = store, threads
        self.seating = seating
        self._sit(state, pauses_shown)
        self.listeners: list[Listener] = []
        self._lock, self._changed = asyncio.Lock(), asyncio.Event()
        self._runner: asyncio.Task[None] | None = None
        self._ready: set[Viewer] = set()
        self._hint: tuple[str, asyncio.Future[Thought]] | None = None
        self._fault: str | None = None

    def _sit(self, state: State, pauses_shown: int) -> None:
        seating = self.seating
        self.session = Session(state, seating.kinds, self._store.record_path(seating), pauses_shown)
        self.session.skip_to_last_move()
        self.presenter = Presenter(self.session, seating.names)
        self._description = description(self.session.rules)
        # A game with no choices waits for a click, unless there is nobody to give one.
        self._is_automatic = bool(self.session.rules.decisions) or not seating.people

    @property
    def at(self) -> str:
        """Names this moment. A request that names another one is stale."""
        return f"{self.seating.round}.{self.session.story.stops}"

    @property
    def is_idle(self) -> bool:
        running = self._runner is not None and not self._runner.done()
        return not (self.listeners or running or self._lock.locked())

    async def join(self, listener: Listener) -> None:
        viewer = listener.viewer
        async with self._lock:
            most = limits.ONLOOKERS if viewer is None else limits.CONNECTIONS_TO_A_SEAT
            if sum(each.viewer == viewer for each in self.listeners) >= most:
                raise Refused(f"This link is at its limit of {most} open pages.", 429)
            listener.send(self._introduction(viewer))
            listener.send(await asyncio.to_thread(self._view, viewer, True))
            self.listeners.append(listener)
        self._announce()
        if self._runner is None or self._runner.done():
            self._runner = asyncio.create_task(self._run())

    def leave(self, listener: Listener) -> None:
        if listener in self.listeners:
            self.listeners.remove(listener)
            self._announce()
        if not self.listeners:
            self._changed.set()

    async def close(self) -> None:
        """For when the server stops. A table that everyone has left has closed by itself."""
        async with self._lock:
            if self._runner:
                self._runner.cancel()
            await asyncio.to_thread(self.session.close)

    async def resynchronise(self, listener: Listener) -> None:
        async with self._lock:
            listener.send(await asyncio.to_thread(self._view, listener.viewer, True))

    def tell(self, message: Json) -> None:
        text = _encoded(message)
        for listener in self.listeners:
            listener.send(text)

    def _introduction(self, viewer: Viewer) -> Json:
        seats = zip(self.seating.names, self.seating.kinds, strict=True)
        return {
            "type": "table",
            "seat": viewer,
            "seats": [{"name": name, "bot": None if k == HUMAN else k} for name, k in seats],
            "paces": list(PACES),
            "game": self._description,
        }

    def _view(self, viewer: Viewer, whole_account: bool) -> str:
        view = self.presenter.view(viewer, whole_account)
        return _encoded({"type": "view", "at": self.at, **view})

    def _present(self) -> set[int]:
        return {each.viewer for each in self.listeners if each.viewer is not None}

    def _announce(self) -> None:
        self.tell(
            {
                "type": "room",
                "present": sorted(self._present()),
                "pace": self.seating.pace,
                "is_automatic": self._is_automatic,
                "fault": self._fault,
                "troubles": self.session.troubles,
            }
        )

    async def _change(self, work: Callable[[], None], whole_account: bool = False) -> None:
        """Does the work in a thread, and shows everyone the result. The lock must be held."""
        viewers = {listener.viewer for listener in self.listeners}

        def views() -> dict[Viewer, str]:
            work()
            return {viewer: self._view(viewer, whole_account) for viewer in viewers}

        before = self.seating.round
        shown = await asyncio.to_thread(views)
        for listener in self.listeners:
            if self.seating.round != before:
                listener.send(self._introduction(listener.viewer))
            listener.send(shown[listener.viewer])
        self._ready.clear()
        self._changed.set()
        if self._fault or self.seating.round != before:
            self._fault = None
            self._announce()

    def _check(self, at: str) -> None:
        if at != self.at:
            raise Stale

    def _check_turn(self, seat: int, at: str) -> None:
        self._check(at)
        if seat != self.session.to_move:
            raise Refused("It is not your turn.")

    async def move(self, seat: int, at: str, move: Move | str) -> None:
        async with self._lock:
            self._check_turn(seat, at)
            await self._change(partial(self.session.play, move))

    async def objection(self, seat: int, at: str, clicks: list[str]) -> str:
        async with self._lock:
            self._check_turn(seat, at)
            presenter, state = self.presenter, self.session.state
            reason = await asyncio.to_thread(lambda: presenter.offers().objection(state, clicks))
        return presenter.drawing.text(reason)

    async def hint(self, seat: int, at: str) -> Json:
        async with self._lock:
            self._check_turn(seat, at)
            if self._hint is None or self._hint[0] != at:
                self._hint = at, self._think(self.session.hint, self.session.state)
            thinking, offers = self._hint[1], await asyncio.to_thread(self.presenter.offers)
        thought = await asyncio.shield(thinking)
        return {
            "move": thought.move.text,
            "offer": offers.offer(thought.move),
            "worths": [{"move": move.text, "worth": worth} for move, worth in thought.worths],
            "reasons": reasons(thought),
        }

    def _think(self, choose: Callable[[State], _Found], state: State) -> asyncio.Future[_Found]:
        return asyncio.get_running_loop().run_in_executor(self._threads, choose, state)

    async def go_on(self, seat: int, at: str, to_the_end: bool) -> None:
        """Where pauses are timed, one is cut short only when everyone here has seen enough."""
        async with self._lock:
            has_choices = bool(self.session.rules.decisions)
            if to_the_end and has_choices:
                raise Refused("Only a game with no choices can be run to its end.")
            # Such a request races with the timer. Losing is no fault, and the view is on its way.
            if not self.session.is_paused or (at != self.at and not to_the_end):
                return
            self._ready.add(seat)
            if not has_choices or self._ready >= self._present():
                await self._change(partial(self.session.go_on, to_the_end), to_the_end)

    def set_automatic(self, is_automatic: bool) -> None:
        if self.session.rules.decisions:
            raise Refused("Only a game with no choices has auto-play.")
        self._is_automatic = is_automatic
        self._changed.set()
        self._announce()

    async def set_pace(self, pace: str) -> None:
        async with self._lock:
            seating = replace(self.seating, pace=pace)
            await asyncio.to_thread(self._store.save_seating, seating)
            self.seating = seating
        self._changed.set()
        self._announce()

    async def replay(self, viewer: Viewer, step: int) -> Json:
        async with self._lock:
            if not self.session.is_over:
                raise Refused("A game can be replayed only when it is over.")
            return await asyncio.to_thread(self.presenter.replay, viewer, step)

    async def record(self, viewer: Viewer) -> bytes:
        async with self._lock:
            if viewer is None or not self.session.is_over:
                raise Refused("The record is for the players, once the game is over.", 403)
            return await asyncio.to_thread(self._store.record_path(self.seating).read_bytes)

    async def start_again(
        self, at: str, rules_changed: bool, deal: Callable[[Seating], State]
    ) -> None:
        """A new game for the same seats and links. The last one's record stays where it is."""

        def work() -> None:
            seating = replace(self.seating, round=self.seating.round + 1)
            state = deal(seating)
            self._store.begin(seating, state)
            self.session.close()
            self.seating = seating
            self._sit(state, 0)

        async with self._lock:
            if at.partition(".")[0] != str(self.seating.round):
                raise Stale
            if not (self.session.is_over or rules_changed or self._fault):
                raise Refused("This game is still going on.")
            await self._change(work, whole_account=True)

    async def _run(self) -> None:
        while True:
            async with self._lock:
                if not self.listeners:
                    await asyncio.to_thread(self.session.close)
                    return
                self._changed.clear()
                at, session = self.at, self.session
                is_paused, seat, state = session.is_paused, session.to_move, session.state
                is_formality, is_window = session.is_formality, session.is_window
                reading = min(_MOST_READING, _SAYING * session.story.sayings)
            pace = PACES[self.seating.pace]
            try:
                if is_paused and self._is_automatic:
                    if await self._undisturbed(pace * (_PAUSE + reading)):
                        async with self._lock:
                            self._check(at)
                            await self._change(session.go_on)
                elif seat is not None and (is_formality or self.seating.kinds[seat] != HUMAN):
                    due = time.monotonic() + pace * (_REPLY if is_window else _BOT_TURN + reading)
                    told = len(session.troubles)
                    move = await self._think(session.bot_move, state)
                    if len(session.troubles) > told:
                        self._announce()
                    if await self._undisturbed(due - time.monotonic()):
                        await self.move(seat, at, move)
                else:
                    await self._changed.wait()
            except Stale:
                continue
            except Exception as error:
                self._fault = explained(error)
                self._announce()
                # A full disk may clear, but a rule that has failed would fail again.
                await self._undisturbed(_RETRY if isinstance(error, RecordError) else None)

    async def _undisturbed(self, seconds: float | None) -> bool:
        """Waits so long, unless the table changes first."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._changed.wait()
        return not self._changed.is_set()
