"""In Chromium: people come and go, over networks that fail and through a proxy."""

import io
import json
from contextlib import closing

import segno
from playwright.sync_api import expect

import rulerun
from rulerun.web import server
from support.games import game_of
from support.long import only_long
from support.networks import PUBLIC_NAME, Relay, free_port, tls_proxy
from support.pages import DOWN, MOVE, PAIR, play_out, press, record_of, shown_scores, sit, staged
from support.tables import eventually, serving, serving_command

NAMES = ["Ana", "Ben"]


def ben_to_bid(site):
    state = game_of("napoleon", 3, deals=1).start(1, dealer=1)
    return staged(site, "napoleon", state, [*PAIR, "random"], names=NAMES, deals=1)


@only_long
def test_a_seat_goes_to_a_bot_and_back_to_its_owner_across_a_restart(new_page, tmp_path):
    ana, ben = new_page(390, 720, may_fail=DOWN), new_page(may_fail=DOWN)
    with serving_command(tmp_path) as site:
        tokens = ben_to_bid(site)
        sit(ben, site, tokens[1])
        sit(ana, site, tokens[0])
        expect(ana.locator(".status")).to_have_text("Waiting for Ben…")
        expect(ana.locator("#controls button")).to_have_count(0)
        ben.goto("about:blank")
        press(ana, "Let a bot play")
        ana.wait_for_selector(".own-turn")
    with serving_command(tmp_path, port=site.port) as site:
        expect(ana.locator('[data-seat="1"] .who')).to_contain_text("bot standing in")
        sit(ben, site, tokens[1])
        expect(ben.locator(".status")).to_have_text("A bot is playing for you.")
        press(ben, "Take back my seat")
        expect(ana.locator('[data-seat="1"] .who')).not_to_contain_text("bot")
        while not ben.locator(".own-turn").count():
            if ana.locator(".own-turn").count():
                ana.evaluate(MOVE)
        expect(ana.locator(".status")).to_have_text("Waiting for Ben…")
        play_out(ana, ben)
        assert shown_scores(ben) == record_of(site, tokens[0])["result"]["scores"]


@only_long
def test_someone_else_is_invited_by_link_or_code_and_the_game_can_be_ended(new_page, site):
    tokens, ana, cy = ben_to_bid(site), new_page(390, 720), new_page()
    sit(ana, site, tokens[0])
    press(ana, "Invite someone")
    ana.get_by_label("The new player's name").fill("Cy")
    press(ana, "Make a link")
    link, code = ana.get_by_label("Link for the new player").input_value(), io.BytesIO()
    segno.make_qr(link).save(code, kind="svg", light="white", omitsize=True)
    ana.wait_for_function("() => document.querySelector('img.code').naturalWidth > 0")
    assert site.request(ana.get_attribute("img.code", "src"))[1] == code.getvalue().decode()
    press(ana, "Close")
    cy.goto(link)
    expect(cy.locator(".own-turn")).to_be_visible()
    expect(ana.locator(".status")).to_have_text("Waiting for Cy…")
    expect(ana.locator("#notices")).to_contain_text("Cy has taken over Ben's seat.")
    press(ana, "OK")
    expect(ana.locator("#notices")).to_be_empty()
    cy.goto(f"{site.origin}/t/{tokens[1]}")
    expect(cy.locator("#notices")).to_contain_text("someone else's now")
    press(ana, "End the game")
    press(ana, "End the game")
    expect(ana.locator("dialog h2")).to_have_text("Ana ended the game.")


@only_long
def test_playing_again_leaves_the_others_their_replay_and_record(new_page, site):
    tokens = ben_to_bid(site)
    ana, ben = sit(new_page(), site, tokens[0]), sit(new_page(390, 720), site, tokens[1])
    play_out(ana, ben)
    scores = shown_scores(ana)
    press(ben, "Replay")
    press(ana, "Play again")
    expect(ben.locator("#notices")).to_contain_text("Game 2 has begun")
    for step in (2, 3, 4):
        press(ben, "Forward")
        expect(ben.locator(".status")).to_contain_text(f"step {step} of")
    account = ben.locator("#account p").all_inner_texts()
    press(ben, "Forward")
    press(ben, "Back")
    expect(ben.locator(".status")).to_contain_text("step 4 of")
    expect(ben.locator("#account p")).to_have_text(account, use_inner_text=True)
    press(ben, "Go to it")
    expect(ben.locator("body")).to_have_attribute("data-at", ana.get_attribute("body", "data-at"))
    ana.reload()
    press(ana, "Table")
    press(ana, "Game 1")
    ana.wait_for_selector("dialog .scores")
    assert shown_scores(ana) == scores
    with ana.expect_download() as saving:
        ana.get_by_role("link", name="Save record").click()
    assert saving.value.suggested_filename.startswith("napoleon-ana-ben-")
    record = rulerun.load_record(saving.value.path())
    assert (record.names, record.state.scores) == (("Ana", "Ben", "Bot 2"), scores)


@only_long
def test_a_player_who_has_closed_the_result_is_not_moved_to_the_next_game(new_page, site):
    tokens = ben_to_bid(site)
    ana, ben = sit(new_page(), site, tokens[0]), sit(new_page(), site, tokens[1])
    play_out(ana, ben)
    press(ben, "Close")
    press(ana, "Play again")
    expect(ben.locator("#notices")).to_contain_text("Game 2 has begun")
    expect(ben.get_by_role("button", name="Result")).to_be_visible()
    expect(ana.locator("#notices")).to_be_empty()


@only_long
def test_a_guest_s_tables_are_listed_and_the_host_s_come_back_at_a_new_address(new_page, tmp_path):
    page = new_page(may_fail=DOWN)
    with serving(tmp_path) as site:
        tokens = ben_to_bid(site)
        sit(page, site, tokens[1]).goto(site.origin)
        expect(page.locator(".kept small")).to_have_text(["Your turn."])
        page.locator(".kept a").click()
        page.wait_for_selector(".own-turn")
        page.goto(site.origin)
        press(page, "Remove")
        press(page, "Remove")
        page.reload()
        expect(page.locator("#kept")).to_be_hidden()
    with serving_command(tmp_path) as site:
        page.goto(site.process.stdout.readline().split()[-1])
        expect(page.locator(".kept small")).to_have_text(["Ben's turn."])
        assert page.url == f"{site.origin}/"
        press(page, "Links")
        page.goto(page.get_by_label("Link for Ben").input_value())
        page.wait_for_selector(".own-turn")


@only_long
def test_a_line_that_goes_silent_is_noticed_at_both_ends_and_mended(
    new_page, tmp_path, monkeypatch
):
    monkeypatch.setattr(server, "PING_SECONDS", 2)
    ana, ben = new_page(may_fail=DOWN), new_page(may_fail=DOWN)
    with serving(tmp_path) as site, closing(Relay(site.port)) as relay:
        tokens = ben_to_bid(site)
        sit(ben, relay, tokens[1])
        sit(ana, site, tokens[0])
        relay.go_silent()
        press(ben, "Pass")
        expect(ben.locator("#notices")).to_contain_text("connection is lost")
        expect(ben.locator(".status")).to_have_text("Reconnecting…")
        expect(ana.locator(".status")).to_have_text("Waiting for Ben, who is away…")
        assert ana.locator("#notices").inner_text() == "", "a quiet line is not a lost one"
        relay.come_back()
        press(ben, "Pass")
        eventually(lambda: record_of(site, tokens[0])["moves"][:1] == ["pass"])


@only_long
def test_a_second_server_sends_a_page_to_where_its_table_is(new_page, tmp_path):
    page = new_page(may_fail=DOWN)
    with serving_command(tmp_path) as one, serving(tmp_path) as two:
        tokens = ben_to_bid(one)
        with one.client(tokens[0]):
            page.goto(f"{two.origin}/t/{tokens[1]}")
            page.get_by_role("link", name="Open it there").click()
            page.wait_for_selector(".own-turn")
            assert page.url.startswith(one.origin)


@only_long
def test_a_whole_game_goes_through_a_tls_proxy(browser, tmp_path):
    port, folder = free_port(), tmp_path / "tables"
    public = f"https://{PUBLIC_NAME}:{port}"
    with (
        serving_command(
            folder, "napoleon", "-p", 2, "-o", "deals=1", "--public-url", public
        ) as site,
        tls_proxy(tmp_path / "nginx", port, site.port),
        browser.new_page(ignore_https_errors=True) as host,
        browser.new_page(ignore_https_errors=True, viewport={"width": 390, "height": 720}) as guest,
    ):
        guest.goto(public)
        expect(guest.locator("#welcome")).to_contain_text("Only the host can start a table")
        expect(guest.locator("#setup")).to_be_hidden()
        host.goto(site.process.stdout.readline().split()[-1])
        host.wait_for_selector("#start:enabled")
        host.goto(f"{public}/#host=mistyped")
        expect(host.locator("#welcome")).to_contain_text("not the host's link")
        host.get_by_label("Name for seat 1").fill("Ben")
        host.get_by_label("Pace").select_option("instant")
        press(host, "Deal")
        link = host.get_by_label("Link for Ben").input_value()
        assert link.startswith(f"{public}/t/")
        guest.goto(link)
        host.get_by_role("link", name="Sit").first.click()
        host.wait_for_selector("body[data-at]")
        play_out(host, guest)
        with guest.expect_download() as saving:
            guest.get_by_role("link", name="Save record").click()
        assert json.loads(saving.value.path().read_text())["result"]["scores"] == shown_scores(host)
