from django.urls import path

from tournaments.live import views

urlpatterns = [
    path("me/stream/", views.PlayerStreamView.as_view()),
    path("boards/<slug:board_key>/stream/", views.BoardStreamView.as_view()),
]
