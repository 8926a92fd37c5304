"""The ways to run a tournament, worked out on plain values. Each format is one object."""
