"""Fixtures and helpers for the tests of /admin/."""

import re
from html import unescape

import pytest
from django.contrib import admin

from mathpro.schools.models import Staff
from tests.games.history.helpers import (
    browser_of,
    played,
)
from tests.support.stack import PASSWORD
from tests.support.tournaments import draft_tournament

LISTS = [f"/admin/{m._meta.app_label}/{m._meta.model_name}/" for m in admin.site._registry]


@pytest.fixture
def head(school):
    return browser_of(school.organiser)


@pytest.fixture
def operator(db):
    return browser_of(Staff.objects.create_superuser("operator", PASSWORD))


def words(response):
    assert response.status_code == 200
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def page_of(game):
    return f"/admin/games/game/{game['id']}/change/"


def fill(school, name="Cup"):
    """A row or more for every list."""
    draft_tournament(school.organiser, [school.ann, school.ben], name=name)
    school.organiser.post("competitions/", {"name": name})
    return played(school)
