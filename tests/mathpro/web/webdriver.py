"""Firefox and WebKit as Debian builds them, which Playwright cannot drive, through WebDriver."""

import shutil
import signal
from contextlib import contextmanager

import httpx

from tests.support.stack import free_port, need, wait_for

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
ENTER = "\ue007"
# The page moved on between finding an element and using it.
TOO_LATE = ("stale element reference", "no such element")


class Refused(Exception):
    pass


class Window:
    """The few commands of https://www.w3.org/TR/webdriver2/ that a game needs."""

    def __init__(self, http, capabilities):
        self.http, self.path = http, "/session"
        wait_for(lambda: http.get("/status").is_success)
        self.path += "/" + self.send("", capabilities={"alwaysMatch": capabilities})["sessionId"]

    def send(self, command, **body):
        response = self.http.post(f"{self.path}{command}", json=body)
        value = response.json()["value"]
        if response.is_error:
            raise Refused(value["error"], value["message"])
        return value

    def open(self, url):
        self.send("/url", url=url)

    def run(self, function, *arguments):
        return self.send(
            "/execute/sync", script=f"return ({function})(...arguments)", args=arguments
        )

    def text(self):
        return self.run("() => document.body.innerText")

    def click(self, element):
        """Gives whether it was still there. It fails if something else covers the element."""
        try:
            self.send(f"/element/{element[ELEMENT]}/click")
        except Refused as refusal:
            if refusal.args[0] not in TOO_LATE:
                raise
            return False
        return True

    def type(self, text):
        keys = [{"type": way, "value": key} for key in text for way in ("keyDown", "keyUp")]
        self.send("/actions", actions=[{"type": "key", "id": "keyboard", "actions": keys}])


def program(name):
    found = shutil.which(name)
    need(found, name)
    return found


def firefox(port):
    binary = shutil.which("firefox-esr") or program("firefox")
    # With no names to look up, it cannot call home.
    prefs = {"network.proxy.type": 0, "network.dns.disabled": True}
    options = {"binary": binary, "args": ["-headless"], "prefs": prefs}
    command = program("geckodriver"), "--port", port, "--websocket-port", free_port()
    return command, {"moz:firefoxOptions": options}


def webkit(port):
    driver = program("WebKitWebDriver"), f"--port={port}"
    screen = program("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1280x1024x24"
    return (*screen, *driver), {"proxy": {"proxyType": "direct"}}


@contextmanager
def window_of(browser, stack):
    """The driver and its browser are the stack's processes, and keep their files in its folder."""
    port, name = free_port(), browser.__name__
    command, capabilities = browser(port)
    home = stack.folder / name
    home.mkdir()
    stack.spawn(name, "env", f"HOME={home}", f"TMPDIR={home}", *command)
    try:
        address = f"http://127.0.0.1:{port}"
        with httpx.Client(base_url=address, timeout=120, trust_env=False) as http:
            window = Window(http, capabilities)
            try:
                yield window
            finally:
                http.delete(window.path)
    finally:
        stack.stop(name, signal.SIGTERM)
