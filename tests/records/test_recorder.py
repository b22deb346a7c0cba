"""Saving move by move: what it costs, and what is left when it is cut short."""

import json
import os
import subprocess
import sys

import pytest

import rulerun
from rulerun.api.records import record_text
from rulerun.api.state import play_of
from rulerun.diagnostics import limits
from rulerun.records import recorder as recording
from rulerun.records.writing import UNFINISHED
from support.games import decks_of, game_of, names, played, walk

SEATS = ("human", "random", "random")


class Recorder(recording.Recorder):
    """Takes the public states that the tests play with."""

    def save(self, state, *seating):
        super().save(play_of(state), *seating)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def match(deals=3, **start):
    """Each state of one match, as a copy."""
    state = game_of("napoleon", 3, deals=deals).start(1, **start)
    yield state.clone()
    while not state.is_over:
        moves = state.legal_moves()
        # The lowest bid, so that every deal is played out and the treasure never doubles.
        state.apply(next((move for move in moves if move.text == "bid 1"), moves[0]))
        yield state.clone()


def holds(path, state, seats=(), pauses_shown=0):
    return json.loads(path.read_bytes()) == json.loads(record_text(state, seats, pauses_shown))


@pytest.fixture
def writes(monkeypatch):
    """Each write that a recorder makes in place, as where and what."""
    made, write = [], os.write

    def noted(descriptor, data):
        made.append((os.lseek(descriptor, 0, os.SEEK_CUR), data))
        return write(descriptor, data)

    monkeypatch.setattr(os, "write", noted)
    return made


@pytest.fixture
def rewrites(monkeypatch):
    """The size of each file that a recorder writes afresh."""
    sizes, replace_file = [], recording.replace_file

    def noted(path, data):
        sizes.append(len(data))
        replace_file(path, data)

    monkeypatch.setattr(recording, "replace_file", noted)
    return sizes


@pytest.mark.parametrize("stacked", [0, 2])
def test_after_every_save_the_file_is_the_record_as_plain_json(path, stacked):
    recorder = Recorder(path)
    decks = [names(game_of("napoleon", 3).pack)] * stacked
    for pauses, state in enumerate(match(4, decks=decks)):
        recorder.save(state, SEATS, pauses)
        assert holds(path, state, SEATS, pauses)
    assert path.read_bytes() == record_text(state, SEATS, pauses).encode()


def test_a_closed_record_is_the_last_one_saved_with_no_blank_room(path):
    recorder, game = Recorder(path), game_of("napoleon", 3, deals=3)
    for state in walk(game.start(1), 1):
        if state.move_count == 26:
            break
        recorder.save(state, SEATS, 2)
    recorder.close()
    assert path.read_bytes() == record_text(state.rewound(25), SEATS, 2).encode()
    assert list(path.parent.iterdir()) == [path]


def test_undo_other_moves_other_seats_and_other_games(path):
    recorder, states = Recorder(path), list(match())
    fork = states[1].clone()
    fork.apply(next(move for move in fork.legal_moves() if move != states[2].moves[-1]))
    for state, seats, pauses in [
        (states[30], SEATS, 10),
        (states[30].rewound(4), SEATS, 9),
        (states[2], SEATS, 0),
        (fork, SEATS, 0),
        (fork, SEATS[::-1], 0),
        (states[-1], SEATS, 0),
        (states[-2], SEATS, 0),
        (states[1], (), 0),
        (states[40], (), 0),
        (game_of("kuhn").start(0), (), 0),
    ]:
        recorder.save(state, seats, pauses)
        assert holds(path, state, seats, pauses)


@pytest.mark.parametrize(
    "meddle",
    [os.remove, lambda path: rulerun.save_record(game_of("kuhn").start(0), path)],
    ids=["removed", "replaced"],
)
def test_a_file_that_another_has_changed_is_written_afresh(path, meddle):
    recorder, states = Recorder(path), match()
    recorder.save(next(states))
    meddle(path)
    recorder.save(state := next(states))
    assert holds(path, state)


def test_a_move_costs_no_more_bytes_in_a_match_ten_times_as_long(
    path, writes, rewrites, monkeypatch
):
    monkeypatch.setattr(os, "fsync", lambda _: None)

    def bytes_a_move(deals):
        writes.clear()
        rewrites.clear()
        recorder = Recorder(path)
        for state in match(deals):
            recorder.save(state, SEATS, state.move_count // 3)
        return (sum(rewrites) + sum(len(data) for _, data in writes)) / state.move_count

    assert bytes_a_move(300) <= min(1.5 * bytes_a_move(30), 500)


def test_the_pauses_of_a_finished_game_are_saved_in_place(path, rewrites):
    recorder, state = Recorder(path), game_of("robbery").start(1)
    for pauses in range(200):
        recorder.save(state, (), pauses)
    assert len(rewrites) == 3
    assert path.read_bytes() == record_text(state, (), 199).encode()


def test_a_save_that_is_cut_at_any_byte_leaves_the_game_before_or_after(path, writes):
    states = list(match())
    last = next(at for at, state in enumerate(states) if len(decks_of(state)) == 2)
    recorder, copy = Recorder(path), path.with_name("copy.json")
    recorder.save(states[last - 1], SEATS, 19)
    data = bytearray(path.read_bytes())
    recorder.save(states[last], SEATS, 20)
    counts = []
    for place, byte in [each for at, written in writes for each in enumerate(written, at)]:
        data[place] = byte
        copy.write_bytes(data)
        state = rulerun.load_record(copy).state
        counts.append(state.move_count)
        assert record_text(state) == record_text(states[state.move_count])
    assert data == path.read_bytes()
    assert counts == sorted(counts) and set(counts) == {last - 1, last}
    assert len(counts) > len(json.dumps(decks_of(states[last])[1]))


@pytest.mark.parametrize(
    "damage",
    [
        lambda text, end: text[:end],
        lambda text, end: text[: end + 100],
        lambda text, end: text[:end] + UNFINISHED + '\n    "pa   ',
        lambda text, end: text[: end - 2] + "  " + text[end:],
        lambda text, end: text[:end] + ',\n    "pa' + text[end + 9 :],
        lambda text, end: text[: end - 2] + UNFINISHED + text[end - 1 :],
        lambda text, end: text[:end] + UNFINISHED + text[end:].lstrip(" "),
    ],
)
def test_other_damage_is_not_taken_for_a_killed_save(path, damage):
    state = played(game_of("napoleon", 3), 1, moves=5)
    Recorder(path).save(state)
    text, last = path.read_text("utf-8"), f'"{state.moves[-1]}"'
    path.write_text(damage(text, text.index(last + "  ") + len(last)), "utf-8")
    with pytest.raises(rulerun.RecordError, match="this is not a whole record"):
        rulerun.load_record(path)


PLAYER = """
import sys, rulerun
from rulerun.api.state import play_of
from rulerun.records.recorder import Recorder

recorder = Recorder(sys.argv[1])
state = rulerun.load_record(sys.argv[1]).state
while True:
    moves = state.legal_moves()
    state.apply(next((move for move in moves if move.text == "bid 1"), moves[0]))
    recorder.save(play_of(state))
    print(state.move_count, flush=True)
"""


def test_a_killed_process_loses_no_move(path):
    rulerun.save_record(game_of("napoleon", 3, deals=1000).start(1), path)
    for moves in (1, 40, 170):
        command = [sys.executable, "-c", PLAYER, path]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
            told = [child.stdout.readline() for _ in range(moves)]
            child.kill()
            saved = int([*told, *child.stdout][-1])
        assert rulerun.load_record(path).state.move_count in (saved, saved + 1)
        assert list(path.parent.iterdir()) == [path]


def test_after_a_failed_write_the_record_opens_and_the_next_save_mends_it(path, monkeypatch):
    recorder, states, write = Recorder(path), match(), os.write
    recorder.save(next(states))

    def failing(descriptor, data):
        if len(data) > 1:
            raise OSError(5, "Input/output error")
        return write(descriptor, data)

    with monkeypatch.context() as patch:
        patch.setattr(os, "write", failing)
        with pytest.raises(rulerun.RecordError, match=r"game\.json: Input/output error"):
            recorder.save(next(states))
    assert rulerun.load_record(path).state.move_count == 0
    recorder.save(state := next(states))
    assert holds(path, state)


@pytest.mark.parametrize("unit", ["bytes", "values"])
def test_a_game_that_outgrows_the_limit_leaves_its_last_good_record(path, monkeypatch, unit):
    recorder, states = Recorder(path), list(match())
    text = record_text(states[30])
    limit = len(text.encode()) if unit == "bytes" else sum(map(text.count, ",[{"))
    monkeypatch.setattr(limits, f"RECORD_{unit.upper()}", limit)
    for state in states[:31]:
        recorder.save(state)
        assert rulerun.load_record(path).state.moves == state.moves
    for save in (recorder.save, lambda state: rulerun.save_record(state, path)):
        with pytest.raises(rulerun.RecordError, match=f"game.json: .* limit .* {limit:,} {unit}"):
            save(states[31])
    assert rulerun.load_record(path).state.move_count == 30
