from uuid import UUID

from tournaments.models import Tournament


def lock_tournament(tournament_id: UUID) -> Tournament:
    """The tournament as it now stands. Take this lock before any game's.

    `no_key` lets rows that point at the tournament be inserted meanwhile, without a deadlock.
    """
    return Tournament.objects.select_for_update(no_key=True).get(id=tournament_id)
