"""/metrics, for the operator's Prometheus."""

from collections.abc import Iterator
from datetime import datetime

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from mathpro.core import timekeeper
from mathpro.core.errors import NotSignedIn
from mathpro.core.models import Heartbeat
from mathpro.core.problems import problem_response
from mathpro.server.hooks import backlogs
from mathpro.server.instruments import web_metrics


@never_cache
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    if not _is_operator(request):
        detail = (
            "Send MATHPRO_METRICS_TOKEN as a bearer token, or sign in to /admin/ as an operator."
        )
        return problem_response(NotSignedIn(detail))
    return HttpResponse(web_metrics() + generate_latest(_JobLag()), CONTENT_TYPE_LATEST)


class _JobLag(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        lag = GaugeMetricFamily(
            "mathpro_job_lag_seconds",
            "How long the oldest work of each kind has been due.",
            labels=["kind"],
        )
        try:
            oldest, now = _oldest_due(), timekeeper.now()
        except Error:
            return  # The other figures matter most just when the database is down.
        for kind, due in oldest.items():
            lag.add_metric([kind], max(0.0, (now - due).total_seconds()) if due else 0)
        yield lag


def _is_operator(request: HttpRequest) -> bool:
    sent, token = request.headers.get("Authorization"), settings.METRICS_TOKEN
    if sent is None:
        return bool(request.user.is_superuser)
    return bool(token) and constant_time_compare(sent, f"Bearer {token}")


def _oldest_due() -> dict[str, datetime | None]:
    oldest = {"sweep": Heartbeat.last(Heartbeat.SWEEP)}
    for backlog in backlogs:
        oldest |= backlog.oldest_due()
    return oldest
