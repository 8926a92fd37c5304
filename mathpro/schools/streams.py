"""A pupil's own stream, which joins a feed from each app that has something to tell them."""

from collections.abc import Sequence
from typing import Any, Self
from uuid import UUID

from mathpro.core.events import Event
from mathpro.core.feeds import Feed
from mathpro.schools.hooks import pupil_data


def pupil_topic(player_id: UUID) -> str:
    return f"player:{player_id}"


class PupilFeed(Feed):
    def __init__(self, player_id: UUID) -> None:
        super().__init__(pupil_topic(player_id))
        self.parts = [feed for app in pupil_data if (feed := app.feed(player_id))]

    def catch_up(self) -> bytes:
        return b"".join([part.catch_up() for part in self.parts])

    def take(self, event: Event) -> bytes:
        return b"".join([part.take(event) for part in self.parts])

    @classmethod
    def survey(cls, feeds: Sequence[Self]) -> list[Any]:
        by_app = zip(*(feed.parts for feed in feeds), strict=True)
        return [type(parts[0]).survey(parts) for parts in by_app]

    def agrees_with(self, survey: list[Any]) -> bool:
        return all(part.agrees_with(found) for part, found in zip(self.parts, survey, strict=True))
