import json
import shutil
import signal
import sqlite3
import sys
from contextlib import closing

import psycopg
import pytest

from tests.releases.test_stored import cut_to
from tests.support.stack import PASSWORD, ROOT, Stack, need_postgresql, wait_for

pytestmark = [pytest.mark.processes, pytest.mark.district]

RELEASE = ROOT / "tests/data/releases/1.0"
# Runs the command, and reports the most memory that its Python objects ever took.
MEASURED = """
import tracemalloc
from django.core.management import call_command
call_command("migrate")
tracemalloc.start()
call_command("copyfromsqlite")
print(tracemalloc.get_traced_memory()[1])
"""


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    """A stopped laptop, with tournaments of every format and a game in progress."""
    need_postgresql()
    with Stack(tmp_path_factory.mktemp("laptop")) as stack:
        stack.run("restore", RELEASE / "backup.zip").check_returncode()
        stack.run("migrate").check_returncode()
        yield stack


@pytest.fixture
def source(laptop, district):
    """The laptop's database, in a copy of its data folder that the district now uses."""
    shutil.copytree(laptop.folder / "data", district.folder / "data")
    return district.folder / "data/mathpro.sqlite3"


def alter(source, script):
    with closing(sqlite3.connect(source)) as database:
        database.executescript(script)


def ask(district, query):
    with psycopg.connect(district.env["DATABASE_URL"]) as connection:
        answer = connection.execute(query)
        return answer.fetchall() if answer.description else None


def tables_in(district):
    return ask(district, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")


def copy(district, *arguments, **env):
    done = district.run("copyfromsqlite", *arguments, **env)
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(district, *arguments, **env):
    done = district.run("copyfromsqlite", *arguments, **env)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr, done.stderr
    return done.stderr


def test_a_school_carries_on_in_postgresql(district, source, tmp_path):
    alter(source, "UPDATE sqlite_sequence SET seq = 70000 WHERE name = 'games_move'")
    before = source.read_bytes()
    key = source.with_name("secret-key").read_text()
    district.env |= {"MATHPRO_DATA_DIR": str(tmp_path / "other"), "MATHPRO_SECRET_KEY": key}

    assert "every value matches" in copy(district, source.parent)

    assert source.read_bytes() == before
    assert "already has a school" in refusal(district, source)
    district.start_redis()
    district.start_web()
    head = district.sign_in(username="head", password=PASSWORD)
    answers = json.loads((RELEASE / "answers.json").read_text())
    for path, released in answers.items():
        assert cut_to(head.get(path), released, RELEASE.name) == released, path
    [card] = (answer for path, answer in answers.items() if path.endswith("card/"))
    assert district.sign_in(code=card["code"]).get("me/")
    [playing] = head.list("games/?status=playing")
    assert head.play_out(playing)["status"] == "finished"
    district.run("verify", "--all").check_returncode()
    assert ask(district, "SELECT min(id) FROM games_move WHERE id > 60000") == [(70001,)]
    for table, column, sequence in ask(
        district,
        "SELECT table_name, column_name, pg_get_serial_sequence(table_name, column_name) "
        "FROM information_schema.columns WHERE is_identity = 'YES'",
    ):
        is_ahead = f"SELECT nextval('{sequence}') > coalesce(max({column}), 0) FROM {table}"
        assert ask(district, is_ahead) == [(True,)], table
    with pytest.raises(psycopg.IntegrityError, match="never changed"):
        ask(district, "UPDATE games_move SET points = 1")
    with pytest.raises(psycopg.errors.ForeignKeyViolation):
        ask(district, "DELETE FROM schools_school")


def test_awkward_values_arrive_exactly_in_a_database_that_was_already_migrated(district, source):
    alter(
        source,
        r"""
        UPDATE schools_school SET name = 'a\N' || char(9, 10) || 'ë😀',
            created_at = '2026-03-29 01:30:00.000001';
        UPDATE schools_auditentry SET details = 'null';
        UPDATE games_game SET clock = '{"b": 1e23, "a": 0.1}', last_move = NULL;
        UPDATE tournaments_tournament SET break_left = 1000001;
        UPDATE tournaments_standing SET points = 0.1 + 0.2;
        INSERT INTO core_pulse VALUES ('a', '2026-01-01 00:00:00'), ('B', '2026-01-01 00:00:00');
        """,
    )
    district.run("migrate").check_returncode()

    copy(district)

    [(name, created)] = ask(district, "SELECT name, created_at FROM schools_school")
    assert (name, created.timestamp()) == ("a\\N\t\në😀", 1774747800.000001)
    for query, value in {
        "details::text FROM schools_auditentry": "null",
        "last_move IS NULL FROM games_game": True,
        "break_left::text FROM tournaments_tournament": "00:00:01.000001",
        "points FROM tournaments_standing": 0.1 + 0.2,
    }.items():
        assert ask(district, f"SELECT DISTINCT {query}") == [(value,)]


def test_a_killed_copy_leaves_the_source_whole_and_can_be_repeated(district, source):
    before = source.read_bytes()
    district.run("migrate").check_returncode()
    with psycopg.connect(district.env["DATABASE_URL"]) as holder:
        # Stops the copy part of the way through, until this connection's lock is let go.
        ask(
            district,
            "CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS "
            "$$ BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END $$; "
            "CREATE TRIGGER hold AFTER INSERT ON games_roll EXECUTE FUNCTION hold()",
        )
        holder.execute("SELECT pg_advisory_lock(1)")
        district.spawn("copy", sys.executable, ROOT / "manage.py", "copyfromsqlite")
        wait_for(lambda: "games_move" in district.log("copy"))
        district.stop("copy", signal.SIGKILL)

    assert source.read_bytes() == before
    assert ask(district, "SELECT count(*) FROM schools_school") == [(0,)]
    copy(district)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        # PostgreSQL drops the spaces that do not fit, and says nothing.
        ("UPDATE schools_school SET name = printf('%-101s', 'Hill')", "differs in name, at row 1"),
        (
            "UPDATE schools_player SET alias = printf('%101s', id)",
            "schools_player cannot be copied",
        ),
        ("DELETE FROM schools_classroom", "points at one that is missing"),
        ("CREATE TABLE notes (text)", "not MathPro's: notes"),
        ("UPDATE django_migrations SET name = '9999' WHERE id = 1", "later release"),
        ("DELETE FROM django_migrations WHERE app = 'sessions'", "earlier release"),
    ],
)
def test_a_copy_that_would_not_be_exact_leaves_nothing(district, source, damage, message):
    alter(source, damage)

    assert message in refusal(district)
    assert tables_in(district) == []


def test_mistakes_are_explained(district, source):
    assert "No login card would work" in refusal(district, MATHPRO_SECRET_KEY="another")
    assert "Set DATABASE_URL" in refusal(district, DATABASE_URL="")
    assert "There is no database" in refusal(district, "missing")
    assert "cannot be read" in refusal(district, RELEASE / "backup.zip")
    with closing(sqlite3.connect(source)) as idle_server:
        idle_server.execute("SELECT count(*) FROM schools_school").fetchall()
        assert "Stop its server" in refusal(district)
    ask(district, "CREATE TABLE payroll ()")
    assert "not MathPro's: payroll" in refusal(district)
    assert tables_in(district) == [("payroll",)]


def test_a_table_is_never_held_in_memory(district, source):
    rows, row_bytes = 30_000, 2000
    alter(
        source,
        f"""
        WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {rows})
        INSERT INTO django_session SELECT n, printf('%{row_bytes}d', n), '2026-01-01 00:00:00'
        FROM numbers
        """,
    )

    done = district.run("shell", "--command", MEASURED)

    assert "30,000  django_session" in done.stdout, done.stderr
    assert int(done.stdout.split()[-1]) < rows * row_bytes / 2
