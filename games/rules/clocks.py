"""How long a seat may take over its turn."""

from dataclasses import dataclass, field

MIN_TURN_SECONDS = 5
MAX_TURN_SECONDS = 7 * 24 * 3600
SHORT_CLOCK_SECONDS = 5
TIMEOUTS_BEFORE_SHORT_CLOCK = 2
SECONDS_PER_SUM = 10


@dataclass
class Clock:
    """What a game remembers of its seats' time. Stored games hold these fields by name."""

    used: list[float]
    """Seconds that each seat has spent on finished turns. With extra time they pass more slowly."""
    timeouts: list[int]
    """Each seat's timeouts since its own last move."""
    active_round: int = 0
    """The last round with a move other than a timeout."""
    moves_without_a_person: int = 0
    """The moves of bots, and the timeouts, since a person last moved."""
    sums_asked: int = 0
    """Of the seat to move, in its present turn."""
    awaited: list[int] = field(default_factory=list)
    """The seats of a replay whose pupils may not know of it yet. They have no clock."""

    @classmethod
    def fresh(cls, seats: int) -> "Clock":
        return cls([0.0] * seats, [0] * seats)

    def allowance(
        self, seat: int, *, turn_seconds: int | None, seat_seconds: float | None
    ) -> float | None:
        """The seconds that a seat has for its present turn, or None when there is no limit."""
        if seat in self.awaited:
            return None
        for_sums = SECONDS_PER_SUM * self.sums_asked
        limits: list[float] = [] if turn_seconds is None else [turn_seconds + for_sums]
        if seat_seconds is not None:
            limits.append(max(0.0, seat_seconds - self.used[seat]))
        if limits and self.timeouts[seat] >= TIMEOUTS_BEFORE_SHORT_CLOCK:
            limits.append(SHORT_CLOCK_SECONDS)
        return min(limits, default=None)

    def note_move(self, seat: int, round: int, *, timed_out: bool) -> None:
        """Count a timeout against a seat, or clear its count when it moves by itself."""
        if timed_out:
            self.timeouts[seat] += 1
        else:
            self.timeouts[seat] = 0
            self.active_round = round

    def end_turn(self, seat: int, seconds: float) -> None:
        self.sums_asked = 0
        self.used[seat] = round(self.used[seat] + max(0.0, seconds), 3)
