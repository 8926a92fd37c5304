"""What tournaments announce. Sent inside the transaction: a receiver may only queue work."""

from django.dispatch import Signal

tournament_changed = Signal()
"""With `tournament`, when its status, round or standings have changed, and `only_standings`."""
