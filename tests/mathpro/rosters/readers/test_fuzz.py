import random

import pytest

from mathpro.core.errors import Refusal
from mathpro.rosters.services.refusals import as_refusals
from tests.mathpro.rosters.helpers import DATA, SAMPLES, read
from tests.support.roster_files import unzipped, zipped

ROUNDS = 150
PIECES = [
    *(b'"', b",", b";", b"\t", b"\r", b"\n", b"\0", b" ", b"\xff\xfe", b"\x81", b"(", b"-1"),
    *(b"Name", b"Class: ", b"1e999", b"nan", b"9" * 30, b"<", b"/>", b"_x0000_", b"\xe2\x80\x8b"),
]


def mutate(chance, data):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at, other = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        new = chance.choice([b"", chance.randbytes(1), chance.choice(PIECES), data[other:][:30]])
        data[at : at + chance.choice([0, 1, 1, 2, 8, 60])] = new
    return bytes(data)


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_damaged_file_gives_pupils_or_a_refusal(sample):
    chance = random.Random(sample)
    data = (DATA / sample).read_bytes()
    # A zip's checksums would stop most damage from reaching what is inside it.
    parts = unzipped(data) if data.startswith(b"PK") else {}
    outcomes = set()
    for _ in range(ROUNDS):
        if parts and chance.random() < 0.7:
            name = chance.choice(sorted(parts))
            content = zipped(parts | {name: mutate(chance, parts[name])})
        else:
            content = mutate(chance, data)
        try:
            with as_refusals():
                roster = read(content)
        except Refusal as refusal:
            has_reason = refusal.params.get("reason") != "bad_roster"
            outcomes.add((refusal.status, has_reason and refusal.detail.endswith(".")))
            continue
        outcomes.add("read")
        assert all(notice.code for notice in roster.warnings.notices())
        for entry in roster.entries:
            assert entry.first_name
            for text in (entry.first_name, entry.last_name, entry.student_id, entry.classroom):
                assert len(text) <= 100
                assert all(sign >= " " for sign in text)
    assert outcomes - {(413, True)} == {"read", (400, True)}
