import sys

import pytest

from tests.district.helpers import draft_cup, play_cup
from tests.support.stack import wait_for

pytestmark = [pytest.mark.processes, pytest.mark.district]

REFUSED = "certificate verify failed"
SEND_A_JOB = "from mathpro.core import jobs; jobs.send('any', ())"


def use_tls(stack, certificate, query=""):
    """Redis then has no plain port."""
    stack.redis_options = [
        *("--port", 0, "--tls-port", stack.redis_port, "--tls-auth-clients", "no"),
        *("--tls-cert-file", certificate.file, "--tls-key-file", certificate.key),
    ]
    stack.env["REDIS_URL"] = f"rediss://127.0.0.1:{stack.redis_port}/0{query}"


def test_a_tournament_plays_over_a_trusted_certificate(district, certify):
    certificate = certify("IP:127.0.0.1")
    # The one certificate also serves as the authority, and as the one that Redis asks of clients.
    file, key = certificate
    use_tls(district, certificate, f"?ssl_ca_certs={file}&ssl_certfile={file}&ssl_keyfile={key}")
    district.redis_options += ["--tls-auth-clients", "yes", "--tls-ca-cert-file", file]
    head = district.start()

    play_cup(head, *draft_cup(head))

    assert district.health()["broker"] == "ok"
    assert "No events from Redis" not in district.log("web")
    assert "insecure" not in "".join(map(district.log, ("web", "worker", "beat")))


@pytest.mark.parametrize(
    ("name", "is_trusted", "reason"),
    [("IP:127.0.0.1", False, "self-signed"), ("DNS:other.test", True, "IP address mismatch")],
    ids=["unknown signer", "another host's"],
)
def test_every_connection_refuses_a_wrong_certificate(district, certify, name, is_trusted, reason):
    certificate = certify(name)
    use_tls(district, certificate)
    if is_trusted:
        district.env["SSL_CERT_FILE"] = certificate.file
    district.copy_school()
    district.start_redis()
    district.start_celery("worker")
    district.start_celery("beat")
    district.spawn("sender", sys.executable, "-c", SEND_A_JOB)
    district.start_web()

    # In the web process it is the relay that complains, and /healthz that uses the other client.
    for process in "worker", "beat", "sender", "web":
        wait_for(lambda process=process: f"{REFUSED}: {reason}" in district.log(process))
    assert district.health() == {"database": "ok", "broker": "down", "sweep_age_seconds": None}
