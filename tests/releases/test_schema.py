import json
import re

import pytest
from drf_spectacular.generators import SchemaGenerator
from packaging.version import Version

from tests.releases.breaks import find_breaks
from tests.support.stack import ROOT

LAST = max(
    ROOT.glob("tests/data/releases/*/openapi.json"), key=lambda each: Version(each.parent.name)
)


def whole(union):
    return union["allOf"][0]


@pytest.fixture(scope="module")
def schema_text():
    return json.dumps(SchemaGenerator().get_schema(public=True))


def test_the_changelog_lists_every_break_since_the_last_release(schema_text):
    """By the field or status that it is about, in a row that has an upgrade step."""
    unreleased = (ROOT / "CHANGELOG.md").read_text("utf-8").partition(f"\n## {LAST.parent.name}")[0]
    listed = " ".join(re.findall(r"^\| (.+) \| .+ \|$", unreleased, re.MULTILINE))

    def is_listed(found):
        name = re.findall(r"\w+", found.partition(": ")[0])[-1]
        return re.search(rf"\b{name}\b" if name.isdigit() else f"`{name}`", listed)

    breaks = find_breaks(json.loads(LAST.read_text()), json.loads(schema_text))

    assert [each for each in breaks if not is_listed(each)] == []


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda paths, _: paths.pop("/api/v1/me/"), "GET /api/v1/me/: is gone"),
        (lambda _, kinds: kinds["Die"]["properties"].pop("face"), "face: is gone"),
        (
            lambda _, kinds: whole(kinds["Move"])["required"].remove("at"),
            "at: changed in being required",
        ),
        (
            lambda _, kinds: whole(kinds["NewMoveRequest"])["required"].append("salt"),
            "salt: changed",
        ),
        (
            lambda _, kinds: whole(kinds["NewMoveRequest"])["properties"]["action"]["enum"].pop(),
            "less",
        ),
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
    whole(kinds["NewMoveRequest"])["properties"]["note"] = {"type": "string"}

    assert find_breaks(json.loads(schema_text), changed) == []
