from django.urls import path

from tournaments.views.skill_standings import SkillViewSet

urlpatterns = [
    path(
        "tournaments/<uuid:id>/skill-standings/",
        SkillViewSet.as_view({"get": "skill"}, detail=True),
    )
]
