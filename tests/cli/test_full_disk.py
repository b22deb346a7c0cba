"""Each command that writes a file, with a limit on a file's size standing in for a full disk."""

import resource
from pathlib import Path

import pytest

from support.authoring import write
from support.commands import rulerun_command as command
from support.games import sketch

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def with_room_for(size, *arguments):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        return command(*arguments)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("size", [10, 100, 5000])
def test_a_csv_file_keeps_each_whole_row_and_is_named(size):
    flags = "simulate", "kuhn", "-n", 1000, "--seed", 1, "--csv"
    command(*flags, "all.csv")
    ran = with_room_for(size, *flags, "games.csv")
    assert (ran.status, ran.err) == (1, "error: games.csv: File too large\n")
    fitting = Path("all.csv").read_bytes()[:size]
    assert Path("games.csv").read_bytes() == fitting[: fitting.rfind(b"\n") + 1]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("report game.yaml -n 2 --skill-games 0 --out", "page.html"),
        ("test game.yaml --games 1 --junit", "results.xml"),
    ],
)
def test_an_output_that_does_not_fit_leaves_the_old_one_and_is_named(line, name):
    write("game.yaml", sketch(""))
    command(*line.split(), name)
    old = Path(name).read_bytes()
    ran = with_room_for(50, *line.split(), name)
    assert (ran.status, ran.err.splitlines()[-1]) == (1, f"error: {name}: File too large")
    assert Path(name).read_bytes() == old
    assert {path.name for path in Path().iterdir()} == {"game.yaml", name}


def test_a_new_definition_that_does_not_fit_is_not_left():
    assert command("new", "first").status == 0
    ran = with_room_for(50, "new", "mine")
    assert (ran.status, ran.err) == (1, "error: mine.yaml: File too large\n")
    assert not Path("mine.yaml").exists()
