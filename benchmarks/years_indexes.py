"""Storing millions of rows: indexes are far quicker to build at the end than to keep up."""

from contextlib import contextmanager

# Each gives pairs of statements: one that drops something, and one that makes it again.
_PARTS = {
    "postgresql": """
        SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
            format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname,
                pg_get_constraintdef(oid) || CASE contype WHEN 'f' THEN ' NOT VALID' ELSE '' END)
        FROM pg_constraint WHERE contype IN ('f', 'u')
            AND (conrelid::regclass::text IN ({tables}) OR confrelid::regclass::text IN ({tables}))
        UNION ALL SELECT format('DROP INDEX %s', indexrelid::regclass), pg_get_indexdef(indexrelid)
        FROM pg_index WHERE NOT indisunique AND indrelid::regclass::text IN ({tables})
    """,
    "sqlite": """
        SELECT 'DROP INDEX ' || name, sql FROM sqlite_master
        WHERE type = 'index' AND sql IS NOT NULL AND tbl_name IN ({tables})
    """,
}


@contextmanager
def without_indexes(execute, tables, vendor="postgresql"):
    """`execute` runs a statement, and gives its rows."""
    names = ", ".join(f"'{table}'" for table in tables)
    parts = list(execute(_PARTS[vendor].format(tables=names)))
    for drop, _ in parts:
        execute(drop)
    if vendor == "postgresql":
        execute("SET work_mem = '256MB'; SET maintenance_work_mem = '256MB'; SET jit = off")
    yield
    for _, create in parts:
        execute(create)
