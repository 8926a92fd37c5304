from django.urls import path

from mathpro.server.views import health, metrics

urlpatterns = [path("healthz", health.healthz), path("metrics", metrics.metrics)]
