"""`rulerun mutate`, on the game of its page in the manual."""

import json
import re
from textwrap import indent

import pytest

from rulerun.simulation import cores
from support.authoring import write
from support.commands import rulerun_command as command
from support.games import ROOT
from support.long import only_long

pytestmark = pytest.mark.usefixtures("in_empty_folder")

PAGE = (ROOT / "docs" / "mutate.md").read_text("utf-8")
(GAME,) = re.findall(r"(?s)```yaml\n(.*?)```", PAGE)
VARIANT = "extends: high.yaml\nreplace: {deal.cards: 3}\n"


@only_long
def test_the_page_shows_real_output_and_pasting_its_scenarios_catches_every_mutant():
    ran = command("mutate", write("high.yaml", GAME), "--jobs", 1)
    (shown,) = re.findall(r"(?s)\$ rulerun mutate high.yaml\n(.*?)```", PAGE)
    assert re.fullmatch("(?s)" + ".*".join(map(re.escape, shown.split("...\n"))), ran.out), ran.out
    assert ran.status == 0
    write("high.yaml", GAME + "".join(re.findall(r'"scenarios":\n((?:  .*\n)+)', ran.out)))
    again = command("mutate", "high.yaml", "--fail-under", 100, "--jobs", 1, "--games", 2)
    assert again.out == "high.yaml: 13 mutants tried, 12 changed play, 12 caught (100%)\n"
    assert again.status == 0


@only_long
def test_child_processes_give_the_same_result(monkeypatch):
    monkeypatch.setattr(cores, "HEAD_START", 0)
    path = write("high.yaml", GAME)
    alone, shared = (command("mutate", path, "--json", "--games", 20, "-j", n) for n in (1, 2))
    assert alone.out == shared.out


def test_a_survivor_s_scenario_tells_the_edited_file_from_the_original():
    write("high.yaml", GAME)
    found = json.loads(command("mutate", write("три карты.yaml", VARIANT), "--json").out)
    assert (found["tried"], found["changed_play"], found["caught"], found["score"]) == (1, 1, 0, 0)
    (survivor,) = found["survivors"]
    assert (survivor["file"], survivor["line"]) == ("три карты.yaml", 2)
    assert survivor["change"] == '"cards: 3" becomes "cards: 4"'
    tested = f"{VARIANT}scenarios:\n{indent(survivor['scenario'], '  ')}"
    for cards, status in ((3, 0), (4, 1)):
        path = write("edited.yaml", tested.replace("cards: 3", f"cards: {cards}"))
        assert command("test", path, "--games", 0).status == status


def test_a_low_score_fails_ci_with_annotations():
    write("high.yaml", GAME)
    flags = "--quick", "--format", "github", "--fail-under", 50
    ran = command("mutate", write("three.yaml", VARIANT), *flags)
    assert ran.out.startswith("::warning file=three.yaml,line=2,col=23,title=mutant::three.yaml:2:")
    assert ran.status == 1
    assert ran.err.endswith("error: the score, 0%, is under 50%\n")


def test_a_definition_with_nothing_to_change_misses_nothing():
    write("high.yaml", GAME)
    ran = command("mutate", write("same.yaml", "extends: high.yaml"), "--fail-under", 100)
    assert (ran.status, ran.out) == (0, "same.yaml: 0 mutants tried, 0 changed play\n")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (GAME.replace("[1, 0]", "[0, 0]"), "fails its own tests, so they cannot judge mutants"),
        (GAME.replace("to table", "to tabel"), 'did you mean "table"?'),
        ("rulerun: 1\nlibrary: Mine\nrules: {two: 2}", "is a rule library"),
    ],
    ids=["failing", "unsound", "library"],
)
def test_what_cannot_be_mutated_gets_a_plain_message(text, words, tmp_path):
    ran = command("mutate", write("game.yaml", text), "--games", 2)
    assert (ran.status, ran.out) == (1, "")
    assert words in ran.err
    assert [each.name for each in tmp_path.iterdir()] == ["game.yaml"]


@pytest.mark.parametrize("arguments", [["."], ["war", "-j", 0], ["war", "--fail-under", "nan"]])
def test_wrong_usage(arguments):
    assert command("mutate", *arguments).status == 2
