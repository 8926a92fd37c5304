from django.urls import path

from games.history.views.fairness import FairnessView
from games.history.views.records import RecordView
from games.history.views.rolls import RollsView

urlpatterns = [
    path("rolls/", RollsView.as_view()),
    path("fairness/", FairnessView.as_view()),
    path("games/<uuid:id>/record/", RecordView.as_view()),
]
