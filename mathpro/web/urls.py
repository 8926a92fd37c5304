from django.urls import path

from mathpro.web import views

urlpatterns = [path("", views.page)]
