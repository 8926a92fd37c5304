"""What flows up from games. Sent inside the transaction: a receiver may only queue work."""

from django.dispatch import Signal

game_ended = Signal()
"""With `game`, once it is finished or void."""
