"""All that is held on one pupil, with no other child's name and nothing that signs anyone in."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from django.db.models import F, Q
from django.utils import timezone

from games.models import Move
from games.rules import parse_rules
from games.showing import show_stored_move
from mathpro.schools.caller import Caller
from mathpro.schools.models import AuditEntry, Player
from mathpro.schools.services import audit, mentions
from mathpro.schools.views.players import PlayerSerializer
from tournaments.models import Standing

Redact = Callable[[str], str]

_STANDING = ("rank", "points", "score", "games", "wins", "byes", "tiebreaks")


def export_player(caller: Caller, player: Player) -> dict[str, Any]:
    in_notes, in_titles = _redactors(player)
    about = Q(target=player.id) | Q(details__player=str(player.id))
    entries = AuditEntry.objects.filter(about, school_id=player.school_id)
    export = {
        "exported_at": timezone.now(),
        "player": PlayerSerializer(player).data,
        "school_name": player.school.name,
        "classroom_name": player.classroom.name if player.classroom else "",
        "year": player.classroom.year if player.classroom else "",
        "created_at": player.created_at,
        "sign_ins": list(player.tokens.order_by("expires_at").values("expires_at")),
        "games": _games(player, in_notes),
        "tournaments": _tournaments(player, in_titles),
        "audit_log": [
            {"at": entry.at, "action": entry.action, "reason": in_notes(entry.reason)}
            for entry in entries.order_by("at")
        ],
    }
    audit.record(caller, "player.export", player.id)
    return export


def _redactors(player: Player) -> tuple[Redact, Redact]:
    """For notes, which lose any part of another pupil's name, and titles, which lose it whole."""
    others = Player.objects.filter(school_id=player.school_id, bot=None, erased_at=None)
    every, full = set(), set()
    for first, last, student_id in others.values_list("first_name", "last_name", "student_id"):
        every |= mentions.any_names(first, last, student_id)
        full |= mentions.full_names(first, last)
    own = mentions.any_names(player.first_name, player.last_name, player.student_id)
    return cache(partial(mentions.without, every - own)), cache(
        partial(mentions.without, full - own)
    )


def _games(player: Player, redact: Redact) -> list[dict[str, Any]]:
    moves = defaultdict(list)
    own = Move.objects.filter(game__seats__player=player, game__seats__number=F("seat"))
    for move in own.select_related("roll").order_by("number"):
        moves[move.game_id].append(move)
    games = []
    for seat in player.seats.select_related("game").order_by("game__created_at", "game_id"):
        game, rules = seat.game, parse_rules(seat.game.rules)
        own_seat = game.position().seats[seat.number]
        games.append(
            {
                "id": game.id,
                "status": game.status,
                "rules": game.rules,
                "tournament": game.tournament_id,
                "created_at": game.created_at,
                "ended_at": game.ended_at,
                "void_reason": redact(game.void_reason) or None,
                "seat": seat.number,
                "score": own_seat.score,
                "resigned": own_seat.resigned,
                "rank": seat.rank,
                "moves": [show_stored_move(rules, move) for move in moves[game.id]],
            }
        )
    return games


def _tournaments(player: Player, redact: Redact) -> list[dict[str, Any]]:
    standings = {
        row.tournament_id: {name: getattr(row, name) for name in _STANDING}
        for row in Standing.objects.filter(player=player)
    }
    return [
        {
            "id": entry.tournament_id,
            "name": redact(entry.tournament.name),
            "status": entry.status,
            "status_set_at": entry.status_set_at,
            "seed": entry.seed,
            "standing": standings.get(entry.tournament_id),
        }
        for entry in player.entries.select_related("tournament").order_by("tournament__created_at")
    ]
