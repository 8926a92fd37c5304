from django.urls import path

from mathpro.rosters.views import RosterView

urlpatterns = [path("rosters/", RosterView.as_view())]
