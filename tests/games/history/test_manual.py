"""Others write verifiers from docs/history.md, so its examples must be true."""

import hashlib
import hmac
import re
from pathlib import Path

from games import dice
from games.records.reader import read_record
from games.records.verifier import check_record
from games.rules.pieces import RUMMY_DICE

PAGE = (Path(__file__).parents[3] / "docs" / "history.md").read_text("utf-8")


def test_the_vectors_follow_from_the_scheme_and_match_the_servers_dice():
    given = dict(re.findall(r"^    (secret|commitment) +(\w{64})$", PAGE, re.MULTILINE))
    vectors = re.findall(r"\| `(\d+):(\w*)` \| `(\w+)` \| ([\d ]+) \|", PAGE)
    secret = bytes.fromhex(given["secret"])

    assert given["commitment"] == hashlib.sha256(secret).hexdigest() == dice.commit(secret)
    assert len(vectors) == 4
    for number, salt, start, shown in vectors:
        digest = hmac.digest(secret, f"{number}:{salt}".encode(), "sha256")
        faces = [int(face) for face in shown.split()]
        assert digest[:11].hex() == start
        assert faces == [(2 if id < 6 else 6) + digest[id] % 8 for id in range(11)]
        assert dice.throw(secret, int(number), salt, RUMMY_DICE) == dict(enumerate(faces))


def test_the_example_record_verifies():
    [example] = re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)

    state = check_record(read_record(example.encode()))

    assert (state.turn, state.seats[0].score) == (None, 9)
