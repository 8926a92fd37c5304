import json
from pathlib import Path

import pytest
from drf_spectacular.generators import SchemaGenerator

from tests.releases.breaks import find_breaks

RELEASED = sorted((Path(__file__).parents[1] / "data/releases").glob("*/openapi.json"))


@pytest.fixture(scope="module")
def schema_text():
    return json.dumps(SchemaGenerator().get_schema(public=True))


def test_the_api_still_serves_every_releases_clients(schema_text):
    assert RELEASED
    for released in RELEASED:
        assert find_breaks(json.loads(released.read_text()), json.loads(schema_text)) == []


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda paths, _: paths.pop("/api/v1/me/"), "GET /api/v1/me/: is gone"),
        (lambda _, kinds: kinds["Die"]["properties"].pop("face"), "face: is gone"),
        (lambda _, kinds: kinds["Move"]["required"].remove("at"), "at: changed in being required"),
        (lambda _, kinds: kinds["NewMoveRequest"]["required"].append("salt"), "salt: changed"),
        (lambda _, kinds: kinds["NewMoveRequest"]["properties"]["action"]["enum"].pop(), "less"),
        (
            lambda _, kinds: kinds["ClimbUpRulesRequest"]["properties"]["turns"].update(maximum=9),
            "less",
        ),
        (lambda _, kinds: kinds["Game"]["properties"]["round"].update(nullable=True), "null"),
    ],
)
def test_a_break_is_found(schema_text, change, named):
    changed = json.loads(schema_text)
    change(changed["paths"], changed["components"]["schemas"])

    assert named in " ".join(find_breaks(json.loads(schema_text), changed))


def test_additions_are_no_break(schema_text):
    changed = json.loads(schema_text)
    kinds = changed["components"]["schemas"]
    kinds["Game"]["properties"]["status"]["enum"].append("archived")
    kinds["NewMoveRequest"]["properties"]["note"] = {"type": "string"}

    assert find_breaks(json.loads(schema_text), changed) == []
