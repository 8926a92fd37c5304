"""The history's pages in /admin/: games, rolls and fairness."""

from django.contrib import admin

from games.history.admin.games import GameAdmin
from games.history.admin.rolls import RollAdmin
from games.models import Game, Roll

admin.site.register(Game, GameAdmin)
admin.site.register(Roll, RollAdmin)
