import pytest
from django.core.management import CommandError

from mathpro.server.backups import lost_key
from tests.mathpro.server.backups.laptop import card_of, reissue, run, signs_in


def test_a_lost_key_is_noticed_and_one_command_mends_every_school(school, outsider, settings):
    assert lost_key.advice() is None
    assert "Every card works" in run("reissuecards")
    school.add_bots(1)
    settings.SECRET_KEY = "another"
    late = school.add_pupil("Di")
    working = card_of(school, late)
    assert "do not work: 6." in lost_key.advice()
    assert school.organiser.get("backup-status/")["wrong_key"]
    for path in f"players/{school.ann.id}/card/", f"classrooms/{school.class_4a.id}/cards/":
        assert school.organiser.get(path, 409)["code"] == "wrong_key"

    assert "Cards reissued: 6." in run("reissuecards")

    assert lost_key.advice() is None
    assert not school.organiser.get("backup-status/")["wrong_key"]
    assert signs_in(code=card_of(outsider, outsider.ann))
    assert signs_in(code=working)
    school.ann.get("me/", 401)
    assert "Cards reissued: 7." in run("reissuecards", "--all")
    assert not signs_in(code=working)


def test_a_restore_brings_back_a_lost_key(laptop, school, monkeypatch):
    laptop.back_up()
    code = reissue(school, school.ann)
    laptop.lose_key()
    assert "not this database's" in laptop.back_up("useless.zip")
    with monkeypatch.context() as patch:
        patch.setenv("MATHPRO_SECRET_KEY", "another")
        with pytest.raises(CommandError, match="Unset MATHPRO_SECRET_KEY"):
            laptop.restore()

    laptop.restore()

    assert signs_in(code=code)


def test_cards_reissued_under_a_new_key_outlast_a_backup_that_has_the_old_one(laptop, school):
    old = card_of(school, school.ann)
    laptop.back_up()
    laptop.lose_key()
    run("reissuecards")
    new = card_of(school, school.ann)

    laptop.restore()

    assert (signs_in(code=old), signs_in(code=new)) == (False, True)
