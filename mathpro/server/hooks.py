"""What the server asks of the apps above it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Generic, Self, TypeVar
from uuid import UUID

from mathpro.core.hooks import Hook

T = TypeVar("T")


class Backlog(ABC):
    """An app's waiting work, for `mathpro_job_lag_seconds` in /metrics."""

    @abstractmethod
    def oldest_due(self) -> Mapping[str, datetime | None]:
        """For each kind of work, when the oldest fell due, or None if there is none."""


@dataclass
class GamesKept:
    """What a restore did about the games that its backup has in progress."""

    replayed: int = 0
    unchecked: int = 0
    """Left in play, though the replaced database cannot say how far they went."""

    def __iadd__(self, other: Self) -> Self:
        self.replayed += other.replayed
        self.unchecked += other.unchecked
        return self


class Replays(ABC, Generic[T]):
    """The games in progress that an app answers for. After a restore their dice may be known."""

    @abstractmethod
    def ids(self) -> list[UUID]:
        """Those in progress now."""

    @abstractmethod
    def replay(self, game_id: UUID) -> bool:
        """Void one and start it again with a new secret, in one transaction. False if it ended."""

    @abstractmethod
    def progress(self) -> T:
        """How far play has gone. It is asked of the database that a restore is about to replace."""

    @abstractmethod
    def carry_over(self, replaced: T) -> GamesKept:
        """In the backup's database, replay each game that had gone further in the replaced one."""


class QuickMoves(ABC):
    """Makes the usual kind of move for `shortcut`."""

    @abstractmethod
    def make(self, digest: str, game_id: UUID, data: Any, *, waited: timedelta) -> object | None:
        """The answer to a new move. None, or any error, leaves the request to its view."""


quick_moves = Hook[QuickMoves]()
backlogs = Hook[Backlog]()
replays = Hook[Replays[Any]]()
