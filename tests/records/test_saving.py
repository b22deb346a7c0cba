"""Whole saves: what reaches the disk, and what is left beside the file."""

import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import rulerun
from rulerun.records.saving import make_folder, save_text
from support.games import game_of, played, sketch

SAVER = """
import os, sys
from rulerun.records.saving import save_text

os.fsync = lambda _: (print(flush=True), sys.stdin.readline())
save_text("new", sys.argv[1])
"""


@pytest.fixture
def path(tmp_path):
    rulerun.save_record(game_of("kuhn").start(0), tmp_path / "game.json")
    return tmp_path / "game.json"


def saver(path):
    """A process that has written its draft, and waits for a line."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    child = subprocess.Popen([sys.executable, "-c", SAVER, path], **pipes)
    child.stdout.readline()
    return child


@pytest.fixture
def synced(monkeypatch):
    """Each file or folder that is synced, by its inode."""
    inodes = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: inodes.append(os.fstat(descriptor).st_ino))
    return inodes


def test_a_file_is_synced_and_then_its_folder(path, synced):
    save_text("new", path)
    assert synced == [path.stat().st_ino, path.parent.stat().st_ino]


def test_each_new_folder_is_synced_in_its_parent(tmp_path, synced):
    make_folder(tmp_path / "a" / "b")
    assert synced == [(tmp_path / "a").stat().st_ino, tmp_path.stat().st_ino]


def test_a_save_works_where_a_folder_cannot_be_opened(path, monkeypatch):
    def refused(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(os, "open", refused)
    path.with_name(".game.json.draft.tmp").write_text("left by a killed save")
    save_text("new", path)
    assert (path.read_text(), list(path.parent.iterdir())) == ("new", [path])


@pytest.mark.parametrize("then", [rulerun.load_record, lambda path: save_text("newer", path)])
def test_killed_saves_leave_one_draft_until_the_next_save_or_opening(path, then):
    for _ in range(2):
        with saver(path) as child:
            child.kill()
    assert len(list(path.parent.iterdir())) == 2
    then(path)
    assert list(path.parent.iterdir()) == [path]


def test_opening_a_record_does_not_spoil_a_save_that_is_under_way(path):
    with saver(path) as child:
        assert rulerun.load_record(path).game.players == 2
        child.communicate()
    assert (child.returncode, path.read_text()) == (0, "new")


def test_saves_to_one_file_at_once_all_succeed_and_do_not_mix(path):
    texts = [letter * 10_000 for letter in "abcd"] * 10
    with ThreadPoolExecutor(4) as pool:
        seen = list(pool.map(lambda text: save_text(text, path) or path.read_text(), texts))
    assert set(seen) <= set(texts)
    assert list(path.parent.iterdir()) == [path]


def test_a_private_file_stays_private(path):
    path.chmod(0o600)
    save_text("new", path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    "seating", [(["human"], 0), (["human"] * 101, 0), ([1, 2], 0), ((), -1), ((), 0.5)]
)
def test_seats_or_pauses_that_would_not_open_are_not_saved(path, seating):
    before = path.read_bytes()
    with pytest.raises(rulerun.RecordError, match=r"game\.json: (seats|pauses_shown) must be"):
        rulerun.save_record(game_of("kuhn").start(1), path, *seating)
    assert path.read_bytes() == before


def test_a_line_that_starts_with_an_accent_is_saved_so_that_it_opens(path):
    source = path.with_name("game.yaml")
    source.write_text(sketch("") + 'about: "one\n\u0303two"', "utf-8")
    rulerun.save_record(state := played(rulerun.load(source), 1), path)
    assert rulerun.load_record(path).state.scores == state.scores
