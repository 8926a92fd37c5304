"""Matching a roster to the school's pupils, and saving the result."""
