"""Play as a person meets it, through a pseudo-terminal."""

import re
import signal
import sys

import pytest

import rulerun
from rulerun.syntax.sources import shipped_games
from support.commands import Terminal
from support.games import game_of, stacked
from support.long import only_long

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")


def saved_game(folder, seats, moves=()):
    """Seat 2 deals. Seat 0 holds A♥ 7♠ 8♠ 9♠ 10♠, and seat 1 holds 6♥ 6♣ 8♣ 10♣ Q♣."""
    game = game_of("napoleon", 3, deals=1)
    deck = stacked(game, "AH 6H 6S 7S 6C 7C 8S 8C 9C 9S 10C JC 10S QC KC")
    state = game.start(0, dealer=2, decks=[deck])
    for move in moves:
        state.apply(move)
    rulerun.save_record(state, folder / "game.json", seats.split())
    return Terminal(folder, "resume", "game.json")


def test_a_whole_match_of_napoleon_by_the_first_move_listed(tmp_path):
    terminal = Terminal(
        tmp_path, "napoleon", "--seed", 5, "-p", 6, "-o", "deals=2", "--save", "g.json"
    )
    for word in ("Your hand: 10♣ J♣ 6♦ 6♥ 7♠", "treasure 5", "money", "tricks", "bid", "trump"):
        assert word in terminal.text
    while terminal.status is None:
        assert terminal.text.startswith("Napoleon"), "the top of the screen has scrolled away"
        unnumbered = re.search(r"^Moves: (\w+(?: \d)?)", terminal.text, re.MULTILINE)
        terminal.type(unnumbered[1] if unnumbered else "1" * ("your move" in terminal.text))
    state = rulerun.load_record(tmp_path / "g.json").state
    assert (terminal.status, state.outcome) == (0, "finished")
    assert f"Seat 0: {state.scores[0]}" in terminal.text
    assert terminal.text.endswith("Seed: 5")


def test_an_illegal_move_is_answered_with_its_rule_and_undo_takes_a_move_back(tmp_path):
    terminal = saved_game(
        tmp_path, "random human random", ["pass", "bid 1", "pass", "pass", "keep", "AH"]
    )
    assert "You must follow hearts." in terminal.type("qc")
    assert "Choose a number from 1 to 1" in terminal.type("2")
    assert "Seat 0 takes the trick with A♥." in terminal.type("play 6♥")
    screen = terminal.type("undo")
    assert "Your hand: 6♣ 8♣ 10♣ Q♣ 6♥" in screen
    assert "takes the trick" not in screen
    assert rulerun.load_record(tmp_path / "game.json").state.move_count == 6


def test_help_rules_save_and_quit(tmp_path):
    terminal = Terminal(tmp_path, "napoleon", "--seed", 1)
    assert "undo" in terminal.type("help")
    terminal.type("")
    assert "Bid for tricks" in terminal.type("rules")
    assert "Your hand" in terminal.type("q")
    assert "cannot save" in terminal.type("save nowhere/game.json")
    assert "Saved to my game.json." in terminal.type("save my game.json")
    assert "rulerun resume 'my game.json'" in terminal.type("quit")
    assert terminal.status == 0


@only_long
@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_an_interrupted_game_is_saved_unasked_and_resumes_where_it_was(tmp_path, key, status):
    (tmp_path / "napoleon.json").write_text("someone else's")
    terminal = Terminal(tmp_path, "napoleon", "--seed", 2)
    before = terminal.type("pass")
    assert "rulerun resume napoleon-2.json" in terminal.press(key)
    assert terminal.status == status
    assert "Traceback" not in terminal.raw
    assert (tmp_path / "napoleon.json").read_text() == "someone else's"
    again = Terminal(tmp_path, "resume", "napoleon-2.json")
    assert again.text.splitlines()[:-2] == before.splitlines()[:-2]


def test_people_sharing_a_keyboard_see_only_their_own_hands(tmp_path):
    terminal = saved_game(tmp_path, "human human human", ["pass"])
    assert "Pass the keyboard to Seat 0" in terminal.text
    assert not re.search("[♣♦♥♠]", terminal.raw)
    assert "Your hand: A♥ 7♠ 8♠ 9♠ 10♠" in terminal.type("")
    assert "only against bots" in terminal.type("undo")
    assert not re.search("[♣♦♥♠]", terminal.type("bid 1"))
    screen = terminal.type("")
    assert "Your hand: 6♣ 8♣ 10♣ Q♣ 6♥" in screen
    assert "♠" not in screen


def test_robbery_goes_battle_by_battle_or_on_to_the_end(tmp_path):
    terminal = Terminal(tmp_path, "robbery", "--seed", 2, "-p", 26, NO_COLOR="1")
    assert "battles 1 " in terminal.text
    assert "battles 2 " in terminal.type("")
    assert terminal.text.startswith("Robbery")
    assert not re.search(r"\x1b\[[0-9;]*3[0-7]m", terminal.raw)
    terminal.type("quit")
    terminal = Terminal(tmp_path, "resume", "robbery.json")
    assert "battles 2 " in terminal.text
    (winner,) = game_of("robbery", 26).start(2).winners
    assert f"Result: Seat {winner} wins." in terminal.type("end")
    assert terminal.status == 0


@pytest.mark.parametrize("how", ["SIGHUP", "SIGTERM", "closing the terminal"])
@only_long
def test_a_game_that_is_told_to_stop_is_saved(tmp_path, how):
    terminal = Terminal(tmp_path, "napoleon", "--seed", 2)
    terminal.type("pass")
    if how.startswith("SIG"):
        terminal.child.kill(getattr(signal, how))
        assert "rulerun resume napoleon.json" in terminal.child.read()
        assert terminal.child.wait() == 130
    else:
        terminal.child.ptyproc.fileobj.close()
        terminal.child.wait()
    record = rulerun.load_record(tmp_path / "napoleon.json")
    assert (record.state.to_move, record.state.move_count > 3) == (0, True)
    assert [path.name for path in tmp_path.iterdir()] == ["napoleon.json"]


def test_a_bare_number_is_the_bid_and_never_a_place_in_the_list(tmp_path):
    terminal = saved_game(tmp_path, "human random random", ["bid 2"])
    assert "Moves: pass │ bid 3, 4 or 5 │ napoleon" in terminal.text
    for too_low in ("1", "2", "[2]"):
        terminal.type(too_low)
        assert rulerun.load_record(tmp_path / "game.json").state.move_count == 1
    terminal.type("3")
    assert str(rulerun.load_record(tmp_path / "game.json").state.moves[1]) == "bid 3"


def test_a_hint_is_a_legal_move_and_is_not_made(tmp_path):
    terminal = saved_game(tmp_path, "human random random", ["bid 2"])
    move = re.search("^Hint from the .* bot: (.*)$", terminal.type("hint"), re.MULTILINE)[1]
    state = rulerun.load_record(tmp_path / "game.json").state
    assert (state.move_count, move in map(str, state.legal_moves())) == (1, True)
    terminal.type(move)
    assert str(rulerun.load_record(tmp_path / "game.json").state.moves[1]) == move


@pytest.mark.parametrize("how", ["quit", "c", "d"])
def test_leaving_before_any_move_leaves_no_file_and_tells_no_seed(tmp_path, how):
    terminal = Terminal(tmp_path, "napoleon", "--seed", 987654)
    assert "it is not saved" in (terminal.type(how) if how == "quit" else terminal.press(how))
    assert "987654" not in terminal.raw
    assert list(tmp_path.iterdir()) == []


def test_the_list_of_games_breaks_no_word_at_the_edge(tmp_path):
    rows = re.sub(r"\x1b\[[0-9;]*m", "", Terminal(tmp_path, "list").raw).splitlines()
    assert max(map(len, rows)) <= 80
    assert {row.split()[0] for row in rows if row[:1].islower()} == set(shipped_games())
