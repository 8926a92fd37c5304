"""MathPro: the project's settings, and what the games and tournaments stand on."""
