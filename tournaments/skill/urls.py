from django.urls import path

from tournaments.skill.views import SkillStandingsView

urlpatterns = [path("tournaments/<uuid:id>/skill-standings/", SkillStandingsView.as_view())]
