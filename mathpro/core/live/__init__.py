"""Live updates. News is only a hint: every feed can catch up from the database."""
