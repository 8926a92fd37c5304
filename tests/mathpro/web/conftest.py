import secrets
from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import sync_playwright

from tests.mathpro.web.devices import HOST, PHONE, Device, launch
from tests.mathpro.web.servers import operator_of, replace_school, serving

_while_browsing = ExitStack()
_IS_NEEDED_NEXT = pytest.StashKey()


@cache
def _chromium():
    with ExitStack() as started:
        chromium = launch(started.enter_context(sync_playwright()))
        _while_browsing.push(started.pop_all())
    _while_browsing.callback(_chromium.cache_clear)
    return chromium


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown(item, nextitem):
    item.config.stash[_IS_NEEDED_NEXT] = bool(nextitem) and "browser" in nextitem.fixturenames


@pytest.fixture(scope="module")
def browser(pytestconfig):
    """Chromium passes from file to file, until one does not need it.

    It cannot last the session, since Playwright's event loop makes Django refuse queries.
    """
    chromium = _chromium()
    yield chromium
    for left_open in chromium.contexts:
        left_open.close()
    if not pytestconfig.stash[_IS_NEEDED_NEXT]:
        _while_browsing.close()


@pytest.fixture(scope="session")
def _shared_server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("shared")) as stack, operator_of(stack) as operator:
        yield stack, operator


@pytest.fixture(scope="module")
def server(request, tmp_path_factory):
    """Each file gets an empty school: on a shared server, unless it is marked `own_server`."""
    if request.node.get_closest_marker("own_server"):
        with serving(tmp_path_factory.mktemp("server")) as stack:
            yield stack
    else:
        stack, operator = request.getfixturevalue("_shared_server")
        yield stack
        replace_school(stack, operator)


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


@pytest.fixture
def pupil(server, device):
    """Signs a new pupil of one new class in on a device, which gets their `id` and `code`."""
    classroom = server.head.post("classrooms/", {"name": secrets.token_hex(4)})["id"]

    def enrol(name="Ann", *, sign_in=True, **options):
        made = server.head.post("players/", {"first_name": name, "classroom": classroom})
        opened = device(**options)
        opened.id, opened.code = made["id"], server.head.get(f"players/{made['id']}/card/")["code"]
        return opened.scan(opened.code) if sign_in else opened

    return enrol


@pytest.fixture
def pupils(server):
    """Ann and Ben, with their cards, in a class of their own."""
    head = server.head
    room = head.post("classrooms/", {"name": f"Class {secrets.token_hex(4)}"})["id"]
    made = [head.post("players/", {"first_name": n, "classroom": room}) for n in ("Ann", "Ben")]
    return [each | head.get(f"players/{each['id']}/card/") for each in made]
