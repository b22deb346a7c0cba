from contextlib import ExitStack

import pytest

from support.networks import PUBLIC_NAME
from support.outside import program
from support.tables import PATIENCE, serving

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
FLAGS = ["--disable-gpu", f"--host-resolver-rules=MAP {PUBLIC_NAME} 127.0.0.1"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("tables"), seed=5) as site:
        yield site


@pytest.fixture(scope="module")
def browser():
    path = program("Chromium", *BROWSERS)
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=FLAGS) as browser,
    ):
        yield browser


@pytest.fixture(scope="module")
def windows():
    """Tests pass them on, since opening one costs more than most tests do."""
    return []


@pytest.fixture
def serve(tmp_path):
    """Starts a server. It outlasts the test's pages, which would otherwise log its loss."""
    with ExitStack() as stack:
        yield lambda *game, **seed: stack.enter_context(serving(tmp_path / "tables", *game, **seed))


@pytest.fixture
def new_page(browser, windows, serve):
    """Pages that fail the test if they log an error, or ask anything of another origin."""
    errors, taken = [], []

    def note_request(request):
        if not request.url.startswith("http://127.0.0.1:"):
            errors.append(request.url)

    def new_page(width=1000, height=760, motion="reduce", may_fail=()):
        def note(message):
            if message.type == "error" and not any(each in message.text for each in may_fail):
                errors.append(message.text)

        page = windows.pop() if windows else browser.new_page()
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(reduced_motion=motion)
        page.set_default_timeout(PATIENCE * 1000)
        listeners = {
            "console": note,
            "pageerror": lambda error: errors.append(error),
            "request": note_request,
        }
        for event, listener in listeners.items():
            page.on(event, listener)
        taken.append((page, listeners))
        return page

    yield new_page
    for page, listeners in taken:
        for event, listener in listeners.items():
            page.remove_listener(event, listener)
        page.goto("about:blank")
        windows.append(page)
    assert errors == []
