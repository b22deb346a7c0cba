"""Drives the table's pages as a player does."""

import json

import rulerun

PAIR = ["human", "human"]
SOLO = ["human", "random"]
DOWN = ("WebSocket connection",)

# Clicks the first thing that leads to a move until one is sent, and waits for the table to go on.
MOVE = """async () => {
  const at = document.body.dataset.at;
  const find = (selector) => document.querySelector(selector);
  for (let clicks = 0; clicks < 40; clicks++) {
    const target = find("#controls .primary") ?? find("#felt .usable");
    target.click();
    if (target.isConnected) break;
  }
  while (document.body.dataset.at === at && !find(".note").textContent) {
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
  return find(".note").textContent;
}"""

# By how many pixels the table is too wide, and too tall, for the window.
OVERFLOW = """(main) => [
  document.documentElement.scrollWidth - innerWidth,
  Math.max(0, main.offsetTop + main.offsetHeight - innerHeight - 1),
]"""


def sit(page, site, token):
    page.goto(f"{site.origin}/t/{token}")
    page.wait_for_selector("body[data-at]")
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def card(page, name):
    page.locator(f'#felt [data-click$="|{name}"]').last.click(position={"x": 10, "y": 20})


def record_of(site, token):
    return json.loads(site.record_path(token).read_text("utf-8"))


def shown_scores(page):
    rows = page.locator("dialog .scores li").all()
    scores = {int(r.get_attribute("data-seat")): int(r.locator("b").inner_text()) for r in rows}
    return [scores[seat] for seat in sorted(scores)]


def staged(site, game, state, kinds=None, **settings):
    """The tokens of a table that stands at this state."""
    tokens = site.table(game, kinds or ["human"] * len(state.scores), **settings)
    rulerun.save_record(state, site.record_path(tokens[None]))
    return tokens


def centre(locator):
    """Once it would take a tap."""
    locator.click(trial=True)
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def play_out(*pages):
    """Until each shows the result."""
    while not all(page.locator("dialog .scores").count() for page in pages):
        for page in pages:
            if page.locator(".own-turn").count():
                assert page.evaluate(MOVE) == ""
