"""The coach at work on stored games: its routes, jobs and reviews."""
