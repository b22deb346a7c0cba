"""Cards with names, properties and text, at the terminal."""

import io

import pytest
from rich.console import Console

import rulerun
from rulerun.terminal.pen import Pen
from rulerun.views.pieces import card_row, plain
from support.authoring import write
from support.commands import rulerun_command
from support.games import sketch

pytestmark = pytest.mark.usefixtures("in_empty_folder")
GAME = """
    cards:
      Copper: {copies: 46, cost: 0, text: One coin.}
      Night Watch: {copies: 2, cost: 3, kinds: [guard, hireling], text: "[b]Draw[/b] two."}
      Secret Door: {cost: 9, text: Nobody has seen this.}
    players: 2
    deal:
      from: stock
      after: [move 46 Copper from stock to table, move 2 Night_Watch from stock to dealer.hand]
    phases:
      main:
        turns: dealer
        do: say On offer are {table + hand}.
        moves:
          spend: {choose: {cards: some of hand}, do: move cards to table}
    """


@pytest.fixture
def play():
    path = write("game.yaml", sketch(GAME))
    return lambda typed: rulerun_command(path, "--seats", "human,human", typed=typed).out


def test_the_screen_counts_twins_and_says_what_is_on_the_cards_in_sight(play):
    out = play("")
    assert "table Copper ×46\n" in out
    assert "Your hand: Night Watch ×2\n" in out
    assert "On offer are Copper ×46, Night Watch ×2." in out
    assert "Night Watch  [cost 3; kinds guard, hireling] [b]Draw[/b] two.\nCopper " in out
    assert "Secret Door" not in out


def test_a_move_can_be_typed_as_the_list_gives_it(play):
    assert "[2] spend Night Watch ×2" in play("")
    assert "Result: " in play("spend Night Watch ×2\n")


def test_cards_lists_them_all_or_by_part_of_a_name(play):
    assert "Secret Door  [cost 9] Nobody has seen this." in play("cards\n")
    assert "Nobody has seen this." in play("card DOOR\n")
    assert "Nobody has seen this." not in play("cards copper\n")
    assert 'No card is called "Silver".' in play("cards Silver\n")


def test_ordinary_twins_are_counted_only_when_they_are_too_many_to_take_in():
    game = rulerun.load(write("game.yaml", sketch("deck: {suits: [clubs], copies: 5}")))
    twos = [card for card in game.start(0).cards("stock") if card.rank == "2"][:1]
    assert plain(card_row(twos * 4)) == "2C 2C 2C 2C"
    assert plain(card_row([*twos * 5, None, None])) == "2C ×5 ?? ??"
    old = Pen.of(Console(file=io.TextIOWrapper(io.BytesIO(), "ascii")))
    assert old.cards(twos * 5).plain == "2C x5"
