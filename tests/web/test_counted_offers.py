"""Amounts, large groups and windows, in real Chromium."""

import json

from playwright.sync_api import expect

import rulerun
from support.long import only_long
from support.tables import eventually


def sit_to_move(page, site, tokens):
    with site.client(tokens[None]) as onlooker:
        seat = onlooker.view["to_move"]
    page.goto(f"{site.origin}/t/{tokens[seat]}")
    page.wait_for_selector(".own-turn")
    return seat


def moves_made(site, token, count):
    def made():
        return rulerun.load_record(site.record_path(token)).state.moves

    return [str(move) for move in eventually(lambda: len(made()) >= count and made())]


@only_long
def test_an_amount_is_slid_or_typed_between_its_bounds(new_page, site):
    tokens, page = site.table("holdem", ["human"] * 3, stack=5_000_000), new_page(390)
    seat = sit_to_move(page, site, tokens)
    with site.client(tokens[seat]) as client:
        assert len(json.dumps(client.view["offers"])) < 2_000
    box, slider = page.get_by_label("Raise, from 4 to 5000000"), page.get_by_role("slider")
    slider.press("End")
    expect(box).to_have_value("5000000")
    box.fill("3")
    box.press("Enter")
    expect(page.locator(".note")).to_have_text("Choose a number from 4 to 5000000.")
    box.fill("2,500,002")
    expect(slider).to_have_value("5000")
    page.get_by_role("button", name="Raise", exact=True).click()
    assert moves_made(site, tokens[seat], 1) == ["raise 2500002"]


def test_a_group_is_clicked_out_of_millions_and_others_reply_unnamed(new_page, site):
    tokens, page = site.table("cheat", ["human"] * 2, most_cards=52), new_page()
    seat = sit_to_move(page, site, tokens)
    expect(page.locator(".status")).to_contain_text("Lay: choose cards.")
    cards = []
    for _ in range(5):
        usable = page.locator(".near .usable").last
        cards.append(usable.get_attribute("data-click").partition("|")[2])
        usable.click(position={"x": 5, "y": 30})
    page.locator("#controls [data-move]").click()
    assert moves_made(site, tokens[seat], 1) == [f"lay {' '.join(reversed(cards))} A"]
    expect(page.locator(".status")).to_have_text(f"Waiting for any reply… Seat {1 - seat} is away.")


@only_long
def test_a_hint_may_be_a_move_that_was_not_listed(new_page, site):
    page = new_page()
    sit_to_move(page, site, site.table("cheat", ["human"] * 2, most_cards=52, turn_limit=1))
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#controls .hinted")).to_contain_text("Lay")
