import copy
import itertools
import re
from contextlib import contextmanager
from html import unescape
from urllib.parse import urljoin

from django.db import connection
from django.test import Client

from games import dice
from games.models.triggers import install_triggers
from mathpro.schools.models import Staff
from tests.support.api import Api

CLIMB = {"game": "climbup", "turns": 3}
RUMMY = {"game": "rummyup", "turns": 2, "take_over": True}


def fix_secrets(monkeypatch):
    """Games get the secrets 01 01 ..., 02 02 ... and so on, so that each run plays the same."""
    numbers = itertools.count(1)
    monkeypatch.setattr(dice, "new_secret", lambda: bytes([next(numbers)]) * 32)


def played(school, rules=CLIMB, players=None):
    game = school.organiser.start_game(players or [school.ann, school.ben], rules)
    return school.organiser.play_out(game)


def record_of(school, game):
    return school.organiser.get(f"games/{game['id']}/record/")


def sign_in(school, pupil, **options):
    """Use the pupil's card once more."""
    code = Api.signed_in(school.caller).get(f"players/{pupil.id}/card/")["code"]
    answer = Api().post("auth/login/", {"code": code, **options}, 200)
    device = Api(answer["token"], pupil.id)
    device.refresh_token = answer.get("refresh_token")
    return device


def sign_ins_of(school, pupil):
    """With a new token, since a test may have moved the clock on."""
    return Api.signed_in(school.caller).list(f"players/{pupil.id}/sign-ins/")


def paths(value, path=()):
    """The path to each value inside a JSON document, with the value."""
    if path:
        yield path, value
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from paths(inner, (*path, key))


def changed(document, path, *value):
    """A copy with one value replaced, or taken out if no value is given."""
    document = parent = copy.copy(document)
    for key in path[:-1]:
        parent[key] = copy.copy(parent[key])
        parent = parent[key]
    if value:
        parent[path[-1]] = value[0]
    else:
        del parent[path[-1]]
    return document


@contextmanager
def triggers_dropped():
    """What someone who holds the database can do."""
    with connection.cursor() as cursor:
        for table in "games_move", "games_roll":
            on = f"ON {table}" if connection.vendor == "postgresql" else ""
            cursor.execute(f"DROP TRIGGER {table}_is_final {on}")
    yield
    install_triggers(using="default")


def browser_of(staff):
    """A client that is signed in to /admin/, as an Api's member of staff or as a Staff."""
    client = Client()
    client.force_login(Staff.objects.get(id=staff.id))
    return client


def crawl(client, under="/admin/"):
    """The pages that `under` leads to, by address: one of any that differ only by ids."""
    pages, kinds, waiting = {}, set(), [under]
    while waiting:
        url = waiting.pop(0)
        kind = re.sub(r"[0-9a-f-]{36}|\d+", "N", url)
        if kind in kinds or re.search("[?&]o=", url) or "&" in url:
            continue
        kinds.add(kind)
        response = client.get(url, follow=True)
        assert response.status_code == 200, url
        pages[url] = response.getvalue().decode()
        for link in re.findall(r'<a href="([^"#]+)', pages[url]):
            if (path := urljoin(url, unescape(link))).startswith(under):
                waiting.append(path)
    return pages
