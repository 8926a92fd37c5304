"""Standings from results, worked out on plain values."""
