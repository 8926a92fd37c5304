"""The history's pages in /admin/: games, rolls, fairness and sign-ins."""

from django.contrib import admin

from games.history.admin.games import GameAdmin
from games.history.admin.rolls import RollAdmin
from games.history.admin.sign_ins import SignInAdmin
from games.models import Game, Roll
from mathpro.schools.models import SignIn

admin.site.register(Game, GameAdmin)
admin.site.register(Roll, RollAdmin)
admin.site.register(SignIn, SignInAdmin)
