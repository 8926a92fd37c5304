"""The processes that run MathPro: the web server, and the jobs embedded in it."""
