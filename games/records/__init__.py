"""Reading a game's record and checking it, with no database and no framework."""
