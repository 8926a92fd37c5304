"""Tournaments and their standings in /admin/."""

from django.contrib import admin

from tournaments.admin.standings import StandingAdmin
from tournaments.admin.tournaments import TournamentAdmin
from tournaments.models import Standing, Tournament

admin.site.register(Tournament, TournamentAdmin)
admin.site.register(Standing, StandingAdmin)
