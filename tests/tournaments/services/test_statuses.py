def set_all(caller, day, players, status, answer=200):
    return caller.patch(f"{day.path}entrants/", {"players": players, "status": status}, answer)


def test_those_withdrawn_before_the_start_are_in_no_draw_count_or_standing(new_day):
    day = new_day(24, format="round_robin", start=False)
    assert set_all(day.staff, day, day.ids[2:22], "withdrawn") == {"changed": 20}
    assert (day.show("rounds"), len(day.staff.list(f"{day.path}standings/"))) == ((3,), 4)

    day.press("start")
    back = day.staff.patch(f"{day.path}entrants/{day.ids[5]}/", {"status": "active"}, 409)
    day.play_to_the_end()

    rows = day.staff.list(f"{day.path}standings/")
    assert (back["code"], day.show("rounds")) == ("already_started", (3,))
    assert [(row["points"], row["games"]) for row in rows] == [(3, 3), (2, 3), (1, 3), (0, 3)]


def test_where_late_entry_is_allowed_they_can_still_come_back(new_day):
    day = new_day(3, start=False)
    day.set_status(day.ids[2], "withdrawn")
    day.press("start")

    day.set_status(day.ids[2], "active")
    day.play_round()

    assert day.seated() == set(day.ids)


def test_the_disqualified_are_unseated_and_last_and_their_opponents_keep_their_points(new_day):
    day = new_day(4, format="swiss", rounds=2, break_seconds=600)
    day.play_round()
    before = day.standings("points")

    day.set_status(day.ids[0], "disqualified")
    assert (day.standings("points"), day.standings("rank")[0]) == (before, 4)
    assert day.standings("status") == ["disqualified", "active", "active", "active"]
    day.press("next-round")

    assert day.ids[0] not in day.seated()


def test_disqualifying_after_the_end_counts_at_once_and_can_be_undone(new_day, school):
    day = new_day(3, rounds=1)
    day.play_round()
    entry = f"{day.path}entrants/{day.ids[0]}/"

    day.staff.patch(entry, {"status": "disqualified"})
    assert (day.show("status"), day.standings("rank")) == (("finished",), [3, 1, 1])
    assert [row["entrants"] for row in day.staff.list(f"{day.path}class-standings/")] == [1, 1]
    for caller in school.ann, school.teacher:
        caller.patch(entry, {"status": "active"}, 403)
    day.staff.patch(entry, {"status": "active"})

    assert day.standings("rank") == [1, 2, 2]


def test_one_disqualified_before_the_start_is_in_no_draw_and_still_last(new_day):
    day = new_day(3, format="knockout", start=False)
    day.set_status(day.ids[0], "disqualified")
    day.press("start")
    day.play_round()

    assert (day.show("status", "rounds"), day.standings("rank")) == (("finished", 1), [3, 1, 2])


def test_leaving_the_school_does_not_lift_a_disqualification(new_day):
    day = new_day(3, rounds=1)
    day.set_status(day.ids[0], "disqualified")

    day.staff.patch(f"players/{day.ids[0]}/", {"status": "left"})
    day.play_round()

    assert day.standings("status")[0] == "disqualified"


def test_many_at_once_is_all_or_nothing(new_day, school):
    day = new_day(3)
    stranger = school.add_pupil("Di").id

    set_all(day.staff, day, [*day.ids, stranger], "absent", 400)
    set_all(school.teacher, day, day.ids, "absent", 403)
    assert day.statuses() == ["active"] * 3

    assert [set_all(school.teacher, day, day.ids[:2], "absent")["changed"] for _ in "12"] == [2, 0]


def test_closed_entries_leave_other_teachers_only_the_register(new_day, school):
    day = new_day(2, start=False, teachers_may_enter=False)
    entry = f"{day.path}entrants/{school.ann.id}/"

    school.other_teacher.post(f"{day.path}entrants/", {"players": [school.cleo.id]}, 403)
    school.teacher.delete(entry, 403)
    school.teacher.patch(entry, {"status": "withdrawn"}, 403)

    assert school.teacher.patch(entry, {"status": "absent"})["status"] == "absent"
