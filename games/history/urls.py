from django.urls import path

from games.history.views.rolls import FairnessView, RecordView, RollsView

urlpatterns = [
    path("rolls/", RollsView.as_view()),
    path("fairness/", FairnessView.as_view()),
    path("games/<uuid:id>/record/", RecordView.as_view()),
]
