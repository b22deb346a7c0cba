"""Runs the table server on loopback, and talks to it as its pages do."""

import http.client
import json
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

from websockets.sync.client import connect

from rulerun.web.catalogue import Catalogue
from rulerun.web.dealing import Presets
from rulerun.web.server import listen, server
from rulerun.web.store import Store
from rulerun.web.tables import Tables

PATIENCE = 60


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return found


class Site:
    def __init__(self, port, folder):
        self.port, self.folder, self.origin = port, folder, f"http://127.0.0.1:{port}"

    def request(self, path, body=None, **headers):
        """The status and the body. A header of None is left out."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        headers = {k: v for k, v in ({"Origin": self.origin} | headers).items() if v is not None}
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        connection.request("GET" if body is None else "POST", path, data, headers)
        response = connection.getresponse()
        self.headers, text = response.headers, response.read().decode()
        connection.close()
        is_json = "json" in self.headers.get("Content-Type", "")
        return response.status, json.loads(text) if is_json else text

    def table(self, game, kinds, pace="instant", names=(), **options):
        """Each seat's token, and under None the onlookers'."""
        names = [*names, *[""] * len(kinds)]
        seats = [{"kind": kind, "name": name} for kind, name in zip(kinds, names, strict=False)]
        asked = {"game": game, "seats": seats, "pace": pace, "options": options}
        status, table = self.request("/api/tables", asked)
        assert status == 201, table
        return {None: table["onlooker"]} | {n: s["token"] for n, s in enumerate(table["seats"])}

    def socket(self, token, **settings):
        address = f"ws://127.0.0.1:{self.port}/t/{token}/socket"
        return connect(address, **{"origin": self.origin, "proxy": None, **settings})

    def turned_away(self, token):
        with self.socket(token) as socket:
            return json.loads(socket.recv(PATIENCE)).get("reason")

    @contextmanager
    def client(self, token):
        with self.socket(token, max_queue=None) as socket:
            yield Client(socket)

    @property
    def host_key(self):
        return (self.folder / "host.key").read_text()

    def record_path(self, token, number=1):
        return self.folder / token.partition("-")[0] / f"game-{number}.json"


class Client:
    def __init__(self, socket):
        self.socket, self.texts = socket, []
        self.table = self.until("table")
        self.view = self.until("view")
        self.room = self.until("room")

    def until(self, *kinds):
        """Reads up to the next message of one of these types."""
        while True:
            self.texts.append(self.socket.recv(PATIENCE))
            message = json.loads(self.texts[-1])
            if message["type"] == "view":
                self.view = message
            if message["type"] == "room":
                self.room = message
            if message["type"] in kinds:
                return message
            assert message["type"] not in ("refused", "closed"), message

    def until_room(self, **wanted):
        while any(self.room[key] != value for key, value in wanted.items()):
            self.until("room")

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, "at": self.view["at"], **fields}))

    def refusal(self, kind, **fields):
        self.send(kind, **fields)
        return self.until("refused")["reason"]

    def moves(self):
        """Waits for this seat's turn and gives its moves, or for the end and gives none."""
        while "offers" not in self.view and "result" not in self.view:
            self.until("view")
        return self.view["offers"]["moves"] if "offers" in self.view else []

    def play(self, move):
        self.send("move", move=move)
        return self.until("view")

    def play_out(self):
        while moves := self.moves():
            self.play(moves[-1]["text"])
        return self.view["result"]


@contextmanager
def serving(folder, game=None, seed=None, port=0, public=None):
    """In a thread of this process, so that a test can change its bots and limits."""
    tables = Tables(Catalogue(game), Store(folder), Presets(None, {}, seed))
    running = server(tables, "127.0.0.1", public)
    with listen("127.0.0.1", port) as listener:
        site = Site(listener.getsockname()[1], folder)
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        try:
            eventually(lambda: running.started)
            yield site
        finally:
            running.should_exit = True
            thread.join()


@contextmanager
def serving_command(folder, *arguments, port=0):
    """`rulerun serve` itself. It is killed at the end, with no chance to tidy up."""
    command = [sys.executable, "-m", "rulerun", "serve", "--port", port, "--tables", folder]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*map(str, command), *map(str, arguments)], **pipes) as process:
        try:
            address = process.stdout.readline()
            assert address.startswith("http://127.0.0.1:"), process.stderr.read()
            site = Site(int(address.rpartition(":")[2].strip("/\n")), folder)
            site.process = process
            yield site
        finally:
            process.kill()
