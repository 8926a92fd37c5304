from mathpro.schools.api import base
from tournaments.api import tournaments

router = base.router()
router.register("tournaments", tournaments.TournamentViewSet, basename="tournament")

urlpatterns = router.urls
