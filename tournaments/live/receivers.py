"""Announcing a tournament's rounds to its entrants, and its standings to its board."""

from typing import Any

from django.dispatch import receiver

from games.streams.events import player_topic
from mathpro.core.events import News, announce
from tournaments.models import Tournament, TournamentStatus
from tournaments.signals import tournament_changed
from tournaments.streams.events import board_news, round_news


@receiver(tournament_changed)
def _announce(tournament: Tournament, only_standings: bool, **kwargs: Any) -> None:
    def gather() -> list[News]:
        fresh = Tournament.objects.get(id=tournament.id)
        # News for the entrants wakes every one of their streams at once, and moves would wait.
        if only_standings or fresh.status == TournamentStatus.DRAFT:
            return [board_news(fresh)]
        pupils = fresh.entrants.filter(player__bot=None).values_list("player_id", flat=True)
        return [board_news(fresh), round_news(fresh, [player_topic(id) for id in pupils])]

    announce(gather)
