from django.urls import path

from games.history.views.fairness import FairnessView
from games.history.views.records import RecordView
from games.history.views.reports import ReportView
from games.history.views.rolls import RollsView
from games.history.views.sign_ins import SignInsView

urlpatterns = [
    path("rolls/", RollsView.as_view()),
    path("fairness/", FairnessView.as_view()),
    path("games/<uuid:id>/record/", RecordView.as_view()),
    path("games/<uuid:id>/report/", ReportView.as_view()),
    path("players/<uuid:id>/sign-ins/", SignInsView.as_view()),
]
