"""The part of a report that rests on trained play."""

import numpy as np
import pytest

import rulerun
from rulerun.api.game import rules_of
from rulerun.balance import watching
from rulerun.balance.estimates import Ratio
from rulerun.balance.pooling import Pooled
from rulerun.balance.routines.memory import Unit
from rulerun.bots.trained import Trained
from rulerun.learning.cache import Schooling
from support.authoring import write
from support.games import ROOT, game_of, sketch
from support.long import only_long

SMALL = {"games": 40, "seed": 1, "skill_games": 0, "trainings": 3, "effort": 1}

PICK = sketch("""
    players: 2
    options:
      head_start: {default: 0}
      rounds: {default: 2}
      luck: {default: 1}
    variables:
      points: {per: player, seen_by: everyone}
      high_cards: {type: tally}
    match: {deals: 2}
    deal: {from: stock, to: hand, cards: 5, after: dealer.points += head_start}
    phases:
      main:
        repeat: rounds
        turns: everyone from dealer
        moves:
          play:
            choose: {card: hand}
            do:
              - move card to table
              - points += card.order + luck * top(stock).order
              - deal 1 from stock to table
              - high_cards += 1 if card.order > 9
          sulk: points -= 30
    win: {highest: points}
""")


@pytest.fixture(autouse=True, scope="module")
def _short_runs():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(watching, "_DECISIONS", 40_000)
        patch.setattr(watching, "_STEPS", 200_000)
        yield


def answers(variant):
    return {each.topic: each.answer for each in variant.verdicts}


def test_a_game_by_itself():
    first = rulerun.report(game_of(PICK), **SMALL).variants[0]
    assert answers(first) == {
        "fairness": "Even",
        "skill": "Care pays",
        "length": "8.00 decisions",
        "dominant": "“play”",
        "dead": "“sulk”",
    }
    assert next(iter(first.trained.figures["cards"]))[0] == "A"


@only_long
def test_each_change_gets_its_verdict():
    options = {}, {"head_start": 6}, {"rounds": 4}, {"luck": 20}
    varied = rulerun.report(
        *(game_of(PICK, **each) for each in options), **SMALL | {"trainings": 7}
    )
    _, unfair, longer, lucky = varied.variants
    assert (answers(unfair)["fairness"], answers(unfair)["length"]) == (
        "Less fair",
        "No change found",
    )
    assert (answers(longer)["length"], answers(lucky)["skill"]) == ("Longer", "Less skill")
    assert [each.message for each in longer.changes] == ["rounds=4, in place of 2"]


@only_long
def test_a_shift_is_not_told_as_dominance_and_a_change_has_its_unit():
    text = PICK.replace("sulk: points -= 30", "sulk: points += gift")
    text = text.replace("luck: {default: 1}", "luck: {default: 1}\n  gift: {default: 0}")
    found = rulerun.report(*(game_of(text, gift=gift) for gift in (14, 17)), **SMALL)
    said = {each.topic: f"{each.answer}. {each.text}" for each in found.variants[1].verdicts}
    assert said["dominant"].startswith("Nothing. "), said
    assert "Play shifts, though: " in said["dominant"]
    assert said["length"].endswith("The change may be 0.00 to 0.00 decisions.")
    assert said["skill"].endswith(" points.")


def test_the_sums_are_those_of_a_simulation_with_the_same_policy():
    game = game_of(PICK, head_start=6)
    schooling = Schooling(rules_of(game), 1, 2)
    run = watching._lot(schooling, 5, lambda share: None).careful
    (games,) = run["games"]
    summary = rulerun.simulate(game, games, 5, seats=[Trained(schooling.policy())] * 2)
    assert run["length"] == [8 * games]
    assert run["score"][0] / games == pytest.approx(summary.mean_scores[0])
    assert run["tallies"][0] / games == pytest.approx(summary.tallies["high_cards"])
    shared = sum(summary.win_rates) - 1
    assert run["seat_wins"][0] / Unit.WIN / games == pytest.approx(
        summary.win_rates[0] - shared / 2
    )
    assert run["dealer_leads"][0] / (2 * run["deals"][0]) == pytest.approx(3, abs=0.3)
    assert sum(run["chosen"]) == 8 * games


@only_long
def test_a_copy_differs_in_nothing_and_a_changed_line_is_named(in_empty_folder):
    texts = PICK, f"# A copy.\n{PICK}", PICK.replace("points -= 30", "points -= 40")
    games = [rulerun.load(write(f"{at}.yaml", text)) for at, text in enumerate(texts)]
    found = rulerun.report(*games, **SMALL)
    (_, copy, changed), page = found.variants, found.html()
    assert (copy.changes, {each.value for each in copy.trained.differences}) == ([], {0})
    assert [*answers(copy).values()][:3] == ["No change found"] * 3
    assert page.index("What changed") < page.index("The verdict") < page.index("With the bot")
    assert (changed.changes[0].file, changed.changes[0].text) == ("2.yaml", "sulk: points -= 40")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            "highest: points",
            "highest: 10 * (if player == dealer then 1 else -1)",
            "choices do not matter",
        ),
        (
            "points -= 30",
            "points -= 30 / (if AS in table and KS in table and QS in hand then 0 else 1)",
            "a rule failed at line",
        ),
    ],
)
@only_long
def test_a_game_that_is_not_learnt_gets_no_verdict(old, new, words):
    found = rulerun.report(game_of(PICK.replace(old, new)), **SMALL)
    assert (found.variants[0].verdicts, words in found.variants[0].trained.doubt) == ([], True)
    assert "No verdict." in found.html()


def test_a_game_without_choices_needs_no_training():
    found = rulerun.report(rulerun.load("robbery"), **SMALL).variants[0]
    assert [*answers(found)] == ["fairness", "length", "dominant"]
    assert answers(found)["length"].endswith(" battles")


def test_trainings_that_disagree_widen_an_interval():
    def width(wins):
        ratio = Ratio("share", np.array(wins, float), np.full(4, 10_000.0))
        low, high = Pooled(ratio, 40_000).estimate().interval
        return high - low

    assert width([5000] * 4) == pytest.approx(0.01, abs=0.001)
    assert width([4000, 6000] * 2) > 0.3


@only_long
def test_it_finds_an_overpowered_card_that_random_play_misses(in_empty_folder, monkeypatch):
    monkeypatch.setattr(watching, "_DECISIONS", 100_000)
    cards = (ROOT / "gamedefs" / "quayside.csv").read_text("utf-8")
    write("quayside.csv", f"{cards}Guild Hall,6,6,deed,,,9,Nine fame.\n")
    path = write("quayside.yaml", (ROOT / "gamedefs" / "quayside.yaml").read_text("utf-8"))
    planted = rulerun.load(path)
    found = rulerun.report(planted, **SMALL | {"trainings": 7, "effort": 30}).variants[0]
    assert answers(found)["dominant"].startswith("Guild Hall")
    usual, seen = (rulerun.simulate(game, 2000, 1) for game in (rulerun.load("quayside"), planted))
    assert seen.mean_scores[0] == pytest.approx(usual.mean_scores[0], abs=0.05)
