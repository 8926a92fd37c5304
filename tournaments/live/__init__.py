"""Live updates of tournaments: a pupil's own stream, and the public board."""
