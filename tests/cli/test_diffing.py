import json
import os
import subprocess

import pytest

from rulerun.verify.diff import search
from support.commands import rulerun_command
from support.diffing import GAME, TINY, edited, line_of
from support.long import only_long

TIMES = search.Budget.times
RICHER = edited(GAME, ("prize * pips", "prize * pips + 1"))
LINE = line_of(GAME, "prize * pips")
UNUSED = edited(GAME, ("rules:", "rules:\n  unused: 3"))
LIBRARY = "rulerun: 1\nlibrary: Worth\nrules:\n  worth(card): pips\n"
USER = edited(
    GAME, ("  worth(card): prize * pips\n", ""), ("deck:", "use: [../lib/worth.yaml]\ndeck:")
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(search.Budget, "times", lambda _self, factor: TIMES(TINY, factor))
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for name in ("GITHUB_WORKSPACE", "GIT_DIR", "GIT_INDEX_FILE"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def git(*arguments):
    who = "-c", "user.name=Test", "-c", "user.email=test@example.com"
    subprocess.run(["git", *who, *arguments], check=True, capture_output=True)


def commit(folder, files):
    write(folder, files)
    git("init")
    git("add", "-A")
    git("commit", "-m", "Games")


def diff(folder, new, *flags):
    write(folder, {"old.yaml": GAME, "new.yaml": new})
    return rulerun_command("diff", "old.yaml", "new.yaml", *flags)


def test_no_difference_says_how_many_games_it_rests_on(folder):
    as_saved = b"\xef\xbb\xbf" + GAME.replace("\n", "\r\n").encode()
    found = json.loads(diff(folder, as_saved, "--json").out)
    ran = diff(folder, as_saved)
    assert (ran.status, found["same"], found["differences"]) == (0, True, [])
    assert found["games"] > 100
    assert f"no difference from old.yaml in {found['games']:,} games" in ran.out


@only_long
def test_more_games_can_be_asked_for(folder):
    once, twice = (json.loads(diff(folder, UNUSED, "--json", "--times", n).out) for n in (1, 2))
    assert twice["games"] > 1.5 * once["games"]


def test_a_difference_in_each_form(folder):
    ran = diff(folder, RICHER, "--json")
    found = json.loads(ran.out)
    first = found["differences"][0]
    assert (ran.status, found["same"]) == (1, False)
    assert (first["kind"], first["file"], first["line"]) == ("result", "new.yaml", LINE)
    assert first["scenario_tells"]
    assert f"new.yaml:{LINE}: result: {first['message']}\n" in diff(folder, RICHER).out
    assert diff(folder, RICHER, "--format", "github").out.startswith(
        f"::error file=new.yaml,line={LINE},"
    )
    markdown = diff(folder, RICHER, "--format", "markdown").out
    assert f"- **result** at `new.yaml:{LINE}`" in markdown
    assert "```yaml\n" in markdown


def test_what_was_not_compared_is_in_each_form_and_fails_only_if_strict(folder):
    line = line_of(UNUSED, "unused")
    write(folder, {"summary.md": "Earlier.\n"})
    ran = diff(folder, UNUSED, "--summary", "summary.md")
    assert ran.status == 0
    assert f"new.yaml:{line}: not compared: " in ran.out
    summary = (folder / "summary.md").read_text()
    assert summary.startswith("Earlier.\n## rulerun diff: no difference found; 1 changed line not")
    assert f"**not compared** at `new.yaml:{line}`" in summary
    ran = diff(folder, UNUSED, "--json", "--strict")
    assert ran.status == 1
    assert [each["line"] for each in json.loads(ran.out)["not_compared"]] == [line]


def test_an_authors_text_stays_text_in_markdown(folder):
    new = edited(GAME, ("- move table to spent", "- move table to spent\n      - say `<b>@all</b>"))
    item = diff(folder, new, "--format", "markdown").out.splitlines()
    assert any(each.endswith("is new ``") and '`` "say `<b>@all</b>"' in each for each in item)


@pytest.mark.parametrize("arguments", [["a.yaml"], ["a", "b", "c"], ["--against", "HEAD"]])
def test_wrong_usage(arguments):
    assert rulerun_command("diff", *arguments).status == 2


def test_a_definition_that_does_not_check_gets_its_own_message(folder):
    ran = diff(folder, edited(GAME, ("prize * pips", "prise * pips")))
    assert (ran.status, ran.out) == (1, "")
    assert f"new.yaml:{LINE}:" in ran.err


def test_a_scenario_that_no_longer_checks_is_no_obstacle(folder):
    ran = diff(folder, GAME + "scenarios:\n  stale:\n    steps: [fold]\n")
    assert ran.status == 0


def statuses(ran):
    return {each["file"]: each["status"] for each in json.loads(ran.out)["definitions"]}


def test_parents_and_libraries_are_read_at_the_revision_and_nothing_is_written(folder):
    variant = "rulerun: 1\nextends: игра.yaml\nname: Mine\n"
    commit(
        folder, {"lib/worth.yaml": LIBRARY, "my games/игра.yaml": USER, "my games/v.yaml": variant}
    )
    write(folder, {"lib/worth.yaml": LIBRARY.replace("pips", "pips + 1")})
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    ran = rulerun_command("diff", "--against", "HEAD", "my games/v.yaml", "--json")
    places = {(each["file"], each["line"]) for each in json.loads(ran.out)["differences"]}
    assert (ran.status, places) == (1, {(os.path.normpath("lib/worth.yaml"), 4)})
    assert before == {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_folder_with_files_that_are_new_moved_and_not_games(folder):
    other = GAME.replace("Stakes", "Other")
    commit(folder, {"a.yaml": GAME, "lib.yaml": LIBRARY, "ci.yaml": "jobs: 1\n"})
    git("mv", "a.yaml", "b.yaml")
    git("rm", "ci.yaml")
    write(folder, {"new.yaml": other})
    ran = rulerun_command("diff", "--against", "HEAD", ".", "--json")
    assert ran.status == 0
    assert statuses(ran) == {"b.yaml": "unchanged", "lib.yaml": "library", "new.yaml": "new"}


@pytest.mark.parametrize("path", ["games", "games/a.yaml"])
def test_a_deleted_game_is_a_difference(folder, path):
    commit(folder, {"games/a.yaml": GAME})
    git("rm", "-r", "games")
    ran = rulerun_command("diff", "--against", "HEAD", path)
    assert ran.status == 1
    assert "a.yaml: deleted since HEAD" in ran.out


def test_a_version_that_does_not_check_fails_and_the_rest_are_compared(folder):
    broken = edited(GAME, ("prize * pips", "prise * pips"))
    commit(folder, {"a.yaml": broken, "b.yaml": GAME, "c.yaml": GAME})
    write(folder, {"a.yaml": GAME, "b.yaml": broken})
    ran = rulerun_command("diff", "--against", "HEAD", ".")
    assert ran.status == 1
    assert (
        f"a.yaml: not compared, since at HEAD it does not check: line {LINE} of a.yaml" in ran.out
    )
    assert f"b.yaml:{LINE}:" in ran.out
    assert "c.yaml: unchanged since HEAD" in ran.out


def test_plain_messages_about_git(folder, monkeypatch):
    def complaint(*arguments):
        ran = rulerun_command("diff", *arguments)
        assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
        return ran.err

    write(folder, {"a.yaml": GAME})
    assert "a.yaml is in no git repository" in complaint("--against", "HEAD", "a.yaml")
    commit(folder, {})
    assert 'has no revision "origin/main"' in complaint("--against", "origin/main", "a.yaml")
    assert 'has no revision "--all"' in complaint("--against=--all", "a.yaml")
    assert "there is no file b.yaml, and was none" in complaint("--against", "HEAD", "b.yaml")
    monkeypatch.setenv("PATH", str(folder))
    assert "needs git" in complaint("--against", "HEAD", "a.yaml")
