"""Names that a game has gained must break no variant that was written before them."""

import json

import pytest
import yaml

import rulerun
from rulerun.syntax.sources import shipped_games
from support.authoring import checked, places, write
from support.games import ROOT, sketch

pytestmark = pytest.mark.usefixtures("in_empty_folder")

BASE = sketch("""
    players: 2
    variables: {log: {type: numbers, seen_by: everyone}}
    rules:
      old: 3
      fresh: old + fresher
      fresher: 1
    newer: [fresh, fresher]
    phases:
      main:
        - (fresh) if fresh > 0: log += fresh
        - say fresh is {fresh}.
""")


def variant(changes):
    write("base.yaml", BASE)
    write("lib.yaml", "rulerun: 1\nlibrary: Mine\nrules: {fresh: 7}")
    return write("game.yaml", f"rulerun: 1\nextends: base.yaml\n{changes}")


@pytest.mark.parametrize(
    ("changes", "log"),
    [
        ("add: {rules.fresh: 7, phases.more: log += fresh}", [4, 7]),
        ("add: {rules.fresh(n as number): n, phases.more: log += fresh(7)}", [4, 7]),
        ("add: {variables.fresher: {start: 7}, phases.more: log += fresher}", [4, 7]),
        ("add: {zones.fresh: , phases.more: log += count(fresh)}", [4, 0]),
        ("add: {options.fresh: {default: 7}, phases.more: log += fresh}", [4, 7]),
        ("add: {tables.fresh: {else: 7}, phases.more: log += AS.fresh}", [4, 7]),
        ("add: {rules.fresh: 7}\nreplace: {rules.old: fresh}", [8]),
        ("use: lib.yaml\nadd: {phases.more: log += fresh}", [4, 7]),
        ("replace: {rules: {old: 5}}", [6]),
        ("replace: {rules: {old: fresh, fresh: 5}}", [6]),
        ("replace: {phases.main: log += 0}\nremove: rules.old", [0]),
        ("replace: {rules.fresher: 2}", [5]),
    ],
)
def test_a_variant_keeps_its_meaning(changes, log):
    path = variant(changes)
    assert [each for each in rulerun.check_definition(path) if "table" not in each.message] == []
    assert rulerun.load(path).start(0).value("log") == log


def test_what_is_said_keeps_its_words():
    path = variant("add: {rules.fresh: 7, phases.more: log += fresh}")
    history = rulerun.load(path).start(0).view(0)["history"]
    assert [each["text"] for each in history if each["event"] == "say"] == ["fresh is 4."]


def test_a_variant_between_keeps_the_name_that_it_used():
    variant("add: {phases.more: log += fresh}")
    last = write("last.yaml", "extends: game.yaml\nadd: {rules.fresh: 7, phases.end: log += fresh}")
    assert rulerun.load(last).start(0).value("log") == [4, 4, 7]


def test_a_library_s_newer_name_gives_way_to_its_game_s():
    write("lib.yaml", "rulerun: 1\nlibrary: L\nrules: {a: b + 1, b: 1}\nnewer: b")
    game = "use: lib.yaml\nrules: {b: 7}\nphases: {main: pause}\nwin: {highest: 10 * a + b}"
    assert set(rulerun.load(write("game.yaml", sketch(game))).start(0).scores) == {27}


def test_an_older_name_is_still_refused_and_an_idle_namesake_explained():
    assert places(rulerun.check_definition(variant("add: {rules.old: 1}"))) == [
        (3, "duplicate-name")
    ]
    found = rulerun.check_definition(variant("add: {rules.fresh: 1}"))
    assert any(each.line == 3 and 'under "replace"' in each.message for each in found)
    assert "unknown-name" in {each.code for each in checked(BASE.replace("[fresh,", "[frsh,"))}


@pytest.mark.parametrize("name", shipped_games())
def test_a_shipped_game_lists_every_name_that_it_has_gained(name):
    released = json.loads((ROOT / "tests/compat/0.1/names.json").read_text("utf-8"))
    game = yaml.load(shipped_games()[name].read_text("utf-8"), yaml.BaseLoader)
    sections = ("options", "zones", "variables", "tables", "rules")
    paths = {f"{section}.{key}" for section in sections for key in game.get(section, ())}
    gained = paths - set(released.get(f"game {name}", paths))
    assert {each.split(".")[1].split("(")[0] for each in gained} == set(game.get("newer", ()))


def test_a_released_variant_may_use_every_name_that_napoleon_has_gained():
    names = yaml.safe_load(shipped_games()["napoleon"].read_text("utf-8"))["newer"]
    added = "".join(f"  rules.{name}: {at}\n" for at, name in enumerate(names))
    text = f"extends: napoleon\nadd:\n{added}  phases.idle: say {{{' + '.join(names)}}}"
    scores = [
        rulerun.simulate(rulerun.load(game), 20, 0, "python", jobs=1).json()["seats"]
        for game in ("napoleon", write("game.yaml", text))
    ]
    assert scores[0] == scores[1]
