"""Tournaments, competitions and their standings in /admin/."""

from django.contrib import admin

from tournaments.admin.competitions import CompetitionAdmin
from tournaments.admin.standings import StandingAdmin
from tournaments.admin.tournaments import TournamentAdmin
from tournaments.models import Competition, Standing, Tournament

admin.site.register(Tournament, TournamentAdmin)
admin.site.register(Competition, CompetitionAdmin)
admin.site.register(Standing, StandingAdmin)
