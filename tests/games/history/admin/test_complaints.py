import re
from html import unescape
from urllib.parse import urljoin

from mathpro.schools.models import SignIn
from tests.games.history.helpers import played, sign_in
from tests.support.admin import page_of, words
from tests.support.dice import load_dice


def follow(browser, page, text):
    """The first link with this text."""
    address = re.search(f'<a href="([^"]+)">{text}</a>', browser.get(page).text)[1]
    return urljoin(page, unescape(address))


def test_a_games_page_leads_to_what_a_parent_may_have(school, head, operator):
    page = page_of(played(school))

    for browser in head, operator:
        report, record = (browser.get(follow(browser, page, text)) for text in ("Report", "Record"))

        assert "A game of ClimbUp: Ann Archer" in words(report)
        assert [seat["player"]["name"] for seat in record.json()["seats"]] == [
            "Ann Archer",
            "Player 2",
        ]
        assert "Baker" not in report.text + record.text


def test_they_are_offered_for_no_one_else(school, outsider, head):
    page, theirs = page_of(played(school)), page_of(played(outsider))
    school.teacher.delete(f"players/{school.ben.id}/")

    assert head.get(page).text.count(">Report<") == 1
    for kind in "report", "record":
        for id in school.ben.id, school.cleo.id, "ann", "":
            assert head.get(urljoin(page, f"../{kind}/?player={id}")).status_code == 404
        assert head.get(urljoin(theirs, f"../{kind}/?player={outsider.ann.id}")).status_code == 404


def test_each_move_shows_its_sign_in_which_leads_back_to_its_moves(school, head, monkeypatch):
    load_dice(monkeypatch, (3, 4))
    borrower = sign_in(school, school.ann)
    game = school.ann.start_game([school.ann, school.ben])
    for mover in school.ann, borrower, borrower, school.teacher:
        game = mover.move(game, "roll")["game"]
    SignIn.objects.filter(player=school.ann.id, number=1).delete()

    senders = re.findall(r"\d s (?:Ann Archer )?(.*?) Rolled", words(head.get(page_of(game))))

    assert senders == ["own card, sign-in unknown", *["own card, sign-in 2"] * 2, "hill-4A (staff)"]
    one = follow(head, page_of(game), "sign-in 2")
    assert follow(head, one, r"2 in game \w+").endswith("#move-2")
    theirs = words(head.get(follow(head, one, "All their sign-ins")))
    assert "Still open 2 in game" in theirs
    assert "Ben" not in theirs
