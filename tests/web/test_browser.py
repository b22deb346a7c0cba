"""The pages, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

import rulerun
from rulerun.syntax.sources import shipped_games
from support.games import TEST_GAMES, edited, game_of, sketch, stacked
from support.long import LONG, only_long
from support.pages import DOWN, MOVE, OVERFLOW, SOLO, card, press, record_of, shown_scores, sit
from support.tables import eventually, serving_command


@only_long
def test_two_people_and_a_bot_play_napoleon_through_a_reload_and_a_restart(new_page, tmp_path):
    ana, ben = new_page(may_fail=DOWN, motion="no-preference"), new_page(390, may_fail=DOWN)
    made = []

    def play(moves):
        """By real clicks. Stops early at the result."""
        for _ in range(moves):
            page = eventually(
                lambda: next(
                    (p for p in (ana, ben) if p.locator(".own-turn, dialog").count()), None
                )
            )
            if page.locator("dialog").count():
                return
            at = page.get_attribute("body", "data-at")
            if page.locator("[data-move]").count():
                made.append(page.locator("[data-move]").last.get_attribute("data-move"))
                page.locator("[data-move]").last.click()
            else:
                name = page.locator(".usable .card").first.get_attribute("data-card")
                made.append(f"play {name}")
                card(page, name)
            page.wait_for_selector(f'body:not([data-at="{at}"])')

    with serving_command(tmp_path, "napoleon") as site:
        ana.goto(site.origin)
        levels = ["Person", "Random bot", "Easy bot", "Normal bot", "Hard bot", "Trained bot"]
        expect(ana.get_by_label("Who sits in seat 1").locator("option")).to_have_text(levels)
        ana.get_by_label("Players").select_option("3")
        expect(ana.locator(".seating li")).to_have_count(3)
        for seat, (name, kind) in enumerate([("Ana", "human"), ("Ben", "human"), ("", "easy")]):
            ana.get_by_label(f"Name for seat {seat}").fill(name)
            ana.get_by_label(f"Who sits in seat {seat}").select_option(kind)
        ana.get_by_label("Deals").fill("1")
        ana.get_by_label("Pace").select_option("instant")
        press(ana, "Deal")
        link = ana.get_by_label("Link for Ben").input_value()
        ben.goto(link)
        ana.get_by_role("link", name="Sit").first.click()
        play(4)
        ben.reload()
        play(4)
    expect(ana.locator("#notices")).to_contain_text("connection is lost")
    with serving_command(tmp_path, port=site.port) as site:
        for page in (ana, ben):
            expect(page.locator("#notices")).to_be_empty()
        play(100)
        state = rulerun.load_record(site.record_path(link.rpartition("/")[2])).state
        for page in (ana, ben):
            page.wait_for_selector("dialog")
            assert shown_scores(page) == state.scores
    theirs = [str(move) for at, move in enumerate(state.moves) if state.rewound(at).to_move != 2]
    assert state.outcome == "finished" and theirs == made


@only_long
def test_robbery_goes_by_click_then_by_itself_to_its_end_and_replays(new_page, serve):
    game = game_of("robbery", 4)
    seed = next(
        s for s in range(999) if 5 < game.start(s).value("battles") < 45 and game.start(s).winners
    )
    site = serve(seed=seed)
    token = site.table("robbery", ["human", *["random"] * 3])[0]
    page = sit(new_page(), site, token)
    opening = page.locator(".middle").inner_text()
    press(page, "Next")
    expect(page.locator(".middle .values")).to_contain_text("battles 2")
    press(page, "Auto-play")
    page.wait_for_selector("dialog")
    assert shown_scores(page) == game.start(seed).scores
    press(page, "Replay")
    expect(page.locator(".status")).to_contain_text("step 1 of")
    assert page.locator(".middle").inner_text() == opening
    page.keyboard.press("ArrowRight")
    expect(page.locator(".middle .values")).to_contain_text("battles 2")
    press(page, "Close replay")
    press(page, "Play again")
    press(page, "To the end")
    page.wait_for_selector("dialog")
    assert shown_scores(page) == game.start(seed, number=1).scores


def sit_to_move(page, site, name, players):
    tokens = site.table(name, ["human"] * players)
    with site.client(tokens[None]) as onlooker:
        while onlooker.view["is_paused"] and onlooker.table["game"]["has_choices"]:
            onlooker.until("view")
    sit(page, site, token := tokens[onlooker.view["to_move"] or 0])
    return token


@pytest.mark.long
@pytest.mark.parametrize("name", shipped_games() if LONG else ["cribbage", "scarto", "scopa"])
def test_a_shipped_game_fits_a_phone_and_takes_a_move(new_page, site, name):
    page, players = new_page(390), site.request("/api/settings", {"game": name})[1]["players"]
    token = sit_to_move(page, site, name, players)
    assert page.locator("#felt .card").count()
    assert page.locator("main").evaluate(OVERFLOW) == [0, 0]
    assert page.evaluate(MOVE) == ""
    record = record_of(site, token)
    assert len(record["moves"]) == 1 or (record["moves"], record["pauses_shown"]) == ([], 1)


@only_long
def test_a_full_table_shrinks_to_keep_the_hand_in_sight_and_the_hand_can_be_sorted(new_page, site):
    page = new_page(390, height=660)
    sit_to_move(page, site, "napoleon", 6)
    assert page.locator("main").evaluate(OVERFLOW) == [0, 0]

    def hand():
        return page.locator(".near .card").evaluate_all("all => all.map(c => c.dataset.card)")

    by_suit, ranks = hand(), ["6", "7", "8", "9", "10", "J", "Q", "K", "A"]
    press(page, "sort by rank")
    assert by_suit != hand() == sorted(by_suit, key=lambda name: ranks.index(name[:-1]))


@only_long
def test_a_click_on_a_pile_draws_from_it(new_page, site):
    state = game_of("golf", 2).start(1, dealer=0)
    while "draw" not in (moves := [move.text for move in state.legal_moves()]):
        state.apply(moves[0])
    token = site.table("golf", ["human"] * 2)[state.to_move]
    rulerun.save_record(state, site.record_path(token))
    page = sit(new_page(), site, token)
    page.locator('[data-pile="stock::"]').click()
    expect(page.locator(".near .fan .card")).to_have_count(1)
    assert record_of(site, token)["moves"][state.move_count :] == ["draw"]


@pytest.mark.long
@pytest.mark.parametrize("name", ["blind", "slots", "passing"] if LONG else ["blind"])
def test_each_kind_of_choice_can_be_clicked_to_the_end(new_page, serve, name):
    site = serve(TEST_GAMES[name], seed=2)
    bots = ["random"] * (game_of(name).players - 1)
    token = site.table(f"./{name}.yaml", ["human", *bots])[0]
    page = sit(new_page(), site, token)
    while page.wait_for_selector(".own-turn, dialog").get_attribute("id") == "controls":
        assert page.evaluate(MOVE) == ""
    assert shown_scores(page) == record_of(site, token)["result"]["scores"]


@only_long
def test_cards_chosen_by_position_are_numbered_in_every_hand(new_page, serve):
    site = serve(seed=2)
    token = site.table("hanabi", ["human"] * 2)[game_of("hanabi").start(2).to_move]
    page = sit(new_page(), site, token)
    expect(page.locator(".position")).to_have_text(list("5432154321"))
    expect(page.locator('.near [data-click$="#2"] .position')).to_have_text("2")
    expect(page.locator('[data-move^="hint colour"]').first).to_have_text(
        re.compile(r"Hint colour Seat \d, (red|yellow|green|blue|white)")
    )


@only_long
def test_several_cards_make_a_meld_and_a_wrong_group_says_why(new_page, serve):
    game = game_of("melds")
    state = game.start(1, dealer=1, decks=[stacked(game, "8H 7H 8H 7H 9H 10S 9S 8S 10H 7S 9S")])
    site = serve(TEST_GAMES["melds"])
    token = site.table("./melds.yaml", ["human"] * 2)[1]
    rulerun.save_record(state, site.record_path(token))
    page = sit(new_page(), site, token)
    card(page, "7H")
    card(page, "10S")
    expect(page.locator(".note")).to_have_text("A meld is of one rank, and 7H 10S is not.")
    card(page, "10S")
    page.locator('[data-click$="|7H"]').first.click(position={"x": 10, "y": 20})
    page.locator('[data-move="meld 7H 7H"]').click()
    expect(page.locator('[data-pile="meld::1"] .card')).to_have_count(2)
    card(page, "7S")
    page.locator('[data-click="meld::1"]').click()
    page.locator('[data-move="lay off 7S 1"]').click()
    expect(page.locator('[data-pile="meld::1"] .card')).to_have_count(3)


def test_by_keyboard_an_illegal_card_says_why_and_a_hint_can_be_played(new_page, site):
    game = game_of("napoleon", 2)
    state = game.start(1, dealer=0, decks=[stacked(game, "AH 6C 7S 6H 8S 7H 9S QC 10S KC")])
    for move in ("pass", "bid 1", "pass", "keep", "play AH"):
        state.apply(move)
    token = site.table("napoleon", ["human"] * 2)[0]
    rulerun.save_record(state, site.record_path(token))
    page = sit(new_page(), site, token)
    for key in ("ArrowRight", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".note")).to_have_text("You must follow hearts.")
    expect(page.locator(":focus")).to_have_attribute("aria-label", "K of clubs, not allowed")
    signs = page.locator(".near .plain > path:last-child").evaluate_all(
        "s => s.map(p => p.outerHTML)"
    )
    assert len(set(signs)) == 2, "suits differ in shape"
    page.keyboard.press("r")
    expect(page.locator("dialog")).to_contain_text("Nobody has to beat a card.")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    page.keyboard.press("h")
    hinted = page.locator("[data-move]:focus").get_attribute("data-move")
    page.keyboard.press("Enter")
    eventually(lambda: record_of(site, token)["moves"][5:] == [hinted])


@only_long
def test_an_author_sees_mistakes_and_is_offered_the_new_rules(new_page, serve, tmp_path):
    game = tmp_path / "mine.yaml"
    game.write_text(edited("napoleon", "to: hand", "to: hnad"), "utf-8")
    site = serve(game)
    page = new_page()
    page.goto(site.origin)
    expect(page.locator("#findings")).to_contain_text('did you mean "hand"?')
    expect(page.locator("#start")).to_be_disabled()
    game.write_text(edited("napoleon"), "utf-8")
    for seat in (1, 2, 3):
        page.get_by_label(f"Who sits in seat {seat}").select_option("random")
    press(page, "Deal")
    expect(page.locator(".near .fan .card")).to_have_count(5)
    game.write_text(edited("napoleon", "cards: hand_size", "cards: fiev"), "utf-8")
    expect(page.locator("#notices")).to_contain_text("mine.yaml:")
    assert str(tmp_path) not in page.content()
    game.write_text(edited("napoleon", "cards: hand_size", "cards: 6"), "utf-8")
    press(page, "New game under the new rules")
    expect(page.locator(".near .fan .card")).to_have_count(6)


@only_long
def test_listed_cards_are_stacked_picked_one_by_one_and_read(new_page, serve, tmp_path):
    text = """
        cards:
          Copper: {copies: 46, cost: 0, text: One coin.}
          Night Watch: {cost: 3, kinds: [guard, hireling], text: <i>Draw</i> two.}
        players: 2
        match: {first_dealer: seat(0)}
        deal:
          from: stock
          after: [move 46 Copper from stock to dealer.hand, move Night_Watch from stock to table]
        phases:
          main:
            turns: dealer
            moves: {spend: {choose: {cards: some of hand}, do: move cards to table}}
        """
    (tmp_path / "coins.yaml").write_text(sketch(text), "utf-8")
    site = serve(tmp_path / "coins.yaml")
    token = site.table("./coins.yaml", SOLO)[0]
    page = sit(new_page(), site, token)
    expect(page.locator(".near .held")).to_have_text(["Coppercost 0One coin.×46"])
    page.locator(".middle [data-card='Night Watch']").click()
    expect(page.locator("dialog .facts")).to_have_text("cost 3 · kinds guard, hireling")
    expect(page.locator("dialog .text")).to_have_text("<i>Draw</i> two.")
    press(page, "Close")
    press(page, "Cards")
    expect(page.locator("dialog .written > b")).to_have_text(["Copper", "Night Watch"])
    press(page, "Close")
    for _ in range(3):
        page.locator(".near .held:not(.picked)").click()
    expect(page.locator(".near .copies")).to_have_text("×43")
    page.locator(".near .picked").first.click()
    page.locator("#controls .primary").click()
    expect(page.locator(".near .copies")).to_have_text("×44")
    assert record_of(site, token)["moves"] == ["spend Copper Copper"]


def test_names_and_a_definition_s_text_are_shown_as_text(new_page, serve, tmp_path):
    markup, game = "<i>x</i>", tmp_path / "markup.yaml"
    text = f"""
        name: {markup}
        about: {markup}
        deck: {{suits: {{odd: {{symbol: <i>}}, even: {{symbol: ☾}}}}}}
        phases: {{main: {{do: [say {markup}, pause]}}}}
        """
    game.write_text(sketch(text), "utf-8")
    site = serve(game)
    page = sit(new_page(), site, site.table("./markup.yaml", SOLO, names=[markup])[0])
    press(page, "Rules")
    for place in ("#name", ".near .who", ".said", "#account", "dialog p"):
        expect(page.locator(place)).to_contain_text(markup)
    assert page.locator("i").count() == 0
    page.goto(site.origin)
    expect(page.locator("#settings h2")).to_have_text(markup)
    assert page.locator("i").count() == 0


def test_the_rules_sheet_gives_a_variant_s_changes_pack_and_options(new_page, serve):
    site = serve()
    seats = [*SOLO, "random"]
    page = sit(new_page(), site, site.table("napoleon_misere", seats, ante="all")[0])
    press(page, "Rules")
    titles = ["The pack", "Moves", "On the table", "Options", "Rulings", "Changes from Napoleon"]
    expect(page.locator("dialog h3")).to_have_text(titles)
    for words in ("6 7 8 9 10 J Q K A (from low to high)", "Misere. Undertake", "Ante: all."):
        expect(page.locator("dialog")).to_contain_text(words)
