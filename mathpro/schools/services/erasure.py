"""Erasing who a pupil is. Their seats, moves and results stay, so that others' still hold."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.models import Game
from games.services import compaction, erasure
from mathpro.core.serializers import MAX_NAME
from mathpro.schools.caller import Caller
from mathpro.schools.models import AuditEntry, Player
from mathpro.schools.services import audit, mentions
from mathpro.schools.services.aliases import new_aliases
from mathpro.schools.services.players import lock_player
from tournaments.models import Tournament

# Games and standings go on showing the seat, and need something to call it.
FORMER_PUPIL = "Former pupil"
FORMER_BOT = "Former bot"


def erase_player(caller: Caller, player_id: UUID) -> None:
    """Locks the school, then tournaments, games and last the player, as a new round does."""
    with compaction.overwriting(), transaction.atomic():
        player = lock_player(caller, player_id)
        erasure.withdraw(caller, player.id)
        if not player.bot:
            _remove_mentions(player)
        _blank(player)
        audit.record(caller, "player.erase", player.id)
    erasure.resign_games(player.id)


def _blank(player: Player) -> None:
    # The old alias was printed beside the name, on the pupil's card.
    taken = Player.objects.filter(school_id=player.school_id).values_list("alias", flat=True)
    [player.alias] = new_aliases(1, set(taken))
    player.first_name = FORMER_BOT if player.bot else FORMER_PUPIL
    player.last_name = player.student_id = player.card_nonce = ""
    player.classroom = player.code_digest = None
    player.is_house_bot = False
    player.erased_at = timezone.now()
    player.save()
    player.tokens.all().delete()


def _remove_mentions(player: Player) -> None:
    """Take the full name out of all the school's notes, and any part of it out of their own."""
    full = mentions.full_names(player.first_name, player.last_name) | {player.alias}
    every = mentions.any_names(player.first_name, player.last_name, player.student_id) | full
    own_games, own_entries = player.seats.values("game"), player.entries.values("tournament")

    tournaments = Tournament.objects.filter(school_id=player.school_id)
    _rewrite(tournaments, "name", full, limit=MAX_NAME, revision=F("revision") + 1)

    voided = Game.objects.filter(school_id=player.school_id, status="void")
    _rewrite(voided.filter(id__in=own_games), "void_reason", every, revision=F("revision") + 1)
    _rewrite(voided, "void_reason", full, revision=F("revision") + 1)

    entries = AuditEntry.objects.filter(school_id=player.school_id)
    about = Q(target=player.id) | Q(target__in=own_games) | Q(target__in=own_entries)
    _rewrite(entries.filter(about), "reason", every)
    _rewrite(entries, "reason", full)

    # The admin keeps a log of its own, with each changed row's name.
    LogEntry.objects.filter(object_id=str(player.id)).update(object_repr=FORMER_PUPIL)


def _rewrite(
    rows: QuerySet[Any],
    field: str,
    unwanted: Collection[str],
    limit: int | None = None,
    **also: Any,
) -> None:
    for id, text in rows.exclude(**{field: ""}).order_by("id").values_list("id", field):
        if (cleaned := mentions.without(unwanted, text)) != text:
            rows.model.objects.filter(id=id).update(**{field: cleaned[:limit]}, **also)
