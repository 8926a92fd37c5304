from django.contrib import admin
from django.urls import include, path
from django.utils.module_loading import import_string
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from mathpro.server.views.health import healthz

urlpatterns = [
    # Django tries these in order, and most requests are moves.
    path("api/v1/", include("games.urls")),
    path("api/v1/", include("games.learning.urls")),
    path("api/v1/", include("games.history.urls")),
    path("api/v1/", include("tournaments.urls")),
    path("api/v1/", include("tournaments.live.urls")),
    path("api/v1/", include("tournaments.skill.urls")),
    path("api/v1/", include("tournaments.privacy.urls")),
    path("api/v1/", include("mathpro.rosters.urls")),
    path("api/v1/", include("mathpro.schools.urls")),
    path("api/schema/", SpectacularAPIView.as_view(), name="schema"),
    path("api/docs/", SpectacularSwaggerSplitView.as_view(url_name="schema"), name="docs"),
    path("healthz", healthz),
    path("metrics", import_string("mathpro.server.views.metrics.metrics")),
    path("admin/", admin.site.urls),
    path("", include("mathpro.web.urls")),
]

handler400 = "mathpro.core.problems.bad_request"
handler404 = "mathpro.core.problems.not_found"
handler500 = "mathpro.core.problems.server_error"
