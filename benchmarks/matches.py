"""What a move costs in a short match of Hearts, and in one ten times as long.

    python benchmarks/matches.py [--deals N] [CASE ...]

Times are CPU time. The short match is played ten times for each long one, and each figure is the
best of the rounds. The exit status is 1 if a ratio is over the target.

`save` is a printed game with `--save`. At the `table` a person plays three random bots through a
server on loopback, which runs in this process so that its time counts, as does the client's.
Neither counts the wait for the disk. `reopen` times the first view of a long table.
"""

import argparse
import io
import json
import random
import sys
import tempfile
import threading
import time
import urllib.request
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import cache, partial
from pathlib import Path
from typing import Any

from rich.console import Console
from websockets.sync.client import ClientConnection, connect
from websockets.typing import Origin

import rulerun
from rulerun.adapters import openspiel, pettingzoo
from rulerun.session.session import Session
from rulerun.terminal.pen import Pen
from rulerun.terminal.printed import Commentary, print_game
from rulerun.web import limits
from rulerun.web.catalogue import Catalogue
from rulerun.web.dealing import Presets
from rulerun.web.server import listen, server
from rulerun.web.store import Store
from rulerun.web.tables import Tables

ROUNDS = 3
LONGER = 10
TARGET = 1.5
REOPENED_MOVES = 30_000
SEATS = ["human", "random", "random", "random"]

Match = Callable[[], int]
"""Plays one match, and gives the number of moves made."""
Case = Callable[[rulerun.Game], Match]
"""Gets ready, which is not timed."""


def hearts(deals: int) -> rulerun.Game:
    """No score reaches the target, so every deal is played."""
    return rulerun.load("hearts", 4, {"deals": deals, "target": 26 * deals + 1})


def first_move(view: dict[str, Any], moves: Sequence[rulerun.Move]) -> rulerun.Move:
    """A user's bot that looks at what has just happened."""
    return moves[len(view["history"][-4:]) % len(moves)]


def simulated(game: rulerun.Game) -> Match:
    def match() -> int:
        summary = rulerun.simulate(game, 1, seed=0, seats=[first_move] * game.players, jobs=1)
        return round(summary.mean_decisions)

    return match


def stepped(choose: Callable[[rulerun.State], rulerun.Move], game: rulerun.Game) -> Match:
    def match() -> int:
        state = game.start(0)
        while not state.is_over:
            state.apply(choose(state))
        return state.move_count

    return match


def by_view(state: rulerun.State) -> rulerun.Move:
    return first_move(state.view(state.to_move), state.legal_moves())


def by_looking_ahead(state: rulerun.State) -> rulerun.Move:
    """Only clones that are thrown away are ever viewed."""
    trial, move = state.clone(), state.legal_moves()[0]
    trial.apply(move)
    trial.view(state.to_move)
    return move


def by_bot(bot: object, state: rulerun.State) -> rulerun.Move:
    """In a clone, as a front end asks."""
    return rulerun.bot_move(state.clone(), bot)


def in_pettingzoo(game: rulerun.Game) -> Match:
    env = pettingzoo.make(game)

    def match() -> int:
        env.reset(0)
        actions = 0
        while not env.terminations[env.agent_selection]:
            env.step(int(env.observe(env.agent_selection)["action_mask"].argmax()))
            actions += 1
        return actions

    return match


def in_openspiel(game: rulerun.Game) -> Match:
    theirs = openspiel.make(game)

    def match() -> int:
        state, chooser = theirs.new_initial_state(), random.Random(0)
        while not state.is_terminal():
            state.apply_action(chooser.choice(state.legal_actions()))
        return len(state.history())

    return match


def with_save(game: rulerun.Game) -> Match:
    def match() -> int:
        session = Session(game.start(0), ["random"] * game.players)
        commentary = Commentary(session.rules, Pen(symbols=False), range(game.players))
        with tempfile.TemporaryDirectory() as folder, closing(session):
            session.save_as(Path(folder, "game.json"))
            print_game(Console(file=io.StringIO()), session, commentary, play_on=True)
        return session.state.move_count

    return match


class Site:
    """A server, which runs until the stack is closed."""

    def __init__(self, stack: ExitStack) -> None:
        # The person here moves faster than any page is allowed to.
        limits.MESSAGES_A_SECOND = 1_000_000
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        listener = stack.enter_context(listen("127.0.0.1", 0))
        self.address = f"127.0.0.1:{listener.getsockname()[1]}"
        running = server(Tables(Catalogue(), Store(self.folder), Presets(None, {}, 0)), "127.0.0.1")
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        stack.callback(thread.join)
        stack.callback(setattr, running, "should_exit", True)

    def new_table(self, options: dict[str, object]) -> str:
        """Gives the person's token."""
        seats = [{"kind": kind} for kind in SEATS]
        asked = {"game": "hearts", "seats": seats, "pace": "instant", "options": options}
        origin, body = f"http://{self.address}", json.dumps(asked).encode()
        request = urllib.request.Request(f"{origin}/api/tables", body, {"Origin": origin})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
            return str(json.load(answer)["seats"][0]["token"])

    def page(self, token: str) -> ClientConnection:
        origin = Origin(f"http://{self.address}")
        return connect(f"ws://{self.address}/t/{token}/socket", origin=origin, proxy=None)

    def record_path(self, token: str) -> Path:
        return self.folder / token.partition("-")[0] / "game-1.json"


RUNNING = ExitStack()


@cache
def site() -> Site:
    return Site(RUNNING)


def next_view(page: ClientConnection) -> dict[str, Any]:
    while True:
        message: dict[str, Any] = json.loads(page.recv())
        if failure := message.get("reason") or message.get("fault"):
            raise RuntimeError(failure)
        if message["type"] == "view":
            return message


def at_a_table(game: rulerun.Game) -> Match:
    options: dict[str, object] = {name: game.options[name] for name in ("deals", "target")}

    def match() -> int:
        moves = 0
        with site().page(site().new_table(options)) as page:
            while "result" not in (view := next_view(page)):
                if view["to_move"] is not None:
                    moves += 1
                if "offers" in view:
                    move = view["offers"]["moves"][0]["text"]
                    page.send(json.dumps({"type": "move", "at": view["at"], "move": move}))
        return moves

    return match


def reopen() -> None:
    """From connecting to the first view, with the whole account. The rules are compiled too."""
    state = hearts(REOPENED_MOVES // 52 + 1).start(0)
    while state.move_count < REOPENED_MOVES or state.to_move != 0:
        state.apply(rulerun.bot_move(state, "random"))
    token = site().new_table({})
    rulerun.save_record(state, site().record_path(token), SEATS)
    started = time.process_time()
    with site().page(token) as page:
        next_view(page)
        seconds = time.process_time() - started
    print(f"A table of {state.move_count:,} moves reopens in {seconds:.1f} s")


CASES: dict[str, Case] = {
    "simulate": simulated,
    "view": partial(stepped, by_view),
    "look-ahead": partial(stepped, by_looking_ahead),
    "own-bot": partial(stepped, partial(by_bot, first_move)),
    "random-bot": partial(stepped, partial(by_bot, "random")),
    "search-bot": partial(stepped, partial(by_bot, "search:1")),
    "pettingzoo": in_pettingzoo,
    "openspiel": in_openspiel,
    "save": with_save,
    "table": at_a_table,
}


def cost(match: Match, times: int) -> float:
    """Microseconds a move."""
    started = time.process_time()
    moves = sum(match() for _ in range(times))
    return 1e6 * (time.process_time() - started) / moves


def compare(name: str, deals: int) -> float:
    short, long = (CASES[name](hearts(each)) for each in (deals, LONGER * deals))
    rounds = [(cost(short, LONGER), cost(long, 1)) for _ in range(ROUNDS)]
    early, late = min(each for each, _ in rounds), min(each for _, each in rounds)
    print(f"{name:<24}{early:>12,.0f}{late:>12,.0f}{late / early:>8.2f}", flush=True)
    return late / early


def main() -> int:
    parser = argparse.ArgumentParser(description="What a move costs as a match gets longer.")
    parser.add_argument("--deals", type=int, default=10, help="in the short match")
    known = [*CASES, "reopen"]
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(known))
    given = parser.parse_args()
    if unknown := [name for name in given.cases if name not in known]:
        parser.error(f"no case is called {unknown[0]}")
    short, long = (f"{each} deals" for each in (given.deals, LONGER * given.deals))
    print(f"{'Microseconds a move':<24}{short:>12}{long:>12}{'Ratio':>8}")
    asked = given.cases or known
    with RUNNING:
        ratios = [compare(name, given.deals) for name in asked if name in CASES]
        if "reopen" in asked:
            reopen()
    return 1 if max(ratios, default=0) > TARGET else 0


if __name__ == "__main__":
    sys.exit(main())
