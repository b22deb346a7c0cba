"""What must be true of every game, whatever its rules."""

import json
import pickle
import random
from collections import Counter

import pytest

import rulerun
from rulerun.api.state import play_of
from rulerun.bots.random import random_move
from support.games import decks_of, names, native, played, snapshot, walk
from support.screens import screens


def course(state):
    """Where a game stands and how it got there. Views are made from this alone."""
    return play_of(state).block, state.outcome, state.scores, names(state.moves), decks_of(state)


def all_cards(state):
    found = Counter()
    for pile in state.view(None)["zones"]:
        seat = pile.get("seat", pile.get("team"))
        cards = state.cards(pile["zone"], seat, pile.get("slot", pile.get("suit")))
        assert len(cards) == len(pile["cards"])
        found.update(cards)
    return found


def no_card_is_lost_or_doubled(game, seed):
    for state in walk(game.start(seed), seed):
        if state.is_over or state.move_count % 7 == seed % 7:
            assert all_cards(state) == Counter(game.pack)


def a_record_replays_to_the_same_game(game, seed, moves, path):
    state = played(game, seed, moves)
    rulerun.save_record(state, path)
    again = rulerun.load_record(path).state
    assert course(again) == course(state)
    for each in (state, again):
        list(walk(each, seed))
    assert course(again) == course(state)


def a_refused_move_changes_nothing(game, seed, moves):
    state, chooser = played(game, seed, moves), random.Random(seed)
    before, legal = snapshot(state), names(state.legal_moves())
    elsewhere = sorted({str(move) for move in played(game, seed + 1).moves} - set(legal))
    for text in ["", "no such move", *chooser.sample(elsewhere, min(6, len(elsewhere)))]:
        with pytest.raises(rulerun.IllegalMove) as refusal:
            state.apply(text)
        assert "is not allowed now" not in str(refusal.value), "no rule was found to blame"
    assert snapshot(state) == before


def a_clone_is_independent(game, seed, moves):
    state = played(game, seed, moves)
    before = snapshot(state)
    twin, thawed = state.clone(), pickle.loads(pickle.dumps(state))
    assert snapshot(twin) == before
    assert course(thawed) == course(state)
    list(walk(twin, seed))
    assert snapshot(state) == before
    list(walk(state, seed))
    list(walk(thawed, seed))
    assert snapshot(state) == snapshot(twin)
    assert course(thawed) == course(state)


def both_back_ends_agree(game, seed):
    first, second = game.start(seed), native(game).start(seed)
    while not first.is_over:
        ours, theirs = play_of(first), play_of(second)
        assert (ours.block, ours.legal) == (theirs.block, theirs.legal)
        move = random_move(first)
        first.apply(move)
        second.apply(move)
    assert (play_of(first).block, first.scores, first.winners) == (
        play_of(second).block,
        second.scores,
        second.winners,
    )
    for engine in ("python", "native"):
        summary = rulerun.simulate(game, 1, seed, engine)
        assert (summary.mean_scores, summary.mean_decisions) == (first.scores, first.move_count)
        assert summary.wins == [seat in first.winners for seat in range(game.players)]
        assert summary.outcomes[first.outcome] == 1


def every_move_has_its_actions(game, seed, moves):
    state = played(game, seed, moves)
    if len(state.legal_moves()) > 100:
        return
    reached, waiting = [], [[action] for action in state.legal_actions()]
    while waiting:
        begun = waiting.pop()
        assert 0 <= begun[-1] < len(game.actions)
        following = state.legal_actions(begun)
        waiting += [[*begun, action] for action in following]
        reached += [] if following else [state.move_of(begun)]
    assert sorted(names(reached)) == sorted(names(state.legal_moves()))


def a_seat_cannot_tell_apart(game, seat, dealer, decks, moves, disguises):
    """Deal k is played again with `disguises[k]` mapping cards to others; `moves` are by deal."""
    seen = []
    for maps in ([{} for _ in disguises], disguises):
        stacks = [[m.get(c, c) for c in deck] for m, deck in zip(maps, decks, strict=True)]
        script = [
            " ".join(mapping.get(word, word) for word in move.split())
            for mapping, deal in zip(maps, moves, strict=True)
            for move in deal
        ]
        state = game.start(0, dealer, stacks)
        shown = [screens(state.clone(), script, seat, game.players), json.dumps(state.view(seat))]
        for move in script:
            state.apply(move)
            shown.append(json.dumps(state.view(seat)))
        seen.append(shown)
    assert all(first == second for first, second in zip(*seen, strict=True)), "a secret leaks"
