"""What flows up from games. Sent inside the transaction: a receiver may only queue work."""

from django.dispatch import Signal

game_ended = Signal()
"""With `game`, once it is finished or void."""

games_started = Signal()
"""With `games`, a non-empty list of new games that share their rules."""
