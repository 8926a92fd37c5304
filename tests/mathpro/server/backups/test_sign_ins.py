import pytest

from mathpro.schools.models import SignIn
from mathpro.server.backups import archives, databases
from tests.games.history.helpers import sign_in, sign_ins_of

pytestmark = pytest.mark.usefixtures("laptop")


def test_a_restore_keeps_the_sign_ins_begun_and_ended_since_the_backup(laptop, school):
    laptop.back_up()
    school.ann.post("auth/logout/", status=204)
    ann = sign_in(school, school.ann)
    sign_in(school, ann)
    SignIn.objects.filter(number=3).delete()
    before = sign_ins_of(school, ann)

    for _ in range(2):
        laptop.restore()
        assert sign_ins_of(school, ann) == before

    ann.move(ann.start_game([ann]), "roll")
    sign_in(school, ann)
    after = [(each["number"], len(each["games"])) for each in sign_ins_of(school, ann)]
    assert after == [(4, 0), (2, 1), (1, 0)]


def test_two_laptops_that_gave_out_one_number_keep_both_sign_ins(laptop, school):
    laptop.back_up("old.zip")
    at_school = sign_in(school, school.ann)
    at_school.move(at_school.start_game([school.ann]), "roll")
    laptop.back_up()
    databases.copy(archives.unpack(laptop.folder / "old.zip", laptop.folder), databases.embedded())
    on_the_spare = sign_in(school, school.ann)

    laptop.restore()

    assert [
        (each["number"], each["ended_at"] is None, len(each["games"]))
        for each in sign_ins_of(school, school.ann)
    ] == [(3, True, 0), (2, False, 1), (1, True, 0)]
    on_the_spare.get("me/")
    at_school.get("me/", 401)
