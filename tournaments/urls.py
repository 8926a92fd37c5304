from typing import Any

from django.urls import include, path

from mathpro.schools.views import base
from tournaments.views.boards import BoardStreamView, BoardView
from tournaments.views.entrants import EntrantViewSet
from tournaments.views.formats import FormatsView
from tournaments.views.rounds import RoundViewSet
from tournaments.views.skill_standings import SkillViewSet
from tournaments.views.standings import StandingViewSet
from tournaments.views.tournaments import TournamentViewSet

router = base.router()
router.register("tournaments", TournamentViewSet, basename="tournament")

_ENTRANT: dict[str, Any] = {"get": "retrieve", "patch": "partial_update", "delete": "destroy"}
_inside = [
    path("entrants/", EntrantViewSet.as_view({"get": "list", "post": "create"}, detail=True)),
    path("entrants/<uuid:player_id>/", EntrantViewSet.as_view(_ENTRANT, detail=True)),
    path("rounds/", RoundViewSet.as_view({"get": "list"}, detail=True)),
    path("rounds/<int:number>/", RoundViewSet.as_view({"get": "retrieve"}, detail=True)),
    path("standings/", StandingViewSet.as_view({"get": "pupils"}, detail=True)),
    path("class-standings/", StandingViewSet.as_view({"get": "classes"}, detail=True)),
    path("skill-standings/", SkillViewSet.as_view({"get": "skill"}, detail=True)),
]

urlpatterns = [
    path("tournaments/<uuid:id>/", include(_inside)),
    path("boards/<slug:board_key>/", BoardView.as_view()),
    path("boards/<slug:board_key>/stream/", BoardStreamView.as_view()),
    path("formats/", FormatsView.as_view()),
    *router.urls,
]
