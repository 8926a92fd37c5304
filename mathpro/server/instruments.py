"""The counters that each web process keeps for /metrics."""

import os

from prometheus_client import CollectorRegistry, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

_own = CollectorRegistry()

MOVE_SECONDS = Histogram(
    "mathpro_move_seconds",
    "From a move's arrival to its answer, with any wait for a thread.",
    buckets=(0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
    registry=_own,
)
OPEN_STREAMS = Gauge(
    "mathpro_open_streams", "Streams held open.", multiprocess_mode="livesum", registry=_own
)


def web_metrics() -> bytes:
    """The figures of all this server's workers together."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(_own)
    combined = CollectorRegistry()
    MultiProcessCollector(combined)  # type: ignore[no-untyped-call]
    return generate_latest(combined)
