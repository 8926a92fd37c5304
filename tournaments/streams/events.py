"""The events of a tournament: its round for the entrants, and its standings for the board."""

from uuid import UUID

from mathpro.core import json
from mathpro.core.etags import fingerprint
from mathpro.core.events import Event, announce
from mathpro.schools.streams import pupil_topic
from tournaments.models import UNDER_WAY, Tournament, TournamentStatus
from tournaments.serializers.boards import BoardShape
from tournaments.serializers.tournaments import TournamentEventShape

TOURNAMENT_EVENT = "tournament"
BOARD_EVENT = "standings"


def board_topic(tournament_id: UUID) -> str:
    return f"board:{tournament_id}"


def round_event(tournament: Tournament, topics: list[str]) -> Event:
    body = vars(TournamentEventShape.of(tournament))
    stamp = [fingerprint(body), tournament.status in UNDER_WAY]
    return Event(topics, TOURNAMENT_EVENT, str(tournament.id), stamp, json.dumps(body).decode())


def board_event(tournament: Tournament) -> Event:
    body = vars(BoardShape.of(tournament))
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
