from django.urls import path

from mathpro.schools.api import base, players, signin

router = base.router()
router.register("players", players.PlayerViewSet, basename="player")

urlpatterns = [path("auth/logout/", signin.LogoutView.as_view()), *router.urls]
