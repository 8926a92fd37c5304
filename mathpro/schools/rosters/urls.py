from django.urls import path

from mathpro.schools.rosters.api import RosterView

urlpatterns = [path("rosters/", RosterView.as_view())]
