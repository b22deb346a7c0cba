"""Games saved by release 0.1 keep the meaning that they had. editions/1/make.py saved them."""

import json
import pickle
import shutil
from pathlib import Path

import pytest

import rulerun
from support.long import only_long
from support.tables import serving

FIRST = Path(__file__).parent / "editions" / "1"
COURSE = json.loads((FIRST / "course.json").read_text("utf-8"))


def position(state):
    return [state.view(seat)["zones"] for seat in range(2)]


def go_on(state):
    legal = state.legal_moves()
    state.apply(legal[state.move_count % len(legal)])


@pytest.mark.parametrize("name", ["after_2.json", "after_7.json", "after_9.json"])
def test_a_record_goes_on_as_it_would_have_though_saved_after_every_move(name, tmp_path):
    state = rulerun.load_record(FIRST / name).state
    while True:
        assert position(state) == COURSE["positions"][state.move_count]
        rulerun.save_record(state, tmp_path / name)
        state = rulerun.load_record(tmp_path / name).state
        if state.is_over:
            break
        go_on(state)
    assert state.scores == COURSE["scores"]


def test_a_pickle_goes_on_as_it_would_have():
    state = pickle.loads((FIRST / "after_2.pickle").read_bytes())
    while not state.is_over:
        go_on(state)
        state = pickle.loads(pickle.dumps(state))
        assert position(state) == COURSE["positions"][state.move_count]
    assert state.scores == COURSE["scores"]


@only_long
def test_a_table_goes_on_as_it_would_have_across_restarts(tmp_path):
    game, folder = FIRST / "envoys.yaml", tmp_path / "tables"
    with serving(folder, game) as site:
        key = site.request("/api/games")[1]["games"][0]["key"]
        tokens = site.table(key, ["human", "human"])
    path = shutil.copy(FIRST / "after_7.json", site.record_path(tokens[0]))
    for move in ("offer 8", "offer 9"):
        seat = rulerun.load_record(path).state.to_move
        with serving(folder, game) as site, site.client(tokens[seat]) as client:
            assert client.moves()
            client.play(move)
    assert rulerun.load_record(path).state.scores == COURSE["scores"]


def test_the_same_file_now_has_the_corrected_meaning_and_saves_it(tmp_path):
    state = rulerun.load(FIRST / "envoys.yaml").start(3)
    while not state.is_over:
        go_on(state)
    rulerun.save_record(state, tmp_path / "game.json")
    again = rulerun.load_record(tmp_path / "game.json").state
    sent = [len(again.cards("court", seat)) for seat in range(2)]
    assert again.scores == [80 + 5 - sent[0], 790 + 5 - sent[1]]
    assert sum(sent) >= 4


def test_a_later_edition_needs_a_newer_rulerun(tmp_path):
    fields = json.loads((FIRST / "after_2.json").read_text("utf-8"))
    (tmp_path / "game.json").write_text(json.dumps(fields | {"edition": 99}))
    with pytest.raises(rulerun.RecordError, match=r"edition 99: .* needs a newer rulerun"):
        rulerun.load_record(tmp_path / "game.json")
