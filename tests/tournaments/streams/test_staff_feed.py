import pytest

from tests.support.streams import listen, parse_events
from tests.support.tournaments import draft_tournament


def news(feed):
    return list(parse_events(feed.catch_up().decode().splitlines()))


def test_it_sends_how_things_stand_and_then_only_what_changed(new_day):
    day = new_day(4, table_size=2, rounds=2)
    feed = day.staff.request("GET", f"{day.path}stream/").feed
    assert [event.name for event in news(feed)] == ["table", "table", "tournament"]
    assert (news(feed), feed.agrees_with(feed.survey([feed]))) == ([], True)

    day.play(day.round()["tables"][1])

    assert not feed.agrees_with(feed.survey([feed]))
    [table] = [event.data for event in news(feed) if event.name == "table"]
    assert table == day.round()["tables"][1] | {"round": 1}
    assert table["status"] == "finished"


@pytest.mark.processes
def test_a_teacher_follows_a_whole_tournament_on_it(stack):
    head = stack.start()
    bots = [head.post("players/", {"first_name": name, "bot": "steady"})["id"] for name in "AB"]
    path, tables = draft_tournament(head, bots, rounds=2), {}

    with listen(stack.origin, f"{path}stream/", head.token) as events:
        assert next(events).data["status"] == "draft"
        head.post(f"{path}start/", status=202)
        for name, _, data in events:
            if name == "table":
                tables[data["round"]] = data["status"]
            elif data["status"] == "finished":
                break

    assert tables == {1: "finished", 2: "finished"}
