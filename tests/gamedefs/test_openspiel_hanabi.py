"""Hanabi in lockstep with OpenSpiel, which wraps DeepMind's Hanabi Learning Environment.

They must agree on the seat to move, the legal moves, the tokens, what is known of each card and
the score. The players mostly cheat, by looking at their own cards, so as to get far. Differences:

- OpenSpiel numbers a hand from 0, oldest first, and we from 1, newest first.
- It names the player who is given a hint by their distance from the giver.
- It lists what a card may still be. We mark what it is, or else what it is not.
- It has no sixth suit, no empty hints, and always scores 0 after the last fuse.
"""

import random
import re
from collections import Counter
from functools import cache, partial

import pyspiel
import pytest

from support.games import edited, game_of, names, native
from support.lockstep import DEALS, Disagreement, Table

pytestmark = pytest.mark.long

COLOURS = {"R": "red", "Y": "yellow", "G": "green", "W": "white", "B": "blue"}


@cache
def spell(players, seat, held, word):
    verb, *rest = word.strip("()").split()
    if verb != "Reveal":
        return f"{verb.lower()} {held - int(rest[0])}"
    kind = "colour" if rest[2] == "color" else "number"
    return f"hint {kind} {(seat + int(rest[1])) % players} {COLOURS.get(rest[3], rest[3])}"


class Fireworks(Table):
    def give(self, *cards):
        self.tell(*(f"(Deal {card[::-1]})" for card in cards))

    def wise_moves(self):
        """Plays that fit; or else discards of cards that are no use, and hints."""
        built = set(names(self.ours.cards("firework")))
        hand = list(enumerate(reversed(self.hand(self.ours.to_move))))
        wanted = {f"{sum(card[1] == each for card in built) + 1}{each}" for each in COLOURS}
        plays = [f"(Play {at})" for at, card in hand if card in wanted]
        discards = [f"(Discard {at})" for at, card in hand if card in built]
        return plays or discards + [word for word in self.offered() if "Reveal" in word]

    def compare_knowledge(self):
        """Each seat's own view of its hand, against the table that OpenSpiel prints."""
        ours = []
        for seat in range(self.players):
            zones = self.ours.view(seat)["zones"]
            hand = next(z for z in zones if z["zone"] == "hand" and z["seat"] == seat)
            ours += [possible(marks) for marks in reversed(hand["marks"])]
        self.agree("knowledge", ours, re.findall(r"\|\| \w\w\|(\w+)", str(self.theirs)))

    def compare_tokens(self):
        theirs = [int(n) for n in re.findall(r"tokens: (\d+)", str(self.theirs))]
        self.agree("fuses and hints", [self.ours.value("fuses"), self.ours.value("hints")], theirs)


def possible(marks):
    colours = [marks["known_colour"]] if "known_colour" in marks else COLOURS.values()
    numbers = marks.get("known_number", "12345")
    letters = [each[0].upper() for each in colours if each not in marks.get("not_in", ())]
    return "".join(letters + [each for each in numbers if each not in marks.get("not_a", ())])


def hanabi(source="hanabi", players=2, hints=8, fuses=3):
    game = native(game_of(source, players, most_hints=hints, starting_fuses=fuses, notes=True))
    tokens = {"max_information_tokens": hints, "max_life_tokens": fuses}
    referee, seen = pyspiel.load_game("hanabi", {"players": players, **tokens}), Counter()
    for seed in range(max(DEALS // 4, 12)):  # The four player counts share the deals.
        chooser = random.Random(seed)
        care, deck = chooser.choice([0.5, 0.9, 1, 1]), names(game.pack)
        chooser.shuffle(deck)
        table = Fireworks(game.start(seed, players - 1, [deck]), referee, chooser)
        ours, theirs = table.ours, table.theirs
        for seat in range(players):
            table.give(*reversed(table.hand(seat)))
        look_at = chooser.randrange(40)
        while not theirs.is_terminal():
            seat, had = ours.to_move, ours.value("hints")
            ours_for = partial(spell, players, seat, len(table.hand(seat)))
            fives = sum(card.rank == "5" for card in ours.cards("firework"))
            table.step(ours_for, prefer=table.wise_moves() if chooser.random() < care else ())
            if theirs.is_chance_node():
                table.give(table.hand(seat)[0])
            table.compare_tokens()
            table.agree("over", ours.is_over, theirs.is_terminal())
            if ours.move_count == look_at and not ours.is_over:
                table.compare_knowledge()
            if sum(card.rank == "5" for card in ours.cards("firework")) > fives:
                seen["five with every hint" if had == hints else "five"] += 1
            seen["no hints"] += ours.value("hints") == 0
        table.agree("scores", list(ours.scores), theirs.returns())
        seen["perfect"] += ours.scores[0] == 25
        seen["last fuse"] += ours.value("fuses") == 0
        seen["last round"] += ours.value("turns_left") == 0 and ours.scores[0] >= 15
    return seen


@pytest.mark.parametrize("players", range(2, 6))
def test_hanabi(players):
    reached = {"five", "no hints", "perfect", "last fuse", "last round"}
    assert reached <= set(+hanabi(players=players))


def test_hanabi_with_few_tokens():
    assert {"five with every hint", "last fuse"} <= set(+hanabi(players=3, hints=1, fuses=1))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("turns_left: {start: players,", "turns_left: {start: players - 1,"),
        ("if rank == 5 and", "if rank == 4 and"),
        ("if is_lost then 0", "if is_lost then 1"),
        (
            "c.not_a += value for c in friend.hand if notes",
            "c.not_a += value for c in cards if notes",
        ),
    ],
)
def test_a_broken_rule_is_noticed(old, new):
    with pytest.raises(Disagreement):
        hanabi(edited("hanabi", old, new))
