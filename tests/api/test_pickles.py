"""What a release pickled still loads. `pickles/objects.py` makes a folder for a release."""

import gzip
import json
import pickle
import re
import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

from rulerun.former_names import FORMER_NAMES
from support.games import ROOT
from support.outside import needs_openspiel

HERE = Path(__file__).parent / "pickles"
RELEASES = sorted(path.parent for path in HERE.glob("*/seen.json"))
EXPECTED = {folder: json.loads((folder / "seen.json").read_text()) for folder in RELEASES}
# A summary has gained these, and one from before has none.
EXPECTED[HERE / "0.1"]["summary"][1] |= {"tallies": {}, "tally_intervals": {}}
# So has a report.
_REPORT = EXPECTED[HERE / "0.1"]["report"][1]
_REPORT |= {"trainings": 0, "effort": 0}
for _variant in _REPORT["variants"]:
    _trained = {"trainings": 0, "games": 0, "doubt": "", "figures": {}, "differences": []}
    _variant |= {"changes": [], "verdicts": [], "trained": _trained}


def python(*arguments, given=b""):
    ran = subprocess.run([sys.executable, *map(str, arguments)], input=given, capture_output=True)
    assert ran.returncode == 0, ran.stderr.decode()
    return ran.stdout.decode().strip()


@cache
def seen(folder):
    needs_openspiel()
    return json.loads(python(HERE / "objects.py", "read", folder))


def pickles(folder):
    return pickle.loads(gzip.decompress((folder / "pickles.gz").read_bytes()))


@pytest.mark.parametrize(
    ("folder", "name"),
    [pytest.param(f, name, id=f"{f.name}-{name}") for f in RELEASES for name in EXPECTED[f]],
)
def test_it_loads_in_a_fresh_process_and_plays_on_as_it_did(folder, name):
    assert seen(folder)[name] == EXPECTED[folder][name]


@pytest.mark.parametrize(("name", "kind"), [("game", "Game"), ("report", "Report")])
def test_it_loads_where_rulerun_has_not_been_imported(name, kind):
    code = "import pickle, sys; print(type(pickle.load(sys.stdin.buffer)).__name__)"
    assert python("-c", code, given=pickles(HERE / "0.1")[name]) == kind


def test_no_pickle_holds_the_path_of_a_definition():
    for folder in RELEASES:
        assert not re.search(rb"/\w+\.(yaml|json)", b"".join(pickles(folder).values()))


@pytest.mark.parametrize("former", FORMER_NAMES)
def test_a_former_module_has_its_names_and_no_file(former):
    module, path = import_module(former), ROOT.joinpath("interpreter", *former.split("."))
    assert not path.with_suffix(".py").exists() and not (path / "__init__.py").exists()
    assert [getattr(module, name).__name__ for name in FORMER_NAMES[former]] == [
        *FORMER_NAMES[former]
    ]
    assert not hasattr(module, "no_such_name")


def test_starting_imports_nothing_for_them():
    code = "import rulerun, sys; print(*sorted(m for m in sys.modules if 'rulerun.' in m))"
    assert python("-c", code) == "rulerun.former_names"
