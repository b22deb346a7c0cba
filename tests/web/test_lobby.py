"""In Chromium: the lobby deals what it shows, and an author always has a way on."""

from playwright.sync_api import expect

from support.games import sketch
from support.long import only_long
from support.pages import SOLO, press, record_of, sit

REFUSED = ("status of 400",)


def lobby(page, site, game):
    page.goto(site.origin)
    page.locator(f'#games [data-focus="{game}"]').click()
    page.wait_for_selector("#start:enabled")
    return page


def dealt(page, site):
    page.wait_for_selector("body[data-at]")
    return record_of(site, page.url.rpartition("/")[2])


@only_long
def test_settings_that_were_at_odds_on_the_way_are_dealt_as_shown(new_page, site):
    page = lobby(new_page(may_fail=REFUSED), site, "oh_hell")
    cards = page.locator('[name="cards"]')
    cards.fill("12")
    page.get_by_label("Players").first.select_option("6")
    expect(page.locator("#complaint")).to_contain_text("12")
    expect(page.locator(".seating li")).to_have_count(6)
    press(page, "Deal")
    cards.fill("7")
    press(page, "Rules")
    expect(page.locator("dialog")).to_contain_text("Cards: 7.")
    press(page, "Close")
    cards.fill("8")
    press(page, "Deal")
    record = dealt(page, site)
    assert (record["players"], record["options"]["cards"]) == (6, 8)


@only_long
def test_a_name_makes_a_person_must_be_its_own_and_deals_nothing(new_page, site):
    page, before = lobby(new_page(), site, "napoleon"), set(site.folder.iterdir())
    for seat, name in enumerate(["Ana", " ana"]):
        page.get_by_label(f"Name for seat {seat}").fill(name)
        page.keyboard.press("Enter")
        expect(page.get_by_label(f"Name for seat {seat + 1}")).to_be_focused()
    expect(page.get_by_label("Who sits in seat 1")).to_have_value("human")
    page.get_by_label("Who sits in seat 2").select_option("easy")
    page.get_by_label("Name for seat 2").fill("Robot")
    press(page, "Deal")
    expect(page.locator("#complaint")).to_contain_text("Two seats are called ana.")
    assert set(site.folder.iterdir()) == before
    page.get_by_label("Name for seat 1").fill("Ben")
    press(page, "Deal")
    page.get_by_role("link", name="Sit").first.click()
    record = dealt(page, site)
    assert record["seats"][:3] == ["human", "human", "easy"]
    assert record["names"][:3] == ["Ana", "Ben", "Robot"]


@only_long
def test_deal_waits_for_the_settings_of_the_game_just_chosen(new_page, site):
    page, held = lobby(new_page(), site, "napoleon"), []
    page.route("**/api/settings", lambda route: held.append(route), times=1)
    page.locator('#games [data-focus="kuhn"]').click()
    expect(page.locator("#start")).to_be_disabled()
    page.locator("#start").click(force=True)
    held[0].continue_()
    press(page, "Deal")
    assert dealt(page, site)["name"] == "Kuhn poker"


@only_long
def test_a_rule_that_fails_on_a_person_s_move_is_a_fault_with_a_way_on(new_page, serve, tmp_path):
    game = tmp_path / "faulty.yaml"
    text = (
        "players: %d\nphases: {main: {turns: seat(0), moves: {draw: deal %d from stock to hand}}}"
    )
    game.write_text(sketch(text % (2, 99)))
    site = serve(game)
    page = sit(new_page(390, 720), site, site.table("./faulty.yaml", SOLO)[0])
    press(page, "Draw")
    expect(page.locator("#notices")).to_contain_text("A rule failed.")
    expect(page.locator(".note")).to_be_empty()
    left_of = """(pre, wanted) => {
      const text = [...pre.childNodes].find((node) => node.data?.includes(wanted));
      const range = new Range();
      range.setStart(text, text.data.indexOf(wanted));
      range.setEnd(text, text.data.indexOf(wanted) + 1);
      return Math.round(range.getBoundingClientRect().left);
    }"""
    excerpt = page.locator("#notices pre.error")
    assert excerpt.evaluate(left_of, "deal 99") == excerpt.evaluate(left_of, "^")
    press(page, "New game")
    expect(page.locator("body")).to_have_attribute("data-at", "2.1")
    game.write_text(sketch(text % (3, 1)))
    press(page, "New game under the new rules")
    expect(page.locator(".seat")).to_have_count(3)
    expect(page.locator("#notices")).to_contain_text("1 bot joined")
