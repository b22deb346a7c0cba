"""The benchmark of many tables at once, which fails if a move is lost."""

import asyncio
import runpy
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

import rulerun
from rulerun.api.game import Game, rules_of
from rulerun.backends import native
from rulerun.engine.rules import Rules
from support.games import ROOT, game_of
from support.long import LONG

benchmark = SimpleNamespace(**runpy.run_path(str(ROOT / "benchmarks" / "tables.py")))


@pytest.mark.long
def test_no_move_is_lost_among_many_tables(site):
    count = 50 if LONG else 8
    tables = [benchmark.set_up(site.origin, "random", "instant", 1) for _ in range(count)]
    asyncio.run(benchmark.play_all(site.origin, [p for table in tables for p in table], 0))
    # Three seats play five tricks.
    assert all(benchmark.check(site.folder, table) > 15 for table in tables)
    tables[0][0].sent.append("pass")
    with pytest.raises(RuntimeError, match="was saved"):
        benchmark.check(site.folder, tables[0])


@pytest.mark.long
def test_no_move_is_lost_while_seats_change_hands(serve):
    site = serve(seed=5)
    tables = [
        benchmark.set_up(site.origin, "random", "instant", 1) for _ in range(50 if LONG else 4)
    ]

    def change_hands(table):
        """One seat goes to a newcomer, who lends it to a bot for a move and takes it back."""
        stayer, leaver = table
        with site.client(stayer.token) as client:
            client.send("invite", seat=leaver.seat)
            leaver.token = client.until("invite")["token"]
            with site.client(leaver.token) as guest:
                client.until("table")
                client.until("view")
                guest.send("stand in", seat=leaver.seat, on=True)
                for _ in range(2):
                    stayer.sent.append(client.moves()[0]["text"])
                    client.play(stayer.sent[-1])
                client.moves()
                guest.send("stand in", seat=leaver.seat, on=False)
                guest.until_room(stand_ins=[leaver.seat])
                guest.until_room(stand_ins=[])
        state = rulerun.load_record(site.record_path(stayer.token)).state
        movers = [state.rewound(at).to_move for at in range(state.move_count)]
        leaver.sent = [
            str(m) for m, by in zip(state.moves, movers, strict=True) if by == leaver.seat
        ]
        assert leaver.sent

    with ThreadPoolExecutor(len(tables)) as threads:
        list(threads.map(change_hands, tables))
    asyncio.run(benchmark.play_all(site.origin, [p for table in tables for p in table], 0))
    assert all(benchmark.check(site.folder, table) > 15 for table in tables)


def test_threads_that_need_a_game_at_once_compile_it_once(monkeypatch):
    compiled, together = [], threading.Barrier(8)
    program = native.NativeProgram
    monkeypatch.setattr(native, "NativeProgram", lambda *a: compiled.append(a) or program(*a))
    rules = Rules(rules_of(game_of("napoleon")).definition, engine="native")

    def start(_):
        together.wait()
        return Game(rules).start(1).legal_moves()

    with ThreadPoolExecutor(8) as threads:
        assert all(threads.map(start, range(8)))
    assert len(compiled) == 1
