"""A condition that is tested on a whole mask of cards gives what a loop over them gives."""

import random

import pytest

import rulerun
from rulerun.diagnostics import limits
from rulerun.lower.sieve import Meets
from rulerun.model.sizes import MASK_BITS, OVER_MASK_BITS
from support.games import back_ends, game_of, names, sketch, stacked
from support.long import LONG

FRAME = """
players: 2
deck:
  suits: [clubs, diamonds, hearts]
  %s
ranks: [2..9]
zones: {stock: {ordered: true}, hand: {per: player}, table: {ordered: true}, spare: }
deal:
  from: stock
  after:
    - deal 9 from stock to dealer.hand
    - deal 5 from stock to table
    - deal 3 from stock to spare face up
tables:
  worth: {9: 1000, 8: -4, hearts: 1, else: pips}
  live_worth: {9: n, else: 2}
rules:
  beats(card, rival as card): suit == rival.suit and rank > rival.rank
  above(number, limit as number): number > limit
variables:
  n: {start: 0, lasts: deal}
  shown: {type: card}
  nothing: {type: card}
  no_suit: {type: suit}
%s
phases:
  main:
    - shown = top(stock)
    - n = shown.pips - 3
%s
"""
PACKS = {
    "plain": "copies: 1",
    "twins and jokers": "copies: 2\n  extra: {jokers: {ranks: [Joker], copies: 2}}",
    "a full word": "copies: 2\n  without: card == 2C\n  extra: {more: {ranks: [X], copies: 17}}",
}
CONDITIONS = [
    *("n > 2", "suit == hearts", "suit == shown.suit", "shown.suit != suit", "suit == no_suit"),
    *("rank <= shown.rank", "shown.rank < rank", "n >= pips", "pips < n * 1000", "pips > -n * 99"),
    *("worth > n", "worth == 1000", "live_worth == n", "pips + n > 8", "pips * pips == 4 * n"),
    *("it == shown", "it != nothing", "it == 2C", "it in table", "it in spare + shown"),
    *("suit in (shown.suit, clubs)", "rank in (c.rank for c in table)", "pips in 2..n"),
    *("beats(shown)", "shown.beats(it)", "above(pips, n)", "above(n, 3)", "face_up"),
    *("(if suit == shown.suit then pips else n) > 4", "count(table where rank == 5) > pips - 3"),
    "any(c.rank == rank for c in table)",
]


def nested(chooser, depth):
    if not depth:
        return chooser.choice(CONDITIONS)
    form = chooser.choice(["({}) and ({})", "({}) or ({})", "not ({})", "(if {} then {} else {})"])
    return form.format(*(nested(chooser, chooser.randrange(depth)) for _ in range(3)))


def game_with(back_end, pack, lists):
    variables = "".join(f"  kept{at}: {{type: cards}}\n" for at in range(len(lists)))
    steps = "".join(f"    - kept{at} = {each}\n" for at, each in enumerate(lists))
    return back_end(game_of(sketch(FRAME % (PACKS[pack], variables, steps))))


def looped(cards):
    """The same cards in the same order, but not as a mask."""
    return f"reversed(reversed({cards}))"


@pytest.mark.long
@back_ends
@pytest.mark.parametrize("pack", PACKS)
def test_a_mask_keeps_the_cards_that_a_loop_keeps_in_the_same_order(back_end, pack):
    chooser = random.Random(pack)
    for batch in range(12 if LONG else 1):
        plain = CONDITIONS * (not batch)
        conditions = plain + [nested(chooser, 3) for _ in range(12)]
        zones = ["dealer.hand"] * len(plain) + ["dealer.hand", "table", "spare", "pack"] * 3
        games = [
            game_with(back_end, pack, [*map("{} where {}".format, map(way, zones), conditions)])
            for way in (str, looped)
        ]
        for seed in range(25):
            masked, loop = (game.start(seed) for game in games)
            for at, condition in enumerate(conditions):
                assert masked.value(f"kept{at}") == loop.value(f"kept{at}"), (condition, seed)


def test_the_two_ways_are_a_mask_and_a_loop(monkeypatch):
    sieved, of_mask = [], Meets.of_mask
    monkeypatch.setattr(Meets, "of_mask", lambda *a: sieved.append(a[0].condition) or of_mask(*a))
    for pack in PACKS:
        game_with(lambda g: g, pack, ["table where pips > 1", f"{looped('table')} where pips > 2"])
    assert [each.span.text for each in sieved] == ["pips > 1"] * len(PACKS)


def kept(back_end, expression):
    """The dealer holds 2C to 9C and 2D, and the other seat nothing."""
    game = game_with(back_end, "plain", [expression])
    return game.start(0, decks=[stacked(game, "")]).value("kept0")


@back_ends
@pytest.mark.parametrize(
    ("expression", "cards"),
    [
        ("dealer.left.hand where suit == nothing.suit", ""),
        ("dealer.hand where suit == hearts and rank == nothing.rank", ""),
        ("dealer.hand where suit != hearts or beats(nothing) where pips < 4", "2C 3C 2D"),
        ("dealer.hand where (if pips > 9 then 1 / (n - n) > 0 else pips == 9)", "9C"),
        ("dealer.hand where pips != 5 and 6 / (pips - 5) == 2", "8C"),
        ("dealer.hand where suit == hearts and rank in (nothing.rank, 2)", ""),
    ],
)
def test_a_part_that_no_card_reaches_cannot_fail(back_end, expression, cards):
    assert names(kept(back_end, expression)) == cards.split()


@back_ends
@pytest.mark.parametrize(
    ("condition", "code", "culprit"),
    [
        ("suit == diamonds and rank == nothing.rank", "none", "nothing"),
        ("suit == clubs or beats(nothing)", "none", "rival"),
        ("6 / (pips - 5) == 2", "division-by-zero", "6 / (pips - 5)"),
    ],
)
def test_a_part_that_one_card_reaches_fails_as_in_a_loop(back_end, condition, code, culprit):
    for cards in ("dealer.hand", looped("dealer.hand")):
        with pytest.raises(rulerun.RuleError) as error:
            kept(back_end, f"{cards} where {condition}")
        assert (error.value.diagnostic.code, error.value.diagnostic.span.text) == (code, culprit)


def test_the_quick_way_to_a_card_s_word_is_right_for_the_largest_pack():
    cards = range(limits.CARDS)
    assert [card * OVER_MASK_BITS >> 16 for card in cards] == [card // MASK_BITS for card in cards]
