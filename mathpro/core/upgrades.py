"""Bringing the database up to date."""

from collections.abc import Callable

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate(before: Callable[[], None] | None = None) -> None:
    """Apply any new migrations. `before` is called first if they change an existing database."""
    if needs_migrating():
        if before and MigrationRecorder(connection).applied_migrations():
            before()
        call_command("migrate", interactive=False, verbosity=0)
