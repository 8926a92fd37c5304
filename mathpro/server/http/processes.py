"""Running the web server, on Granian."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connections
from django.utils.module_loading import import_string
from granian import Granian
from granian.constants import Interfaces, SSLProtocols
from granian.http import HTTP1Settings
from granian.server.embed import Server

from mathpro.core import addresses, https
from mathpro.core.stopping import STOP_SIGNALS
from mathpro.server.http.embedded_jobs import embedded_jobs
from mathpro.server.instruments import forget_dead_workers
from mathpro.server.speed import WEB_PROCESSES

if sys.platform != "win32":
    import resource

    from uvloop import run as run_loop
else:
    from asyncio import run as run_loop

# Granian counts open connections against this, and every pupil holds one or two.
MAX_CONNECTIONS = 20_000
# Longer than a wait for one's turn, and than a proxy's own limit: a request that is sent just as
# an idle connection closes gets no response.
IDLE_SECONDS = 600
STOP_SECONDS = 3
LOOK_SECONDS = 1

logger = logging.getLogger(__name__)


def serve_here(host: str, port: int, when_ready: Callable[[], bool]) -> None:
    """Serve from this process until a signal comes.

    `when_ready` runs on a thread once the port is open, and returns whether to go on serving.
    """
    _allow_many_connections()
    with nullcontext() if settings.REDIS_URL else embedded_jobs():
        run_loop(_serve(host, port, when_ready))


def serve_workers(host: str, port: int, workers: int) -> None:
    """Serve from several processes until a signal comes."""
    if sys.platform == "win32":
        # Granian would fall back on one worker, with a warning that our log level hides.
        raise CommandError("Windows can run only one web process. Leave out --workers.")
    _allow_many_connections()
    connections.close_all()
    # Fresh processes read the settings, and where to pool their metrics, from the environment.
    multiprocessing.set_start_method("spawn", force=True)
    with tempfile.TemporaryDirectory(prefix="mathpro-metrics-") as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        os.environ[WEB_PROCESSES] = str(workers)
        Granian(
            "mathpro.asgi.application",
            workers=workers,
            respawn_failed_workers=True,
            workers_kill_timeout=STOP_SECONDS,
            **_options(host, port),
        ).serve(target_loader=_load_in_worker)


def _load_in_worker(target: str) -> Any:
    # This worker may replace a dead one, whose id another process could take before a scrape.
    forget_dead_workers()
    if sys.platform == "linux":
        # Otherwise a thread that wakes takes the core from the GIL's holder, only to wait for it.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    return _load(target)


def _load(target: str) -> Any:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    application = import_string(target)
    if addresses.serving().tls_port:
        application.companions.append(partial(_serve_https, application))
    return application


async def _serve_https(application: Any) -> None:
    """A second server for the same application. Several workers share its port.

    Granian reads a certificate only as it starts, so it is started again for each new one.
    Connections that are open go on with the old.
    """
    host, _, port, _ = addresses.serving()
    file = https.served_file()
    options: dict[str, Any] = _options(host, port or 0) | {
        "interface": Interfaces.ASGINL,
        "ssl_cert": file,
        "ssl_key": file,
        # Windows 10's own programs, and Android before 10, go no higher.
        "ssl_protocol_min": SSLProtocols.tls12,
    }
    while True:
        try:
            served = file.read_bytes()
            server: Any = Server(application, **options)
            serving = asyncio.create_task(server.serve())
            try:
                while not serving.done() and file.read_bytes() == served:
                    await asyncio.wait([serving], timeout=LOOK_SECONDS)
            finally:
                # Even when cancelled: a server that outlived the loop's tasks would log an error.
                server.stop()
                await asyncio.wait([serving], timeout=STOP_SECONDS)
            await serving
        except Exception as error:
            logger.error("HTTPS is not being served on port %s: %s", port, error)
            await asyncio.sleep(10 * LOOK_SECONDS)


def _end_with_parent() -> None:
    """A child that outlived a killed `serve` or `demo` would keep the port from the next one."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _options(host: str, port: int) -> dict[str, Any]:
    return {
        "address": host,
        "port": port,
        "interface": Interfaces.ASGI,
        "websockets": False,
        "http1_settings": HTTP1Settings(header_read_timeout=1000 * IDLE_SECONDS),
        "backlog": 4096,
        "backpressure": MAX_CONNECTIONS,
        "log_level": "error",
    }


async def _serve(host: str, port: int, when_ready: Callable[[], bool]) -> None:
    loop = asyncio.get_running_loop()
    stop = asyncio.Event()
    failures: list[Exception] = []

    def ask_to_stop(*_: object) -> None:
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(stop.set)

    def alongside() -> None:
        try:
            if when_ready():
                return
        except Exception as error:
            failures.append(error)
        ask_to_stop()

    for number in STOP_SIGNALS:
        signal.signal(number, ask_to_stop)
    application = _load("mathpro.asgi.application")
    server: Any = Server(application, **_options(host, port))
    serving = asyncio.create_task(server.serve())
    serving.add_done_callback(ask_to_stop)
    for each in filter(None, [port, addresses.serving().tls_port]):
        while not (stop.is_set() or await _is_listening(host, each)):
            await asyncio.sleep(0.02)
    if not stop.is_set():
        threading.Thread(target=alongside, daemon=True).start()
    await stop.wait()
    if hasattr(application, "hub"):
        application.hub.close()
    server.stop()
    with suppress(TimeoutError):
        await asyncio.wait_for(serving, STOP_SECONDS)
    if failures:
        raise failures[0]


async def _is_listening(host: str, port: int) -> bool:
    try:
        _, writer = await asyncio.open_connection(
            {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port
        )
    except OSError:
        return False
    writer.close()
    return True


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MAX_CONNECTIONS if hard == resource.RLIM_INFINITY else min(hard, MAX_CONNECTIONS)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
