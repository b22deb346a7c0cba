"""Every table of one server: sets them up, and keeps each open while it has visitors."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import TypeVar

from rulerun.api.state import State
from rulerun.diagnostics.errors import RulerunError
from rulerun.session.session import Viewer
from rulerun.views.happenings import Json
from rulerun.web import limits
from rulerun.web.catalogue import Catalogue
from rulerun.web.dealing import Presets, refitted, seating_for
from rulerun.web.pacing import keep_playing
from rulerun.web.requests import Allowance, Refused
from rulerun.web.seating import Seating
from rulerun.web.store import Store
from rulerun.web.table import Table
from rulerun.web.tokens import table_of
from rulerun.web.watching import watch

_Result = TypeVar("_Result")


@dataclass
class _Visited:
    """A table, from its first visitor's arrival to its last one's leaving."""

    table: Table | None = None
    visitors: int = 0
    door: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held while the table is opened or put away."""
    closing: AsyncExitStack = field(default_factory=AsyncExitStack)


def _give_way() -> None:
    """Lets moves go before this thread when cores are short. Only Linux is nice by the thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(10)


class Tables:
    def __init__(self, catalogue: Catalogue, store: Store, presets: Presets) -> None:
        self.catalogue, self.presets, self._store = catalogue, presets, store
        self.host_key = store.host_key
        self._visited: dict[str, _Visited] = {}
        self._new_tables = Allowance(limits.NEW_TABLES_A_SECOND, limits.NEW_TABLE_BURST)
        # Bots have threads of their own, so that no move ever waits in line behind one.
        self._thinkers = ThreadPoolExecutor(limits.OPEN_TABLES, "bot", _give_way)
        self._readers = ThreadPoolExecutor(2, "reader")

    @asynccontextmanager
    async def open_for_play(self) -> AsyncIterator[None]:
        watcher = asyncio.create_task(watch(self.catalogue, self._tell_all_of_draft))
        try:
            yield
        finally:
            watcher.cancel()
            self._thinkers.shutdown(wait=False, cancel_futures=True)
            self._readers.shutdown(wait=False, cancel_futures=True)
            await asyncio.gather(*(each.closing.aclose() for each in self._visited.values()))

    async def aside(self, work: Callable[..., _Result], *arguments: object) -> _Result:
        """Reads or compiles a game, which may take seconds, in a thread that no move needs."""
        return await asyncio.get_running_loop().run_in_executor(self._readers, work, *arguments)

    def _tell_all_of_draft(self) -> None:
        for each in self._visited.values():
            if each.table:
                self._tell_of_draft(each.table)

    def _tell_of_draft(self, table: Table) -> None:
        if notice := self.catalogue.notice(table.seating.game, table.session.rules):
            table.tell(notice)

    def _check_rate(self) -> None:
        if self._new_tables.take():
            raise Refused("Too many games are being started at once. Try again in a moment.", 429)

    async def set_up(self, request: Json) -> Json:
        """Saves a new table, and gives its links."""
        seating, tokens = seating_for(request)
        self._check_rate()
        players = len(seating.kinds)
        rules = await self.aside(self.catalogue.rules, seating.game, players, seating.options)
        await asyncio.to_thread(lambda: self._store.add(seating, self.presets.deal(rules, seating)))
        return _links(seating, rules.setup.program.name, tokens)

    def spare_links(self) -> list[Json]:
        """Those of every saved table that can be read, the latest first. They are the host's."""
        titles = {game["key"]: game.get("name") for game in self.catalogue.entries()}
        found = []
        for name, changed in sorted(self._store.saved().items(), key=lambda each: -each[1]):
            with suppress(RulerunError):
                seating = self._store.seating(name)
                tokens = {who: self.host_key.spare(name, key) for key, who in seating.keys.items()}
                links = _links(seating, titles.get(seating.game) or seating.game, tokens)
                found.append(links | {"made": int(1000 * changed)})
        return found

    async def start_again(self, table: Table, seat: int, at: str) -> None:
        """Under the rules as they now stand, or the old ones if the game has left the catalogue."""
        old = table.session.rules

        def deal(seating: Seating) -> tuple[Seating, State, list[str]]:
            if seating.game not in self.catalogue:
                return seating, self.presets.deal(old, seating), []
            seating, rules, notes = refitted(self.catalogue, seating)
            return seating, self.presets.deal(rules, seating), notes

        self._check_rate()
        notice = self.catalogue.notice(table.seating.game, old)
        await table.start_again(seat, at, bool(notice and notice["is_newer"]), deal)
        self._tell_of_draft(table)

    async def key_for(self, token: str) -> str:
        """Refuses a token that opens nothing."""
        seating = await asyncio.to_thread(self._store.seating, table_of(token))
        key = self.host_key.opened_by(token, [*seating.keys, *seating.retired])
        seating.viewer(key)
        return key

    @asynccontextmanager
    async def visit(self, token: str, address: str) -> AsyncIterator[tuple[Table, str]]:
        """The table that a token opens, and its key. `address` is where this server was found."""
        name, key = table_of(token), await self.key_for(token)
        if name not in self._visited and len(self._visited) >= limits.OPEN_TABLES:
            limit = f"{limits.OPEN_TABLES} tables in play"
            raise Refused(f"The server is at its limit of {limit}.", 503)
        visited = self._visited.setdefault(name, _Visited())
        visited.visitors += 1
        try:
            async with visited.door:
                table = visited.table = visited.table or await self._open(name, address, visited)
            yield table, key
        finally:
            await self._see_out(name, visited)

    async def _open(self, name: str, address: str, visited: _Visited) -> Table:
        """It is read afresh each time, since another server may have had it meanwhile."""
        async with AsyncExitStack() as stack:
            stack.callback((await asyncio.to_thread(self._store.claim, name, address)).release)
            table = await self.aside(self._load, name)
            stack.push_async_callback(_put_away, table, asyncio.create_task(keep_playing(table)))
            visited.closing = stack.pop_all()
        return table

    def _load(self, name: str) -> Table:
        seating = self._store.seating(name)
        return Table(self._store, self._thinkers, seating, self._store.record(seating))

    async def _see_out(self, name: str, visited: _Visited) -> None:
        async with visited.door:
            if visited.visitors == 1:
                visited.table = None
                await visited.closing.aclose()
            visited.visitors -= 1
            if not visited.visitors:
                del self._visited[name]


async def _put_away(table: Table, pacing: asyncio.Task[None]) -> None:
    async with table.lock:
        pacing.cancel()
        await asyncio.to_thread(table.session.close)


def _links(seating: Seating, game: str, tokens: Mapping[Viewer, str]) -> Json:
    seats = [{"name": name, "token": tokens.get(seat)} for seat, name in enumerate(seating.names)]
    return {"id": seating.id, "name": game, "seats": seats, "onlooker": tokens.get(None)}
