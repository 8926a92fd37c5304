import getpass
import grp
import os
import ssl
from contextlib import ExitStack

import httpx
import pytest

from tests.district.helpers import draft_cup, play_cup, sign_in_to_admin, wait_for_port
from tests.support.stack import ROOT, Remote, free_port
from tests.support.streams import parse_events

pytestmark = [pytest.mark.processes, pytest.mark.district]

# More than nginx's usual 768 connections could carry.
STREAMS = 500


def start_nginx(stack, nginx, certificate):
    """The shipped file, with only its user, paths and ports changed. Gives its two origins."""
    plain, secure, folder = free_port(), free_port(), stack.folder
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    changes = {
        "www-data": f"{getpass.getuser()} {grp.getgrgid(os.getgid()).gr_name}",
        "/run/nginx.pid": f"{folder}/nginx.pid",
        "/var/log/nginx/error.log": "stderr",
        "\nhttp {": "\nhttp {" + "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds),
        "127.0.0.1:8000": f"127.0.0.1:{stack.port}",
        "listen 80;": f"listen 127.0.0.1:{plain};",
        "listen 443 ": f"listen 127.0.0.1:{secure} ",
        "/etc/ssl/mathpro/fullchain.pem": certificate.file,
        "/etc/ssl/mathpro/privkey.pem": certificate.key,
    }
    text = (ROOT / "docs/nginx.conf").read_text()
    for shipped, ours in changes.items():
        assert text.count(shipped) == 1, shipped
        text = text.replace(shipped, ours)
    (folder / "nginx.conf").write_text(text)
    stack.spawn("nginx", nginx, "-e", "stderr", "-c", folder / "nginx.conf", "-g", "daemon off;")
    wait_for_port(stack, "nginx", secure)
    return f"http://127.0.0.1:{plain}", f"https://127.0.0.1:{secure}"


def test_a_tournament_plays_over_tls_with_hundreds_watching(district, program, certify):
    certificate = certify("IP:127.0.0.1")
    trust = ssl.create_default_context(cafile=certificate.file)
    plain, origin = start_nginx(district, program("nginx"), certificate)
    district.env |= {"MATHPRO_TLS_PROXY": "1", "MATHPRO_ALLOWED_HOSTS": "127.0.0.1"}
    district.sign_in = lambda **credentials: Remote(origin, verify=trust, **credentials)
    head = district.start("--workers", 2)
    path, players = draft_cup(head)
    board = f"{origin}/api/v1/boards/{head.get(path)['board_key']}/stream/"

    with ExitStack() as streams:
        limits = httpx.Limits(max_connections=None)
        crowd = httpx.Client(verify=trust, limits=limits, timeout=60, trust_env=False)
        streams.enter_context(crowd)
        answers = [streams.enter_context(crowd.stream("GET", board)) for _ in range(STREAMS)]
        boards = [parse_events(answer.iter_lines(), heartbeats=20) for answer in answers]
        # A proxy that buffered would hold these back, since nothing follows them yet.
        assert {next(events).data["status"] for events in boards} == {"draft"}

        play_cup(head, path, players)

        for events in boards:
            assert any(event.data["status"] == "finished" for event in events)

    check_headers(head, plain, origin)
    check_uploads(head)
    assert "[error]" not in district.log("nginx")


def check_headers(head, plain, origin):
    assert head.http.get(f"{plain}/admin/").headers["Location"] == "https://127.0.0.1/admin/"
    page = head.http.get("players/?page_size=1")
    assert page.json()["next"].startswith(f"{origin}/")
    assert "max-age" in page.headers["Strict-Transport-Security"]
    sign_in_to_admin(head.http, origin)
    assert all(cookie.secure for cookie in head.http.cookies.jar)
    assert head.http.get(f"{origin}/admin/").status_code == 200


def check_uploads(head):
    """The largest that MathPro takes reaches it, and MathPro is the one to refuse a larger."""
    for size, status in (10_000_000, 400), (12_000_000, 413):
        answer = head.http.post("rosters/", files={"file": ("roster.csv", b"\0" * size)})
        assert answer.headers["Content-Type"] == "application/problem+json"
        assert answer.status_code == status
