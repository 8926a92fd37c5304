"""Solving Rummy Up."""
