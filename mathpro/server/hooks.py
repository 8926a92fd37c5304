"""What the server asks of the apps above it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from datetime import datetime

from mathpro.core.hooks import Hook


class Backlog(ABC):
    """An app's waiting work, for `mathpro_job_lag_seconds` in /metrics."""

    @abstractmethod
    def oldest_due(self) -> Mapping[str, datetime | None]:
        """For each kind of work, when the oldest fell due, or None if there is none."""


backlogs = Hook[Backlog]()
