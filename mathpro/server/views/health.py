"""/healthz."""

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from mathpro.core import broker, timekeeper
from mathpro.core.models import Heartbeat


@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """200 whenever the database answers: moves need nothing else."""
    try:
        swept, database = Heartbeat.last(Heartbeat.SWEEP), "ok"
        age = swept and round((timekeeper.now() - swept).total_seconds(), 3)
    except Error:
        age, database = None, "down"
    body = {
        "database": database,
        "broker": ("ok" if broker.answers() else "down") if settings.REDIS_URL else "embedded",
        "sweep_age_seconds": age,
    }
    if database == "ok":
        return JsonResponse(body)
    return JsonResponse(body, status=503, headers={"Retry-After": "1"})
