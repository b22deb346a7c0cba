"""A variant's changes that do nothing, or that leave a number in the game's prose untrue."""

import pytest

from support.authoring import checked, places, write

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def test_a_change_to_a_rule_that_only_an_inherited_claim_still_uses():
    exact = "phases.settlement.made.if: declarer.tricks == contract"
    write("parent.yaml", f"extends: napoleon\nreplace:\n  {exact}\n  about.settlement: Exactly.\n")
    text = "extends: parent.yaml\nreplace:\n  about.settlement: Any.\n  rules.bid_made: true\n"
    assert places(checked(text)) == [(4, "unused-name")]


def test_a_change_to_a_rule_that_the_variant_itself_puts_out_of_use():
    text = """
        extends: napoleon
        replace:
          phases.settlement.forfeit: pay payment from declarer.money to treasure
          rules.penalty: 2 * payment
          about.settlement: A failed bid goes to the treasure.
        remove: rulings.falling short
    """
    assert places(checked(text)) == [(4, "unused-name")]


@pytest.mark.parametrize(
    ("change", "about", "expected"),
    [
        ("tables.penalty: {QS: 10, hearts: 1, else: 0}", "Ours.", [(4, "stale-prose")]),
        ("tables.penalty: {QS: 10, hearts: 1, else: 0}", "The queen costs ten.", []),
        ("phases.passing.moves.pass.choose: {cards: 4 of hand}", "Ours.", [(4, "stale-prose")]),
        ("phases.passing.moves.pass.choose: {cards: 4 of hand}", "We pass four.", []),
    ],
)
def test_a_number_inside_what_is_replaced(change, about, expected):
    found = checked(f"extends: hearts\nabout: {about}\nreplace:\n  {change}\nremove: scenarios\n")
    assert places(found) == expected
