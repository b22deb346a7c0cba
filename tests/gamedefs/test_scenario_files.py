"""The files of scenarios beside the shipped games."""

import pytest

from rulerun.engine.definition import read_definition
from rulerun.syntax.sources import locate
from support.games import ROOT


def test_each_belongs_to_a_game_and_lets_variants_differ():
    paths = list((ROOT / "gamedefs").glob("*.scenarios.yaml"))
    assert paths
    for path in paths:
        assert path.with_name(path.name.replace(".scenarios", "")).exists()
        assert "\nmay_vary: true\n" in path.read_text("utf-8"), path


@pytest.mark.parametrize("name", ["napoleon", "napoleon_russian"])
def test_play_and_its_records_do_without_them(name):
    assert read_definition(locate(name), for_author=True).scenarios
    keys = [key for key, _ in read_definition(locate(name)).bundle.texts]
    assert [key for key in keys if ".scenarios" in key] == []
