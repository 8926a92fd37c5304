from mathpro.schools.views import base
from tournaments.privacy import api

router = base.router()
router.register("players", api.PlayerViewSet, basename="player")

urlpatterns = router.urls
