"""The author's own figures in `simulate`, its JSON and its CSV."""

import csv
import json
from collections import Counter
from statistics import mean

import pytest

import rulerun
from support.authoring import write
from support.commands import rulerun_command as command
from support.games import game_of, played, sketch

pytestmark = pytest.mark.usefixtures("in_empty_folder")

GAME = sketch("""
    players: 2
    deck: {suits: [clubs, hearts], copies: 2, without: card == 3C}
    ranks: [2..4]
    variables:
      plays: {type: tally}
      score: {type: tally, per: player}
      laid: {type: tally, by: card}
      suits_laid: {type: tally, by: suit, per: player}
      how: {type: tally, by: [high, low]}
    match: {deals: 2}
    phases:
      main:
        turns: everyone
        moves:
          play:
            choose: {card: hand}
            do:
              - move card to table
              - plays += 1
              - score += card.pips
              - card.laid += 1
              - suits_laid(card.suit) += 1
              - how(if card.pips > 3 then high else low) += 1
""")


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_a_tally_by_card_counts_twins_together():
    state = played(game_of(GAME), 3)
    moves = [each["move"] for each in state.view(0)["history"] if each["event"] == "move"]
    laid = Counter(move.split()[1] for move in moves)
    assert state.value("laid") == {card: laid[card] for card in ("2C", "4C", "2H", "3H", "4H")}
    assert state.value("how")["high"] == laid["4C"] + laid["4H"]
    assert [sum(each.values()) for each in state.value("suits_laid")] == [2, 2]


@pytest.mark.parametrize("engine", ["native", "python"])
def test_each_row_has_its_own_game_s_tallies_and_the_summary_their_means(engine, tmp_path):
    game, path = game_of(GAME), tmp_path / "rows.csv"
    summary = rulerun.simulate(game, 1100, 5, engine, csv=path)
    rows = rows_of(path)
    for number in (0, 1, 1023, 1024, 1099):
        state = game.start(5, number=number)
        while not state.is_over:
            state.apply(rulerun.bot_move(state, "random"))
        assert int(rows[number]["laid_4H"]) == state.value("laid")["4H"]
        assert int(rows[number]["tally_score_1"]) == state.value("score", 1)
    assert summary.tallies["plays"] == 4
    assert summary.tally_intervals["plays"] == (4, 4)
    means = {name: mean(int(row[name]) for row in rows) for name in list(rows[0])[9:]}
    assert summary.tallies["how"]["low"] == pytest.approx(means["how_low"])
    assert summary.tallies["score"][0] == pytest.approx(means["tally_score_0"])
    assert summary.tallies["suits_laid"][1]["hearts"] == pytest.approx(means["suits_laid_1_hearts"])


def test_stepped_games_have_them_too():
    summary = rulerun.simulate(game_of(GAME), 5, 1, seats=[lambda _, legal: legal[0]], jobs=1)
    assert sum(summary.tallies["laid"].values()) == pytest.approx(4)


def test_many_counts_only_make_batches_smaller():
    text = GAME.replace("ranks: [2..4]", "ranks: [2..60]").replace(
        "by: card}", "by: card, per: player}"
    )
    summary = rulerun.simulate(game_of(text.replace("card.laid", "laid(card)")), 700, 1, jobs=1)
    assert [sum(each.values()) for each in summary.tallies["laid"]] == pytest.approx([2, 2])


def test_the_command_prints_them():
    path = write("game.yaml", GAME)
    found = json.loads(command("simulate", path, "-n", 20, "--seed", 1, "--json").out)["tallies"]
    lines = command("simulate", path, "-n", 20, "--seed", 1).out.splitlines()
    (line,) = [each for each in lines if "suits_laid(clubs) of seat 1" in each]
    assert f"{found['suits_laid'][1]['clubs']:.3f}" in line


def test_a_game_with_none_has_no_table():
    assert "Tally" not in command("simulate", "kuhn", "-n", 5).out
    assert json.loads(command("simulate", "kuhn", "-n", 5, "--json").out)["tallies"] == {}
