"""One browser for all the pages' tests, which also watches what every page does."""

from urllib.parse import urlsplit

import pytest
from browsing import CHROMIUM, chromium, new_page


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("needs chromium on PATH")
    pytest.importorskip("playwright.sync_api").expect.set_options(timeout=30_000)
    with chromium() as running:
        yield running


@pytest.fixture
def page(browser):
    page, requested, errors = new_page(browser), [], []
    page.on("request", lambda request: requested.append(urlsplit(request.url).hostname))
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    assert page.evaluate("window.hacked") is None
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.close()
    assert set(requested) <= {"127.0.0.1", None}
    assert errors == []
