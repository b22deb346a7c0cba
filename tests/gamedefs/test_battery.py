"""The generic properties, on every shipped game and every test game. A new file gets them too.

A dozen unlike games play one deal at their default settings. With RULERUN_LONG=1 every game does,
and then two deals at the fewest, the most and some other number of players, with random options.
"""

import random

import pytest

from rulerun.api.game import rules_of
from rulerun.verify.checking import values_to_try
from rulerun.views import sight
from support import properties
from support.games import edited, game_of
from support.long import LONG, UNLIKE_GAMES, each_game
from support.secrecy import unseen_cards_make_no_difference

# What a game's rules announce about a card without showing it. Nothing else may be given away.
TOLD = {
    "hearts": lambda card: str(card) in ("2C", "3C") and str(card),  # The lowest club leads.
    "missing_guest": lambda card: card.properties["wing"],  # The Fortune Teller tells it.
    "slots": lambda card: card.rank,  # The final scores count the cards that are still face down.
}
# Between them, Hanabi's hints tell all of a card. So here they point at the whole hand, and
# their marks need not be true.
HUSHED = {
    "hanabi": (
        *(" where suit == colour or is_rainbow", ""),
        *(" where rank == value", ""),
        *("every mark is true: >", "every mark is true: >\n    true or"),
    )
}
# Every other game must deal a player cards that some seat does not see.
NO_HIDDEN_HANDS = {"blackjack", "goofspiel", "klondike", "spider"}
# Every kind of card is on show, so none can be disguised. See tests/lower/test_effects.py.
ALL_ON_SHOW = {"freecell", "quayside"}


def settings(name):
    """Players and options, with the match cut short."""
    usual, chooser = game_of(name), random.Random(name)
    has_deals = "deals" in usual.options
    yield usual.players, {"deals": 1} if has_deals else {}
    counts = rules_of(usual).setup.program.player_counts
    for players in (counts[0], chooser.choice(counts), counts[-1]) if LONG else ():
        setup = rules_of(game_of(name, players)).setup
        options = {
            each.name: chooser.choice(values_to_try(setup, each)) for each in setup.program.options
        }
        yield players, options | ({"deals": 2} if has_deals else {})


def secrecy(source, players=None, seeds=range(2), **options):
    source = edited(source, *HUSHED[source]) if source in HUSHED else source
    game = game_of(source, players, **options)
    if game.start(0).is_over:  # With no choices, it would turn up every card before we could look.
        game = game_of(source, players, step_limit=4, **options)
    told = TOLD.get(source, lambda card: None)
    return [each for seed in seeds for each in unseen_cards_make_no_difference(game, seed, told)]


@each_game(*UNLIKE_GAMES, "hanabi")
def test_the_battery(name, tmp_path):
    chooser, comparisons = random.Random(name), []
    for players, options in settings(name):
        game = game_of(name, players, **options)
        seed, moves = chooser.getrandbits(64), chooser.randrange(1, 20)
        properties.no_card_is_lost_or_doubled(game, seed)
        properties.a_record_replays_to_the_same_game(game, seed, moves, tmp_path / "game.json")
        properties.a_refused_move_changes_nothing(game, seed, moves)
        properties.a_clone_is_independent(game, seed, moves)
        properties.both_back_ends_agree(game, seed)
        properties.every_move_has_its_actions(game, seed, moves)
        found = secrecy(name, players, range(seed, seed + (3 if LONG else 1)), **options)
        # A numbered game of FreeCell puts the pack in order, so all decks look alike.
        comparisons += [] if options.get("game_number") else found
    assert bool(comparisons) == (name not in ALL_ON_SHOW), "no two decks were compared"
    has_hands = name not in NO_HIDDEN_HANDS | ALL_ON_SHOW
    assert any(each.in_a_hand for each in comparisons) == has_hands


@pytest.mark.parametrize("name", ["euchre", "leduc", "napoleon"])
def test_secrecy_follows_hands_that_are_never_shown_to_the_end(name):
    assert any(
        each.in_a_hand and each.to_the_end for each in secrecy(name, None, range(4), deals=1)
    )


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("agram", "- leader.points += 1", "- say The stock starts with {top(stock).suit}."),
        ("sueca", "  tricks: {repeat", "  opening: leader = AS.owner\n  tricks: {repeat"),
        ("leduc", "betting_round(small_bet,", "betting_round(top(stock).order,"),
        ("whist", "honours_held: {per: team,", "honours_held: {per: team, seen_by: team,"),
    ],
)
def test_secrecy_catches_a_leak_in_a_definition(name, old, new):
    options = {"honours": True} if name == "whist" else {}
    with pytest.raises(AssertionError, match="can tell"):
        secrecy(edited(name, old, new), None, range(20), deals=1, **options)


def test_secrecy_catches_a_leak_in_the_engine(monkeypatch):
    """In pack order, the place of Whist's turned trump tells of the dealer's other cards."""
    monkeypatch.setattr(sight, "_seen_first", tuple)
    with pytest.raises(AssertionError, match="can tell"):
        secrecy("whist", deals=1)
