import shutil

import httpx
import pytest
from playwright.sync_api import sync_playwright

from tests.mathpro.web.devices import HOST, PHONE, Device
from tests.support.stack import Stack, need

UNWANTED = [
    # Each window would load these as hidden pages, which cost more than the client does.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "SpareRendererForSitePerProcess",
    # Our flag replaces Playwright's own list of disabled features, so these are repeated from it.
    "HttpsUpgrades",
    "PaintHolding",
    "Translate",
]


@pytest.fixture(scope="module")
def browser():
    """Closed with its module: Playwright's event loop would make Django refuse later queries."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    need(chromium, "Chromium")
    flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server", "--disable-gpu"]
    flags.append(f"--disable-features={','.join(UNWANTED)}")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Stack.for_suite(tmp_path_factory.mktemp("server")) as stack:
        stack.env["MATHPRO_ALLOWED_HOSTS"] = f"{HOST},127.0.0.1"
        stack.head = stack.start()
        stack.schema = httpx.get(
            f"{stack.origin}/api/schema/?format=json", trust_env=False, timeout=120
        ).json()
        yield stack


@pytest.fixture
def device(browser, server):
    """Opens devices. Any error in one's console fails the test, unless the test allowed it."""
    opened = []

    def open_device(size=PHONE, **options):
        opened.append(
            Device(browser, f"http://{HOST}:{server.port}", server.schema, size, **options)
        )
        return opened[-1]

    yield open_device
    surprises = [error for each in opened for error in each.surprises()]
    for each in opened:
        each.context.close()
    assert surprises == []
