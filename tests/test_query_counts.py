"""Every list in the schema makes a fixed number of queries, however much it lists."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.reviews.models import Review
from mathpro.schools.models import ProviderLink
from tests.support.api import Api
from tests.support.messages import sweep
from tests.support.routes import WEBHOOK
from tests.support.schema import operations
from tests.support.sides import Side, play_a_cup
from tests.support.stack import PASSWORD
from tests.support.sums import answer, play_freely
from tests.support.tournaments import id_in, start_tournament

# Each includes the token's.
QUERIES = {
    "GET answers/": 5,
    "GET api-keys/": 2,
    "GET audit-log/": 2,
    "GET auth/links/": 2,
    "GET auth/providers/": 0,
    "GET classrooms/": 2,
    "GET classrooms/{id}/cards/": 6,
    "GET classrooms/{id}/days/": 6,
    "GET classrooms/{id}/facts/": 5,
    "GET classrooms/{id}/progress/": 8,
    "GET competitions/": 5,
    "GET competitions/{id}/class-standings/": 4,
    "GET competitions/{id}/standings/": 3,
    "GET cups/": 7,
    "GET cups/{id}/school-standings/": 4,
    "GET cups/{id}/standings/": 7,
    "GET district/schools/": 5,
    "GET district/staff/": 4,
    "GET fact-sets/": 1,
    "GET formats/": 1,
    "GET growth/": 8,
    "GET languages/": 0,
    "GET presets/": 1,
    "GET games/": 4,
    "GET games/{id}/moves/": 3,
    "GET me/tournaments/": 6,
    "GET mentions/": 2,
    "GET players/": 4,
    "GET players/cards/": 6,
    "GET players/{id}/sign-ins/": 4,
    "GET rolls/": 6,
    "GET staff/": 4,
    "GET tournaments/": 7,
    "GET tournaments/{id}/class-standings/": 3,
    "GET tournaments/{id}/entrants/": 3,
    "GET tournaments/{id}/rounds/": 3,
    "GET tournaments/{id}/skill-standings/": 6,
    "GET tournaments/{id}/standings/": 3,
    "GET webhooks/": 2,
    "GET webhooks/{id}/deliveries/": 3,
}

# These come from the code or the settings, so a bigger school does not lengthen them.
FIXED_LISTS = [
    "GET auth/providers/",
    "GET fact-sets/",
    "GET formats/",
    "GET languages/",
    "GET presets/",
]


def count_queries(school, side):
    """And the rows listed, for each route that answers with a page."""
    queries, rows = {}, {}
    # Otherwise a class's progress would first review the games that have just ended.
    Review.objects.update(counted=True)
    for name, operation in operations().items():
        if "page_size" in [each["name"] for each in operation.get("parameters", [])]:
            caller = side.caller_for(name)
            # The first report may have days of practice to work out.
            path = side.path(name).partition("?")[0]
            caller.get(path)
            with CaptureQueriesContext(connection) as made:
                rows[name] = len(caller.get(path)["results"])
            queries[name] = len(made)
    return queries, rows


def test_every_list_but_those_by_cursor_is_counted_on_request(school):
    side = Side(school, school.teacher, school.ann, school.class_4a)

    for name in QUERIES.keys() - {"GET rolls/", "GET answers/"}:
        caller, path = side.caller_for(name), side.path(name).partition("?")[0]
        assert caller.get(f"{path}?count=true&page_size=1")["count"] == len(caller.list(path)), name
        assert "count" not in caller.get(path), name


def test_every_list_makes_the_same_queries_at_any_size(school):
    head = school.organiser
    side = Side(school, school.teacher, school.ann, school.class_4a)
    given = [{"question": 0, "value": 1, "milliseconds": 900}]
    school.ann.post(f"warm-ups/{side.ids['warm_up']}/answers/", {"answers": given}, 200)
    few_queries, few_rows = count_queries(school, side)

    pupils = [school.add_pupil(f"Di {n}", "", school.class_4a).id for n in range(3)]
    head.post("staff/", {"username": "kim", "password": PASSWORD})
    path = start_tournament(head, [*pupils, school.ann, school.cleo, *school.add_bots(3)], rounds=3)
    heat = start_tournament(
        head, [*pupils, school.cleo], rounds=1, competition=side.ids["competition"]
    )
    sweep()
    head.play_out(head.list(f"games/?tournament={id_in(heat)}")[0])
    head.post("competitions/", {"name": "Shield"})
    for _ in range(2):
        sweep()
        for game in head.list(f"games/?status=playing&tournament={path.split('/')[1]}"):
            head.play_out(game)
    sweep()
    practice = play_freely([head], head.start_game([school.ann], {"game": "climbup", "turns": 20}))
    asked = [move for move in head.list(f"games/{practice['id']}/moves/") if move["sums"]]
    answer(school.ann, practice, *[(move["number"], 0, 1) for move in asked[:100]])
    for _ in range(2):
        again = Api(Api().post("auth/login/", {"code": side.ids["code"]}, 200)["token"])
        again.move(head.start_game([school.ann]), "roll")
    head.post("classrooms/", {"name": "6C"})
    head.post("api-keys/", {"name": "Backups"})
    head.post("webhooks/", WEBHOOK)
    side.lead.post("district/schools/", {"name": "Moor"})
    side.ids["cup"] = play_a_cup(side.lead, school, "4")["id"]
    ProviderLink.objects.create(staff_id=head.id, issuer="another", created_at=timezone.now())
    side.lead.post("district/staff/", {"username": "lee"})
    head.delete(f"players/{school.add_pupil('Shield').id}/")
    side.ids |= {"tournament": path.split("/")[1], "game": game["id"]}
    many_queries, many_rows = count_queries(school, side)

    assert [name for name in few_rows if many_rows[name] <= few_rows[name]] == FIXED_LISTS
    assert few_queries == many_queries == QUERIES
