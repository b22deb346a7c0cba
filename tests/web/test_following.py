"""In Chromium: a player can tell what has happened, what is wanted, and why they scored."""

import re

import pytest
from playwright.sync_api import expect

from rulerun.session.session import Session
from rulerun.web.presenter import Presenter
from support.games import game_of, sketch, stacked
from support.long import only_long
from support.pages import OVERFLOW, PAIR, SOLO, card, play_out, press, record_of, sit, staged

IN_SIGHT = """(all) => all.every((each) => {
  const { top, bottom, height } = each.getBoundingClientRect();
  return height > 0 && top >= 0 && bottom <= innerHeight;
})"""


def own_game(serve, tmp_path, text, kinds=PAIR):
    (tmp_path / "own.yaml").write_text(sketch(text), "utf-8")
    site = serve(tmp_path / "own.yaml", seed=1)
    return site, site.table("./own.yaml", kinds)[0]


def until(state, condition):
    while not condition(state):
        state.apply(state.legal_moves()[0])
    return state


def texts(state):
    return [move.text for move in state.legal_moves()]


def view_at(state, viewer):
    session = Session(state, ["human"] * len(state.scores))
    session.skip_to_last_move()
    return Presenter(session, [f"P{seat}" for seat in range(len(state.scores))]).view(viewer, False)


def test_a_capture_names_its_cards_once_they_are_out_of_sight():
    state = until(game_of("scopa", 2).start(1), lambda s: texts(s)[0].startswith("capture"))
    seat, move = state.to_move, texts(state)[0]
    state.apply(move)
    call = view_at(state, None)["calls"][seat]
    assert [word["card"] for word in call if isinstance(word, dict)] == move.split()[1:]


def test_in_robbery_each_loser_is_said_to_be_out_once():
    state = game_of("robbery", 4).start(3)
    said = [each["text"] for each in state.view(None)["history"] if each["event"] == "say"]
    losers = [f"Seat {seat} is out." for seat in range(4) if seat not in state.winners]
    assert state.winners and sorted(text for text in said if "is out" in text) == losers


@only_long
def test_every_line_said_is_shown_on_a_phone_until_a_move_may_make_it_false(
    new_page, serve, tmp_path
):
    text = """
        phases:
          main: {turns: everyone, before: {for: n in 1..9, do: 'say Line {n}.'}, moves: {wait: }}
        """
    site, token = own_game(serve, tmp_path, text)
    page = sit(new_page(390, 720), site, token)
    expect(page.locator(".said p")).to_have_text([f"Line {n}." for n in range(1, 10)])
    assert page.locator(".said p").evaluate_all(IN_SIGHT)
    press(page, "Wait")
    expect(page.locator(".said p")).to_have_count(0)


@only_long
def test_the_result_gives_the_settlement_labelled_scores_and_a_sheet_by_deal(new_page, site):
    state = game_of("napoleon", 2, deals=2).start(1)
    while state.value("deal_number") == 1 or "pass" in texts(state):
        state.apply(texts(state)[-1])
    token = staged(site, "napoleon", state, SOLO, names=["Ana"], deals=2)[0]
    page = sit(new_page(390, 720), site, token)
    play_out(page)
    expect(page.locator(".settlement")).to_contain_text(re.compile("pays|collects"))
    expect(page.locator(".scores li").first).to_contain_text("money")
    expect(page.locator("dialog")).to_contain_text("Treasure: ")
    expect(page.locator("#sheets thead th")).to_have_text(["Deal", "Ana", "Bot 1", "treasure"])
    totals = "all => all.map((cell) => Number(cell.firstChild.textContent))"
    first, last = (row.locator("td").evaluate_all(totals) for row in page.locator("tbody tr").all())
    assert sum(first) == 0 and last[:2] == record_of(site, token)["result"]["scores"]


@only_long
def test_a_war_is_shown_tied_before_it_is_decided(new_page, site):
    page = sit(new_page(), site, site.table("robbery", [*SOLO, "random"])[0])
    expect(page.locator(".aside [aria-label=spares] .card")).to_have_count(1)
    while (
        "War!" not in page.locator(".said").inner_text()
        or page.get_attribute("body", "data-at") == "1.1"
    ):
        at = page.get_attribute("body", "data-at")
        press(page, "Next")
        page.wait_for_selector(f'body:not([data-at="{at}"])')
    expect(page.locator(".said p")).to_have_count(1)
    assert page.locator(".mat .card").count() <= 3
    press(page, "Next")
    expect(page.locator(".said")).to_contain_text("takes")
    assert page.locator(".mat .card").count() > 3


@only_long
def test_durak_keeps_its_stock_aside_pairs_beaten_cards_and_names_each_piece(new_page, site):
    def is_late_in_a_defence(state):
        is_low = 1 < len(state.cards("stock")) <= 8
        return is_low and state.cards("beaten") and texts(state)[0].startswith("beat")

    state = until(game_of("durak", 2, deals=9).start(1), is_late_in_a_defence)
    page = sit(new_page(390, 720), site, staged(site, "durak", state)[state.to_move])
    expect(page.locator(".aside [aria-label=stock] .crossed")).to_be_visible()
    expect(page.locator(".pair")).to_have_count(len(state.cards("beaten")) // 2)
    asked = "Beat: choose a card from the unbeaten (target), and a card from your hand."
    expect(page.locator(".status")).to_contain_text(asked)


@only_long
def test_a_button_says_which_meld_a_card_goes_to(new_page, site):
    state = game_of("rummy", 2).start(1)
    while not (adding := [text for text in texts(state) if text.startswith("add")]):
        state.apply(next((t for t in texts(state) if t.startswith("meld")), texts(state)[-1]))
    page = sit(new_page(), site, staged(site, "rummy", state)[state.to_move])
    _, name, meld = adding[0].split()
    card(page, name)
    page.locator(f'[data-click="meld::{meld}"]').click()
    expect(page.locator(f'[data-move="{adding[0]}"]')).to_have_text(
        re.compile(f"Add .+ to meld {meld}")
    )


@only_long
def test_the_hand_in_play_is_marked_after_a_split(new_page, site):
    game = game_of("blackjack", 1)
    state = game.start(1, decks=[stacked(game, "8S 8H 5C 9D 2D 3D")])
    for move in ("bet 2", "split"):
        state.apply(move)
    page = sit(new_page(390, 720), site, staged(site, "blackjack", state)[0])
    expect(page.locator(".spoken [data-pile]")).to_have_attribute("data-pile", "hand:0:1")
    press(page, "Stand")
    expect(page.locator(".spoken [data-pile]")).to_have_attribute("data-pile", "hand:0:2")


@only_long
def test_word_ranks_and_a_long_row_can_be_read_on_a_phone(new_page, serve, tmp_path):
    text = """
        deck: {suits: [clubs, diamonds, hearts, spades]}
        ranks: [7, 8, 9, 10, Unter, Ober, Knave, King]
        phases: {main: {turns: everyone, before: move pack to table, moves: {wait: }}}
        """
    site, token = own_game(serve, tmp_path, text)
    page = sit(new_page(390, 720), site, token)
    corners = page.locator(".mat .plain text").all_text_contents()
    assert set(corners) == {"7", "8", "9", "10", "U", "O", "Kn", "Ki"}
    lefts = (
        page.locator(".mat .line")
        .first.locator(".held")
        .evaluate_all("all => all.map(c => c.offsetLeft)")
    )
    assert lefts[1] - lefts[0] >= 20
    press(page, "table 32")
    expect(page.locator("dialog .card")).to_have_count(32)


@only_long
@pytest.mark.parametrize(("name", "players"), [("napoleon", 6), ("bridge", 4), ("hearts", 4)])
@pytest.mark.parametrize("width", [720, 844])
def test_a_phone_on_its_side_shows_trick_and_hand_together(new_page, site, name, players, width):
    state = game_of(name, players).start(1)
    while len(state.cards("trick")) < players - 1:
        state.apply(texts(state)[-1 if state.move_count == 0 else 0])
    page = sit(new_page(width, 390), site, staged(site, name, state)[state.to_move])
    assert page.locator("main").evaluate(OVERFLOW) == [0, 0]
    expect(page.locator(".mat .card")).to_have_count(players - 1)
    assert page.locator(".mat .card, .near .card, #controls button").evaluate_all(IN_SIGHT)
