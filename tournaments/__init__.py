"""Tournaments: rounds of games, and the standings that they add up to."""
