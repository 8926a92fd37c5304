import os
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from urllib.parse import urljoin, urlsplit

import httpx
import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

from tests.district.helpers import draft_cup, play_cup, sign_in_to_admin, wait_for_port
from tests.support.admin import LISTS
from tests.support.routes import ROUTES, WEBHOOK
from tests.support.stack import PASSWORD, free_port, wait_for
from tests.support.streams import listen
from tests.support.tournaments import draft_tournament

pytestmark = [pytest.mark.processes, pytest.mark.district]

# What the manual says that it needs.
ONE_WEB_PROCESS = 15
# A quiet pooler tends to hand a client the same connection again, which would hide any reliance on
# it. Wiping the session after every transaction makes each such fault show at once.
CONFIGURATION = """
[databases]
* = {server}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = {mode}
default_pool_size = {size}
server_reset_query = DISCARD ALL
server_reset_query_always = 1
"""


@pytest.fixture
def pooled(district, program):
    return behind_pgbouncer(district, program("pgbouncer"), mode="transaction", size=4)


def behind_pgbouncer(district, pgbouncer, **pool):
    """Every process reaches PostgreSQL through PgBouncer."""
    port = free_port()
    server = " ".join(
        f"{name}={value}"
        for name, value in conninfo_to_dict(district.postgres_url).items()
        if name in ("host", "port", "user", "password")
    )
    file = district.folder / "pgbouncer.ini"
    file.write_text(CONFIGURATION.format(server=server, port=port, **pool))
    not_as_root = ["--user", "nobody"] if os.geteuid() == 0 else []
    district.spawn("pgbouncer", pgbouncer, *not_as_root, file)
    wait_for_port(district, "pgbouncer", port)
    url = urlsplit(district.env["DATABASE_URL"])
    district.env["DATABASE_URL"] = url._replace(netloc=f"any@127.0.0.1:{port}").geturl()
    return district


def test_statements_are_prepared_only_on_a_direct_connection(pooled):
    count = "SELECT count(*) FROM pg_prepared_statements"
    ask = f"from mathpro.core import sql; print([sql.run('{count}', []) for _ in range(3)][-1])"

    for url, prepared in (pooled.postgres_url, 1), (pooled.env["DATABASE_URL"], 0):
        assert f"[({prepared},)]" in pooled.run("shell", "-c", ask, DATABASE_URL=url).stdout


def test_a_tournament_plays_and_every_report_opens(pooled):
    # Django sets the time zone once for each connection, so the pooler has to carry it.
    with psycopg.connect(pooled.postgres_url) as direct:
        direct.execute(f"ALTER DATABASE {pooled.database} SET timezone = 'Pacific/Auckland'")
    pooled.run("migrate").check_returncode()
    pooled.found_school()
    head = pooled.start_founded()
    path, players = draft_cup(head)

    play_cup(head, path, players)

    check_api(pooled, head, path, players[0])
    check_admin(pooled, head, players[0])
    pooled.run("verify", "--all").check_returncode()
    pooled.run("dumpdata").check_returncode()
    for process in "web", "worker", "beat":
        assert not re.search("Traceback|ERROR|wait for the database", pooled.log(process))


def test_too_small_a_pool_in_session_mode_fails_visibly(district, program):
    district.copy_school()
    behind_pgbouncer(district, program("pgbouncer"), mode="session", size=ONE_WEB_PROCESS)
    district.start_redis()
    district.start_web()
    head = district.sign_in(username="head", password=PASSWORD)
    ann = head.post("players/", {"first_name": "Ann"})["id"]
    games = [head.start_game([ann]) for _ in range(24)]

    def roll(game):
        body = {"action": "roll", "version": 0}
        return head.request("POST", f"games/{game['id']}/moves/", body).status_code

    def roll_all():
        with ThreadPoolExecutor(len(games)) as threads:
            return set(threads.map(roll, games))

    def health():
        return httpx.get(f"{district.origin}/healthz", trust_env=False, timeout=30).status_code

    with ExitStack() as others:
        # Other processes take the rest of the pool, and then what the threads for moves lose.
        url = district.env["DATABASE_URL"]
        for _ in range(ONE_WEB_PROCESS):
            other = others.enter_context(closing(psycopg.connect(url)))
            other.pgconn.send_query(b"SELECT 1")
        with psycopg.connect(district.postgres_url, autocommit=True) as direct:
            direct.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
                " WHERE datname = %s AND query ~ 'json_to_recordset'",
                [district.database],
            )

        assert roll_all() == {503}
        wait_for(lambda: health() == 503)
        assert "its pool is too small" in district.log("web")

    wait_for(lambda: roll_all() <= {200, 201})
    wait_for(lambda: health() == 200)


def check_api(stack, head, path, ann):
    """Every route that can be read, so that a new report is covered as soon as it has a route."""
    tournament = head.get(path)
    finished = head.list(f"games/?player={ann}")[0]["id"]
    playing = head.start_game([ann], {"game": "climbup", "turns": 2}, coach="advice")
    wait_for(lambda: head.http.get(f"games/{finished}/review/").status_code == 200)
    ids = {"games": finished, "players": ann, "tournaments": tournament["id"]}
    ids |= {noun: head.list(f"{noun}/")[0]["id"] for noun in ("audit-log", "staff", "classrooms")}
    league = {
        "name": "League",
        "settings": {"rules": tournament["rules"]},
        "divisions": [{"name": "All", "classrooms": [ids["classrooms"]]}],
    }
    ids["competitions"] = head.post("competitions/", league)["id"]
    ids["api-keys"] = head.post("api-keys/", {"name": "Script"})["id"]
    ids["webhooks"] = head.post("webhooks/", WEBHOOK)["id"]
    head.post(f"webhooks/{ids['webhooks']}/test/", status=202)
    wait_for(lambda: head.list(f"webhooks/{ids['webhooks']}/deliveries/")[0]["attempts"])
    knockout = draft_tournament(head, [ann], format="knockout")
    pupil = stack.sign_in(code=head.get(f"players/{ann}/card/")["code"])
    founding = "createdistrict", "North", "--username", "lead", "--school", "Hill"
    assert stack.run(*founding, MATHPRO_PASSWORD=PASSWORD).returncode == 0
    lead = stack.sign_in(username="lead", password=PASSWORD)
    cup = league | {"divisions": [{"name": "All", "years": ["4"]}]}
    ids["cups"] = lead.post("cups/", cup)["id"]
    for noun in "district/schools", "district/staff":
        ids[noun] = lead.list(f"{noun}/")[0]["id"]
    for route in (route.removeprefix("GET ") for route in ROUTES if route.startswith("GET ")):
        is_live = route.endswith(("odds/", "advice/"))
        url = route.format(
            id=playing["id"] if is_live else ids.get(route.partition("/{")[0]),
            player_id=ann,
            number=1,
            board_key=tournament["board_key"],
        )
        url = f"{knockout}bracket/" if url.endswith("bracket/") else url
        reader = pupil if route.startswith(("me/", "games/{id}/answers/")) else head
        reader = lead if route.startswith("district/") else reader
        if url.endswith("stream/"):
            with listen(stack.origin, url, reader.token) as events:
                assert next(events)
        else:
            query = {"player": ann} if url.endswith("report/") else None
            assert reader.http.get(url, params=query).is_success, url
    for report in "standings", "class-standings", "skill-standings":
        assert head.http.get(f"{path}{report}/?format=csv").is_success
    rolls = head.list("rolls/")
    assert len(head.http.get("rolls/?format=csv").text.splitlines()) == 1 + len(rolls)
    assert head.get("fairness/")["rolls"] == len(rolls) > 0
    assert head.get(f"fairness/?player={ann}")["luck"]
    # A lost time zone would put it out by half a day.
    created = datetime.fromisoformat(head.get(f"games/{playing['id']}/")["created_at"])
    assert abs(created - datetime.now(UTC)) < timedelta(hours=6)


def check_admin(stack, head, ann):
    sign_in_to_admin(head.http, stack.origin)
    pages = ["/admin/", "/admin/games/roll/fairness/", f"/admin/games/roll/fairness/?player={ann}"]
    pages += LISTS
    for page in pages:
        response = head.http.get(stack.origin + page, follow_redirects=True)
        assert response.status_code == 200, page
        assert "login" not in response.url.path
        # A list leads on to its first row, and a row to each of its forms.
        if page in LISTS:
            pages += re.findall(rf'href="({page}[^/"]+/change/)', response.text)[:1]
        elif page.endswith("/change/"):
            pages += [urljoin(page, to) for to in re.findall(r'href="(../do/[^"]+)', response.text)]
    assert any("/do/" in page for page in pages)
