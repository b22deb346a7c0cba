import json
import sys
from collections import Counter
from functools import cache
from html.parser import HTMLParser
from itertools import pairwise

import numpy as np
import pytest
from scipy import stats

import rulerun
from rulerun.balance.estimates import Question, Ratio
from rulerun.balance.sizes import Budget
from rulerun.balance.topics import TOPICS
from rulerun.bots.random import random_move
from support.authoring import write
from support.commands import rulerun_command as command
from support.games import game_of, sketch
from support.long import only_long

pytestmark = pytest.mark.usefixtures("in_empty_folder")

HIGH_CARD = sketch("""
    players: 3
    options:
      head_start: {default: 0, min: 0, max: 5}
      dealers_bonus: {default: 0, min: 0, max: 5}
    variables:
      points: {per: player, seen_by: everyone}
    match: {deals: 4}
    deal: {from: stock, to: hand, cards: 2, after: dealer.points += dealers_bonus}
    phases:
      main:
        turns: everyone from dealer
        moves:
          play: {choose: {card: hand}, do: points += card.pips}
          fold: {do: pause}
          cheat: {when: count(hand) > 2, do: pause}
    win:
      highest: points + (if player == seat(0) then head_start else 0)
""")


def real(differences):
    return {(each.topic, each.figure): each.value for each in differences if each.real}


def values(variant, topic):
    return {name: each.value for name, each in variant.figures[topic].items()}


@cache
def planted():
    games = [game_of(HIGH_CARD, **each) for each in ({}, {"head_start": 3}, {"dealers_bonus": 2})]
    return rulerun.report(*games, games=600, seed=1, skill_games=0, jobs=1)


@only_long
def test_a_fair_game_shows_no_advantage():
    fair = planted().variants[0]
    assert real(fair.edges) == {}
    assert fair.findings[0].startswith("No seat advantage")
    assert fair.findings[1].startswith("No dealer advantage")


def test_a_planted_first_seat_advantage_is_found():
    unfair = planted().variants[1]
    assert unfair.label == "head_start=3, dealers_bonus=0"
    assert real(unfair.edges)["seat_wins", "Seat 0"] > 0
    assert {topic for topic, _ in real(unfair.edges)} == {"seat_wins", "seat_scores", "gaps"}
    assert unfair.findings[0].startswith("The seat matters: seat 0 wins")
    changes = real(unfair.differences)
    assert changes["seat_leads", "Seat 0"] == pytest.approx(2)
    assert changes["gaps", "Gap in wins between seats"] > 0
    assert changes["seat_wins", "Seat 0"] > 0 > changes["seat_wins", "Seat 1"]
    assert not {topic for topic, _ in changes} & {"length", "choices", "moves", "dealer_leads"}


def test_a_planted_dealer_advantage_is_found_though_the_deal_goes_round():
    unfair = planted().variants[2]
    assert real(unfair.edges)["dealer_scores", "Dealer"] > 0
    assert real(unfair.differences)["dealer_leads", "Dealer"] == pytest.approx(4 / 3)
    assert real(unfair.differences)["dealer_wins", "Dealer"] > 0  # It deals twice in four deals.


def test_what_befalls_every_place_alike_is_worse_for_none():
    taxed = HIGH_CARD.replace(
        "after: dealer.points += dealers_bonus", "after: p.points -= 4 for p in everyone"
    )
    found = rulerun.report(game_of(HIGH_CARD), game_of(taxed), games=200, seed=1, skill_games=0)
    assert [*real(found.variants[1].differences)] == [("spread", "Best score")]


@only_long
def test_a_game_does_not_differ_from_its_copy(tmp_path):
    files = write("a.yaml", HIGH_CARD), write("b.yaml", HIGH_CARD)
    ran = command(
        "report",
        *files,
        "-n",
        200,
        "--skill-games",
        59,
        "--trainings",
        0,
        "-j",
        1,
        "--seed",
        2,
        "--json",
        "--out",
        "r.html",
    )
    found = json.loads(ran.out)
    first, copy = found["variants"]
    assert (ran.status, found["skill_games"]) == (0, 60)
    assert "100% played" in ran.err
    assert set(first["figures"]) == set(TOPICS) - {"tallies"}
    assert first["figures"] == copy["figures"]
    compared = {topic for topic in first["figures"] if not topic.endswith("_scores")}
    assert len(copy["differences"]) == sum(len(first["figures"][topic]) for topic in compared)
    assert {(each["value"], each["real"]) for each in copy["differences"]} == {(0, False)}
    assert any(finding.startswith("Skill counts") for finding in first["findings"])
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "no difference was found" in page
    assert page.count("<svg") == len(compared - {"gaps"})


def test_the_figures_are_those_of_the_games_played_one_by_one():
    game, games = game_of(HIGH_CARD), 60
    found = rulerun.report(game, games=games, seed=5, skill_games=0).variants[0]
    widths, made, dealers_won, changes, caught, gains, margins = [], Counter(), 0, 0, [], [], []
    for number in range(games):
        state, after, dealers = game.start(5, number=number), [], []
        while not state.is_over:
            dealers.append(state.value("dealer"))
            for _ in range(3):
                widths.append(len(state.legal_moves()))
                made[(move := random_move(state)).name] += 1
                state.apply(move)
            after.append(state.scores)
        leaders = [s.index(max(s)) if s.count(max(s)) == 1 else None for s in after]
        changes += sum(a != b for a, b in pairwise(s for s in leaders if s is not None))
        caught += [leaders[1] not in state.winners] * (leaders[1] is not None)
        dealers_won += dealers[0] in state.winners
        gains += [after[deal][dealers[deal]] - after[deal - 1][dealers[deal]] for deal in (1, 2, 3)]
        margins.append(sorted(state.scores)[2] - sorted(state.scores)[1])
    assert values(found, "choices") == {
        "Legal moves at a decision": pytest.approx(np.mean(widths)),
        "Forced moves": 0,
    }
    assert values(found, "moves") == {n: made[n] / len(widths) for n in ("play", "fold", "cheat")}
    assert "With these options, nobody made the move “cheat”." in found.findings
    assert values(found, "dealer_wins")["Dealer"] == dealers_won / games
    assert values(found, "dealer_scores")["Dealer"] == pytest.approx(np.mean(gains))
    assert values(found, "leads")["Lead changes in a game"] == changes / games > 0
    assert values(found, "leads")["Halfway: leader loses"] == pytest.approx(np.mean(caught))
    assert values(found, "spread")["Winning margin"] == pytest.approx(np.mean(margins))
    assert values(found, "length") == {"Decisions in a game": 12, "Deals in a game": 4}
    for bins in found.histograms.values():
        assert sum(each.value for each in bins.values()) == pytest.approx(1)


def test_games_that_are_not_followed_are_those_of_a_simulation(monkeypatch):
    game = game_of(HIGH_CARD)
    whole = rulerun.report(game, games=300, seed=3, skill_games=0, jobs=1)
    monkeypatch.setattr("rulerun.balance.sizes.FOLLOWED", Budget(1, 10, 10, 1))
    part = rulerun.report(game, games=300, seed=3, skill_games=0, jobs=3)
    assert (whole.followed_games, part.followed_games) == (300, 10)
    for topic in ("seat_wins", "seat_scores", "dealer_wins", "spread", "endings"):
        assert part.variants[0].figures[topic] == whole.variants[0].figures[topic]
    wins = values(part.variants[0], "seat_wins").values()
    assert list(wins) == rulerun.simulate(game, 300, 3).win_rates


def test_the_skill_bot_takes_each_side_in_turn_and_a_poor_one_shows_no_skill():
    seats = []

    def folding(view, legal):
        seats.append(view["seat"])
        return "fold"

    game = game_of(HIGH_CARD)
    found = rulerun.report(
        game, games=2, seed=1, skill_bot=folding, trainings=0, skill_games=30
    ).variants[0]
    assert seats == [number % 3 for number in range(30) for _ in range(4)]
    assert values(found, "preferences") == {"play": 0, "fold": 1}
    assert real(found.edges)["skill", "Change in score"] < 0
    assert any(each.startswith("No gain from skill") for each in found.findings)


def test_a_slow_bot_s_games_stop_at_the_same_whole_round_in_every_variant(monkeypatch):
    monkeypatch.setattr("rulerun.balance.sizes.THOUGHT", Budget(1, 999, 999, 1, 1e-9))
    games = game_of(HIGH_CARD), game_of(HIGH_CARD, head_start=3)
    settings = {"games": 10, "seed": 1, "skill_bot": "random", "jobs": 1, "trainings": 0}
    cut = rulerun.report(*games, **settings)
    assert cut.skill_games in range(3, 999, 3)
    assert cut == rulerun.report(*games, **settings, skill_games=cut.skill_games)
    assert rulerun.report(*games, **settings, skill_games=99).skill_games == 99


def test_a_game_without_choices_gets_the_figures_that_apply():
    found = rulerun.report(rulerun.load("robbery"), games=40, seed=1, trainings=0)
    topics = ["seat_wins", "seat_scores", "dealer_wins", "leads", "spread", "length", "endings"]
    topics += ["tallies", "seat_leads", "gaps"]
    assert (list(found.variants[0].figures), found.skill_games) == (topics, 0)
    assert values(found.variants[0], "leads")["Lead changes in a game"] > 0
    steps = rulerun.simulate(rulerun.load("robbery"), 40, 1).length.mean
    assert values(found.variants[0], "length")["Steps in a game"] == pytest.approx(steps)
    page = Page(found.html()).text
    assert "is left out: nobody made a decision" in page
    assert ("Battles in a game" in page, "Steps in a game" in page) == (True, False)
    assert "Winning margin" not in page


def test_a_score_that_means_nothing_until_the_end_is_no_failure():
    phases = "phases: {main: [pause, deal 1 from stock to table]}"
    game = game_of(sketch(f"{phases}\nwin: {{highest: count(hand) / count(table)}}"))
    found = rulerun.report(game, games=5, seed=1).variants[0]
    assert "leads" not in found.figures
    assert values(found, "endings")["Tied"] == 1


def test_a_difference_is_a_paired_t_test():
    first, noise = np.random.default_rng(1).normal(size=(2, 50))
    second = first + 0.5 + noise
    found = Question("", "", Ratio("number", second), Ratio("number", first)).answer(tests=3)
    expected = stats.ttest_rel(second, first)
    assert found.p == pytest.approx(3 * expected.pvalue)
    assert found.interval == pytest.approx(tuple(expected.confidence_interval(1 - 0.05 / 3)))


def test_a_few_games_that_agree_prove_nothing():
    def is_real(games):
        ones, zeros = Ratio("share", np.ones(games)), Ratio("share", np.zeros(games))
        return Question("", "", ones, zeros).answer(tests=1).real

    assert (is_real(5), is_real(6)) == (False, True)


@pytest.mark.parametrize("differing", range(9))
def test_an_interval_holds_zero_unless_the_difference_is_real(differing):
    some = 1.0 * (np.arange(1000) < differing)
    found = Question("", "", Ratio("share", some), Ratio("share", np.zeros(1000))).answer(tests=1)
    low, high = found.interval
    assert (low < 0 < high) != found.real


def test_flukes_are_rare_among_many_tests_and_intervals_of_ratios_hold():
    chance, flukes, held = np.random.default_rng(2), 0, 0

    def clustered():
        """A share of 0.3, among events that go together within a game and that some games lack."""
        among = chance.integers(0, 9, 200)
        return Ratio("share", 1.0 * chance.binomial(among, chance.beta(3, 7, 200)), 1.0 * among)

    for _ in range(200):
        questions = [Question("", "", clustered(), clustered()) for _ in range(10)]
        flukes += any(each.answer(len(questions)).real for each in questions)
        intervals = [each.figure.estimate().interval for each in questions]
        held += sum(low < 0.3 < high for low, high in intervals)
    assert 2 <= flukes <= 18
    assert 0.935 < held / 2000 < 0.965


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags |= {tag, *(name for name, _ in attributes)}
        self.links |= {value for name, value in attributes if name.endswith(("href", "src"))}

    def handle_data(self, data):
        self.text += data


def test_a_definition_s_text_stays_text_in_a_page_that_stands_alone():
    name = '</title><script>x()</script><img src=x onerror="x()"> {{ 7 * 7 }} $\\frac$ 漢'
    game = game_of(HIGH_CARD.replace("name: Test", f"name: '{name}'").replace("fold:", "сброс:"))
    found = rulerun.report(game, games=20, seed=1, skill_games=0)
    moves = found.variants[0].figures["moves"]
    moves["<b>$\\x$</text><script>"] = moves["play"]
    page = Page(found.html())
    assert name in page.text
    assert page.text.count("<b>$\\x$</text><script>") == page.text.count("сброс") == 2
    assert not page.tags & {"script", "img", "onerror", "link"}
    assert all(link.startswith("#") for link in page.links)
    assert all(TOPICS[topic].reading in page.text for topic in found.variants[0].figures)


def test_an_option_or_the_number_of_players_can_be_varied():
    flags = "report", write("game.yaml", HIGH_CARD.replace("players: 3", "players: 2..3"))
    flags += "-n", 100, "--skill-games", 0, "--seed", 1, "--json", "--vary"
    for vary, labels in [
        ("head_start=0,5", ["head_start=0", "head_start=5"]),
        ("players=2,3", ["2 players", "3 players"]),
    ]:
        variants = json.loads(command(*flags, vary).out)["variants"]
        assert [each["label"] for each in variants] == labels
        topics = {each["topic"] for each in variants[1]["differences"] if each["real"]}
        assert topics and ("seat_wins" in topics) == vary.startswith("head_start")


@only_long
def test_each_of_two_games_takes_the_settings_that_it_has():
    base = HIGH_CARD.replace("players: 3", "players: 2..3\ndefault_players: 2")
    other = base.replace("default_players: 2", "default_players: 3").replace("dealers_bonus", "tip")
    flags = "report", write("a.yaml", base), write("b.yaml", other), "-n", 9, "--skill-games", 0
    first, second = json.loads(command(*flags, "--json", "-o", "tip=2").out)["variants"]
    assert (first["players"], second["players"], second["options"]["tip"]) == (2, 2, 2)
    assert "its default is 3 players, but here it has 2" in second["changes"][0]["message"]
    second = json.loads(command(*flags, "--json", "-p", "2,3").out)["variants"][1]
    assert second["changes"][0]["message"] == "3 players, in place of 2"
    ran = command(*flags, "--json", "-o", "zzz=1")
    assert (ran.status != 0, "zzz" in ran.err) == (True, True)


@pytest.mark.parametrize(
    ("flags", "status", "complaint"),
    [
        ("", 2, "--out FILE.html"),
        ("--out game.yaml", 2, "exists and is not a .html file"),
        ("--out nowhere/r.html", 1, "nowhere/r.html: No such file"),
        ("--json --vary head_stat=1,2", 2, 'did you mean "head_start"'),
        ("--json --vary head_start=1", 2, "two or more values"),
        ("--json --vary players=3,many", 2, "no number of players"),
        ("--json --vary head_start=0,0,0,0,0,0,0,0,0", 2, "at most 8"),
        ("--json kuhn --vary players=2,3", 2, "not both"),
        ("--json --trainings 1", 2, "0, or from 2 to 100"),
        ("--json --effort 0", 2, "effort must be from 1"),
        ("--json -p 3,3", 2, "for each game"),
        ("--json -n 1", 2, "from 2 to 1,000,000"),
        ("--json --skill-bot eazy", 2, 'did you mean "easy"'),
    ],
)
def test_a_mistake_is_explained_before_any_game_is_played(tmp_path, flags, status, complaint):
    ran = command("report", write("game.yaml", HIGH_CARD), *flags.split())
    assert (ran.status, ran.out) == (status, "")
    assert complaint in ran.err
    assert "% played" not in ran.err
    assert (tmp_path / "game.yaml").read_text("utf-8") == HIGH_CARD


def test_without_matplotlib_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    ran = command("report", "kuhn", "--out", "r.html")
    assert ran.status == 1
    assert ran.err == (
        'error: a report needs matplotlib and Jinja; run: pip install "rulerun[report]" '
        '(in a checkout: pip install -e ".[report]")\n'
    )


def test_findings_on_one_side_speak_of_its_score_and_not_of_wins():
    settings = {"games": 20, "seed": 1, "skill_bot": "random", "skill_games": 4, "trainings": 0}
    found = rulerun.report(game_of("hanabi"), **settings)
    assert "Games won" not in found.html()
    assert found.variants[0].findings[:2] == [
        "There is one side, so wins say nothing. Its mean score is 0.00.",
        "No change in score from skill was shown in only 4 games.",
    ]
