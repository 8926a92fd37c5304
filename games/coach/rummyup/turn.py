"""One Rummy Up turn: what to keep and when to bank, given what each ending is worth."""

from abc import abstractmethod

from games.coach.rummyup import codes, graph
from games.coach.values import Choice, Floats, TurnValues
from games.rules import Faces, State, keep_options, legal_actions
from games.rules.state import turn_of


class RummyUpTurn(TurnValues):
    """The *carry* is the turn's points from earlier hot dice, which are no longer on the table."""

    @abstractmethod
    def bank(self, points: int) -> float:
        """The value of banking; minus infinity where the duty forbids it."""

    @abstractmethod
    def hot_dice(self, points: int) -> float:
        """The value of having just cleared the table."""

    @abstractmethod
    def rolls(self, carry: int) -> Floats:
        """The value of rolling, from each position."""

    def choices(self, state: State) -> list[Choice]:
        turn = turn_of(state)
        choices = []
        for dice in keep_options(state):
            taken = {die: turn.rolled[die] for die in dice}
            points = turn.points + sum(taken.values())
            choices.append(Choice("keep", dice, self._holding({**turn.kept, **taken}, points)))
        legal = legal_actions(state)
        if "bank" in legal:
            choices.append(Choice("bank", (), self.bank(turn.points)))
        if "roll" in legal:
            choices.append(Choice("roll", (), self._roll(turn.kept, turn.points)))
        if turn.offer:
            choices.append(Choice("take_over", (), self._roll(turn.offer.kept, turn.offer.points)))
        return choices

    def _holding(self, kept: Faces, points: int) -> float:
        if len(kept) == codes.DICE:
            return self.hot_dice(points)
        return max(self.bank(points), self._roll(kept, points))

    def _roll(self, kept: Faces, points: int) -> float:
        return float(self.rolls(points - sum(kept.values()))[graph.position_of(kept)])
