"""Taking erased players out of play, so that nobody waits for them."""

from uuid import UUID

from games.models import GameStatus, Mover, Seat, store
from games.services.pending_moves import PendingMoves
from mathpro.core.sweeper import Sweeper
from mathpro.schools.caller import Caller
from tournaments.models import OVER, EntrantStatus, Tournament
from tournaments.services.entrants import set_status

_sweeper = Sweeper()
_SEATED = Seat.objects.filter(game__status=GameStatus.PLAYING)


def withdraw(caller: Caller, player_id: UUID) -> None:
    """Call it in a transaction. It locks each tournament, so that none ends meanwhile."""
    entered = Tournament.objects.filter(entrants__player_id=player_id).exclude(status__in=OVER)
    for tournament in entered.order_by("id").select_for_update(no_key=True, of=["self"]):
        set_status(caller, tournament.id, player_id, status=EntrantStatus.WITHDRAWN)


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
    pending = PendingMoves(seated)
    pending.move("resign", by=Mover.STAFF, seat=seat)
    return pending.save()


def sweep_erased() -> None:
    """For a game that was paused at the time of the erasure, or began during it."""
    erased = _SEATED.filter(player__erased_at__isnull=False).values_list("player_id", flat=True)
    _sweeper.sweep(set(erased), resign_games, seconds=1)
