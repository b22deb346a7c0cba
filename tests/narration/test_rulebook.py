"""The rule book, and the warning about prose that a variant has left behind."""

from pathlib import Path

import pytest

import rulerun
from rulerun.api.game import rules_of
from rulerun.narration.rulebook import book_of
from rulerun.web.descriptions import description
from support.authoring import checked, meets_expectations, write
from support.commands import rulerun_command as command
from support.games import sketch

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def section(game, title, **options):
    rules = rules_of(rulerun.load(game, options=options))
    sections = {each.title: each for each in book_of(rules.definition, rules.setup).sections}
    return [f"{each.label} {each.text}".strip() for each in sections[title].entries]


def printed(*arguments):
    ran = command("rules", *arguments)
    assert ran.status == 0, ran.err
    return " ".join(ran.out.split())


def test_the_pack_is_given_as_it_is_set_up():
    text = """
        options: {jokers: {default: 1}, ace: {default: 11}}
        deck:
          suits: [clubs, hearts]
          copies: if rank == 7 then 3 else 2
          extra: {jokers: {ranks: [Joker], copies: jokers}}
          without: card == 8C
        ranks: [7, 8, K, A]
        variables: {level: {start: 1}}
        tables:
          worth: {A: ace, K: level + 1, Joker: 0, else: 2 * pips}
          wild: {Joker: true, else: false}
    """
    game = write("game.yaml", sketch(text))
    assert section(game, "The pack", jokers=2, ace=1) == [
        "16 cards: 7 8 K A (from low to high) in clubs and hearts, 2 copies of each. "
        "Without 8C. But 3 copies of 7.",
        "2 cards: Joker, 2 copies of each.",
        "worth 7 = 14; 8H = 16; K = level + 1; A = 1; Joker = 0.",
        "wild Joker = yes; any other card = no.",
    ]
    assert "Joker" not in " ".join(section(game, "The pack", jokers=0))


def test_the_order_is_not_claimed_where_rules_change_it():
    assert "another rank" in section("euchre", "The pack")[1]
    assert "another rank" not in " ".join(section("whist", "The pack"))


def test_the_terminal_and_the_browser_say_the_same():
    text, sheet = printed("napoleon_misere"), description(rules_of(rulerun.load("napoleon_misere")))
    titles = [each["title"] for each in sheet["sections"]]
    assert (titles[0], titles[-1]) == ("The pack", "Changes from Napoleon")
    entries = [entry["text"] for each in sheet["sections"] for entry in each["entries"]]
    assert [each for each in (*sheet["about"], *titles, *entries) if each not in text] == []
    assert "misere: Undertake to win no trick" in text
    assert "hand: The cards that you have yet to play." in text


def test_prose_is_marked_where_an_option_is_set_otherwise():
    assert "[Changed by ace_value=3.] An ace is worth 11." in printed(
        "robbery", "-o", "ace_value=3"
    )
    assert "Changed" not in printed("robbery", "-o", "ace_value=11")


def test_prose_about_a_rule_that_is_gone_is_left_out_and_other_stale_prose_marked():
    changes = "remove: [phases.buying, zones.discards]\nreplace:\n  rules.payment: stake"
    text = printed(write("game.yaml", f"extends: napoleon\n{changes}"))
    assert "may discard" not in text
    assert "nor the card bought" not in text
    assert "[Changed in this variant.] A declarer who makes the bid" in text
    assert "Removes phases.buying. " in text
    assert "Replaces rules.payment: stake" in text
    allowed = printed(write("game.yaml", f"extends: napoleon\n{changes} # allow: stale-prose"))
    assert "[Changed in this variant.] A declarer who makes the bid" not in allowed


def test_each_variant_of_a_chain_has_its_changes():
    game = write("game.yaml", "extends: robbery_shuffled\nreplace: {options.ace_value.default: 2}")
    assert section(game, "Changes from Robbery") == [
        "Replaces rules.pick_up: [shuffle table, move table under leader.pile]"
    ]
    assert section(game, "Changes from Robbery, shuffled pick-ups") == [
        "Replaces options.ace_value.default: 2"
    ]


def stale(text):
    found = checked(text)
    assert not [each for each in found if each.severity == "error" and each.code != "scenario"]
    meets_expectations(text, [each for each in found if each.code == "stale-prose"])


@pytest.mark.parametrize(
    "changes",
    [
        'replace:\n  rules.bid_made: true # expect: stale-prose ""about.settlement""',
        "replace:\n  rules.bid_made: true\n  about.settlement: All bids are made.",
        "replace:\n  rules.bid_made: true\nremove: about.settlement",
        "replace:\n  rules.bid_made: true\n  about: All new.",
        "replace:\n  rules.bid_made: true # allow: stale-prose",
        "replace:\n  rules.bid_made: declarer.tricks  >= contract",
        "replace:\n  options.stake.default: 50\n  rules.limit: 1000",
        "replace:\n  phases.buying.announce: say Go on.",
        "replace:\n  phases.tricks.moves.play.if_able.trump.refusal: Trump it.",
        "add:\n  phases.settlement.collect: say Well done.",
        'add:\n  match.next_dealer: dealer.right # expect: stale-prose "rulings.dealer"',
        'replace:\n  zones.hand.seen_by: everyone # expect: stale-prose "zones.hand.about"',
        "replace:\n  zones.hand.seen_by: everyone\n  zones.hand.about: Open.",
        "add:\n  rules.bid_made: true\n  phases.more: say {bid_made}",
        "about: Say here how it differs. # expect: stale-prose\nreplace: {rules.limit: 1000}",
        "about: Say here how it differs.",
    ],
)
def test_a_variant_of_a_game_whose_prose_says_what_it_describes(changes):
    stale(f"extends: napoleon\n{changes}")


@pytest.mark.parametrize(
    "changes",
    [
        'remove:\n  - phases.passing # expect: stale-prose "own "about""',
        "remove: phases.passing\nabout: Hearts in which nobody passes.",
        "replace:\n  tables.penalty.QS: 20 # expect: stale-prose\nabout: Harder.",
        "replace:\n  tables.penalty.QS: 20\nabout: The queen costs 20.",
        "replace:\n  rules.first_trick: false # expect: stale-prose",
        "replace:\n  rules.pass_number: 1",
    ],
)
def test_a_variant_of_a_game_whose_prose_does_not(changes):
    stale(f"extends: hearts\n{changes}")


def test_the_starter_lists_the_named_paths():
    assert command("new", "mine", "--from", "napoleon").status == 0
    text = " ".join(Path("mine.yaml").read_text("utf-8").replace("#", "").split())
    for path in (
        "phases.settlement.collect",
        "phases.tricks.moves.play.trumps",
        "rulings.all pass",
    ):
        assert f"{path}," in text
