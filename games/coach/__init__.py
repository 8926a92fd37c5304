"""Exact odds, best play, and luck told apart from skill."""
