"""In Chromium: a tap does what was meant."""

import pytest
from playwright.sync_api import expect

from rulerun.web import pacing
from support.games import game_of, sketch, stacked
from support.long import only_long
from support.pages import PAIR, SOLO, card, centre, press, record_of, sit, staged
from support.tables import eventually


def tap_twice(page, spot):
    page.mouse.click(*spot)
    page.wait_for_timeout(150)
    page.mouse.click(*spot)


def moves_once_settled(page, site, token):
    page.wait_for_timeout(200)
    page.wait_for_selector(".settling", state="detached")
    return record_of(site, token)["moves"]


def test_two_taps_150_ms_apart_discard_a_card_and_lead_none(new_page, site):
    state = game_of("napoleon", 2).start(1, dealer=0)
    for move in ("bid 1", "pass"):
        state.apply(move)
    token = staged(site, "napoleon", state)[state.to_move]
    page = sit(new_page(390, 720), site, token)
    last = page.locator(".near .held").last
    name = last.locator(".card").get_attribute("data-card")
    tap_twice(page, centre(last))
    assert moves_once_settled(page, site, token)[2:] == [f"discard {name}"]
    expect(page.locator(".near .fresh")).to_have_count(1)


@only_long
@pytest.mark.parametrize("how", ["twice", "late", "late and twice"])
def test_a_tap_for_go_on_makes_no_move(new_page, serve, tmp_path, monkeypatch, how):
    monkeypatch.setattr(pacing, "_PAUSE", 1000 if how == "twice" else 2)
    turn = "turns: seat(0), moves: {stake everything that you have on this one hand: }"
    (tmp_path / "rash.yaml").write_text(
        sketch(f"players: 1\nphases:\n  one: [pause]\n  two: {{{turn}}}")
    )
    site = serve(tmp_path / "rash.yaml")
    token = site.table("./rash.yaml", ["human"], pace="normal")[0]
    page = sit(new_page(), site, token)
    spot = centre(page.get_by_role("button", name="Go on"))
    if how != "twice":
        page.wait_for_function("() => document.querySelector('.own-turn')")
        page.wait_for_timeout(200)
    tap_twice(page, spot) if "twice" in how else page.mouse.click(*spot)
    assert moves_once_settled(page, site, token) == []
    page.mouse.click(*spot)
    eventually(lambda: record_of(site, token)["moves"])


@only_long
def test_a_narrow_card_is_confirmed_on_a_phone_and_a_move_against_bots_is_undone(new_page, site):
    state = game_of("whist").start(1, dealer=3)
    token = staged(site, "whist", state, [*SOLO, "random", "random"])[0]
    page, name = sit(new_page(390, 720), site, token), str(state.cards("hand", 0)[3])
    expect(page.locator('[data-seat="2"] .partner')).to_be_visible()
    card(page, name)
    assert moves_once_settled(page, site, token) == []
    page.locator(f'[data-move="play {name}"]').click()
    expect(page.locator(".near .fan .card")).to_have_count(12)
    page.wait_for_selector(".own-turn")
    press(page, "Undo")
    expect(page.locator(".near .fan .card")).to_have_count(13)
    assert record_of(site, token)["moves"] == []
    page.set_viewport_size({"width": 1200, "height": 760})
    card(page, name)
    eventually(lambda: record_of(site, token)["moves"][:1] == [f"play {name}"])


@only_long
def test_a_double_tap_in_a_sheet_does_not_undo_itself(new_page, site):
    page = sit(new_page(), site, site.table("napoleon", PAIR, pace="slow")[0])
    press(page, "Table")
    tap_twice(page, centre(page.locator("dialog").get_by_text("Let a bot play for me")))
    page.wait_for_timeout(200)
    expect(page.locator("dialog [data-seat='0']")).to_contain_text("a bot is playing")


@only_long
def test_a_patience_s_stock_takes_steady_taps(new_page, site):
    token = site.table("klondike", ["human"])[0]
    page = sit(new_page(390, 720), site, token)
    spot = centre(page.locator('[data-pile="stock::"]'))
    for _ in range(5):
        at = page.get_attribute("body", "data-at")
        page.mouse.click(*spot)
        page.wait_for_timeout(250)
        page.wait_for_selector(f'body:not([data-at="{at}"])')
    assert record_of(site, token)["moves"] == ["draw"] * 5


def freecell(site):
    game = game_of("freecell", auto_build=False)
    # The last eight cards dealt are the uncovered ones.
    rest = stacked(game, "AS 9H 8C KD KH KS KC 5D")
    return staged(site, "freecell", game.start(1, decks=[rest[8:] + rest[:8]]))[0]


@only_long
def test_in_a_patience_a_tap_sends_a_card_home_and_cards_are_dragged(new_page, site):
    token = freecell(site)
    page = sit(new_page(390, 720), site, token)

    def held(name):
        return page.locator(f'[data-click$="|{name}"]')

    tap_twice(page, centre(held("AS")))
    assert moves_once_settled(page, site, token) == ["build AS"]
    held("8C").drag_to(held("KD"))
    expect(page.locator(".note")).to_contain_text("must go on a card one rank higher")
    held("8C").drag_to(held("9H"))
    held("KD").drag_to(page.locator('[data-pile="cells::"]'))
    assert moves_once_settled(page, site, token)[1:] == ["move 8C 6", "park KD"]
    assert page.locator(".ghost, .lifted").count() == 0


@only_long
def test_a_finger_drags_a_card_without_scrolling_the_page(browser, site):
    token = freecell(site)
    with browser.new_page(
        viewport={"width": 390, "height": 720}, has_touch=True, is_mobile=True
    ) as page:
        sit(page, site, token)
        (x, y), (to_x, to_y) = (centre(page.locator(f'[data-click$="|{n}"]')) for n in ("8C", "9H"))
        finger = page.context.new_cdp_session(page)
        path = [("touchStart", x, y), ("touchMove", x, y - 60), ("touchMove", to_x, to_y)]
        for kind, *spot in path:
            point = dict(zip("xy", spot, strict=True))
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        eventually(lambda: record_of(site, token)["moves"] == ["move 8C 6"])
        assert page.evaluate("scrollY") == 0
