"""Backing up and restoring the embedded database and its key."""
