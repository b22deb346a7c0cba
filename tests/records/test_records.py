import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulerun
from rulerun.api.records import record_text
from support.games import decks_of, edited, game_of, names, played, walk


@pytest.fixture(scope="module")
def text():
    return record_text(played(game_of("napoleon", 3, deals=2), 4))


def test_a_record_opens_after_its_files_are_edited_or_gone(tmp_path):
    (tmp_path / "lib").mkdir()
    library = tmp_path / "lib" / "mine.yaml"
    library.write_text("rulerun: 1\nlibrary: Mine\nuse: [tricks]\n")
    source = tmp_path / "game.yaml"
    source.write_text(edited("napoleon", "auction, tricks]", "auction, lib/mine.yaml]"), "utf-8")
    state = played(rulerun.load(source), 1)
    rulerun.save_record(state, tmp_path / "game.json")
    source.write_text("nonsense")
    library.unlink()
    assert rulerun.load_record(tmp_path / "game.json").state.view(0) == state.view(0)
    saved = (tmp_path / "game.json").read_text("utf-8")
    keys = [each["name"] for each in json.loads(saved)["sources"]]
    assert keys == ["game.yaml", "rulerun:auction.yaml", "lib/mine.yaml", "rulerun:tricks.yaml"]
    assert str(tmp_path) not in saved


def test_a_record_does_not_lean_on_the_generator_for_what_has_happened(tmp_path, text):
    (tmp_path / "game.json").write_text(json.dumps(json.loads(text) | {"seed": 999}))
    state = rulerun.load_record(tmp_path / "game.json").state
    assert state.scores == json.loads(text)["result"]["scores"]


def test_stacked_decks_still_to_come_are_kept(tmp_path):
    game = game_of("napoleon", deals=2)
    decks = [names(game.pack), names(game.pack)[::-1]]
    rulerun.save_record(game.start(1, decks=decks), tmp_path / "game.json")
    *_, state = walk(rulerun.load_record(tmp_path / "game.json").state, 1)
    assert decks_of(state) == decks


def test_a_failed_write_leaves_the_old_record_and_no_litter(tmp_path, monkeypatch):
    game, path = game_of("napoleon"), tmp_path / "game.json"
    rulerun.save_record(played(game, 1, moves=3), path)

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(rulerun.RecordError, match="No space left"):
        rulerun.save_record(played(game, 1, moves=4), path)
    assert rulerun.load_record(path).state.move_count == 3
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda r: r["moves"].insert(2, "play 2C"), r"moves\[2\]: move 3, \"play 2C\", is refused"),
        (lambda r: r["moves"].append("pass"), "The game is over"),
        (lambda r: r["moves"].pop(), "result: .* an unfinished game"),
        (lambda r: r["moves"].insert(0, 7), r"moves\[0\]: a move must be text"),
        (lambda r: r["shuffles"][1].pop(), r"shuffles\[1\]: .* lacks"),
        (lambda r: r["shuffles"][0].append("ZZ"), r"shuffles\[0\]: .*\"ZZ\""),
        (lambda r: r["shuffles"].pop(), "shuffles: 1 are listed, but the game has 2"),
        (lambda r: r["result"]["scores"].reverse(), "result: this is not what the moves lead to"),
        (lambda r: r["sources"].pop(), 'holds no file "rulerun:tricks.yaml"'),
        (
            lambda r: r["sources"][0].update(text="rulerun: 1\nname: ["),
            "game.yaml:2|napoleon.yaml:2",
        ),
        (lambda r: r.pop("seed"), 'it lacks "seed"'),
        (lambda r: r.update(mvoes=[]), 'did you mean "moves"'),
        (lambda r: r.update(players="three"), "players: this must be a whole number"),
        (lambda r: r.update(players=9), "2 to 6 players"),
        (lambda r: r.update(dealer=3), "dealer"),
        (lambda r: r.update(seats=["human"]), "seats: 1 seat for 3 players"),
        (lambda r: r.update(version=2), "version 2: .* needs a newer rulerun"),
        (lambda r: r.update(version="1"), "version: this must be written as 1"),
        (lambda r: r.update(number=-1), "number: this must be at least 0"),
        (lambda r: r.update(format="chess"), "not a record"),
    ],
)
def test_a_damaged_record_names_the_place(tmp_path, text, damage, message):
    record = json.loads(text)
    damage(record)
    (tmp_path / "game.json").write_text(json.dumps(record))
    with pytest.raises(rulerun.RecordError, match=message):
        rulerun.load_record(tmp_path / "game.json")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", r"game.json:1:1: this is not a whole record"),
        (b'{\n"format": "rulerun rec', r"game.json:2:11: .* unterminated string"),
        (b"[" * 100_000, "limit on nesting"),
        (b'{"a": 1, "a": 2}', "given twice"),
        (b"\n\xff\xfd", "game.json:2:1: .* UTF-8"),
    ],
)
def test_a_file_that_is_no_record(tmp_path, data, message):
    (tmp_path / "game.json").write_bytes(data)
    with pytest.raises(rulerun.RecordError, match=message):
        rulerun.load_record(tmp_path / "game.json")


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=2)
    ),
    max_leaves=4,
)


@settings(max_examples=settings().max_examples * 10)
@given(data=st.data())
def test_any_damage_gives_a_record_error_or_the_same_game(tmp_path, text, data):
    record = holder = json.loads(text)
    while True:
        key = data.draw(
            st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder)))
        )
        if not (isinstance(holder[key], dict | list) and holder[key] and data.draw(st.booleans())):
            break
        holder = holder[key]
    holder[key] = data.draw(junk)
    (tmp_path / "game.json").write_text(json.dumps(record))
    try:
        state = rulerun.load_record(tmp_path / "game.json").state
    except rulerun.RecordError as error:
        assert str(error).startswith(str(tmp_path))
    else:
        assert not state.is_over or state.scores == json.loads(text)["result"]["scores"]
