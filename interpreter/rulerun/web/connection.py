"""One page's WebSocket: what it may ask of its table. docs/browser.md lists the messages."""

import asyncio
import contextlib

from starlette.websockets import WebSocket, WebSocketDisconnect

from rulerun.diagnostics.errors import IllegalMove
from rulerun.diagnostics.phrases import quoted
from rulerun.views.happenings import Json
from rulerun.views.pieces import phrase_of
from rulerun.web import limits
from rulerun.web.requests import Allowance, Refused, field, parsed
from rulerun.web.table import Listener, Stale, Table, explained
from rulerun.web.tables import Tables, pace_in

_TRY_AGAIN_LATER = 1013
_GONE = (WebSocketDisconnect, RuntimeError, OSError)
"""How Starlette and uvicorn report a send to a connection that has closed."""


async def converse(tables: Tables, socket: WebSocket, token: str) -> None:
    await socket.accept()
    try:
        async with tables.visit(token) as (table, viewer):
            listener = Listener(viewer)
            sender = asyncio.create_task(_send_all(socket, listener))
            try:
                await table.join(listener)
                if notice := tables.catalogue.notice(table.seating.game, table.session.rules):
                    listener.send(notice)
                await _receive_all(socket, tables, table, listener)
            finally:
                table.leave(listener)
                sender.cancel()
    except Exception as error:
        with contextlib.suppress(*_GONE):
            await socket.send_json({"type": "closed", "reason": explained(error)})
            await socket.close()


async def _send_all(socket: WebSocket, listener: Listener) -> None:
    with contextlib.suppress(*_GONE):
        while (text := await listener.outbox.get()) is not None:
            await socket.send_text(text)
        await socket.close(_TRY_AGAIN_LATER)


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
    try:
        if answer := await _answer(tables, table, listener, message):
            listener.send(answer)
    except Exception as error:
        await _refuse(table, listener, error)


async def _refuse(table: Table, listener: Listener, error: Exception) -> None:
    reason, is_stale = explained(error), isinstance(error, Stale)
    if isinstance(error, IllegalMove):
        reason = table.presenter.drawing.text(phrase_of(error))
    listener.send({"type": "refused", "reason": reason, "is_stale": is_stale})
    if is_stale:
        await table.resynchronise(listener)


async def _answer(tables: Tables, table: Table, listener: Listener, message: Json) -> Json | None:
    """The seat comes from the connection's token, and never from the message."""
    kind, seat = field(message, "type", str), listener.viewer
    if kind == "replay":
        return {"type": "replay", **await table.replay(seat, field(message, "step", int))}
    if seat is None:
        raise Refused("Onlookers can only watch.")
    match kind:
        case "move":
            await table.move(seat, field(message, "at", str), field(message, "move", str))
        case "why":
            at, clicks = field(message, "at", str), field(message, "clicks", list)
            reason = await table.objection(seat, at, [str(click) for click in clicks])
            return {"type": "why", "at": at, "clicks": clicks, "reason": reason}
        case "hint":
            at = field(message, "at", str)
            return {"type": "hint", "at": at, **await table.hint(seat, at)}
        case "go on":
            to_the_end = field(message, "to_the_end", bool, False)
            await table.go_on(seat, field(message, "at", str), to_the_end)
        case "auto":
            table.set_automatic(field(message, "on", bool))
        case "pace":
            await table.set_pace(pace_in(message))
        case "again":
            await tables.start_again(table, field(message, "at", str))
        case _:
            raise Refused(f"No message is called {quoted(kind)}.")
    return None
