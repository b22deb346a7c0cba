"""A library may name the ranks, suits and cards of the games that use it."""

import pytest

from support.authoring import checked, places, write
from support.commands import rulerun_command as command
from support.games import sketch

pytestmark = pytest.mark.usefixtures("in_empty_folder")

HEAD = "rulerun: 1\nlibrary: Coins\nneeds: {zones: {hand: {per: player}}}\n"


@pytest.mark.parametrize(
    "text",
    [
        "tables: {cost: {Penny: 0, Crown: 3}}",
        "tables: {cost: {1: 0, 15: 3, cups: 2, 7X: 1, Туз: 11}}",
        "tables: {cost: {A: 1, K: 2}}",
        "rules: {is_good(card): rank == Crown or suit == cups or suit == Swords or rank == wild}",
        "rules: {has_it(player): Crown in hand and 11C not in hand}",
        "rules:\n  is_coin(card): rank in (Penny, Crown)\n  best: Crown",
        "rules: {take(player): [move Crown to hand]}",
    ],
)
def test_it_passes_alone(text):
    assert checked(HEAD + text) == []


@pytest.mark.parametrize(
    "rule",
    ["count(hnad)", "count(pile)", "1 + Bonus", "hnad", "first(hand).suit == haerts", "hand.size"],
)
def test_its_other_mistakes_are_still_found(rule):
    text = f"{HEAD}tables: {{cost: {{Penny: 0}}}}\nrules:\n  f(player): {rule}"
    assert "unknown-name" in [each.code for each in checked(text) if each.line in (3, 6)]


def test_in_a_folder_the_game_says_which_names_are_right():
    game = "use: coins.yaml\ndeck: {}\nranks: [Penny, Crown]\ndeal: {from: stock}\n"
    write("game.yaml", sketch(game + "win: {highest: sum(c.cost for c in hand + table)}"))
    write("coins.yaml", HEAD + "tables: {cost: {Penny: 0, Crown: 3}}")
    assert command("check", ".", "--strict").status == 0
    write("coins.yaml", HEAD + "tables: {cost: {Penny: 0, Florin: 3}}")
    ran = command("check", ".")
    assert (ran.status, '"Florin"' in ran.out) == (1, True)


def test_a_hidden_entry_is_found_in_a_library_too():
    assert places(checked(HEAD + "tables: {cost: {else: 0, Crown: 3}}")) == [(4, "unreachable")]
