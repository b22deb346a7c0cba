import csv
import json
import re
import shlex
import signal
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest
from scipy import stats

import rulerun
from rulerun.bots.random import random_move
from rulerun.simulation import cores
from rulerun.simulation.intervals import mean_interval, share_interval, student_tails
from rulerun.simulation.summary import histogram
from support.authoring import write
from support.commands import Terminal
from support.commands import rulerun_command as command
from support.games import ALL_GAMES, game_of, sketch
from support.long import only_long
from support.runs import FAILING, results

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def bots_play(game, seed, number):
    state = game.start(seed, number=number)
    while not state.is_over:
        state.apply(random_move(state))
    return state


def rows_of(path):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_a_summary_and_its_rows_add_up_the_games_that_can_be_played_one_by_one():
    game = game_of("napoleon", 3, deals=1)
    states = [bots_play(game, 5, number) for number in range(40)]
    summary = rulerun.simulate(game, 40, seed=5, csv="games.csv")
    scores = list(zip(*(state.scores for state in states), strict=True))
    lengths = [state.move_count for state in states]
    assert summary.outcomes == {"finished": 40, "endless": 0, "truncated": 0}
    assert summary.wins == [sum(seat in state.winners for state in states) for seat in range(3)]
    assert summary.ties == sum(len(state.winners) > 1 for state in states) > 0
    assert summary.mean_scores == [sum(each) / 40 for each in scores]
    assert summary.score_deviations == pytest.approx(list(map(statistics.stdev, scores)))
    assert summary.score_ranges == [(min(each), max(each)) for each in scores]
    assert summary.mean_decisions == sum(lengths) / 40
    assert summary.length.median == statistics.median_low(lengths)
    expected = stats.ttest_1samp(scores[0], 0).confidence_interval()
    assert summary.mean_score_intervals[0] == pytest.approx(tuple(expected))
    assert [list(row.values()) for row in rows_of("games.csv")] == [
        ["Napoleon", "5", str(number), "finished", str(state.move_count), *map(str, state.scores)]
        + [str(int(seat in state.winners)) for seat in range(3)]
        for number, state in enumerate(states)
    ]


def test_partners_who_win_together_have_not_tied():
    game = game_of(
        sketch("players: 4\nteams: 2\nwin: {highest: if team == seat(0).team then 1 else 0}")
    )
    summary = rulerun.simulate(game, 5, 1)
    assert (summary.wins, summary.ties) == ([5, 0, 5, 0], 0)


@pytest.mark.parametrize("games", [2, 3, 10, 101, 1999, 2001, 10**7])
def test_intervals_agree_with_scipy(games):
    for wins in {0, 1, games // 3, games}:
        expected = stats.binomtest(wins, games).proportion_ci(method="wilson")
        assert share_interval(wins, games) == pytest.approx(tuple(expected), abs=1e-9)
    for tests in (1, 40):
        expected = stats.t.interval(1 - 0.05 / tests, games - 1, 3, 2 / games**0.5)
        assert mean_interval(3, 2, games, tests) == pytest.approx(expected, rel=1e-5)
    assert student_tails(2.5, games) == pytest.approx(2 * stats.t.sf(2.5, games), rel=1e-4)


@pytest.mark.parametrize(
    "values", [[7], [-30, -1, 0, 12], [*range(500), 10**6], [0, 2**62], list(range(17))]
)
def test_a_histogram_holds_each_value_once(values):
    bins = histogram(Counter(values))
    assert len(bins) <= 17
    assert [each.games for each in bins] == [
        sum(each.least <= value <= each.most for value in values) for each in bins
    ]
    assert sum(each.games for each in bins) == len(values)


def test_neither_engine_nor_jobs_changes_a_result_or_a_row(tmp_path):
    game, found = game_of("napoleon", 2, deals=1), set()
    for engine, jobs in [("native", 1), ("native", 5), ("python", 1)]:
        summary = rulerun.simulate(game, 2500, 9, engine, jobs=jobs, csv="games.csv")
        found.add((results(summary), (tmp_path / "games.csv").read_text()))
    assert len(found) == 1


@only_long
def test_search_seats_play_the_same_games_on_any_engine_and_beat_random_ones(real_effort):
    """A child process trains with the real effort, whatever this one has been told."""
    game = game_of("napoleon", 2, deals=1)
    runs = [
        rulerun.simulate(game, 40, 3, engine, jobs=jobs, seats=["random", "search:30"])
        for engine, jobs in [("native", 1), ("python", 2)]
    ]
    assert results(runs[0]) == results(runs[1])
    assert runs[0].mean_score_intervals[1][0] > runs[0].mean_score_intervals[0][1]


def test_a_bot_object_plays_here_in_order_and_its_failure_names_the_game():
    cards = []

    def bot(view, legal):
        cards.append(view["zones"])
        return legal[0] if len(cards) <= 6 else "resign"

    phases = "phases: {main: {turns: seat(0), moves: {play: {choose: {card: hand}, do: pause}}}}"
    game = game_of(sketch(phases))
    with pytest.raises(rulerun.BotError, match="in game 6 of seed 1"):
        rulerun.simulate(game, 7, 1, seats=[bot])
    assert cards == [game.start(1, number=number).view(0)["zones"] for number in range(7)]


class Watched(cores.Cores):
    """Holds its own thread back until a child has played, and then does as `then` says."""

    def then(self):
        pass

    def __init__(self, task, jobs):
        super().__init__(task, jobs)
        self.tickets, Watched.last = [], self
        put = self._waiting.put
        self._waiting.put = lambda ticket: (self.tickets.append(ticket), put(ticket))

    def _play_here(self):
        while not any(each.part.done() for each in self.tickets) and not self._stop.wait(0.01):
            pass
        self.then()
        super()._play_here()


@pytest.mark.parametrize("killed", [False, True])
def test_a_child_process_plays_the_same_games_and_is_not_missed_if_it_dies(monkeypatch, killed):
    game = game_of("kuhn")
    write("chatty.py", "def bot(view, legal):\n    print('hello')\n    return legal[-1]\n")
    monkeypatch.syspath_prepend(Path.cwd())
    settings = {"seed": 2, "seats": ["chatty:bot"]}
    expected = results(rulerun.simulate(game, 60, jobs=1, **settings))
    monkeypatch.setattr("rulerun.simulation.runs.Cores", Watched)
    monkeypatch.setattr(Watched, "then", lambda self: killed and self._children[0].kill())
    assert results(rulerun.simulate(game, 60, jobs=2, **settings)) == expected
    assert [child.poll() is None for child in Watched.last._children] == [False]


@pytest.mark.parametrize(("engine", "jobs"), [("native", 1), ("native", 4), ("python", 2)])
def test_a_rule_failure_names_the_first_game_that_fails_and_keeps_the_rows_before(engine, jobs):
    game = game_of(FAILING)
    with pytest.raises(rulerun.RuleError, match="divides by zero") as error:
        rulerun.simulate(game, 100_000, 1, engine, jobs=jobs, csv="games.csv")
    number = int(re.search(r"in game (\d+) of seed 1", str(error.value))[1])
    assert rulerun.simulate(game, number, 1).games == len(rows_of("games.csv")) == number
    with pytest.raises(rulerun.RuleError):
        game.start(1, number=number)


def test_a_failure_gives_the_flags_that_replay_it():
    ran = command("simulate", write("game.yaml", FAILING), "--seed", 1)
    assert (ran.status, ran.out) == (1, "")
    assert ran.err.startswith("game.yaml:1:")
    again = command("play", "game.yaml", *shlex.split(ran.err.rpartition("and: ")[2]))
    assert again.status == 1
    assert "divides by zero" in again.err


def test_play_shows_the_game_of_a_row():
    assert command("simulate", "agram", "-n", 9, "--seed", 3, "--csv", "games.csv").status == 0
    for row in rows_of("games.csv")[-2:]:
        shown = json.loads(command("agram", "--seed", 3, "--number", row["number"], "--json").out)
        assert shown["scores"] == [int(row[name]) for name in row if name.startswith("score")]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", '"a", 100%d'])
def test_a_name_is_no_formula_in_a_spreadsheet(name):
    rulerun.simulate(game_of(sketch(f"name: '{name}'")), 1, csv="games.csv")
    assert rows_of("games.csv")[0]["game"] == f"'{name}"


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--jobs 0", "jobs must be from 1"),
        ("--seats human", "human"),
        ("--seats random,random,random", "3 seats are named, but 2 play"),
        ("--csv game.yaml", "game.yaml exists and is not a .csv file"),
        ("--cluster ''", "scheduler's address"),
        (f"-n {2**63}", "63 bits"),
    ],
)
def test_wrong_usage_is_explained_and_harms_no_file(tmp_path, flags, complaint):
    ran = command("simulate", write("game.yaml", FAILING), *shlex.split(flags))
    assert (ran.status, ran.out) == (2, "")
    assert complaint in ran.err
    assert (tmp_path / "game.yaml").read_text("utf-8") == FAILING


def test_an_interrupted_call_carries_the_summary_of_the_games_so_far():
    def stop_once_begun(done):
        if done:
            raise KeyboardInterrupt

    game = game_of("kuhn")
    with pytest.raises(rulerun.Interrupted) as stopped:
        rulerun.simulate(game, 10**15, 4, progress=stop_once_begun)
    summary = stopped.value.summary
    assert results(summary) == results(rulerun.simulate(game, summary.games, 4))


def test_ctrl_c_prints_what_is_done_and_ends_the_file_on_that_row(tmp_path):
    flags = f"simulate kuhn -n {10**15} --seed 4 --json --csv games.csv".split()
    with subprocess.Popen(
        [sys.executable, "-m", "rulerun", *flags],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        while not any(path.stat().st_size > 1000 for path in tmp_path.glob("games.csv")):
            assert run.poll() is None
            time.sleep(0.01)
        run.send_signal(signal.SIGINT)
        out, err = run.communicate(timeout=60)
    summary, rows = json.loads(out), rows_of("games.csv")
    assert run.returncode == 130
    assert f"Interrupted after {len(rows):,} of" in err
    assert summary["games"] == len(rows)
    assert summary["wins"][1] == sum(int(row["won_1"]) for row in rows)


def test_a_terminal_gets_a_progress_bar_that_leaves_only_the_summary(tmp_path):
    terminal = Terminal(tmp_path, "simulate", "war", "-n", 300, "--seed", 1)
    assert "of 300 games" in terminal.raw
    assert "of 300 games" not in terminal.text
    assert re.search(r"Length in steps(.|\n)*█(.|\n)*wars", terminal.text)
    assert "300 games with seed 1" in terminal.raw


@pytest.mark.parametrize(("name", "has_wins"), [("hanabi", False), ("briscola", True)])
def test_wins_are_printed_only_where_there_are_sides(name, has_wins):
    ran = command("simulate", ALL_GAMES[name], "-n", 2, "--engine", "python", "-j", 1)
    assert ("Win rate" in ran.out, "Mean score" in ran.out) == (has_wins, True)
