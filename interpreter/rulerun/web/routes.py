"""The ASGI application: pages, the lobby's requests and the tables' sockets."""

import asyncio
import io
import mimetypes
from collections.abc import Awaitable, Callable
from pathlib import Path
from urllib.parse import quote

import segno
from starlette.applications import Starlette
from starlette.requests import HTTPConnection, Request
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
from rulerun.web.addresses import Whereabouts
from rulerun.web.connection import converse
from rulerun.web.dealing import options_in
from rulerun.web.descriptions import rule_book
from rulerun.web.explanations import explained
from rulerun.web.guard import Guard
from rulerun.web.requests import Refused, field, optional, parsed
from rulerun.web.seating import PACES
from rulerun.web.tables import Tables

STATIC = Path(__file__).parent / "static"
KEY_HEADER = "Rulerun-Key"

Endpoint = Callable[[Request], Awaitable[Response]]


def application(tables: Tables, whereabouts: Whereabouts) -> ASGIApp:
    # Some systems' registries call it plain text, and browsers then refuse to run a module.
    mimetypes.add_type("text/javascript", ".js")
    site = _Site(tables, whereabouts)
    routes = [
        Route("/", _page("lobby.html")),
        Route("/api/site", _answering(site.welcome)),
        Route("/api/games", _answering(site.games)),
        Route("/api/settings", _answering(site.settings), methods=["POST"]),
        Route("/api/tables", _answering(site.new_table), methods=["POST"]),
        Route("/api/tables", _answering(site.every_table)),
        Route("/t/{token}", _page("table.html")),
        Route("/t/{token}/standing", _answering(site.standing)),
        Route("/t/{token}/record", _answering(site.record)),
        Route("/t/{token}/code.svg", _answering(site.code)),
        WebSocketRoute("/t/{token}/socket", site.socket),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]
    return Guard(Starlette(routes=routes, lifespan=lambda _: tables.open_for_play()), whereabouts)


class _Site:
    def __init__(self, tables: Tables, whereabouts: Whereabouts) -> None:
        self._tables, self._whereabouts = tables, whereabouts

    def _address(self, request: HTTPConnection) -> str:
        _, port = request.scope["server"]
        return self._whereabouts.for_friends(request.headers["host"], port)

    def _is_host(self, request: Request) -> bool:
        return self._tables.host_key.admits(request.headers.get(KEY_HEADER, ""))

    def _may_start(self, request: Request) -> bool:
        """A proxy's requests cannot be told from this computer's own, so those need the key too."""
        return not self._whereabouts.public or self._is_host(request)

    def _check_may_start(self, request: Request) -> None:
        if not self._may_start(request):
            raise Refused("Only the host can start a table here. Ask them for a link.", 403)

    async def welcome(self, request: Request) -> Response:
        rights = {"is_host": self._is_host(request), "may_start": self._may_start(request)}
        return JSONResponse({"address": self._address(request), **rights})

    async def games(self, request: Request) -> Response:
        self._check_may_start(request)
        catalogue, presets = self._tables.catalogue, self._tables.presets
        draft = catalogue.draft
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

    async def settings(self, request: Request) -> Response:
        self._check_may_start(request)
        asked, tables = await _body(request), self._tables
        key, options = field(asked, "game", str), options_in(asked)
        players = optional(asked, "players", int)
        definition = await tables.aside(tables.catalogue.definition, key)
        book = await tables.aside(
            lambda: rule_book(definition, settle(definition, players, options))
        )
        return JSONResponse(book)

    async def new_table(self, request: Request) -> Response:
        self._check_may_start(request)
        return JSONResponse(await self._tables.set_up(await _body(request)), 201)

    async def every_table(self, request: Request) -> Response:
        if not self._is_host(request):
            raise Refused("This takes the host's link, which the server prints as it starts.", 403)
        return JSONResponse({"tables": await asyncio.to_thread(self._tables.spare_links)})

    async def standing(self, request: Request) -> Response:
        """A table that does not open is news for the lobby, and no failure of the request."""
        try:
            visit = self._tables.visit(request.path_params["token"], self._address(request))
            async with visit as (table, key):
                viewer = table.seating.viewer(key)
                return JSONResponse(await table.read(None, lambda game: game.standing(viewer)))
        except Refused as error:
            return JSONResponse({"state": "closed", "says": str(error)})

    async def record(self, request: Request) -> Response:
        asked = request.query_params.get("round", "0")
        if not (asked.isascii() and asked.isdecimal() and len(asked) < 10):
            raise Refused('"round" must be a whole number.')
        visit = self._tables.visit(request.path_params["token"], self._address(request))
        async with visit as (table, key):
            viewer, number = table.seating.viewer(key), int(asked) or table.seating.round
            stem, text = await table.read(number, lambda game: game.record(viewer))
        name = quote(f"{stem}-{table.seating.id[:4]}-{number}.json")
        saving = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
        return Response(text.encode("utf-8", "replace"), 200, saving, "application/json")

    async def code(self, request: Request) -> Response:
        """The link as a QR code."""
        await self._tables.key_for(token := request.path_params["token"])
        picture = io.BytesIO()
        segno.make_qr(f"{self._address(request)}/t/{token}").save(
            picture, kind="svg", light="white", omitsize=True
        )
        return Response(picture.getvalue(), media_type="image/svg+xml")

    async def socket(self, connection: WebSocket) -> None:
        token = connection.path_params["token"]
        await converse(self._tables, connection, token, self._address(connection))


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
