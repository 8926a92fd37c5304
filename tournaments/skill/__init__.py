"""Standings by the quality of decisions."""
