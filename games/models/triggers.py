"""Has the database itself refuse to change a move or a roll."""

from typing import Any

from django.db import connections

from games.models import Move, Roll

REFUSAL = "Moves and rolls are never changed."
_FUNCTION = f"""
    CREATE OR REPLACE FUNCTION games_refuse_update() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN RAISE EXCEPTION '{REFUSAL}' USING ERRCODE = 'integrity_constraint_violation'; END $$
"""
_TRIGGERS = {
    "postgresql": """
        CREATE OR REPLACE TRIGGER {table}_is_final BEFORE UPDATE ON {table}
        FOR EACH ROW EXECUTE FUNCTION games_refuse_update()
    """,
    "sqlite": f"""
        CREATE TRIGGER IF NOT EXISTS {{table}}_is_final BEFORE UPDATE ON {{table}}
        BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END
    """,
}


def install_triggers(*, using: str, **kwargs: Any) -> None:
    """Runs after every `migrate`, because SQLite drops a table's triggers when it is rebuilt."""
    database = connections[using]
    tables = {Move._meta.db_table, Roll._meta.db_table} & {*database.introspection.table_names()}
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            cursor.execute(_FUNCTION)
        for table in sorted(tables):
            cursor.execute(_TRIGGERS[database.vendor].format(table=table))
