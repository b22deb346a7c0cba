"""Annotations, hooks and progress, as a CI system meets them."""

import itertools
from pathlib import Path

import pytest

from rulerun.cli import progress
from rulerun.cli.annotations import annotation
from rulerun.diagnostics.report import Diagnostic
from rulerun.diagnostics.source import Source
from support.authoring import write
from support.commands import rulerun_command as command
from support.games import sketch
from support.long import only_long

pytestmark = pytest.mark.usefixtures("in_empty_folder")

SOUND = sketch("players: 2\nrules: {worth: 1}\nwin: {highest: count(table) + worth}")


@pytest.fixture(autouse=True)
def _outside_any_workflow(monkeypatch):
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)


def annotations(*arguments):
    lines = command(*arguments, "--format", "github").out.splitlines()
    return [line for line in lines if line.startswith("::")]


@pytest.mark.parametrize(
    ("verb", "change"),
    [
        ("check", "remove: [zones.discards]"),
        ("test", "replace: {deal.cards: 4}\nremove: scenarios"),
    ],
)
def test_a_fault_in_a_shipped_game_is_annotated_where_it_is_extended(verb, change):
    path = write("games/mine.yaml", f"rulerun: 1\nextends: napoleon\n{change}\n")
    found = [each for each in annotations(verb, path) if each.startswith("::error")]
    assert found
    assert all(each.startswith("::error file=games/mine.yaml,line=2,") for each in found)
    assert "::games/mine.yaml:2: " in found[0]
    assert "in rulerun's napoleon.yaml, line " in found[0]


def test_a_fault_in_a_shipped_library_is_annotated_where_it_is_used():
    text = sketch("use:\n  - tricks\nphases: {main: take_trick}")
    (found,) = [each for each in annotations("test", write("a.yaml", text)) if "::error" in each]
    assert found.startswith("::error file=a.yaml,line=2,")


def test_an_annotation_never_points_into_site_packages():
    span = Source("env/lib/site-packages/rulerun/gamedefs/war.yaml", "a").beginning
    assert annotation(Diagnostic(span, "empty", ""), "no") == "::error title=empty::war.yaml:1: no"


def test_paths_start_at_the_top_of_the_repository(monkeypatch):
    write("games/a.yaml", sketch("win: {highest: nothing}"))
    monkeypatch.setenv("GITHUB_WORKSPACE", str(Path.cwd()))
    monkeypatch.chdir("games")
    assert annotations("check", "a.yaml")[0].startswith("::error file=games/a.yaml,line=1,")


@pytest.mark.parametrize("verb", ["check", "test"])
def test_a_change_brings_in_the_variants_of_its_variants(verb):
    parent = write("games/parent.yaml", SOUND.replace("worth", "value"))
    write("games/child.yaml", "rulerun: 1\nextends: parent.yaml\n")
    write("house/grandchild.yaml", "extends: ../games/child.yaml\nreplace: {rules.worth: 2}\n")
    write("games/stranger.yaml", sketch("win: {highest: nothing}"))
    ran = command(verb, "--changed", parent)
    assert ran.status == 1
    assert "grandchild.yaml:2:" in ran.out
    assert "stranger" not in ran.out + ran.err
    assert command(verb, parent).status == 0


def test_a_change_to_a_library_or_to_scenarios_brings_in_their_games():
    library = write("lib.yaml", "rulerun: 1\nlibrary: Mine\nrules: {other: 1}\n")
    write("game.yaml", SOUND + "use: lib.yaml\n")
    write("variant.yaml", "extends: game.yaml\n")
    scenarios = write("game.scenarios.yaml", "scenarios: {}\n")
    assert command("check", "--changed", library).err.startswith("3 files")
    assert command("check", "--changed", scenarios).err.startswith("2 files")


def test_a_file_that_is_gone_brings_in_those_that_need_it():
    write("variant.yaml", "extends: gone.yaml\n")
    ran = command("check", "--changed", "gone.yaml")
    assert (ran.status, ran.out.startswith("variant.yaml:1:")) == (1, True)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "name: CI\non: [push]\n",
        "extends: default\nrules: {line-length: disable}\n",
        "version: 0.2\nphases: {build: {commands: [make]}}\n",
        "services:\n  web:\n    extends: {file: base.yaml}\n",
        "a: {{ template }}: [\n",
    ],
)
@pytest.mark.parametrize("verb", ["check", "test"])
def test_other_yaml_is_passed_over(verb, text):
    assert command(verb, "--changed", write("games/other.yaml", text)).status == 0


def test_a_definition_that_is_no_longer_yaml_is_not_passed_over():
    assert command("check", "--changed", write("a.yaml", SOUND + "about: [\n")).status == 1


@only_long
@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (("test", "kuhn", "--games", 20), " of 20 random games"),
        (("simulate", "kuhn", "-n", 20), "20 of 20 games"),
    ],
)
def test_a_long_run_shows_progress_in_a_log_and_a_short_one_does_not(arguments, shown, monkeypatch):
    assert shown not in command(*arguments).err
    monkeypatch.setattr(progress.time, "monotonic", itertools.count(0, 60).__next__)
    assert shown in command(*arguments).err
