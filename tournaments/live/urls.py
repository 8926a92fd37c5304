from django.urls import path

from tournaments.views import boards

urlpatterns = [
    path("me/stream/", boards.PlayerStreamView.as_view()),
    path("boards/<slug:board_key>/stream/", boards.BoardStreamView.as_view()),
]
