"""The events of a tournament: its round for the entrants, and its standings for the board."""

from uuid import UUID

from django.utils import timezone

from games.streams.events import pupil_topic
from mathpro.core import json
from mathpro.core.etags import fingerprint
from mathpro.core.events import Event, announce
from tournaments.models import UNDER_WAY, Tournament, TournamentStatus
from tournaments.serializers.boards import show_board

TOURNAMENT_EVENT = "tournament"
BOARD_EVENT = "standings"


def board_topic(tournament_id: UUID) -> str:
    return f"board:{tournament_id}"


def round_event(tournament: Tournament, topics: list[str]) -> Event:
    body = {
        "id": tournament.id,
        "name": tournament.name,
        "rules": tournament.rules,
        "status": tournament.status,
        "current_round": tournament.current_round,
        "rounds": tournament.rounds,
        "next_round_at": tournament.next_round_at,
        "server_time": timezone.now(),
    }
    stamp = [fingerprint(body), tournament.status in UNDER_WAY]
    return Event(topics, TOURNAMENT_EVENT, str(tournament.id), stamp, json.dumps(body).decode())


def board_event(tournament: Tournament) -> Event:
    body = show_board(tournament)
    topics = [board_topic(tournament.id)]
    return Event(
        topics, BOARD_EVENT, str(tournament.id), fingerprint(body), json.dumps(body).decode()
    )


def announce_tournament(tournament_id: UUID, *, only_standings: bool) -> None:
    """After the commit, send the board its standings, and the entrants their round."""

    def gather() -> list[Event]:
        fresh = Tournament.objects.get(id=tournament_id)
        # An event for the entrants wakes every one of their streams at once, and moves would wait.
        if only_standings or fresh.status == TournamentStatus.DRAFT:
            return [board_event(fresh)]
        pupils = fresh.entrants.filter(player__bot=None).values_list("player_id", flat=True)
        return [board_event(fresh), round_event(fresh, [pupil_topic(id) for id in pupils])]

    announce(gather)
