"""Games and moves as the API shows them."""

from collections.abc import Iterable
from typing import Any

from django.utils import timezone

from games.models import GameStatus, Move, Roll
from games.models.seated_game import SeatedGame
from games.rules import Faces, Rules, keep_options, legal_actions, ranks


def show_dice(rules: Rules, faces: Iterable[tuple[int, int]]) -> list[dict[str, Any]]:
    dice = rules.dice
    return [
        {"id": id, "color": dice[id].color, "level": dice[id].level, "face": face}
        for id, face in sorted(faces)
    ]


def show_move(rules: Rules, move: Move, roll: Roll | None) -> dict[str, Any]:
    return {
        "number": move.number,
        "round": move.round,
        "seat": move.seat,
        "action": move.action,
        "by": move.by,
        "at": move.at,
        "dice": move.dice,
        "roll": roll
        and {
            "number": roll.number,
            "salt": roll.salt,
            "dice": show_dice(rules, roll.faces),
            "outcome": roll.outcome,
        },
        "points": move.points,
        "score": move.score,
    }


def show_stored_move(rules: Rules, move: Move) -> dict[str, Any]:
    """For a move fetched with `select_related("roll")`."""
    return show_move(rules, move, getattr(move, "roll", None))


def show_game(seated: SeatedGame) -> dict[str, Any]:
    """The one place that gives out a secret, and only once the game has ended."""
    game, state = seated.game, seated.state
    ended = game.has_ended
    places = ranks(state) if ended else None
    return {
        "id": game.id,
        "status": game.status,
        "version": game.version,
        "rules": game.rules,
        "round": state.round,
        "tournament": game.tournament_id,
        "coach": game.coach,
        "turn_seconds": game.turn_seconds,
        "seats": [
            {
                "seat": number,
                "player": {"id": player.id, "name": player.name},
                "bot": player.bot,
                "score": seat.score,
                "resigned": seat.resigned,
                "duty_open": seat.duty_open,
                "rank": places[number] if places else None,
            }
            for number, (seat, player) in enumerate(zip(state.seats, seated.players, strict=True))
        ],
        "turn": None if ended else _show_turn(seated),
        "last_move": game.last_move,
        "commitment": game.commitment,
        "secret": seated.secret.hex() if ended else None,
        "void_reason": game.void_reason or None,
        "created_at": game.created_at,
        "ended_at": game.ended_at,
        "server_time": timezone.now(),
    }


def _show_turn(seated: SeatedGame) -> dict[str, Any] | None:
    game, state, turn = seated.game, seated.state, seated.state.turn
    if turn is None:
        return None
    offer = turn.offer
    return {
        "seat": turn.seat,
        "points": turn.points,
        "legal": legal_actions(state),
        "deadline": game.deadline if game.status == GameStatus.PLAYING else None,
        **_show_kept(state.rules, turn.kept),
        "rolled": show_dice(state.rules, turn.rolled.items()),
        "options": keep_options(state),
        "offer": offer and {"points": offer.points, **_show_kept(state.rules, offer.kept)},
    }


def _show_kept(rules: Rules, kept: Faces) -> dict[str, Any]:
    return {"kept": show_dice(rules, kept.items()), "melds": rules.melds(kept)}
