"""Taking erased players out of play, so that nobody waits for them."""

from uuid import UUID

from django.db import transaction

from games import store
from games.models import GameStatus, Mover, Seat
from games.services.draft import Draft
from mathpro.core.sweeping import Sweeper
from tournaments.models import Entrant, EntrantStatus, Tournament, TournamentStatus

_sweeper = Sweeper()
_OVER = (TournamentStatus.FINISHED, TournamentStatus.CANCELLED)
_ENTERED = Entrant.objects.exclude(status=EntrantStatus.WITHDRAWN).exclude(
    tournament__status__in=_OVER
)
_SEATED = Seat.objects.filter(game__status=GameStatus.PLAYING)


@transaction.atomic
def withdraw(player_id: UUID) -> None:
    """Takes each tournament's lock, so that no round is being seated meanwhile."""
    entries = _ENTERED.filter(player_id=player_id)
    entered = Tournament.objects.filter(id__in=entries.values("tournament")).order_by("id")
    if list(entered.select_for_update(no_key=True).values_list("id")):
        entries.update(status=EntrantStatus.WITHDRAWN)


def resign_games(player_id: UUID) -> None:
    for game_id in _SEATED.filter(player_id=player_id).values_list("game_id", flat=True):
        while not _try_to_resign(game_id, player_id):
            pass


def _try_to_resign(game_id: UUID, player_id: UUID) -> bool:
    """False if another move came between."""
    seated = store.load_game(game_id)
    if seated is None or seated.game.status != GameStatus.PLAYING:
        return True
    seat = seated.seat_of(player_id)
    if seat is None or seated.state.seats[seat].resigned:
        return True
    draft = Draft(seated)
    draft.move("resign", by=Mover.STAFF, seat=seat)
    return draft.save()


def sweep_erased() -> None:
    """For a game that was paused at the time, is replayed later, or began during the erasure."""
    for rows, work in (_ENTERED, withdraw), (_SEATED, resign_games):
        erased = rows.filter(player__erased_at__isnull=False).values_list("player_id", flat=True)
        _sweeper.sweep(set(erased), work, seconds=1)
