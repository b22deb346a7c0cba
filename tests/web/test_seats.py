"""Seats change hands, games are ended, taken back and kept, and servers share a folder."""

import json
from urllib.parse import unquote

import pytest

import rulerun
from rulerun.diagnostics.errors import RecordError, SetupError
from rulerun.records.recorder import Recorder
from rulerun.web import store
from rulerun.web.addresses import Whereabouts, public_origin
from support.commands import rulerun_command
from support.games import game_of, sketch
from support.pages import PAIR, SOLO, record_of, staged
from support.tables import eventually, serving

KEY = "Rulerun-Key"


def seat_1_to_bid(site, kinds=PAIR):
    state = game_of("napoleon", len(kinds), deals=1).start(1, dealer=1)
    return staged(site, "napoleon", state, kinds, names=["Ana", "Ben"], deals=1)


def test_only_an_absent_person_s_seat_can_be_given_away(site):
    tokens = seat_1_to_bid(site, [*PAIR, "random"])
    with site.client(tokens[0]) as ana, site.client(tokens[1]), site.client(tokens[None]) as other:
        for kind in ("stand in", "invite"):
            assert ana.refusal(kind, seat=1, on=True) == "Ben is here."
            assert ana.refusal(kind, seat=2, on=True) == "Seat 2 is not a person's."
            assert ana.refusal(kind, seat=-1, on=True) == "Seat -1 is not a person's."
            assert other.refusal(kind, seat=1, on=True) == "Onlookers can only watch."
        assert "Everyone is here" in ana.refusal("end")
        assert "only against bots" in ana.refusal("undo")


def test_an_invitation_takes_the_seat_unless_its_owner_comes_back_first(site):
    tokens = seat_1_to_bid(site)
    with site.client(tokens[0]) as ana:
        ana.send("invite", seat=1, name="Cy")
        lapsed = ana.until("invite")["token"]
        assert site.request(f"/t/{lapsed}/standing")[1]["says"] == "Ben's turn."
        with site.client(tokens[1]):
            assert "someone else's" in site.turned_away(lapsed)
            ana.until_room(present=[0, 1])
        ana.until_room(present=[0])
        ana.send("invite", seat=1, name="ana")
        with site.client(ana.until("invite")["token"]) as guest:
            assert [seat["name"] for seat in ana.until("table")["seats"]] == ["Ana", "ana (2)"]
            guest.play("pass")
        assert "someone else's" in site.turned_away(tokens[1])
    assert record_of(site, tokens[0])["names"] == ["Ana", "ana (2)"]


def test_a_game_that_is_ended_keeps_its_record_and_replay_after_the_next_begins(site, tmp_path):
    tokens = seat_1_to_bid(site)
    with site.client(tokens[1]) as ben:
        ben.play("bid 2")
        ben.send("end")
        assert ben.until("view")["result"]["verdict"] == "Ben ended the game."
    with site.client(tokens[0]) as ana:
        assert ana.refusal("move", move="pass") == "This game is over."
        ana.send("again")
        assert "result" not in ana.until("view")
        ana.send("replay", round=1, step=1, whole=True)
        assert ["Ben", ": ", "bid", " ", "2"] in [
            each["words"] for each in ana.until("replay")["account"]
        ]
        assert "still going on" in ana.refusal("earlier", round=2)
        assert "no game 3" in ana.refusal("earlier", round=3)
    paths = [f"/t/{tokens[0]}/record{query}" for query in ("", "?round=x", "?round=9")]
    assert [site.request(path)[0] for path in paths] == [403, 400, 404]
    assert site.request(f"/t/{tokens[None]}/record?round=1")[0] == 403
    assert site.request(f"/t/{tokens[0]}/record?round=1")[1]["moves"] == ["bid 2"]
    name = unquote(site.headers["Content-Disposition"].partition("''")[2])
    assert name == f"napoleon-ana-ben-{tokens[0][:4]}-1.json"


def test_a_record_s_names_are_told_in_its_replay_and_outlast_a_resumption(tmp_path):
    path, state = tmp_path / "game.json", game_of("napoleon", 2, deals=1).start(1)
    rulerun.save_record(state, path, ["random"] * 2, names=["Ana", "Бен"])
    assert rulerun_command("resume", path).status == 0
    record = rulerun.load_record(path)
    assert record.state.is_over and record.names == ("Ana", "Бен")
    assert "The players are Ana (seat 0) and Бен (seat 1)." in rulerun_command("replay", path).out
    with pytest.raises(RecordError, match="names must be a text for each of 2 players"):
        rulerun.save_record(state, path, names=["Ana"])


def test_undo_takes_back_one_move_however_often_it_is_asked(site, monkeypatch):
    def full(*_):
        raise RecordError("cannot save: No space left on device")

    token = site.table("napoleon", SOLO)[0]
    with site.client(token) as client:
        client.play(client.moves()[0]["text"])
        client.moves()
        before, saved = client.view, record_of(site, token)["moves"]
        client.play(client.moves()[0]["text"])
        client.moves()
        with monkeypatch.context() as patch:
            patch.setattr(Recorder, "save", full)
            assert "could not save" in client.refusal("undo")
        client.send("undo")
        client.send("undo")
        assert client.until("refused")["is_stale"]
        assert client.view["piles"] == before["piles"] and client.view["at"] != before["at"]
        assert record_of(site, token)["moves"] == saved


def test_a_second_server_says_where_a_table_is_and_takes_it_up_afterwards(tmp_path, monkeypatch):
    with serving(tmp_path) as one, serving(tmp_path) as two:
        tokens = seat_1_to_bid(one)
        with two.client(tokens[0]):
            pass
        with one.client(tokens[1]) as ben, monkeypatch.context() as patch:
            patch.setattr(store, "_LOCK_WAIT", 0)
            ben.play("bid 1")
            assert f"in play at {one.origin}." in two.turned_away(tokens[0])
            assert one.origin in two.request(f"/t/{tokens[0]}/standing")[1]["says"]
            with two.client(two.table("napoleon", SOLO)[0]) as other:
                assert other.moves()
        with two.client(tokens[0]) as ana:
            ana.play("bid 2")
    assert record_of(one, tokens[0])["moves"] == ["bid 1", "bid 2"]


def test_the_host_s_key_gives_every_link_again_and_none_that_was_replaced(tmp_path):
    with serving(tmp_path) as site:
        tokens = seat_1_to_bid(site)
    with serving(tmp_path) as site:
        assert [site.request("/api/tables", **{KEY: key})[0] for key in (None, "", "é")] == [
            403
        ] * 3
        (table,) = site.request("/api/tables", **{KEY: site.host_key})[1]["tables"]
        spares = [seat["token"] for seat in table["seats"]]
        with site.client(spares[0]) as ana, site.client(table["onlooker"]) as onlooker:
            assert (ana.table["seat"], onlooker.table["seat"]) == (0, None)
            ana.send("invite", seat=1)
            with site.client(ana.until("invite")["token"]):
                assert "someone else's" in site.turned_away(spares[1])
        assert spares[0] not in (tmp_path / table["id"] / "table.json").read_text()
    (tmp_path / "host.key").unlink()
    with serving(tmp_path) as site:
        assert "no table" in site.turned_away(spares[0]) and not site.turned_away(tokens[0])


def test_behind_a_proxy_a_stranger_can_do_nothing_and_other_sites_are_still_kept_out(tmp_path):
    public = "https://cards.test:8443"
    with serving(tmp_path, public=public) as site:
        asked = {"game": "kuhn", "seats": [{"kind": "human"}] * 2}
        host = {KEY: site.host_key, "Origin": public}
        for path, body in (("/api/games", None), ("/api/settings", asked), ("/api/tables", asked)):
            assert site.request(path, body)[0] == 403
            assert site.request(path, body, Origin=public, **{KEY: "guess"})[0] == 403
            for name in ("cards.test", "cards.test:8443", f"127.0.0.1:{site.port}"):
                assert site.request(path, body, Host=name, **host)[0] in (200, 201)
            assert site.request(path, body, Host="elsewhere.invalid", **host)[0] == 403
            for origin in (
                "https://cards.test",
                "http://cards.test:8443",
                "https://elsewhere.invalid",
            ):
                wrong = host | {"Origin": origin, "Host": "cards.test:8443"}
                assert site.request(path, body, **wrong)[0] == 403


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("https://Cards.Test:443/", "https://cards.test"),
        (" http://[::1]:81 ", "http://[::1]:81"),
        ("https://cărți.test", "https://xn--cri-9oa51l.test"),
        ("cards.test", "must be like"),
        ("https://cards.test:x", "must be like"),
        ("", "must be like"),
        ("https://cards.test/table", "no path"),
    ],
)
def test_a_public_url_is_read_as_a_browser_would(typed, meant):
    if "://" in meant:
        assert public_origin(typed) == meant
    else:
        with pytest.raises(SetupError, match=meant):
            public_origin(typed)


def test_links_for_friends_are_never_to_this_computer_if_they_need_not_be():
    assert Whereabouts("192.0.2.7").for_friends("localhost:80", 80) == "http://192.0.2.7:80"
    assert Whereabouts("0.0.0.0").for_friends("den.local:80", 80) == "http://den.local:80"


RULES = """
    players: %s
    options: {stake: {default: 1, min: 1, max: %d}, limit: {default: 1, min: 1, max: 9}}
    phases: {main: {turns: everyone, moves: {wait: , other: }}}
    """


def test_new_rules_get_the_nearest_seats_and_options_that_they_allow(tmp_path):
    game = tmp_path / "mine.yaml"
    game.write_text(sketch(RULES % ("2..4", 9)))

    def rewrite(players, most):
        game.write_text(sketch(RULES % (players, most)))
        while not client.until("draft")["is_newer"]:
            pass

    with serving(tmp_path / "tables", game) as site:
        kinds = ["random", "human", "random", "human"]
        tokens = site.table("./mine.yaml", kinds, names=["", "Ana", "", "Ben"], stake=7, limit=5)
        with site.client(tokens[3]) as client:
            rewrite("2", 3)
            client.send("again")
            table = client.until("table")
            assert ([each["name"] for each in table["seats"]], table["seat"]) == (["Ana", "Ben"], 1)
            assert [each["value"] for each in table["game"]["options"]] == ["1", "5"]
            notes = " ".join(client.until("room")["troubles"])
            assert "2 bots left" in notes and "stake can no longer be 7" in notes
            client.send("earlier", round=1)
            assert len(client.until("earlier")["table"]["seats"]) == 4
            rewrite("3", 9)
            client.send("again")
            table = client.until("table")
            assert table["seats"][2]["bot"] and table["game"]["options"][0]["value"] == "7"
            client.until("view")
            rewrite("1", 9)
            assert "at most 1 player, and 2 people sit here" in client.refusal("again")


def test_a_fix_is_noticed_in_any_file_that_a_broken_game_draws_on(tmp_path):
    def errors():
        findings = site.request("/api/games")[1]["own"]["findings"]
        return " ".join(each["text"] for each in findings if each["severity"] == "error")

    def save_by_renaming(path, text):
        path.with_suffix(".new").write_text(text)
        path.with_suffix(".new").replace(path)

    game, library = tmp_path / "game" / "mine.yaml", tmp_path / "common" / "lib" / "own.yaml"
    game.parent.mkdir()
    game.write_text(sketch("use: [../common/lib/own.yaml]\nphases: {main: {do: 'say {prize}'}}"))
    with serving(tmp_path / "tables", game) as site:
        assert "there is no file" in errors() and str(tmp_path) not in errors()
        library.parent.mkdir(parents=True)
        library.write_text("rulerun: 1\nlibrary: Own\nrules: {bounty: 3}\n")
        # This mistake is reported in the game, and mended in the library.
        eventually(lambda: "prize" in errors())
        save_by_renaming(library, "rulerun: 1\nlibrary: Own\nrules: {prize: 3}\n")
        eventually(lambda: not errors())


def test_a_table_s_new_fields_are_checked_when_it_is_opened(site, caplog):
    token = site.table("napoleon", SOLO)[0]
    path = site.record_path(token).with_name("table.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"stand_ins": [1]}))
    assert "could not save or open" in site.turned_away(token)
    assert "do not fit together" in caplog.text
