"""A viewer who comes late is told just what one who was there all along has been told."""

import pytest

from rulerun.api.state import play_of
from rulerun.session import story as story_module
from rulerun.session.story import Story
from support.games import game_of, played, sketch
from support.long import each_game


@pytest.fixture(autouse=True)
def _many_marks(monkeypatch):
    monkeypatch.setattr(story_module, "_MARK_EVERY", 3)


def shown(telling):
    picture, scene = telling.picture(), telling.scene
    laid_by = [scene.laid_by(pile.place, pile.cards[::-1]) for pile in picture.piles]
    lately = scene.transfers, scene.shown, scene.said, scene.calls, laid_by
    return picture, list(telling.lines), telling.news, lately


def compare_at_each_stop(state, lines, stops):
    play = play_of(state)
    story = Story(play.rules)
    all_along = story.telling([0], lines)
    while story.stops < stops and story.advance(play.log):
        (late,) = story.retold([0], 1)
        assert (late.news, shown(late)[3]) == (all_along.news, shown(all_along)[3])
    opened = Story(play.rules)
    while opened.stops < story.stops:
        opened.advance(play.log)
    assert shown(opened.telling([0], lines)) == shown(all_along)
    return story.stops


@each_game()
def test_a_late_telling_is_the_same_as_one_from_the_start(name):
    assert compare_at_each_stop(played(game_of(name), 1, moves=80), lines=20, stops=80)


def test_it_is_the_same_over_many_deals_with_long_silences():
    text = sketch("""
        match: {deals: 12}
        phases:
          main:
            do:
              - move first(dealer.hand) to table
              - say {dealer} clears the table.
              - pause
              - pause
              - pause
              - pause
              - pause
              - move table to stock
              - pause
    """)
    # Each deal has its six pauses, and then one more or the end.
    assert compare_at_each_stop(game_of(text, 2).start(1), lines=9, stops=1000) == 12 * 7
