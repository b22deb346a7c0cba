"""Pauses, hints, undo and saving, with no front end."""

import pytest

import rulerun
from rulerun.bots.seats import BOTS, DEFAULT_BOT
from rulerun.diagnostics.errors import IllegalMove, RecordError
from rulerun.records.recorder import Recorder
from rulerun.session.hints import reasons
from rulerun.session.session import Session
from support.games import game_of, played

SEATS = ["human", "random"]


def napoleon():
    return Session(game_of("napoleon", 2, deals=2).start(1, dealer=1), SEATS)


def step(session):
    if session.is_paused:
        session.go_on()
    else:
        session.play(session.state.legal_moves()[-1])


def moment(session):
    telling = session.story.telling([0], 50)
    return session.story.stops, session.is_paused, list(telling.lines), telling.picture()


def test_a_game_that_is_never_closed_opens_at_the_very_same_stop(tmp_path):
    session, path, pauses = napoleon(), tmp_path / "game.json", 0
    session.save_as(path)
    while not session.is_over:
        step(session)
        pauses += session.is_paused
        record = rulerun.load_record(path)
        again = Session(record.state, record.seats, path, record.pauses_shown)
        # Not the picture, whose zones are those of the record's own copy of the rules.
        assert moment(again)[:3] == moment(session)[:3]
    assert pauses >= 10


def test_pauses_that_a_record_has_not_shown_are_shown_unless_they_are_skipped():
    session = Session(played(game_of("napoleon", 2, deals=2), 1, moves=14), SEATS)
    assert session.to_move is None and session.story.moves < 14
    session.skip_to_last_move()
    assert session.story.moves == 14


def test_a_refused_move_changes_nothing():
    session = napoleon()
    before = session.state, moment(session)
    with pytest.raises(IllegalMove):
        session.play("bid 9")
    assert (session.state, moment(session)) == before


def test_a_move_that_cannot_be_saved_is_not_shown_but_can_be_kept_elsewhere(tmp_path, monkeypatch):
    def save(recorder, *game):
        if recorder.path.name == "full.json":
            raise RecordError("no space")
        real(recorder, *game)

    monkeypatch.chdir(tmp_path)
    session, real = napoleon(), Recorder.save
    session.save_as(tmp_path / "full.json")
    before = moment(session)
    monkeypatch.setattr(Recorder, "save", save)
    with pytest.raises(RecordError):
        session.play("bid 1")
    assert (session.state.move_count, moment(session)) == (0, before)
    assert [*map(str, rulerun.load_record(session.keep()).state.moves)] == ["bid 1"]


def test_undo_goes_back_to_the_person_s_last_turn_and_the_bots_forget(tmp_path, monkeypatch):
    seen = []
    monkeypatch.setitem(BOTS, DEFAULT_BOT, lambda s: seen.append(s.moves) or s.legal_moves()[0])
    session = napoleon()
    session.save_as(tmp_path / "game.json")
    assert not session.undo()
    for _ in range(12):
        if session.to_move == 0:
            session.hint(session.state)
            assert seen[-1] == session.state.moves
            turn, moves = moment(session), session.state.moves
        step(session)
    session.go_on(past_every_pause=True)
    session.hint(session.state)
    assert session.undo()
    assert moment(session) == turn
    assert rulerun.load_record(session.path).state.moves == moves
    session.hint(session.state)
    assert seen[-1] == moves


def test_a_bot_s_trouble_is_noted_once_and_comes_with_a_hint(monkeypatch):
    session = Session(game_of("napoleon", 3).start(1), ["easy"] * 3)
    assert reasons(session.hint(session.state)).startswith("Expected gain, in points: ")
    monkeypatch.setattr("rulerun.bots.worlds._TRIES", 0)
    session.play_bot()
    session.play_bot()
    assert [each.endswith("did not look ahead.") for each in session.troubles] == [True]
    assert reasons(session.hint(session.state)).endswith("did not look ahead.")
