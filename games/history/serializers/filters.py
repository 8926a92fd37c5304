"""The filters that `rolls/` and `fairness/` share."""

from contextlib import suppress
from datetime import UTC, date, datetime, time
from typing import Any

from rest_framework import serializers

from games.models import OUTCOME_CHOICES
from mathpro.core.serializers import IdField

# No roll lies outside these, and within them adding a few minutes cannot overflow.
EARLIEST = datetime(1970, 1, 1, tzinfo=UTC)
LATEST = datetime(9000, 1, 1, tzinfo=UTC)


class MomentField(serializers.DateTimeField):
    """A time, or a date, which stands for that day at `time_of_day` in UTC."""

    default_error_messages = {
        "invalid": "Give a date or a time, such as 2026-03-14 or 2026-03-14T09:30:00Z. In a URL, "
        "write + as %2B."
    }

    def __init__(self, *, time_of_day: time, help_text: str) -> None:
        super().__init__(required=False, help_text=help_text)
        self.time_of_day = time_of_day

    def to_internal_value(self, value: Any) -> datetime:
        with suppress(ValueError):
            value = datetime.combine(date.fromisoformat(value), self.time_of_day, UTC)
        return min(max(super().to_internal_value(value), EARLIEST), LATEST)


class RollFilter(serializers.Serializer[Any]):
    player = IdField(required=False, help_text="Whose seat the roll was for.")
    game = IdField(required=False)
    tournament = IdField(required=False)
    classroom = IdField(required=False, help_text="The classroom that the player is in now.")
    outcome = serializers.ChoiceField(OUTCOME_CHOICES, required=False)
    since = MomentField(time_of_day=time.min, help_text="From this time or date on.")
    until = MomentField(time_of_day=time.max, help_text="Up to and including this time or date.")
