"""One page's WebSocket: what it may ask of its table. static/messages.js gives the messages."""

import asyncio
import contextlib
from dataclasses import replace

from starlette.websockets import WebSocket, WebSocketDisconnect

from rulerun.diagnostics.errors import IllegalMove, RuleError
from rulerun.diagnostics.phrases import quoted
from rulerun.session.session import Viewer
from rulerun.views.happenings import Json
from rulerun.views.pieces import phrase_of
from rulerun.web import limits
from rulerun.web.absences import end_game, invite, set_stand_in
from rulerun.web.dealing import pace_in
from rulerun.web.explanations import explained
from rulerun.web.listeners import Listener, encoded
from rulerun.web.presenter import Presenter
from rulerun.web.requests import Allowance, Refused, Stale, field, optional, parsed
from rulerun.web.store import InPlayElsewhere
from rulerun.web.table import Table
from rulerun.web.tables import Tables

BEAT_SECONDS = 2.0
"""A page that asks for beats never goes longer without a message. Scripts cannot see pings."""
_TRY_AGAIN_LATER = 1013
_GONE = (WebSocketDisconnect, RuntimeError, OSError)
"""How Starlette and uvicorn report a send to a connection that has closed."""


async def converse(tables: Tables, socket: WebSocket, token: str, address: str) -> None:
    await socket.accept()
    listener = Listener()
    # Beats go out while a long game is still being opened, too.
    sender = asyncio.create_task(_send_all(socket, listener, "beats" in socket.query_params))
    try:
        async with tables.visit(token, address) as (table, key):
            try:
                await table.join(listener, key)
                if notice := tables.catalogue.notice(table.seating.game, table.session.rules):
                    listener.send(notice)
                await _receive_all(socket, tables, table, listener)
            finally:
                table.leave(listener)
    except Exception as error:
        sender.cancel()
        closed = {"type": "closed", "reason": explained(error)}
        if isinstance(error, InPlayElsewhere):
            closed["elsewhere"] = error.address
        with contextlib.suppress(*_GONE):
            await socket.send_json(closed)
            await socket.close()
    finally:
        sender.cancel()


async def _send_all(socket: WebSocket, listener: Listener, has_beats: bool) -> None:
    with contextlib.suppress(*_GONE):
        while (text := await _next_message(listener, has_beats)) is not None:
            await socket.send_text(text)
        await socket.close(_TRY_AGAIN_LATER)


async def _next_message(listener: Listener, has_beats: bool) -> str | None:
    try:
        async with asyncio.timeout(BEAT_SECONDS if has_beats else None):
            return await listener.outbox.get()
    except TimeoutError:
        return encoded({"type": "beat"})


async def _receive_all(socket: WebSocket, tables: Tables, table: Table, listener: Listener) -> None:
    allowance = Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGE_BURST)
    hinting: asyncio.Task[None] | None = None
    while (event := await socket.receive())["type"] == "websocket.receive":
        # Past the rate, a message waits rather than being lost.
        while wait := allowance.take():
            await asyncio.sleep(wait)
        try:
            message = parsed(event.get("text") or event.get("bytes") or "")
        except Refused as error:
            await _refuse(table, listener, error)
            continue
        if message.get("type") != "hint":
            await _reply(tables, table, listener, message)
            continue
        # A move need not wait for a hint. A second hint does.
        if hinting:
            await hinting
        hinting = asyncio.create_task(_reply(tables, table, listener, message))
    if hinting:
        hinting.cancel()


async def _reply(tables: Tables, table: Table, listener: Listener, message: Json) -> None:
    """The seat comes from the connection's token, and never from the message."""
    try:
        kind, seat = field(message, "type", str), listener.viewer
        if kind in ("replay", "scores", "earlier"):
            answer: Json | None = await _looked_up(table, seat, kind, message)
        elif seat is None:
            raise Refused("Onlookers can only watch.")
        else:
            answer = await _done(tables, table, seat, kind, message)
        if answer:
            listener.send({"type": kind, **answer})
    except Exception as error:
        await _refuse(table, listener, error)


async def _refuse(table: Table, listener: Listener, error: Exception) -> None:
    reason, is_stale = explained(error), isinstance(error, Stale)
    if isinstance(error, IllegalMove):
        reason = table.presenter.drawing.text(phrase_of(error))
    kinds = {"is_stale": is_stale, "is_fault": isinstance(error, RuleError)}
    listener.send({"type": "refused", "reason": reason, **kinds})
    if is_stale:
        await table.resynchronise(listener)


async def _looked_up(table: Table, viewer: Viewer, kind: str, message: Json) -> Json:
    number = optional(message, "round", int) or table.seating.round

    def reading(game: Presenter) -> Json:
        if kind == "scores":
            return game.scores()
        if kind == "replay":
            step, whole_account = field(message, "step", int), field(message, "whole", bool, False)
            return game.replay(viewer, step, whole_account)
        return game.finished(viewer)

    return {"round": number, **await table.read(number, reading)}


async def _done(tables: Tables, table: Table, seat: int, kind: str, message: Json) -> Json | None:
    match kind:
        case "move":
            await table.move(seat, field(message, "at", str), field(message, "move", str))
        case "undo":
            await table.undo(seat, field(message, "at", str))
        case "why":
            at, clicks = field(message, "at", str), field(message, "clicks", list)
            reason = await table.objection(seat, at, [str(click) for click in clicks])
            return {"at": at, "clicks": clicks, "reason": reason}
        case "hint":
            at = field(message, "at", str)
            return {"at": at, **await table.hint(seat, at)}
        case "go on":
            to_the_end = field(message, "to_the_end", bool, False)
            await table.go_on(seat, field(message, "at", str), to_the_end)
        case "auto":
            table.set_automatic(field(message, "on", bool))
        case "pace":
            await table.reseat(lambda seating: replace(seating, pace=pace_in(message)))
        case "stand in":
            await set_stand_in(table, seat, field(message, "seat", int), field(message, "on", bool))
        case "invite":
            free, name = field(message, "seat", int), field(message, "name", str, "")
            return {"seat": free, "token": await invite(table, free, name)}
        case "end":
            await end_game(table, seat, field(message, "at", str))
        case "again":
            await tables.start_again(table, seat, field(message, "at", str))
        case _:
            raise Refused(f"No message is called {quoted(kind)}.")
    return None
