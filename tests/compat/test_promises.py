"""What each release wrote, against this one. See README.md."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import rulerun
from support.commands import rulerun_command
from support.long import LONG, only_long
from support.outside import needs_openspiel
from support.surface import surface
from support.tables import serving

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/names.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def frozen(release, name):
    return json.loads((release / f"{name}.json").read_text("utf-8"))


def each_of(name):
    cases = [
        pytest.param(release, key, expected, id=f"{release.name}-{key}")
        for release in RELEASES
        for key, expected in frozen(release, name).items()
    ]
    assert cases
    return pytest.mark.parametrize(("release", "key", "expected"), cases)


def as_far_as(found, expected):
    """What was found, less any keys that have been added since."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: as_far_as(found[key], expected[key]) for key in found if key in expected}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return [*map(as_far_as, found, expected)]
    return found


@each_release
def test_no_name_is_gone(release):
    now = surface()
    for kind, names in frozen(release, "names").items():
        assert set(names) - set(now[kind]) == set(), kind


@pytest.mark.long
@each_of("definitions")
def test_a_definition_plays_the_same(release, key, expected):
    if not LONG and not key.startswith(("napoleon", "robbery", "leftovers")):
        pytest.skip("left to RULERUN_LONG=1")
    path = release / "definitions" / key
    tested = rulerun_command("test", path, "--games", 0)
    assert tested.status == 0, tested.out
    summary = rulerun.simulate(rulerun.load(path), expected["games"], expected["seed"], jobs=1)
    assert as_far_as(json.loads(json.dumps(summary.json())), expected) == expected


@each_of("records")
def test_a_record_opens_and_goes_on(release, key, expected):
    record = rulerun.load_record(release / "records" / key)
    state = record.state
    found = {"seats": list(record.seats), "moves": state.move_count, "to_move": state.to_move}
    found["legal"] = [str(move) for move in state.legal_moves()]
    found["zones"] = state.view(0)["zones"]
    while not state.is_over:
        state.apply(state.legal_moves()[-1])
    found |= {"outcome": state.outcome, "scores": state.scores, "winners": state.winners}
    assert as_far_as(found, expected) == expected


@only_long
@each_release
def test_a_program_prints_the_same(release, tmp_path):
    needs_openspiel()
    program = [sys.executable, release / "program.py"]
    ran = subprocess.run(program, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert ran.stdout == (release / "program.txt").read_text("utf-8"), ran.stderr


@pytest.mark.long
@each_of("commands")
def test_a_command_does_the_same(release, key, expected, tmp_path, monkeypatch):
    if not LONG and key.split()[1] in ("diff", "mutate", "train"):
        pytest.skip("left to RULERUN_LONG=1")
    monkeypatch.chdir(shutil.copytree(release, tmp_path / "release"))
    for line in key.split(" && "):
        ran = rulerun_command(*shlex.split(line)[1:])
    assert ran.status == expected["status"], ran.err
    if "json" in expected:
        assert as_far_as(json.loads(ran.out), expected["json"]) == expected["json"]
    for text in expected.get("prints", ()):
        assert text in ran.out
    for name, start in expected.get("writes", {}).items():
        assert Path(name).read_text("utf-8-sig").startswith(start)


@each_release
def test_a_saved_table_opens_by_its_links(release, tmp_path):
    expected = frozen(release, "tables")
    with serving(shutil.copytree(release / "tables", tmp_path / "tables")) as site:
        for path, body, status, answer in expected["requests"]:
            found = site.request(path, body)
            assert found[0] == status, path
            assert answer is None or as_far_as(found[1], answer) == answer
        with site.client(expected["token"]) as client:
            assert [move["text"] for move in client.moves()] == expected["moves"]
            assert client.refusal("move", move=expected["moves"][0], at="0.0")
            before = client.until("view")["at"]
            assert client.play(expected["moves"][0])["at"] != before
