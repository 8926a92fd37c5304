"""What the server asks of the apps above it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from mathpro.core.hooks import Hook
from mathpro.schools.services.decisions import Fates, Replaced


class Backlog(ABC):
    """An app's waiting work, for `mathpro_job_lag_seconds` in /metrics."""

    @abstractmethod
    def oldest_due(self) -> Mapping[str, datetime | None]:
        """For each kind of work, when the oldest fell due, or None if there is none."""


class Restores:
    """An app's part in the rule that a restore revives nothing and starts nothing.

    Each method runs on the backup's database. See `backups.rule`.
    """

    fates: Fates
    """Of the actions that the app writes in the audit log."""

    def around(self, replaced: Replaced) -> AbstractContextManager[Mapping[str, int]]:
        """Its own work before and after all the rest. Gives counts to print, by their labels."""
        return nullcontext({})

    def hold_all(self) -> Iterable[str]:
        """Make all that would go on by itself wait for staff.

        Gives the names of what waits, as a query not yet run, since erasures may still change them.
        """
        return []

    def at_risk(self, replaced: Replaced, *, practice_too: bool) -> list[UUID]:
        """Its games in progress whose dice may be known.

        Where `replaced` cannot say, a game that decides nothing counts only with `practice_too`.
        """
        return []

    def replay(self, game_id: UUID) -> bool:
        """Void one and start it again with a new secret, in one transaction. False if it ended."""
        raise NotImplementedError

    def pass_revisions(self, replaced: Replaced) -> None:
        """Make a running server throw away whatever it has worked out from the replaced rows."""


class SentMove(NamedTuple):
    """Nothing of it has been checked."""

    digest: str
    game_id: UUID
    data: Any
    waited: timedelta


class FastMoves(ABC):
    """Makes the usual kind of move for `fast_path`."""

    @abstractmethod
    def warm_up(self) -> None:
        """Get this thread's connection ready for moves, by either path."""

    @abstractmethod
    def make(self, batch: Sequence[SentMove]) -> Sequence[bytes | None]:
        """The JSON for each new move. None leaves one to its view, and any error leaves all."""


fast_moves = Hook[FastMoves]()
backlogs = Hook[Backlog]()
restored_apps = Hook[Restores]()
