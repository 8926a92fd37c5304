from django.urls import path

from games.views import games, moves
from games.views.stream import GameStreamView
from mathpro.schools.views import base, me

router = base.router()
router.register("games", games.GameViewSet, basename="game")

urlpatterns = [
    path("games/<uuid:id>/moves/", moves.MovesView.as_view()),
    path("games/<uuid:id>/stream/", GameStreamView.as_view()),
    path("auth/login/", me.LoginView.as_view()),
    path("me/", me.MeView.as_view()),
    *router.urls,
]
