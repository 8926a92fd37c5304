from games.models.games import *  # noqa: F403
