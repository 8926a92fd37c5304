from django.urls import path

from mathpro.server.views import backup_status, capacity, health, metrics

urlpatterns = [
    path("api/v1/backup-status/", backup_status.BackupStatusView.as_view()),
    path("api/v1/capacity/", capacity.CapacityView.as_view()),
    path("healthz", health.healthz),
    path("metrics", metrics.metrics),
]
