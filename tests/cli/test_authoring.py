"""`new`, `check` and `test` at the command line, and the forms of their findings."""

import json
import re
import shlex
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
import yaml

import rulerun
from support.authoring import write
from support.commands import rulerun_command as command
from support.games import ROOT, edited, sketch
from support.long import only_long

pytestmark = pytest.mark.usefixtures("in_empty_folder")

SOUND = sketch("players: 2\nphases: {main: {do: deal 1 from stock to table}}")
WRONG = SOUND.replace("count(hand)", "count(hnad)")
UNTIDY = "rules: {spare: 1}\n" + SOUND


def test_a_new_game_passes_as_it_is_and_is_never_overwritten():
    assert command("new", "my_game").status == 0
    assert rulerun.load("my_game.yaml").name == "My game"
    assert command("test", "my_game.yaml", "--strict", "--games", 3).status == 0
    write("my_game.yaml", "mine")
    assert command("new", "my_game").status == 1
    assert Path("my_game.yaml").read_text() == "mine"


@pytest.mark.parametrize("name", ["no", "a: b #c", "Дурак", "deep/er/x.yml", "[x]", "v1.2", "it's"])
def test_any_name_gives_a_sound_file_and_a_command_that_finds_it(name):
    advice = re.search('Try "rulerun test (.*)", and', command("new", name).out)
    assert command("check", *shlex.split(advice[1]), "--strict").status == 0


@only_long
@pytest.mark.parametrize("base", ["napoleon", "robbery_shuffled", "own games/base.yaml"])
def test_a_new_variant_passes_as_it_is_and_with_its_examples_switched_on(base):
    write("own games/base.yaml", SOUND + "scenarios: {over: {steps: {outcome: finished}}}")
    ran = command("new", "variants/mine", "--from", base)
    assert ran.status == 0
    assert Path(re.search("it changes is (.*)", ran.out)[1]).is_file()
    path = Path("variants/mine.yaml")
    assert command("test", path, "--games", 1).status == 0
    write(path, path.read_text("utf-8").replace("\n  # ", "\n  "))
    assert command("check", path, "--strict").status == 0
    assert rulerun.load(path, 2).options == rulerun.load(base, 2).options
    assert "Good luck" in command(path, "--seed", 1, "--step-limit", 5).out


@pytest.mark.parametrize(
    ("arguments", "status"),
    [(["..."], 2), (["x", "--from", "napolean"], 1), (["x", "--from", "."], 1)],
)
def test_a_refused_start_writes_nothing(arguments, status):
    assert (command("new", *arguments).status, list(Path().iterdir())) == (status, [])


@pytest.mark.parametrize("verb", ["check", "test"])
@pytest.mark.parametrize(("text", "statuses"), [(SOUND, [0, 0]), (UNTIDY, [0, 1]), (WRONG, [1, 1])])
def test_warnings_fail_only_when_strict(verb, text, statuses):
    write("game.yaml", text)
    assert [command(verb, "game.yaml", *flag).status for flag in ([], ["--strict"])] == statuses


def test_folders_are_searched_and_a_shared_mistake_is_told_once():
    write("games/base.yaml", WRONG)
    write("games/deep/variant.yml", "extends: ../base.yaml")
    write("games/lib.yaml", "rulerun: 1\nlibrary: L")
    write("games/compose.yaml", "services: {}")
    write("games/.old/base.yaml", WRONG)
    for folder in ("games", "./games/", "games/../games", Path("games").absolute()):
        ran = command("check", folder, "games/base.yaml", write("other.yaml", UNTIDY))
        assert ran.err == "4 files checked: 1 error, 1 warning\n"


def test_files_tested_side_by_side_give_what_they_do_in_turn():
    failing = SOUND.replace("count(hand)", "1 / (count(table) - 1)")
    for name, text in {"a": UNTIDY, "b": failing, "c": WRONG, "d": SOUND}.items():
        write(f"games/{name}.yaml", text)
    alone, together = (command("test", "games", "--games", 20, "-j", jobs) for jobs in (1, 3))
    assert (together.status, together.out, together.err) == (1, alone.out, alone.err)
    assert re.findall(r"^games/(\w)\.yaml:\d+", together.out, re.M) == ["a", "b", "c"]


def test_a_mistake_that_variants_bring_about_in_their_game_names_them():
    write("base.yaml", SOUND)
    for name in ("a.yaml", "b.yaml"):
        write(name, "extends: base.yaml\nremove: zones.table")
    ran = command("check", "a.yaml", "b.yaml", "base.yaml")
    assert ran.out.startswith("base.yaml:")
    assert ran.out.count("found in checking a.yaml and b.yaml\n") == 1
    write("base.yaml", SOUND.replace("from stock", "from stok"))
    write("a.yaml", "extends: base.yaml")
    ran = command("check", "a.yaml", "base.yaml")
    assert "stok" in ran.out and "found in" not in ran.out


def test_a_path_with_nothing_to_check_is_no_success():
    Path("empty").mkdir()
    assert [command("check", path).status for path in ("empty", "lost.yaml", "lost")] == [1, 1, 1]
    assert command("check").status == 2
    assert 'did you mean "napoleon"' in command("check", "napolean").out


@pytest.mark.parametrize("verb", ["check", "test"])
def test_json(verb):
    ran = command(verb, write("a.yaml", WRONG), write("b.yaml", UNTIDY), "--format", "json")
    first, second = json.loads(ran.out)
    assert first == {
        "file": "a.yaml",
        "line": 12,
        "column": 22,
        "severity": "error",
        "code": "unknown-name",
        "message": 'nothing is called "hnad"; did you mean "hand"?',
    }
    assert (second["file"], second["line"], second["severity"]) == ("b.yaml", 1, "warning")
    assert json.loads(command(verb, write("c.yaml", SOUND), "--format", "json").out) == []


@pytest.mark.parametrize("verb", ["check", "test"])
def test_github_annotations(verb):
    path = write("a,b:100%.yaml", SOUND.replace("count(hand)", "7 % 2"))
    lines = command(verb, path, write("b.yaml", UNTIDY), "--format", "github").out.splitlines()
    assert [line for line in lines if line.startswith("::")] == [
        "::error file=a%2Cb%3A100%25.yaml,line=12,col=18,title=syntax::a,b:100%25.yaml:12: "
        '"%25" has no meaning in an expression; write "mod"',
        '::warning file=b.yaml,line=1,col=9,title=unused-name::b.yaml:1: "spare" is never used; '
        "use it, or remove it",
    ]


@pytest.mark.parametrize("strict", [False, True])
def test_junit(strict):
    scenarios = "scenarios:\n  good: {steps: {winners: [0, 1]}}\n  <bad> &: {steps: {winners: 0}}"
    paths = write("a.yaml", UNTIDY + scenarios), write("b.yaml", WRONG)
    command("test", *paths, "--junit", "out/report.xml", *["--strict"] * strict)
    root = ElementTree.parse("out/report.xml").getroot()
    cases = [
        (
            case.get("classname"),
            case.get("name"),
            [each.get("type") for each in case.iter("failure")],
        )
        for case in root.iter("testcase")
    ]
    assert cases == [
        ("a.yaml", "check", ["unused-name"] * strict),
        ("a.yaml", "scenario: good", []),
        ("a.yaml", "scenario: <bad> &", ["scenario"]),
        ("a.yaml", "random play", []),
        ("b.yaml", "check", ["unknown-name"]),
    ]
    assert (root.get("tests"), root.get("failures")) == ("5", str(2 + strict))
    assert "b.yaml:12:22: error" in root[1].findtext("testcase/failure")


def test_the_schema_describes_every_key_and_suits_an_editor():
    undescribed = []

    def note(node):
        keys = node.get("properties", {})
        undescribed.extend(key for key in keys if not {"description", "$ref"} & set(keys[key]))
        return node

    schema = json.loads(command("schema").out, object_hook=note)
    assert undescribed == []
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    for name in ("napoleon", "robbery", "napoleon_russian"):
        # An editor reads numbers and truths as such, and keys as text.
        validator.validate(json.loads(json.dumps(yaml.safe_load(edited(name)))))
    assert not validator.is_valid({"rulerun": 1, "zones": {"hand": {"seen_by": "all"}}})


def test_the_pre_commit_hooks_run():
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    good, bad = write("games/good.yaml", SOUND), write("games/bad.yaml", WRONG)
    assert [hook["id"] for hook in hooks] == ["rulerun-check", "rulerun-test"]
    for hook in hooks:
        assert re.search(hook["files"], good.as_posix())
        assert [command(*hook["entry"].split()[1:], path).status for path in (good, bad)] == [0, 1]
