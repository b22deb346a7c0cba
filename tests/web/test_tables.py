"""Play through the server: nothing is lost, and no table waits for another."""

import json
import re
import shutil
import threading
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

import rulerun
from rulerun.api.game import rules_of
from rulerun.api.records import record_text
from rulerun.bots import seats
from rulerun.diagnostics.errors import RecordError
from rulerun.records.recorder import Recorder
from rulerun.web import limits, store
from rulerun.web.addresses import addresses
from rulerun.web.catalogue import Catalogue
from support.commands import rulerun_command
from support.games import ROOT, edited, sketch
from support.tables import PATIENCE, eventually, serving, serving_command

PAIR = ["human", "human"]
SOLO = ["human", "random"]


def saved_moves(site, token):
    return json.loads(site.record_path(token).read_text("utf-8"))["moves"]


def mover_at(site, tokens):
    with site.client(tokens[None]) as onlooker:
        return tokens[onlooker.view["to_move"]]


def test_a_finished_table_is_a_record_with_the_result_that_was_shown(site):
    token = site.table("napoleon", SOLO, names=["Ana"], deals=2)[0]
    with site.client(token) as client:
        result = client.play_out()
        record = rulerun.load_record(site.record_path(token))
        assert result["scores"] == [str(score) for score in record.state.scores]
        assert result["winners"] == record.state.winners
        assert "Ana" in str(client.texts) and "Seat 0" not in str(client.texts)
        client.send("again")
        assert client.until("view")["at"] == "2.1"
    assert rulerun.load_record(site.record_path(token)).state.is_over
    assert not rulerun.load_record(site.record_path(token, 2)).state.is_over


def test_a_refusal_calls_a_seat_by_its_name(tmp_path):
    game = tmp_path / "asking.yaml"
    ask = "ask: {choose: {card: hand}, when: false, refusal: 'Ask {seat(1)}, not Seat 0.'}"
    game.write_text(sketch(f"phases: {{main: {{turns: seat(0), moves: {{wait: , {ask}}}}}}}"))
    with (
        serving(tmp_path, game) as site,
        site.client(site.table("./asking.yaml", PAIR, names=["Ana", "Bo"])[0]) as client,
    ):
        card = next(p for p in client.view["piles"] if p["key"] == "hand:0:")["cards"][0]
        assert client.refusal("move", move=f"ask {card}") == "Ask Bo, not Seat 0."
        client.send("why", clicks=[f"hand:0:|{card}"])
        assert client.until("why")["reason"] == "Ask Bo, not Seat 0."


def test_a_doubled_move_is_refused_and_the_client_brought_up_to_date(site):
    tokens = site.table("napoleon", PAIR)
    with site.client(mover_at(site, tokens)) as client:
        client.send("move", move="pass")
        client.send("move", move="pass")
        assert client.until("refused")["is_stale"]
        view = client.until("view")
        assert view["at"] == "1.2" and view["account"][-1]["words"][-1] == "pass"
    assert saved_moves(site, tokens[0]) == ["pass"]


def test_a_killed_server_comes_back_to_the_same_moment(tmp_path):
    with serving_command(tmp_path) as site:
        game, war = site.table("napoleon", SOLO)[0], site.table("robbery", SOLO)[0]
        with site.client(game) as client, site.client(war) as watcher:
            for _ in range(3):
                client.play(client.moves()[-1]["text"])
                watcher.send("go on")
                watcher.until("view")
            client.moves()
    with serving(tmp_path) as site, site.client(game) as again, site.client(war) as back:
        for before, after in ((client, again), (watcher, back)):
            lines = [json.loads(text) for text in before.texts]
            told = [line for m in lines for line in m.get("account", m.get("news", []))]
            assert after.view.pop("account") == told
            assert after.view | {"news": before.view["news"]} == before.view
        assert again.play_out()["winners"]


@pytest.mark.parametrize("how", ["everyone leaves", "the server stops"])
def test_a_record_is_tidied_when_play_stops(tmp_path, how):
    def is_tidy():
        path = site.record_path(tokens[0])
        return path.read_text("utf-8") == record_text(rulerun.load_record(path).state, PAIR)

    with ExitStack() as pages, ExitStack() as server:
        site = server.enter_context(serving(tmp_path))
        tokens = site.table("napoleon", PAIR)
        pages.enter_context(site.client(mover_at(site, tokens))).play("pass")
        assert not is_tidy()
        if how == "everyone leaves":
            pages.close()
            eventually(is_tidy)
        else:
            server.close()
        assert is_tidy() and saved_moves(site, tokens[0]) == ["pass"]


def test_a_move_that_cannot_be_saved_is_not_made(site, monkeypatch, caplog):
    def full(*_):
        raise RecordError("cannot save to /somewhere: No space left on device")

    tokens = site.table("napoleon", PAIR)
    with site.client(mover_at(site, tokens)) as client:
        with monkeypatch.context() as patch:
            patch.setattr(Recorder, "save", full)
            reason = client.refusal("move", move="bid 1")
        assert "could not save" in reason and "somewhere" not in reason
        assert "No space left" in caplog.text
        client.play("bid 2")
    assert saved_moves(site, tokens[0]) == ["bid 2"]


def test_a_table_from_a_newer_release_says_so(site, caplog):
    token = site.table("napoleon", PAIR)[0]
    site.record_path(token).with_name("table.json").write_text('{"version": 2}')
    with site.socket(token) as socket:
        assert json.loads(socket.recv())["type"] == "closed"
    assert "version 2, and needs a newer rulerun" in caplog.text


@pytest.mark.parametrize("name", ["table.json", "game-1.json"])
def test_a_damaged_table_is_left_alone_and_opens_once_mended(site, name, caplog):
    token = site.table("napoleon", PAIR)[0]
    path = site.record_path(token).with_name(name)
    whole = path.read_bytes()
    path.write_bytes(whole[:40])
    with site.socket(token) as socket:
        assert "could not save or open" in json.loads(socket.recv())["reason"]
    assert name in caplog.text and path.read_bytes() == whole[:40]
    path.write_bytes(whole)
    with site.client(token) as client:
        assert client.view["at"] == "1.1"


def test_thinking_bots_hold_up_no_other_table(tmp_path, monkeypatch):
    thinking, release = threading.Semaphore(0), threading.Event()

    def ponderous(state):
        thinking.release()
        release.wait(PATIENCE)
        return state.legal_moves()[0]

    monkeypatch.setitem(seats.BOTS, "ponderous", ponderous)
    with serving(tmp_path) as site:
        try:
            assert "ponderous" in site.request("/api/games")[1]["bots"]
            # More of them than asyncio's own pool has threads.
            for _ in range(33):
                with site.client(site.table("napoleon", ["ponderous"] * 2)[None]):
                    assert thinking.acquire(timeout=PATIENCE)
            with site.client(site.table("napoleon", SOLO, deals=1)[0]) as client:
                assert client.play_out()["winners"]
        finally:
            release.set()


def test_a_pause_lasts_until_all_have_seen_it_or_its_time_is_up(tmp_path, monkeypatch):
    monkeypatch.setitem(store.PACES, "slow", 1000)
    game = tmp_path / "pauses.yaml"
    turn = "turns: everyone, moves: {wait: }"
    game.write_text(sketch(f"phases:\n  one: {{do: [pause, pause]}}\n  two: {{{turn}}}"))
    with serving(tmp_path, game) as site:
        tokens = site.table("./pauses.yaml", PAIR, pace="slow")
        with site.client(tokens[0]) as first, site.client(tokens[1]) as second:
            first.send("go on")
            # Messages are answered in order, so a view would have come before this refusal.
            first.refusal("dance")
            assert first.view["at"] == "1.1"
            second.send("go on")
            assert first.until("view")["is_paused"]
            began = time.monotonic()
            first.send("pace", pace="normal")
            assert first.until("view")["to_move"] == 0 and time.monotonic() - began > 1.2


def test_a_move_does_not_wait_for_a_hint(site, monkeypatch):
    release = threading.Event()

    def ponderous(state):
        release.wait()
        return state.legal_moves()[0]

    monkeypatch.setitem(seats.BOTS, seats.DEFAULT_BOT, ponderous)
    with site.client(mover_at(site, site.table("napoleon", PAIR))) as client:
        try:
            client.send("hint")
            client.refusal("dance")
            assert client.play("pass")["at"] == "1.2"
        finally:
            release.set()


def test_tables_of_one_game_share_its_compiled_rules(site):
    paths = [site.record_path(site.table("napoleon", PAIR, stake=3)[0]) for _ in range(2)]
    opened = [rules_of(rulerun.load_record(path).game) for path in paths]
    assert opened[0] is opened[1] is Catalogue().rules("napoleon", 2, {"stake": "3"})


def test_a_home_network_is_given_this_computer_s_addresses(monkeypatch):
    found = ["127.0.0.1", "192.0.2.7", "169.254.0.9", ("2001:db8::7", 0, 0), ("fe80::1", 0, 2)]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in found])
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])
    assert addresses("0.0.0.0", 80) == ["http://192.0.2.7:80/"]
    assert addresses("::", 80) == ["http://[2001:db8::7]:80/"]
    assert addresses("127.0.0.1", 80) == ["http://127.0.0.1:80/"]
    del adapter.ips[1:]
    assert addresses("0.0.0.0", 80) == ["http://localhost:80/"]


def test_a_hint_is_a_legal_move_and_makes_none(site):
    tokens = site.table("napoleon", PAIR)
    with site.client(mover_at(site, tokens)) as client:
        client.send("hint")
        assert client.until("hint")["move"] in [move["text"] for move in client.moves()]
    assert saved_moves(site, tokens[0]) == []


@pytest.mark.parametrize(
    ("sent", "reason"),
    [
        ("pass", "not JSON"),
        ("[" * 9000, "not JSON"),
        (b"\xff", "not JSON"),
        ("[]", "JSON object"),
        ('{"type": "dance"}', 'called "dance"'),
        ('{"type": "move", "at": "1.1", "move": 3}', '"move" must be text'),
        ('{"type": "move", "at": "1.1", "move": "bid 9"}', "9"),
        ('{"type": "pace", "pace": "fsat"}', 'did you mean "fast"'),
        ('{"type": "auto", "on": true}', "no choices"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_message_gets_a_reason_and_play_goes_on(site, sent, reason):
    with site.client(mover_at(site, site.table("napoleon", PAIR))) as client:
        client.socket.send(sent)
        assert reason in client.until("refused")["reason"]
        assert client.play("pass")["at"] == "1.2"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"seats": [{"kind": "human"}]}, "is for 2 to 6 players, not 1"),
        ({"seats": ["human", "human"]}, '"kind" must be text'),
        ({"seats": [{"kind": "randon"}] * 2}, 'did you mean "random"'),
        ({"seats": [{"kind": "math:floor"}] * 2}, "A seat cannot be"),
        ({"seats": [{"kind": "search:9s"}] * 2}, "A seat cannot be"),
        ({"seats": [{"kind": "human", "name": "x" * 25}] * 2}, "at most 24 characters"),
        ({"options": {"stake": 0}}, "stake cannot be"),
        ({"options": {"stake": []}}, "An option's value"),
        ({"options": {"steak": 1}}, 'no option "steak"'),
        ({"game": None}, '"game" must be text'),
    ],
)
def test_a_bad_table_is_refused_and_not_saved(site, change, reason):
    before = set(site.folder.iterdir())
    asked = {"game": "napoleon", "seats": [{"kind": "human"}] * 2} | change
    status, answer = site.request("/api/tables", asked)
    assert status == 400 and reason in answer["error"]
    assert set(site.folder.iterdir()) == before


def test_the_limits_on_tables_and_connections(tmp_path, monkeypatch):
    small = {"OPEN_TABLES": 1, "SAVED_TABLES": 2, "ONLOOKERS": 1, "NEW_TABLE_BURST": 3}
    for name, value in {**small, "NEW_TABLES_A_SECOND": 0.001}.items():
        monkeypatch.setattr(limits, name, value)

    def first_word(token):
        with site.socket(token) as socket:
            message = json.loads(socket.recv())
            return message.get("reason", message["type"])

    with serving(tmp_path) as site:
        one, two = site.table("napoleon", PAIR), site.table("napoleon", PAIR)
        asked = {"game": "napoleon", "seats": [{"kind": "human"}] * 2}
        assert [site.request("/api/tables", asked)[0] for _ in range(2)] == [503, 429]
        with site.client(one[None]):
            assert "limit of 1 open pages" in first_word(one[None])
            assert first_word(one[0]) == "table"
            assert "limit of 1 tables" in first_word(two[0])
        eventually(lambda: first_word(two[0]) == "table")


def test_messages_past_the_rate_wait_and_are_not_lost(site, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_BURST", 2)
    with site.client(site.table("napoleon", PAIR)[None]) as client:
        began = time.monotonic()
        for _ in range(22):
            client.send("hint")
        for _ in range(22):
            client.until("refused")
        assert time.monotonic() - began >= 19 / limits.MESSAGES_A_SECOND


def test_a_rule_that_fails_for_a_bot_is_shown_with_its_line(tmp_path):
    game = tmp_path / "faulty.yaml"
    move = "moves: {draw: {do: deal 99 from stock to hand}}"
    game.write_text(sketch(f"phases:\n  main:\n    turns: seat(1)\n    {move}"))
    with (
        serving(tmp_path, game) as site,
        site.client(site.table("./faulty.yaml", SOLO)[0]) as client,
    ):
        fault = client.until("room")["fault"]
        assert "faulty.yaml:4:" in fault and str(tmp_path) not in fault
        client.send("again")
        assert client.until("view")["at"] == "2.1"


def test_saving_a_file_that_the_game_draws_on_offers_the_new_rules(tmp_path):
    base, game = tmp_path / "base.yaml", tmp_path / "mine.yaml"
    base.write_text(edited("napoleon"), "utf-8")
    game.write_text("rulerun: 1\nname: Mine\nextends: base.yaml\n")
    with serving(tmp_path / "tables", game) as site:
        token = site.table("./mine.yaml", PAIR, stake=7)[0]
        with site.client(token) as client:
            assert not client.until("draft")["is_newer"]
            base.write_text(edited("napoleon", "cards: hand_size", "cards: 6"), "utf-8")
            while not client.until("draft")["is_newer"]:
                pass
            client.send("again")
            assert client.until("table")["game"]["options"][0]["value"] == "7"
            hand = next(p for p in client.until("view")["piles"] if p["key"] == "hand:0:")
            assert len(hand["cards"]) == 6
    game.unlink()
    with serving(tmp_path / "tables") as site, site.client(token) as client:
        assert client.table["game"]["name"] == "Mine"


def test_the_command_says_what_is_wrong(site, tmp_path):
    def serve(*arguments):
        ran = rulerun_command("serve", "--tables", tmp_path, "--port", site.port, *arguments)
        return ran.status, ran.err

    for arguments, status, words in [
        ((), 2, "cannot listen"),
        (("napolen",), 1, 'did you mean "napoleon"'),
        ((tmp_path / "gone.yaml",), 1, "gone.yaml"),
        (("napoleon", "-p", "9"), 2, "2 to 6 players"),
        (("-p", "3"), 2, "need a GAME"),
    ]:
        found, said = serve(*arguments)
        assert found == status and words in said


def test_the_command_presets_the_lobby_and_stops_quietly(tmp_path):
    game = shutil.copy(ROOT / "gamedefs" / "robbery.yaml", tmp_path / "mine.yaml")
    with serving_command(tmp_path, game, "-p", 3, "-o", "ace_value=1") as site:
        first = {"key": "./mine.yaml", "players": 3, "options": {"ace_value": "1"}}
        assert site.request("/api/games")[1]["first"] == first
        with site.client(site.table("./mine.yaml", SOLO)[0]):
            site.process.terminate()
            assert site.process.wait(PATIENCE) == 130
        assert len(site.process.stderr.read().strip().splitlines()) == 1


def test_every_limit_is_stated():
    page = (ROOT / "docs" / "browser.md").read_text("utf-8")
    section = page.partition("## Limits")[2].partition("\n## ")[0]
    values = {f"{value:,}" for name, value in vars(limits).items() if name.isupper()}
    assert set(re.findall(r"[0-9](?:[0-9,]*[0-9])?", section)) == values
