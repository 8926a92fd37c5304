from tests.support.tournaments import RULES, in_an_hour
from tournaments.models import Tournament


def nexts(day):
    return [
        next(row["next"] for row in pupil.list("me/tournaments/") if row["id"] == day.id)
        for pupil in day.pupils
    ]


def test_a_knockout_tells_each_child_what_is_next(new_day):
    day = new_day(5, format="knockout", break_seconds=600, start=False)
    day.set_status(day.ids[2], "absent")
    assert nexts(day) == ["waiting", "waiting", "absent", "waiting", "waiting"]
    day.press("start")
    assert nexts(day) == ["bye", "bye", "absent", "playing", "playing"]
    day.play_round()
    assert nexts(day) == ["bye", "bye", "absent", "waiting", "out"]
    day.press("next-round")
    assert nexts(day) == ["playing", "bye", "out", "playing", "out"]
    day.press("cancel")
    assert nexts(day) == ["done"] * 5


def test_so_does_an_open_tournament(new_day):
    day = new_day(3, format="open", rounds=1, ends_at=in_an_hour())
    ann, ben, _ = day.pupils

    ann.play_out(ann.post(f"{day.path}games/"))
    ben.post(f"{day.path}games/")

    assert nexts(day) == ["done", "playing", "can_start"]


def test_a_child_far_down_a_large_field_learns_each_of_their_places(new_day, school, messages):
    league = school.organiser.post("competitions/", {"name": "League"})["id"]
    day = new_day(2, rounds=1, table_size=1, start=False, competition=league, division="Juniors")
    day.staff.post(f"{day.path}entrants/", {"players": school.add_bots(128)}, 200)
    day.press("start")
    for table in day.round()["tables"]:
        if table["players"][0] in day.ids:
            day.play(table, day.ids[1])
    new_day(2, start=False)

    draft, last = school.ann.list("me/tournaments/?current=true")

    assert (draft["rank"], draft["of"], draft["next"]) == (None, None, "waiting")
    assert (last["rank"], last["of"], last["points"]) == (130, 130, 0)
    assert last["in_class"] == {"name": "4A", "rank": 2, "of": 2}
    assert (
        last["in_division"]["name"],
        last["in_division"]["rank"],
        last["in_division"]["of"],
    ) == ("Juniors", 130, 130)
    [row] = school.ann.list(f"{day.path}standings/?player={school.ann.id}&year=4")
    assert (row["rank"], row["rank_within"], "student_id" in row) == (130, 2, False)


def test_of_a_leagues_dates_only_the_next_is_current(school):
    dates = [{"starts_at": in_an_hour(hours)} for hours in (1, 2, 3)]
    plan = {
        "name": "League",
        "settings": {"rules": RULES},
        "dates": dates,
        "divisions": [{"name": "A", "years": ["4"]}],
    }
    ids = school.organiser.post("competitions/", plan)["tournaments"]

    assert [row["id"] for row in school.ann.list("me/tournaments/")] == ids[::-1]
    assert [row["id"] for row in school.ann.list("me/tournaments/?current=true")] == ids[:1]


def test_a_tournament_that_was_called_off_is_news_for_half_a_day(new_day, school):
    new_day(2).press("cancel")
    [row] = school.ann.list("me/tournaments/?current=true")
    assert (row["status"], row["next"]) == ("cancelled", "done")

    Tournament.objects.update(ended_at=in_an_hour(-13))

    assert school.ann.list("me/tournaments/?current=true") == []


def test_a_long_competitions_name_leaves_room_for_the_division(school):
    divisions = [{"name": "Infants", "years": ["4"]}, {"name": "Juniors", "years": ["5"]}]
    plan = {"name": "L" * 100, "settings": {"rules": RULES}, "divisions": divisions}
    school.organiser.post("competitions/", plan)

    [row] = school.cleo.list("me/tournaments/")

    assert (len(row["name"]), row["name"][-10:]) == (100, "L: Juniors")
