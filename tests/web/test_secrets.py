"""Nobody sees or does what is not theirs to."""

import json

import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus

import rulerun
from rulerun.web import limits
from rulerun.web.guard import answers_to
from support.games import game_of, names, stacked
from support.tables import serving

PEOPLE = ["human"] * 3
MOVES = ["bid 1", "pass", "pass", "discard 6C", "play AS", "play 7S", "play 8S"]


def transcripts(site, deck, seed):
    """All that each link is sent while one deck is played, refusals and reconnection included."""
    tokens = site.table("napoleon", PEOPLE, deals=1)
    state = game_of("napoleon", 3, deals=1).start(seed, dealer=0, decks=[deck])
    rulerun.save_record(state, site.record_path(tokens[0]))
    with (
        site.client(tokens[0]) as first,
        site.client(tokens[1]) as second,
        site.client(tokens[2]) as third,
        site.client(tokens[None]) as onlooker,
    ):
        clients = {0: first, 1: second, 2: third, None: onlooker}
        for move in MOVES:
            mover = clients[state.to_move]
            mover.moves()
            mover.refusal("move", move="play KH")
            mover.send("why", clicks=[f"hand:{state.to_move}:|KH"])
            mover.until("why")
            mover.play(move)
            state.apply(move)
        first.moves()
        for client in clients.values():
            client.refusal("replay", step=0)
        heard = {viewer: client.texts for viewer, client in clients.items()}
        for viewer in clients:
            heard[viewer] = [*heard[viewer], site.request(f"/t/{tokens[viewer]}/record")]
        for viewer in clients:
            with site.client(tokens[viewer]) as again:
                heard[viewer] += again.texts
    return heard


def test_a_seat_is_sent_the_same_bytes_whatever_it_cannot_see(site):
    game = game_of("napoleon", 3, deals=1)
    # Dealt from seat 1, so seat 0 gets every third card, and then buys the sixteenth.
    deck = stacked(game, "7S 8S AS 7H 8H 6C 9H 10H 7C JH QH 8C 6D 7D 9C 10C")
    other = deck.copy()
    other[3], other[4], other[6], other[20] = deck[4], deck[3], deck[20], deck[6]
    other[21:] = reversed(other[21:])
    one, two = transcripts(site, deck, seed=1), transcripts(site, other, seed=2)
    assert one[0] == two[0]
    assert one[None] == two[None]
    assert one[1] != two[1] and one[2] != two[2]
    assert '"6C"' in str(one[0]) and '"10C"' in str(one[0])

    # The discard and the card bought are seat 0's alone.
    other = deck.copy()
    other[15], other[25] = deck[25], deck[15]
    three = transcripts(site, other, seed=3)
    assert [one[viewer] == three[viewer] for viewer in (0, 1, 2, None)] == [False, True, True, True]


def test_a_seat_that_changes_hands_tells_the_others_nothing_of_its_cards(site):
    game = game_of("napoleon", 3, deals=1)
    deck = stacked(game, "7S 8S AS 7H 8H 6C 9H 10H 7C JH QH 8C 6D 7D 9C 10C")
    other = deck.copy()
    other[3], other[4], other[6], other[20] = deck[4], deck[3], deck[20], deck[6]

    def heard(deck):
        tokens = site.table("napoleon", PEOPLE, deals=1)
        state = game.start(1, dealer=0, decks=[deck])
        state.apply("bid 1")
        rulerun.save_record(state, site.record_path(tokens[0]))
        with site.client(tokens[0]) as stayer, site.client(tokens[None]) as onlooker:
            # It is seat 1's turn, so the bot has nothing to do.
            stayer.send("stand in", seat=2, on=True)
            stayer.send("invite", seat=1, name="Cy")
            token = stayer.until("invite")["token"]
            assert site.request(f"/t/{token}/record")[0] == 403
            stayer.send("stand in", seat=2, on=False)
            stayer.refusal("dance")
            with site.client(token) as guest:
                guest.play("pass")
                for client in (stayer, onlooker):
                    while client.view["to_move"] != 2:
                        client.until("view")
                assert "someone else's" in site.turned_away(tokens[1])
                texts = [[*each.texts] for each in (stayer, onlooker, guest)]
        assert token not in str(texts[1])
        return [[text.replace(token, "") for text in each] for each in texts]

    assert [one == two for one, two in zip(heard(deck), heard(other), strict=True)] == [
        True,
        True,
        False,
    ]


def test_the_seed_is_large_and_comes_only_with_the_record_at_the_end(tmp_path):
    with serving(tmp_path) as site:
        tokens = site.table("napoleon", ["human", "random"], deals=1)
        other = site.table("napoleon", ["human", "random"], deals=1)
        seed, another = (
            json.loads(site.record_path(each[0]).read_text())["seed"] for each in (tokens, other)
        )
        assert seed != another and max(seed, another) > 2**48
        with site.client(tokens[0]) as client:
            assert site.request(f"/t/{tokens[0]}/record")[0] == 403
            client.play_out()
        assert str(seed) not in "".join(client.texts)
        assert site.request(f"/t/{tokens[0]}/record")[1]["seed"] == seed
        assert site.request(f"/t/{tokens[None]}/record")[0] == 403


def test_a_game_with_no_choices_keeps_its_end_secret_until_it_is_shown(site):
    tokens = site.table("robbery", ["human", "random"])
    with site.client(tokens[0]) as client:
        assert "result" not in client.view
        assert "over" in client.refusal("replay", step=99)
        assert site.request(f"/t/{tokens[0]}/record")[0] == 403


def test_a_replay_shows_players_every_hand_and_onlookers_none(site):
    tokens = site.table("napoleon", ["human", "random"], deals=1)
    with site.client(tokens[0]) as player, site.client(tokens[None]) as onlooker:
        player.play_out()
        dealt = rulerun.load_record(site.record_path(tokens[0])).state.rewound(0)
        for client, hand in ((player, names(dealt.cards("hand", 1))), (onlooker, [None] * 5)):
            client.send("replay", step=0)
            assert {"key": "hand:1:", "cards": hand} in client.until("replay")["piles"]


def test_a_token_moves_only_for_its_own_seat(site):
    tokens = site.table("napoleon", PEOPLE)
    saved = site.record_path(tokens[0]).read_bytes()
    with site.client(tokens[None]) as onlooker:
        mover = onlooker.view["to_move"]
        assert onlooker.refusal("move", move="pass", seat=mover) == "Onlookers can only watch."
    with site.client(tokens[(mover + 1) % 3]) as other:
        assert "offers" not in other.view
        for kind in ("move", "hint", "why"):
            assert other.refusal(kind, move="pass", clicks=[], seat=mover) == "It is not your turn."
        assert other.refusal("again") == "This game is still going on."
        assert "no choices" in other.refusal("go on", to_the_end=True)
    assert site.record_path(tokens[0]).read_bytes() == saved
    with site.client(tokens[mover]) as client:
        assert client.play("pass")["to_move"] == (mover + 1) % 3


def test_only_a_whole_token_opens_a_table_and_none_is_kept(site):
    token, other = (site.table("napoleon", PEOPLE)[0] for _ in range(2))
    assert token not in (site.record_path(token).parent / "table.json").read_text()
    for wrong in (token[:13] + other[13:], token[:12], "0" * 12 + token[12:], "%2E%2E"):
        with site.socket(wrong) as socket:
            assert json.loads(socket.recv())["reason"] == "This link leads to no table here."


@pytest.mark.parametrize("origin", ["http://elsewhere.invalid", "http://127.0.0.1:1", "null", None])
def test_another_origin_is_refused(site, origin):
    token = site.table("napoleon", PEOPLE)[0]
    assert site.request("/api/settings", {"game": "napoleon"}, Origin=origin)[0] == 403
    with pytest.raises(InvalidStatus, match="403"), site.socket(token, origin=origin):
        pass


def test_another_host_name_is_refused(site):
    rebound = f"elsewhere.invalid:{site.port}"
    assert site.request("/", Host=rebound, Origin=f"http://{rebound}")[0] == 403
    assert site.request("/", Host=f"localhost:{site.port}", Origin=None)[0] == 200
    assert "default-src 'self'" in site.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("listening_on", "header", "is_answered"),
    [
        ("127.0.0.1", "[::1]:80", True),
        ("127.0.0.1", "192.0.2.7:80", False),
        ("127.0.0.1", "localhost.elsewhere.invalid", False),
        ("127.0.0.1", "", False),
        ("0.0.0.0", "192.0.2.7:80", True),
        ("0.0.0.0", "elsewhere.invalid:80", False),
        ("den.invalid", "DEN.invalid:80", True),
    ],
)
def test_which_hosts_are_answered(listening_on, header, is_answered):
    assert answers_to(listening_on, header) == is_answered


@pytest.mark.parametrize("game", ["gamedefs/napoleon.yaml", "./napoleon.yaml", "tricks", ""])
def test_only_games_in_the_catalogue_can_be_loaded(site, game):
    for path in ("/api/settings", "/api/tables"):
        status, answer = site.request(path, {"game": game, "seats": [{"kind": "human"}] * 2})
        assert (status, answer["error"]) == (404, f'No game here is called "{game}".')


def test_only_static_files_are_served(site):
    assert site.request("/static/table.js")[0] == 200
    assert site.request("/static/../store.py")[0] == 404


def test_a_large_message_is_refused(site):
    large = b" " * limits.MESSAGE_BYTES + b"{}"
    assert site.request("/api/tables", large)[0] == 413
    with site.client(site.table("napoleon", PEOPLE)[0]) as client:
        client.socket.send(large)
        with pytest.raises(ConnectionClosedError, match="1009"):
            client.until("refused")
