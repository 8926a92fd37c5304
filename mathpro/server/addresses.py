"""The addresses at which other devices can reach this server."""

import os

import ifaddr
from django.conf import settings


def origins(host: str, port: int) -> list[str]:
    """The addresses that reach a server on `host`: this machine's first, then its networks'."""
    hosts = [host]
    if host in ("0.0.0.0", "::"):
        found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
        lan = [
            ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))
        ]
        hosts = ["127.0.0.1", *lan]
    return [f"http://[{each}]:{port}" if ":" in each else f"http://{each}:{port}" for each in hosts]


def note_network_origin(host: str, port: int) -> None:
    """Cards printed from this computer must carry an address that pupils' devices can open."""
    if settings.NETWORK_ORIGIN:
        return
    for origin in origins(host, port):
        if not origin.startswith(("http://127.", "http://[::1]")):
            settings.NETWORK_ORIGIN = os.environ["MATHPRO_NETWORK_ORIGIN"] = origin
            return
