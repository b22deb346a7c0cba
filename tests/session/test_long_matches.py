"""A move costs the same late in a match as early, and opening one words only its end.

Work is counted as lines run, and as the most memory that a move takes, which shows any list copied.
"""

import gc
import io
import tracemalloc

import pytest
from rich.console import Console

from rulerun.narration.account import Account
from rulerun.session.session import Session
from rulerun.terminal.interactive import Interactive
from rulerun.terminal.pen import Pen
from rulerun.terminal.printed import Commentary
from rulerun.views.playback import Playback
from rulerun.web import limits
from rulerun.web.presenter import Presenter
from support.games import game_of, played, sketch
from support.long import only_long
from support.work import lines_run

GAME = sketch("""
    match: {deals: 2100}
    phases:
      one: {turns: everyone, moves: {play: {choose: {card: hand}, do: move card to table}}}
      two: {do: pause}
""")
EARLY, LATE = 200, 4000


def after(moves):
    session = Session(played(game_of(GAME, 2), 1, moves=moves), ["human", "random"])
    session.skip_to_last_move()
    return session


def at_a_browser_table(session):
    presenter = Presenter(session, ["Ana", "Bo"])
    return lambda: [presenter.view(viewer, False) for viewer in (0, None)]


def at_a_keyboard(session):
    console = Console(file=io.StringIO(), force_terminal=True, width=80, height=24)
    front_end = Interactive(console, session)
    front_end.keyboard.is_live = True
    return lambda: front_end.screen.lines(front_end._moment(0), front_end.keyboard.height)


def printed(session):
    commentary = Commentary(session.rules, Pen(symbols=False), [0, 1])
    return lambda: list(commentary.lines(session.log))


def memory_taken(action):
    gc.collect()  # This empties Python's free lists, whose memory would not be counted.
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def work_of_a_move(session, show):
    def move():
        session.go_on(past_every_pause=True)
        session.play(session.hint(session.state).move)
        show()

    for _ in range(4):
        move()
    # Every other move starts a deal, and its memory would hide a small copy.
    return sum(lines_run(move) for _ in range(10)), min(memory_taken(move) for _ in range(4))


@only_long
@pytest.mark.parametrize("front_end", [at_a_browser_table, at_a_keyboard, printed])
def test_a_move_that_is_saved_and_shown_costs_the_same_late_as_early(
    front_end, tmp_path, monkeypatch
):
    monkeypatch.setattr("rulerun.session.session.DEFAULT_BOT", "random")
    costs = []
    for moves in (EARLY, LATE):
        session = after(moves)
        session.save_as(tmp_path / f"{moves}.json")
        costs.append(work_of_a_move(session, front_end(session)))
    for early, late in zip(*costs, strict=True):
        assert late <= 1.2 * early


def test_a_viewer_of_a_long_match_costs_only_the_lines_that_they_are_sent(monkeypatch):
    def counted(owner, name):
        calls, method = [], getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: calls.append(1) or method(*given))
        return calls

    monkeypatch.setattr(limits, "ACCOUNT_LINES", 100)
    worded = counted(Account, "lines")
    session = after(LATE)
    assert worded == []
    played_back = counted(Playback, "advance")
    assert len(Presenter(session, ["Ana", "Bo"]).view(0, True)["account"]) == 100
    assert len(worded) == 100 and len(played_back) < 400
