import json

import pytest
from jsonschema import Draft202012Validator

from games.records.reader import BadRecord, read_record
from games.records.schema import SCHEMA
from tests.games.history.helpers import changed
from tests.support.stack import ROOT

RELEASED = json.loads((ROOT / "tests/data/releases/1.0/record.json").read_text("utf-8"))


def test_the_published_schema_is_the_verifiers_and_fits_a_released_record():
    published = json.loads((ROOT / "docs/record.schema.json").read_text("utf-8"))

    assert published == SCHEMA
    Draft202012Validator.check_schema(published)
    Draft202012Validator(published).validate(RELEASED)


@pytest.mark.parametrize(
    ("path", "value", "says"),
    [
        (
            ("moves", 1, "score"),
            [1.0],
            "At move 2, the record has 1.0 for `score`, which must be a whole number.",
        ),
        (("moves", 0, "at"), ["2026-03-14T09:30"], "which must be a time with its zone."),
        (("moves", 0, "roll", "salt"), ["ab\n"], "for `roll.salt`, which must be up to 64"),
        (("moves", 0, "by"), [], "At move 1, the record has no `by`."),
        (("moves", 0), [7], "The record has 7 for `moves[0]`, which must be an object."),
        (("seats", 0, "player", "id"), [], "The record has no `seats[0].player.id`."),
    ],
)
def test_a_misshapen_record_is_told_where(path, value, says):
    with pytest.raises(BadRecord) as caught:
        read_record(json.dumps(changed(RELEASED, path, *value)).encode())

    assert says in str(caught.value)
