"""Two decks that differ only in cards that a seat is never shown must look the same to it."""

import json
import random
import re
from collections import defaultdict
from dataclasses import dataclass

import rulerun
from support.games import decks_of, names, played

# The more a disguise keeps of each card, the likelier the other seats' moves are to stay legal.
LIKENESSES = [lambda card: None, lambda card: card.suit, lambda card: card.rank]


@dataclass(frozen=True)
class Comparison:
    """One pair of games in which the seat saw no difference."""

    in_a_hand: bool
    """At some point a player held different cards in the two."""
    to_the_end: bool


def mentioned(view):
    """Its words, and its runs of two and three, since a card's name may have several."""
    text = json.dumps(view, ensure_ascii=False)
    runs = (re.findall(rf"(?=\b(\w+(?:[ '-]\w+){{{more}}})\b)", text) for more in range(3))
    return set().union(*runs)


def disguise_of(cards, likeness, chooser):
    """Maps each card to another that is like it, where there is one."""
    alike = defaultdict(list)
    for card in chooser.sample(cards, len(cards)):
        alike[likeness(card)].append(str(card))
    rings = [ring for ring in alike.values() if len(ring) > 1]
    return {card: ring[at - 1] for ring in rings for at, card in enumerate(ring)}


def holdings(state, view):
    owned = {(pile["zone"], pile["seat"]) for pile in view["zones"] if "seat" in pile}
    return {place: names(state.cards(*place)) for place in owned}


def compared(game, real, seat, disguise):
    """Plays `real` again beside its disguised twin, and holds the seat's views to be equal.

    Gives None if the twin proves nothing: it shows the seat a disguised card, or it does not allow
    another seat's move, as when that seat could now follow suit.
    """
    decks = [[disguise.get(card, card) for card in deck] for deck in decks_of(real)]
    disguised = rf"(?<!\S)(?:{'|'.join(map(re.escape, disguise))})(?!\S)"
    moves, in_a_hand = iter(real.moves), False
    try:
        first, twin = game.start(real.seed), game.start(real.seed, decks=decks)
        while True:
            view, twin_view = first.view(seat), twin.view(seat)
            if view != twin_view and not mentioned(twin_view).isdisjoint(disguise):
                return None
            assert view == twin_view, f"seat {seat} can tell when cards are swapped: {disguise}"
            in_a_hand = in_a_hand or holdings(first, view) != holdings(twin, view)
            if (move := next(moves, None)) is None:
                return Comparison(in_a_hand, first.is_over)
            first.apply(str(move))
            twin.apply(re.sub(disguised, lambda name: disguise[name[0]], str(move)))
    except (rulerun.IllegalMove, rulerun.SetupError):  # The latter: it shuffles other cards.
        return None


def unseen_cards_make_no_difference(game, seed, told=lambda card: None):
    """Checks a random game at its start, part way and at its end. Gives the comparisons made.

    `told` is whatever the rules announce about a card without showing it. Disguises keep that.
    """
    chooser, whole, made = random.Random(seed), played(game, seed), []
    seat = seed % game.players
    for moves in sorted({0, min(whole.move_count // 2, 20), whole.move_count}):
        real = whole.rewound(moves)
        shuffled = set(decks_of(real)[0]) - mentioned(real.view(seat))
        unseen = list({str(card): card for card in game.pack if str(card) in shuffled}.values())
        for like in LIKENESSES:
            disguise = disguise_of(
                unseen, lambda c, like=like: (like(c), told(c), game.pack.count(c)), chooser
            )
            if disguise and (comparison := compared(game, real, seat, disguise)):
                made.append(comparison)
                break
    return made
