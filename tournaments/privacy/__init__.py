"""Exporting and erasing a pupil, which reaches into every app."""
