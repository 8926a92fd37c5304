from mathpro.schools.views import base
from tournaments.privacy import api
from tournaments.privacy import tasks as tasks  # This package is no app, so its jobs load here.

router = base.router()
router.register("players", api.PlayerViewSet, basename="player")

urlpatterns = router.urls
