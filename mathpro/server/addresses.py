"""The addresses at which other devices can reach this server."""

import json
import os
import re

import ifaddr
from django.conf import settings

from mathpro.schools.services.origins import FOUND_ORIGINS, is_loopback

# VPNs, containers and virtual machines. Linux and macOS give an adapter a short name, such as
# docker0, and Windows a description, such as "Hyper-V Virtual Ethernet Adapter".
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|lx[cd]br|podman|ppp|tap|u?tun|vbox|veth|virbr|vmnet|wg|zt)"
    r"|anyconnect|docker|tailscale|tunnel|virtual|vpn|wintun|wireguard|zerotier",
    re.IGNORECASE,
)


def origins(host: str, port: int) -> list[str]:
    """The addresses that reach a server on `host`: this machine's first, then its networks'."""
    return list(_adapters_by_origin(host, port))


def note_network_origin(host: str, port: int) -> None:
    """Cards printed from this computer must carry an address that pupils' devices can open.

    What is found goes into the environment, which is where fresh worker processes read it.
    """
    reached_by = _adapters_by_origin(host, port)
    found = {origin: adapter for origin, adapter in reached_by.items() if not is_loopback(origin)}
    os.environ[FOUND_ORIGINS] = json.dumps(found)
    if found and not settings.NETWORK_ORIGIN:
        settings.NETWORK_ORIGIN = os.environ["MATHPRO_NETWORK_ORIGIN"] = next(iter(found))


def _adapters_by_origin(host: str, port: int) -> dict[str, str]:
    hosts = {"127.0.0.1": "", **_networks()} if host in ("0.0.0.0", "::") else {host: ""}
    return {
        f"http://[{each}]:{port}" if ":" in each else f"http://{each}:{port}": adapter
        for each, adapter in hosts.items()
    }


def _networks() -> dict[str, str]:
    """Each IPv4 address with its adapter's name, the likeliest to be the school's first."""
    found = [
        (adapter, ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    found.sort(key=lambda each: _seems_virtual(*each))
    return {str(ip.ip): ip.nice_name for _, ip in found}


def _seems_virtual(adapter: ifaddr.Adapter, ip: ifaddr.IP) -> bool:
    # A network of one address has no room for pupils' devices: it is the end of a tunnel.
    return ip.network_prefix == 32 or bool(_VIRTUAL.search(adapter.nice_name))
