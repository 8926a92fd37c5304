"""What an organiser's home screen says about backups and the key."""

import pytest
from playwright.sync_api import expect

from tests.support.stack import PASSWORD

pytestmark = pytest.mark.processes
FINE = {"status": "ok", "last_made_at": "2027-01-14T08:15:00Z", "problem": None, "wrong_key": False}
WARNINGS = {
    "The last backup is old": {"status": "old"},
    "plug the drive in. No backup has been made": {
        "status": "failed",
        "problem": "no_folder",
        "last_made_at": None,
    },
    "Make some room there. The last good backup": {"status": "failed", "problem": "full"},
    "The server's log says why": {"status": "failed", "problem": "one from a later release"},
    "mathpro reissuecards": {"wrong_key": True},
}


def test_the_organiser_sees_the_last_backup_or_a_warning(device):
    phone, answer = device(), dict(FINE)
    phone.page.route("**/backup-status/", lambda route: route.fulfill(json=answer))
    phone.sign_in().sees("Last backup:")
    expect(phone.page.get_by_role("alert")).to_have_count(0)

    for words, changes in WARNINGS.items():
        answer.update(FINE | changes)
        phone.page.reload()

        expect(phone.page.get_by_role("alert")).to_contain_text(words)
        assert phone.fits()


def test_a_teachers_screen_does_not_ask(device, server):
    """The route would refuse, and `device` fails a test on any refusal."""
    server.head.post("staff/", {"username": "kim", "password": PASSWORD})

    device().sign_in("kim").sees("Add your pupils")
