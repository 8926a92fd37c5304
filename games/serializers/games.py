"""Games: starting one, voiding one, and how one stands."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Self
from uuid import UUID

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.request import Request

from games.models import CoachLevel, Game, GameStatus, Seat
from games.models.seated_game import SeatedGame, usual_deadline
from games.rules import Offer, Rules, Turn, ranks
from games.rules.clocks import MAX_TURN_SECONDS, MIN_TURN_SECONDS
from games.rules.registry import GAMES
from games.rules.settings import MAX_SEATS
from games.rules.state import PLAYER_ACTIONS
from games.serializers.moves import DieShape, MoveShape
from games.serializers.rules import RulesField
from mathpro.core import timekeeper
from mathpro.core.serializers import IdField, NameField, Strict
from mathpro.core.shapes import about, described_by, one_of, shape
from mathpro.schools.access import Caller, visible_players
from mathpro.schools.models import Bot, SumsLevel
from mathpro.schools.serializers.periods import Period
from mathpro.schools.serializers.players import PlayerNameShape

MAX_REASON = 500
SUMS_HELP = "Which sums the players are asked. By default, `off`."


def turn_seconds_field() -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=MIN_TURN_SECONDS,
        max_value=MAX_TURN_SECONDS,
        required=False,
        allow_null=True,
        help_text="Null for no clock.",
    )


class GameQuery(Period):
    """`since` and `until` go by when a game started."""

    player = IdField(required=False)
    classroom = IdField(required=False, help_text="Games of the pupils who are in it now.")
    tournament = IdField(required=False)
    status = serializers.ChoiceField(GameStatus.choices, required=False, allow_blank=True)
    game = serializers.ChoiceField(list(GAMES), required=False)

    @classmethod
    def narrow(cls, games: QuerySet[Game], request: Request, caller: Caller) -> QuerySet[Game]:
        given = cls.read(request, caller=caller)
        if room := given.pop("classroom", None):
            pupils = visible_players(caller).filter(classroom=room)
            games = games.filter(id__in=Seat.objects.filter(player__in=pupils).values("game"))
        return games.filter(**{_LOOKUPS[name]: value for name, value in given.items()})


_LOOKUPS = {
    "since": "created_at__gte",
    "until": "created_at__lte",
    "player": "seats__player_id",
    "tournament": "tournament_id",
    "status": "status",
    "game": "rules__game",
}


class NewGameSerializer(Strict[Any]):
    rules = RulesField()
    players = serializers.ListField(
        child=IdField(),
        min_length=1,
        max_length=MAX_SEATS,
        required=False,
        help_text="In seat order. With `bots`, a pupil may leave this out, and sits first.",
    )
    bots = serializers.ListField(
        child=serializers.ChoiceField(Bot.choices),
        min_length=1,
        max_length=len(Bot),
        required=False,
        help_text="The school's own bots of these kinds sit after the `players`.",
    )
    turn_seconds = turn_seconds_field()
    coach = serializers.ChoiceField(CoachLevel.choices, default=CoachLevel.ODDS)
    sums = serializers.ChoiceField(SumsLevel.choices, required=False, help_text=SUMS_HELP)
    one_screen = serializers.BooleanField(
        required=False,
        help_text="Staff only: the children will play on this sign-in, so its moves are theirs.",
    )


class VoidSerializer(Strict[Any]):
    reason = NameField(max_length=MAX_REASON, help_text="The game's players can read it.")
    replay = serializers.BooleanField(default=False, help_text="Play it again with fresh dice.")


@shape
class SeatShape:
    seat: int
    player: PlayerNameShape
    bot: str | None = one_of(Bot.choices, allow_null=True)
    score: int
    resigned: bool
    declined: bool = about("They left a practice game before moving, so it is no game of theirs.")
    duty_open: bool
    rank: int | None = about("Set once the game has ended.")

    @classmethod
    def each_of(cls, seated: SeatedGame) -> list[Self]:
        state = seated.state
        places = ranks(state) if seated.game.has_ended else None
        return [
            cls(
                seat=number,
                player=PlayerNameShape(id=player.id, name=player.name, alias=player.alias),
                bot=player.bot,
                score=seat.score,
                resigned=seat.resigned,
                declined=number in seated.game.declined,
                duty_open=seat.duty_open,
                rank=places[number] if places else None,
            )
            for number, (seat, player) in enumerate(zip(state.seats, seated.players, strict=True))
        ]


@shape
class OfferShape:
    points: int
    kept: list[DieShape]
    melds: Sequence[Sequence[int]] = about("One way to lay out `kept`.")

    @classmethod
    def of(cls, rules: Rules, offer: Offer) -> Self:
        kept = DieShape.each_of(rules, offer.kept.items())
        return cls(points=offer.points, kept=kept, melds=rules.melds(offer.kept))


@shape
class KeepChoiceShape:
    dice: Sequence[int] = about("The ids to send in a `keep`.")
    points: int = about("What these dice add to the turn's points.")
    melds: Sequence[Sequence[int]] = about("One way to lay them out with the dice already kept.")

    @classmethod
    def of(cls, rules: Rules, turn: Turn, dice: Sequence[int]) -> Self:
        faces = {die: turn.rolled[die] for die in dice}
        melds = rules.melds({**turn.kept, **faces})
        return cls(dice=dice, points=sum(faces.values()), melds=melds)


@shape
class TurnShape:
    """The turn in progress, and what the seat to move may do."""

    game: str = one_of(list(GAMES))
    seat: int
    points: int
    legal: Sequence[str] = described_by(
        serializers.ListField(
            child=serializers.ChoiceField(PLAYER_ACTIONS), help_text="Leaves out `resign`."
        )
    )
    deadline: datetime | None = about(
        "Null while paused, too. It leaves out another pupil's extra time."
    )
    kept: list[DieShape]
    melds: Sequence[Sequence[int]] = about("One way to lay out `kept`.")
    rolled: list[DieShape] = about("Only while a `keep` is due.")
    options: Sequence[Sequence[int]] = about("The sets that may be kept.")
    choices: list[KeepChoiceShape] = about("Each of `options`, with what it would give.")
    offer: OfferShape | None

    @classmethod
    def of(cls, seated: SeatedGame, turn: Turn, caller: Caller | None) -> Self:
        game, rules = seated.game, seated.state.rules
        deadline = game.deadline if game.status == GameStatus.PLAYING else None
        mover = seated.on_extra_time
        if deadline and mover and not (caller and caller.may_know_of(mover.id)):
            deadline = usual_deadline(
                deadline, turn_started_at=game.turn_started_at, time_factor=mover.time_factor
            )
        options = rules.keep_options(turn)
        return cls(
            game=rules.game,
            seat=turn.seat,
            points=turn.points,
            legal=rules.legal_actions(seated.state, turn),
            deadline=deadline,
            kept=DieShape.each_of(rules, turn.kept.items()),
            melds=rules.melds(turn.kept),
            rolled=DieShape.each_of(rules, turn.rolled.items()),
            options=options,
            choices=[KeepChoiceShape.of(rules, turn, dice) for dice in options],
            offer=OfferShape.of(rules, turn.offer) if turn.offer else None,
        )


@shape
class GameShape:
    """A game as it stands. `turn` is null once it has ended."""

    id: UUID
    status: str = one_of(GameStatus.choices)
    version: int = about("Counts the moves made.")
    rules: dict[str, Any] = described_by(RulesField())
    round: int
    tournament: UUID | None
    coach: str = one_of(CoachLevel.choices)
    sums: str = one_of(SumsLevel.choices, "A pupil's own `sums` replaces it for them.")
    turn_seconds: int | None
    seats: list[SeatShape]
    turn: TurnShape | None
    last_move: MoveShape | None
    commitment: str = about("SHA-256 of the dice secret, in hex.")
    secret: str | None = about("In hex, once the game has ended.")
    void_reason: str | None
    replay: UUID | None = about("The game played in its place.")
    awaiting: Sequence[int] = about(
        "In a replay, the seats whose clock waits for their first move."
    )
    created_at: datetime
    ended_at: datetime | None
    server_time: datetime

    @classmethod
    def of(cls, seated: SeatedGame, caller: Caller | None = None) -> Self:
        """The one place that gives out a secret, and only once the game has ended.

        Without a `caller`, it is as any pupil at the table may see it.
        """
        game, turn = seated.game, seated.state.turn
        ended = game.has_ended
        return cls(
            id=game.id,
            status=game.status,
            version=game.version,
            rules=game.rules,
            round=seated.state.round,
            tournament=game.tournament_id,
            coach=game.coach,
            sums=game.sums,
            turn_seconds=game.turn_seconds,
            seats=SeatShape.each_of(seated),
            turn=TurnShape.of(seated, turn, caller) if turn and not ended else None,
            # Stored as the JSON of a MoveShape, and passed on without being parsed back into one.
            last_move=game.shown_last_move(),
            commitment=game.commitment,
            secret=seated.secret.hex() if ended else None,
            void_reason=game.void_reason or None,
            replay=game.replay_id,
            awaiting=() if ended else game.clock.get("awaited", ()),
            created_at=game.created_at,
            ended_at=game.ended_at,
            server_time=timekeeper.now(),
        )


@shape
class OpenedGameShape(GameShape):
    """A game, with what the caller may do about it."""

    can_void: bool
    can_replay: bool = about("Whether a void may have `replay`.")


@shape
class MoveResultShape:
    move: MoveShape
    game: GameShape


@shape
class GameEventShape:
    """What a stream sends. A pause or the like has no `move`, and a missed move no `game`."""

    move: MoveShape | None
    game: GameShape | None
