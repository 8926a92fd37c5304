"""Live updates of games."""
