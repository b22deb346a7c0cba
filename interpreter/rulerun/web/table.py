"""A table in play: who is listening, whose move is taken, and who may change what."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from typing import TypeVar

from rulerun.api.records import Record, load_record
from rulerun.api.state import State
from rulerun.bots.search import Thought
from rulerun.diagnostics.errors import RuleError
from rulerun.session.hints import reasons
from rulerun.session.session import Session, Viewer
from rulerun.views.happenings import Json
from rulerun.web import limits
from rulerun.web.explanations import explained
from rulerun.web.listeners import Listener, encoded
from rulerun.web.presenter import Presenter
from rulerun.web.requests import Refused, Stale
from rulerun.web.seating import PACES, Seating, usual_names
from rulerun.web.store import Store

_Found = TypeVar("_Found")

Dealing = Callable[[Seating], tuple[Seating, State, list[str]]]
"""Gives the seats of a new game, its start, and what had to change to fit its rules."""


class Table:
    """It changes only under its `lock`. `pacing` makes the moves that no person does."""

    def __init__(self, store: Store, threads: Executor, seating: Seating, record: Record) -> None:
        self._store, self._threads = store, threads
        self.seating = seating
        self._sit(record.state, record.pauses_shown)
        self.listeners: list[Listener] = []
        self.lock, self.changed = asyncio.Lock(), asyncio.Event()
        self._ready: set[Viewer] = set()
        self._hint: tuple[str, asyncio.Future[Thought]] | None = None
        self._earlier: tuple[int, Presenter] | None = None
        self._fault: str | None = None
        self._news: list[str] = []
        """What has changed at the table in this game, other than by play."""

    def _sit(self, state: State, pauses_shown: int) -> None:
        seating = self.seating
        self.session = Session(state, seating.kinds, self._store.record_path(seating), pauses_shown)
        self.session.skip_to_last_move()
        self._undone = 0
        self._present_afresh()
        # A game with no choices waits for a click, unless there is nobody to give one.
        self.is_automatic = bool(self.session.rules.decisions) or not seating.people

    def _present_afresh(self) -> None:
        seating = self.seating
        self.session.names = tuple(seating.given_names)
        ending = seating.ended_by and f"{seating.ended_by} ended the game."
        self.presenter = Presenter(self.session, seating.names, ending)

    @property
    def at(self) -> str:
        """Names this moment. A request that names another one is stale."""
        at = f"{self.seating.round}.{self.session.story.stops}"
        return f"{at}.{self._undone}" if self._undone else at

    # Who is here

    async def join(self, listener: Listener, key: str) -> None:
        async with self.lock:
            before = self.seating
            if (seating := before.on_arrival(key)) != before:
                await self._reseat(seating)
            if invitation := before.invitations.get(key):
                guest, owner = (each.names[invitation.seat] for each in (seating, before))
                self._news = [f"{guest} has taken over {owner}'s seat."]
            viewer = seating.viewer(key)
            listener.key, listener.viewer = key, viewer
            most = limits.ONLOOKERS if viewer is None else limits.CONNECTIONS_TO_A_SEAT
            if sum(each.viewer == viewer for each in self.listeners) >= most:
                raise Refused(f"This link is at its limit of {most} open pages.", 429)
            for message in await asyncio.to_thread(self._messages, viewer, True, True):
                listener.send(message)
            self.listeners.append(listener)
            if len(self.listeners) == 1:
                self.changed.set()
        self.announce()

    def leave(self, listener: Listener) -> None:
        if listener in self.listeners:
            self.listeners.remove(listener)
            self.announce()
        if not self.listeners:
            self.changed.set()

    @property
    def present(self) -> set[int]:
        return {each.viewer for each in self.listeners if each.viewer is not None}

    async def reseat(self, change: Callable[[Seating], Seating]) -> None:
        async with self.lock:
            await self._reseat(change(self.seating))

    async def _reseat(self, seating: Seating) -> None:
        def work() -> None:
            self._store.save_seating(seating)
            self.seating = seating

        def work_and_present() -> None:
            work()
            self._present_afresh()

        if (seating.names, seating.ended_by) == (self.seating.names, self.seating.ended_by):
            await asyncio.to_thread(work)
            self.changed.set()
        else:
            await self.change(work_and_present, whole_account=True, introduces=True)
        self.announce()

    # What they are told

    def tell(self, message: Json) -> None:
        text = encoded(message)
        for listener in self.listeners:
            listener.send(text)

    def announce(self) -> None:
        seating = self.seating
        self.tell(
            {
                "type": "room",
                "present": sorted(self.present),
                "stand_ins": seating.stand_ins,
                "invited": sorted(each.seat for each in seating.invitations.values()),
                "pace": seating.pace,
                "tempo": PACES[seating.pace],
                "is_automatic": self.is_automatic,
                "fault": self._fault,
                "troubles": [*self._news, *self.session.troubles],
            }
        )

    def fail(self, error: Exception) -> None:
        """It stays up until play goes on."""
        self._fault = explained(error)
        self.announce()

    def _messages(self, viewer: Viewer, whole_account: bool, introduces: bool) -> list[str]:
        messages = [{"type": "view", "at": self.at, **self.presenter.view(viewer, whole_account)}]
        if introduces:
            table = {"type": "table", "round": self.seating.round, "paces": list(PACES)}
            table["name_length"] = limits.NAME_LENGTH
            messages.insert(0, table | self.presenter.introduction(viewer))
        return [*map(encoded, messages)]

    async def resynchronise(self, listener: Listener) -> None:
        async with self.lock:
            (view,) = await asyncio.to_thread(self._messages, listener.viewer, True, False)
            listener.send(view)

    async def change(
        self, work: Callable[[], None], whole_account: bool = False, introduces: bool = False
    ) -> None:
        """Does the work in a thread, and shows everyone the result. The lock must be held."""
        keys = {listener.key for listener in self.listeners}

        def messages() -> dict[Viewer, list[str]]:
            work()
            viewers = {self.seating.viewer(key) for key in keys}
            return {each: self._messages(each, whole_account, introduces) for each in viewers}

        shown = await asyncio.to_thread(messages)
        for listener in self.listeners:
            listener.viewer = self.seating.viewer(listener.key)
            for message in shown[listener.viewer]:
                listener.send(message)
        self._ready.clear()
        self.changed.set()
        if self._fault:
            self._fault = None
            self.announce()

    async def read(self, number: int | None, reading: Callable[[Presenter], _Found]) -> _Found:
        """Something of one of this table's games, by default the latest, worked out in a thread."""
        if number is None or number == self.seating.round:
            presenter = None
        elif not 0 < number < self.seating.round:
            raise Refused(f"This table has no game {number}.", 404)
        elif self._earlier and self._earlier[0] == number:
            presenter = self._earlier[1]
        else:
            presenter = await asyncio.to_thread(self._reopened, number)
            self._earlier = number, presenter
        async with self.lock:
            return await asyncio.to_thread(reading, presenter or self.presenter)

    def _reopened(self, number: int) -> Presenter:
        record = load_record(self._store.record_path(self.seating, number))
        kinds, names = record.seats or self.seating.kinds, record.names
        if not names and list(kinds) == self.seating.kinds:
            # Release 0.1 kept no names in its records.
            names = tuple(self.seating.given_names)
        session = Session(record.state, kinds, None, record.pauses_shown, names)
        session.skip_to_last_move()
        ending = "" if session.is_over else "This game was not finished."
        return Presenter(session, names or usual_names(kinds), ending)

    # Play

    def _check_turn(self, seat: int, at: str) -> None:
        if at != self.at:
            raise Stale
        if self.seating.ended_by:
            raise Refused("This game is over.")
        if seat != self.session.to_move:
            raise Refused("It is not your turn.")

    async def move(self, seat: int, at: str, move: str) -> None:
        async with self.lock:
            self._check_turn(seat, at)
            try:
                await self.change(partial(self.session.play, move))
            except RuleError as error:
                self.fail(error)
                raise

    async def undo(self, seat: int, at: str) -> None:
        def work() -> None:
            if not self.session.undo():
                raise Refused("You have made no move to take back.")
            self._undone += 1

        async with self.lock:
            # A bot may have moved meanwhile, but a doubled request must not take back two moves.
            if at.split(".")[::2] != self.at.split(".")[::2]:
                raise Stale
            if self.seating.people != [seat]:
                raise Refused("A move can be taken back only against bots.")
            if self.presenter.is_over:
                raise Refused("This game is over.")
            await self.change(work, whole_account=True)

    async def objection(self, seat: int, at: str, clicks: list[str]) -> str:
        async with self.lock:
            self._check_turn(seat, at)
            presenter, state = self.presenter, self.session.state
            reason = await asyncio.to_thread(lambda: presenter.offers().objection(state, clicks))
        return presenter.drawing.text(reason)

    async def hint(self, seat: int, at: str) -> Json:
        async with self.lock:
            self._check_turn(seat, at)
            if self._hint is None or self._hint[0] != at:
                self._hint = at, self.think(self.session.hint, self.session.state)
            thinking, offers = self._hint[1], await asyncio.to_thread(self.presenter.offers)
        thought = await asyncio.shield(thinking)
        return {
            "move": thought.move.text,
            "offer": offers.offer(thought.move),
            "worths": [{"move": move.text, "worth": worth} for move, worth in thought.worths],
            "reasons": reasons(thought),
        }

    def think(self, choose: Callable[[State], _Found], state: State) -> asyncio.Future[_Found]:
        return asyncio.get_running_loop().run_in_executor(self._threads, choose, state)

    async def go_on(self, seat: int, at: str, to_the_end: bool) -> None:
        """Where pauses are timed, one is cut short only when everyone here has seen enough."""
        async with self.lock:
            has_choices = bool(self.session.rules.decisions)
            if to_the_end and has_choices:
                raise Refused("Only a game with no choices can be run to its end.")
            is_paused = self.session.is_paused and not self.presenter.is_over
            # Such a request races with the timer. Losing is no fault, and the view is on its way.
            if not is_paused or (at != self.at and not to_the_end):
                return
            self._ready.add(seat)
            if not has_choices or self._ready >= self.present:
                await self.change(partial(self.session.go_on, to_the_end), to_the_end)

    def set_automatic(self, is_automatic: bool) -> None:
        if self.session.rules.decisions:
            raise Refused("Only a game with no choices has auto-play.")
        self.is_automatic = is_automatic
        self.changed.set()
        self.announce()

    def check_round(self, at: str) -> None:
        if at.partition(".")[0] != str(self.seating.round):
            raise Stale

    async def start_again(self, seat: int, at: str, rules_changed: bool, deal: Dealing) -> None:
        """A new game for the same people and links. The last one's record stays where it is."""

        def work() -> None:
            seating = replace(self.seating, round=self.seating.round + 1, ended_by="")
            seating, state, news = deal(seating)
            if not self.presenter.is_over and len(seating.people) > 1:
                news = [f"{self.seating.names[seat]} began a new game.", *news]
            self._store.begin(seating, state)
            self.session.close()
            self.seating, self._news = seating, news
            self._sit(state, 0)

        async with self.lock:
            self.check_round(at)
            if not (self.presenter.is_over or rules_changed or self._fault):
                raise Refused("This game is still going on.")
            await self.change(work, whole_account=True, introduces=True)
            self.announce()
