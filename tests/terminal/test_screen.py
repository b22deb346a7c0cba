"""The screen of every game, and the wait for a bot."""

import io
import re
import time

import pytest
from rich.console import Console
from rich.text import Text

from rulerun.bots.search import Thought
from rulerun.bots.seats import BOTS, DEFAULT_BOT
from rulerun.engine.definition import read_definition
from rulerun.session.session import Session
from rulerun.terminal.interactive import Interactive
from rulerun.terminal.layout import Layout
from rulerun.terminal.pen import Pen
from rulerun.views.pieces import Seats
from support.games import ALL_GAMES, edited, game_of, played, stacked
from support.long import each_game
from support.screens import screens


def plain(written):
    return re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", written)


def terminal(width=80):
    return Console(file=io.StringIO(), force_terminal=True, width=width, height=24)


def seated(state, typed, monkeypatch):
    """Seat 0 is a person, who types these lines and then ends the input."""
    monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
    front_end = Interactive(terminal(), Session(state, ["human", DEFAULT_BOT]))
    front_end.keyboard.is_live = True
    return front_end


@each_game()
def test_the_fullest_table_fits_80_by_24(name, monkeypatch):
    players = max(read_definition(ALL_GAMES[name]).program.player_counts)
    state = played(game_of(name, players), 1, moves=3 * players)
    if state.is_over and state.move_count:
        state = state.rewound(state.move_count - 1)
    pauses_shown = 0 if state.is_over else 1_000_000
    front_end = Interactive(terminal(), Session(state, ["human"] * players, None, pauses_shown))
    front_end.keyboard.is_live, front_end.holder = True, state.to_move

    def ask(lines, prompt):
        assert len(lines) <= 22
        assert max(line.cell_len for line in lines) <= 80
        raise EOFError

    monkeypatch.setattr(front_end.keyboard, "ask", ask)
    with pytest.raises(EOFError):
        front_end.run()


@pytest.mark.parametrize(
    ("name", "players", "row"),
    [
        ("hearts", 4, "Your hand: 5♣ 6♣   7♦ 8♦ 9♦ A♦   6♥ 7♥ 8♥   4♠ 5♠ 8♠ Q♠"),
        ("hearts", 4, '[1-286] pass 3 cards, as in "pass 5♣ 6♣ 7♦" (see: moves)'),
        ("spades", 4, "Moves: nil │ bid 1 to 13"),
        ("blackjack", 1, "Moves: bet 2, 4, 6, 8, 10, 12, 14, 16, 18 or 20"),
        ("go_fish", 4, "ask Seat 1, rank 4, 5, 6, 9 or A"),
        ("kuhn", 2, "[1] check   [2] bet"),
        ("durak", 2, "stock 7♠ under 23 cards"),
    ],
)
def test_hands_piles_and_moves_are_laid_out_to_be_read(name, players, row):
    game = game_of(name, players)
    state = game.start(3, dealer=players - 1)
    assert row in plain(screens(state, [], state.to_move, players))


def test_a_line_does_not_break_inside_a_seat_s_name():
    def rows(width, *phrase):
        return [row.plain for row in Layout(terminal(width)).wrapped([Pen(True).phrase(phrase)])]

    start = "Six cards to ", Seats.of(10)
    assert rows(20, *start, " and to ", Seats.of(*range(1, 10)), ".") == [
        "Six cards to Seat 10",
        "and to Seats 1-9.",
    ]
    assert rows(18, *start, ".") == ["Six cards to", "Seat 10."]


def test_a_table_too_wide_is_cut_into_parts_and_loses_no_column():
    labels = [Text(), Text("0")]
    columns = [[Text(f"heading{at}"), Text(f"cell{at}")] for at in range(9)]
    rows = [row.plain for row in Layout(terminal(40)).table(labels, labels, columns)]
    assert max(map(len, rows)) <= 40
    assert re.findall("cell(.)", " ".join(rows)) == list("012345678")


@pytest.mark.parametrize(
    ("typed", "notice"), [("check", "Seat 1 is thinking..."), ("hint", "Thinking of a hint...")]
)
def test_a_bot_that_takes_a_while_is_shown_to_be_thinking(typed, notice, monkeypatch):
    front_end = seated(game_of("kuhn", 2).start(3, dealer=1), [typed], monkeypatch)
    written = front_end.console.file.getvalue

    def slow(state):
        deadline = time.monotonic() + 20
        while notice not in written() and time.monotonic() < deadline:
            time.sleep(0.01)
        return state.find("bet")

    monkeypatch.setitem(BOTS, DEFAULT_BOT, slow)
    with pytest.raises(EOFError):
        front_end.run()
    before, _, since = plain(written()).partition(notice)
    assert "Your hand" in before
    assert ("Seat 1: bet" if typed == "check" else "bot: bet") in since


def test_positions_are_shown_and_a_move_called_hint_leaves_the_command(monkeypatch):
    game = game_of(edited("hanabi", "      hint colour:", "      hint:"))
    state = game.start(0, dealer=1, decks=[stacked(game, "5R 1G 5Y 2B 5G 1G 5B 3B 5W 4B")])
    front_end = seated(state, ["hint 1 red", "hint", "quit"], monkeypatch)
    front_end.session.hint = lambda _: Thought(state.find("play 2"))
    front_end.run()
    shown = plain(front_end.console.file.getvalue())
    assert "5:1G 4:2B 3:1G 2:3B 1:4B" in shown
    assert "Seat 1 has no red card." in shown
    assert "Hint from the normal bot: play 2" in shown
