"""Devices on a school's network: each a browser profile of its own, watched for errors."""

import math
import re
import shutil
import time
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import TimeoutError as StillWaiting
from playwright.sync_api import expect

from tests.mathpro.web.catalogues import in_language
from tests.support.stack import PASSWORD, need

# A made-up name, mapped to loopback, is not a secure context, just like a laptop's address.
HOST = "school.test"
PHONE = {"width": 360, "height": 640}
PHONE_ON_ITS_SIDE = {"width": 640, "height": 330}
LAPTOP = {"width": 1366, "height": 768}
# A limit that is reached only when a test hangs.
PATIENCE_MS = 60_000
# Timers up to this long are sped up. That covers the client's pauses and polls, not its timeouts.
LONGEST_PAUSE_MS = 3000
HURRY = """(longest) => {
    const wait = setTimeout;
    window.setTimeout = (work, ms) => wait(work, ms <= longest ? ms / 10 : ms);
}"""
TAP_EACH = """async (dice) => {
    for (const die of dice) {
        die.click();
        await new Promise((drawn) => setTimeout(drawn));
    }
}"""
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

expect.set_options(timeout=PATIENCE_MS)


def launch(playwright, wrapper=None, **options):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    need(chromium, "Chromium")
    flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server", "--disable-gpu"]
    flags.append(f"--disable-features={','.join(UNWANTED)}")
    return playwright.chromium.launch(executable_path=wrapper or chromium, args=flags, **options)


class Device:
    """Unless told otherwise, it asks for no animation and takes a tenth of each pause."""

    def __init__(self, browser, origin, schema, size, hurry_ms=LONGEST_PAUSE_MS, **options):
        self.origin, self.schema = origin, schema
        self.language = options.get("locale", "en").partition("-")[0]
        options = {"reduced_motion": "reduce", "timezone_id": "UTC"} | options
        self.context = browser.new_context(viewport=size, base_url=origin, **options)
        self.context.add_init_script(f"({HURRY})({hurry_ms})")
        self.context.set_default_timeout(PATIENCE_MS)
        self.errors = []
        # A quick last move can overtake the request for that roll's odds, which no screen needs.
        self.allowed = [r"409 .* at .*/games/[^/]+/odds/$"]
        # The browser logs each breach of the Content-Security-Policy as an error too.
        self.context.on("console", self._log)
        self.context.on("weberror", lambda thrown: self.errors.append(str(thrown.error)))
        self.context.on("request", self._check_host)
        self.context.on("request", self._check_query)
        self.page = self.context.new_page()

    def _log(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} at {message.location['url']}")

    def _check_host(self, request):
        if not request.url.startswith((self.origin, "data:", "blob:")):
            self.errors.append(f"asked another host for {request.url}")

    def _check_query(self, request):
        """The server ignores a parameter that it does not know, and the answer looks right."""
        address = urlsplit(request.url)
        paths = self.schema["paths"]
        # As in OpenAPI, players/cards/ is not players/{id}/.
        exact = {address.path: paths[address.path]} if address.path in paths else {}
        for route, operations in (exact or paths).items():
            if re.fullmatch(re.sub(r"{\w+}", "[^/]+", route), address.path):
                operation = operations.get(request.method.lower(), {})
                known = {each["name"] for each in operation.get("parameters", [])}
                if unknown := parse_qs(address.query, keep_blank_values=True).keys() - known:
                    self.errors.append(f"sent {unknown}, which the schema lacks, to {route}")

    def allow(self, pattern):
        """The browser logs every refused or failed request, even one that a test is about."""
        self.allowed.append(pattern)

    def surprises(self):
        return [each for each in self.errors if not any(re.search(p, each) for p in self.allowed)]

    def words(self, english, *, exact=False):
        if self.language == "en" or not isinstance(english, str):
            return english
        return in_language(self.language, english, exact=exact)

    def button(self, name, within=None):
        words = self.words(name, exact=True)
        return (within or self.page).get_by_role("button", name=words, exact=True)

    def press(self, name):
        self.button(name).click()

    def follow(self, name):
        self.page.get_by_role("link", name=self.words(name, exact=True), exact=True).first.click()

    def confirm(self, name):
        self.button(name, self.page.get_by_role("dialog")).click()
        expect(self.page.get_by_role("dialog")).to_have_count(0)

    def field(self, label):
        return self.page.get_by_label(self.words(label))

    def fill(self, label, text):
        self.field(label).fill(str(text))

    def sees(self, text):
        self.page.get_by_text(self.words(text)).first.wait_for()

    def fits(self):
        """Whether the page needs no sideways scrolling."""
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def scan(self, code):
        self.page.goto(f"/#code={code}")
        self.press("Yes, that's me!")
        self.sees("Hello,")
        return self

    def sign_in(self, username="head", *, sees="New tournament", remember=False):
        self.page.goto("/")
        self.press("I'm a teacher")
        self.fill("Username", username)
        self.fill("Password", PASSWORD)
        if remember:
            self.field("Remember this device").check()
        self.press("Sign in")
        self.sees(sees)
        return self

    def game_id(self):
        self.page.wait_for_url(re.compile("#/game/"))
        return self.page.url.rpartition("/")[2]

    def has_result(self):
        return self.page.get_by_text(self.words("See every roll")).is_visible()

    def keep_hinted(self):
        self.press("Hint")
        self.page.locator(".hinted").first.wait_for()
        self.page.locator(".hinted[aria-pressed=false]").evaluate_all(TAP_EACH)
        self.press("Keep")

    def sum_asked(self):
        """The answer to the sum that is waiting for one, or None."""
        for text in self.page.locator(
            ".question:is(.first, .second, .helped) .sum"
        ).all_inner_texts():
            first, *rest = terms = [*map(int, re.findall(r"[0-9]+", text.partition("=")[0]))]
            if "\N{MULTIPLICATION SIGN}" in text:
                return math.prod(terms)
            return sum(terms) if "+" in text else first - rest[0]
        return None

    def type_answer(self, value):
        self.page.keyboard.type(f"{value}\n")

    def warm_up(self, count):
        """Answer so many of a warm-up's sums rightly."""
        for _ in range(count):
            self.page.locator(".question.first").wait_for()
            self.type_answer(self.sum_asked())
            self.page.locator(".question.right").wait_for(state="detached")

    def make_a_move(self):
        """Answer any sum, or make a cautious move if one is on offer. The dice decide what is."""
        if (answer := self.sum_asked()) is not None:
            self.type_answer(answer)
        self.button("Go on").evaluate_all("(buttons) => buttons.forEach((each) => each.click())")
        ready = self.page.locator(".controls button[aria-disabled=false]")
        labels = "\n".join(ready.all_inner_texts())
        hint, bank = (in_language(self.language, each) for each in ("Hint", "Bank {points}"))
        if hint.search(labels):
            self.keep_hinted()
        elif labels:
            self.page.locator(".controls button").nth(1 if bank.search(labels) else 0).click()


def sit_down(ann, game):
    ann.page.goto(f"/#/game/{game['id']}")
    expect(ann.page.get_by_role("list", name="Scores")).to_be_visible()
    return f"games/{game['id']}/"


def play_out(*devices):
    """Take turns until every device shows the result."""
    give_up = time.monotonic() + 5 * PATIENCE_MS / 1000
    while not all(device.has_result() for device in devices):
        if time.monotonic() > give_up:
            raise StillWaiting("the game did not end")
        for device in devices:
            device.make_a_move()
        devices[0].page.wait_for_timeout(20)
