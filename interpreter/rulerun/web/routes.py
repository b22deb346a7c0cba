"""The ASGI application: pages, the lobby's requests and the tables' sockets."""

import mimetypes
from collections.abc import Awaitable, Callable
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from rulerun.bots.seats import BOTS, DEFAULT_BOT
from rulerun.diagnostics.errors import DefinitionError, RuleError
from rulerun.engine.settings import settle
from rulerun.views.happenings import Json
from rulerun.web import limits
from rulerun.web.connection import converse
from rulerun.web.descriptions import rule_book
from rulerun.web.guard import Guard
from rulerun.web.requests import Refused, field, parsed
from rulerun.web.store import PACES
from rulerun.web.table import explained
from rulerun.web.tables import Tables, options_in

STATIC = Path(__file__).parent / "static"

Endpoint = Callable[[Request], Awaitable[Response]]


def application(tables: Tables, host: str) -> ASGIApp:
    # Some systems' registries call it plain text, and browsers then refuse to run a module.
    mimetypes.add_type("text/javascript", ".js")

    async def games(_: Request) -> Response:
        catalogue, presets, draft = tables.catalogue, tables.presets, tables.catalogue.draft
        own = {"key": catalogue.own, "edition": draft.edition, "findings": draft.findings}
        first = {"key": catalogue.first, "players": presets.players, "options": presets.options}
        return JSONResponse(
            {
                "games": catalogue.entries(),
                "first": first if catalogue.first else None,
                "own": own if catalogue.own else None,
                "bots": list(BOTS),
                "default_bot": DEFAULT_BOT,
                "paces": list(PACES),
                "name_length": limits.NAME_LENGTH,
            }
        )

    async def settings(request: Request) -> Response:
        asked = await _body(request)
        key, options = field(asked, "game", str), options_in(asked)
        players = None if asked.get("players") is None else field(asked, "players", int)
        definition = await tables.aside(tables.catalogue.definition, key)
        book = await tables.aside(
            lambda: rule_book(definition, settle(definition, players, options))
        )
        return JSONResponse(book)

    async def new_table(request: Request) -> Response:
        return JSONResponse(await tables.set_up(await _body(request)), 201)

    async def record(request: Request) -> Response:
        async with tables.visit(request.path_params["token"]) as (table, viewer):
            saving = {"Content-Disposition": 'attachment; filename="game.json"'}
            return Response(await table.record(viewer), 200, saving, "application/json")

    async def socket(connection: WebSocket) -> None:
        await converse(tables, connection, connection.path_params["token"])

    routes = [
        Route("/", _page("lobby.html")),
        Route("/api/games", _answering(games)),
        Route("/api/settings", _answering(settings), methods=["POST"]),
        Route("/api/tables", _answering(new_table), methods=["POST"]),
        Route("/t/{token}", _page("table.html")),
        Route("/t/{token}/record", _answering(record)),
        WebSocketRoute("/t/{token}/socket", socket),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]
    return Guard(Starlette(routes=routes, lifespan=lambda _: tables.open_for_play()), host)


def _page(name: str) -> Endpoint:
    async def page(_: Request) -> Response:
        return FileResponse(STATIC / name)

    return page


def _answering(endpoint: Endpoint) -> Endpoint:
    async def answer(request: Request) -> Response:
        try:
            return await endpoint(request)
        except Exception as error:
            status = 400 if isinstance(error, DefinitionError | RuleError) else 500
            status = error.status if isinstance(error, Refused) else status
            return JSONResponse({"error": explained(error)}, status)

    return answer


async def _body(request: Request) -> Json:
    data = b""
    async for chunk in request.stream():
        data += chunk
        if len(data) > limits.MESSAGE_BYTES:
            raise Refused(f"A request has at most {limits.MESSAGE_BYTES:,} bytes.", 413)
    return parsed(data)
