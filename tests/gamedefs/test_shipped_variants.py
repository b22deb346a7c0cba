"""The shipped variants: how short they are, and that none copies from its game."""

import re

import pytest
import yaml

import rulerun
from rulerun.syntax.sources import shipped_base_games, shipped_games
from support.games import ROOT

VARIANTS = sorted(shipped_games().keys() - shipped_base_games())
PROSE_AND_TESTS = r"(?:- )?(?:(?:about|rulings|scenarios|claims|invariants)\b|\S+\.about:)"


def rule_lines(name):
    """Every line that is no comment, prose or test, nor the `remove` of nothing but those."""
    kept, skipped_at = [], None
    for line in shipped_games()[name].read_text("utf-8").splitlines():
        indent = len(line) - len(line.lstrip())
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if skipped_at is None or indent <= skipped_at:
            skipped_at = indent if re.match(PROSE_AND_TESTS, line.strip()) else None
            kept += [line] if skipped_at is None else []
    following = [*kept[1:], ""]
    return [a for a, b in zip(kept, following, strict=True) if a != "remove:" or b.startswith(" ")]


@pytest.mark.parametrize(
    ("name", "most"), [("napoleon_misere", 15), ("napoleon_joker", 8), ("robbery_short", 8)]
)
def test_a_variant_is_short(name, most):
    lines = rule_lines(name)
    assert lines[:1] == ["rulerun: 1"]
    assert len(lines) <= most
    assert max(map(len, lines)) <= 100


def texts(node):
    if isinstance(node, dict):
        return [text for key, value in node.items() if key != "scenarios" for text in texts(value)]
    return [text for each in node for text in texts(each)] if isinstance(node, list) else [node]


@pytest.mark.parametrize("name", ["napoleon_misere", "napoleon_joker", "robbery_short"])
def test_a_variant_copies_no_step_of_its_game(name):
    def read(name):
        return yaml.load(shipped_games()[name].read_text("utf-8"), yaml.BaseLoader)

    variant = read(name)
    game = read(variant["extends"])
    steps = {text.strip() for text in texts([game["phases"], game["rules"]]) if " " in text}
    assert steps & {text.strip() for text in texts([variant["add"], variant["replace"]])} == set()


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_leaves_no_prose_behind(name):
    assert rulerun.check_definition(name) == []


def test_simulate_says_how_often_misere_is_made():
    summary = rulerun.simulate(rulerun.load("napoleon_misere"), 200, 0, "python", jobs=1)
    counts = summary.json()["tallies"]["miseres"]
    assert list(counts) == ["made", "failed"]
    assert all(0 < mean < 4 for mean in counts.values())


def test_the_cards_of_a_face_down_war_are_never_shown():
    game = rulerun.load("robbery_short")
    history = game.start(3).view(0)["history"]
    laid = [event["cards"] for event in history if event.get("to") == {"zone": "table"}]
    turned = [event["card"] for event in history if event["event"] == "turn"]
    assert len(game.pack) == 36
    assert max(map(len, laid)) >= 6
    assert not any(card for cards in laid for card in cards)
    # One who has nothing left to lay turns up the card that is up already.
    assert len(laid) <= len(turned) < sum(map(len, laid))


def test_the_manual_gives_each_variant_s_length():
    page = (ROOT / "docs" / "variants.md").read_text("utf-8")
    rows = dict(re.findall(r"(?m)^\| `(\w+)` \|.*\| (\d+) \|$", page))
    assert rows == {name: str(len(rule_lines(name))) for name in VARIANTS}


@pytest.mark.parametrize("game", ["napoleon", "robbery"])
def test_every_path_on_a_game_s_page_leads_somewhere(game, tmp_path):
    table = (ROOT / "docs" / f"{game}.md").read_text("utf-8").partition("| To change |")[2]
    paths = ", ".join(re.findall("`(.*?)`", table))
    variant = tmp_path / "game.yaml"
    variant.write_text(f"extends: {game}\nrulings: {{(all): All., describes: [{paths}]}}", "utf-8")
    assert rulerun.check_definition(variant) == []
