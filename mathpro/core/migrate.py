"""Bringing the database up to date."""

from collections.abc import Callable

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def migrate(before: Callable[[], None] | None = None) -> None:
    """Apply any new migrations. `before` is called first if they change an existing database."""
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if before and executor.loader.applied_migrations:
            before()
        call_command("migrate", interactive=False, verbosity=0)
