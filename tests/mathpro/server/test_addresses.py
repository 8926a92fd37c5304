import os

import ifaddr
import pytest

from mathpro.schools.services import origins
from mathpro.server import addresses


@pytest.fixture
def start(monkeypatch, settings):
    """Does what `serve` does, on a machine with the adapters given as (name, address, prefix)."""
    monkeypatch.setattr(os, "environ", os.environ.copy())
    settings.NETWORK_ORIGIN = ""

    def start_on(host, *adapters):
        found = [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, prefix, name)])
            for name, ip, prefix in adapters
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        addresses.note_network_origin(host, 8000)

    return start_on


@pytest.mark.parametrize(
    ("other", "prefix", "schools"),
    [
        ("docker0", 16, "wlan0"),
        ("br-3f2a", 16, "eth0"),
        ("utun3", 24, "en0"),
        ("district", 32, "wlp2s0"),
        ("Hyper-V Virtual Ethernet Adapter", 20, "Intel(R) Wi-Fi 6 AX201 160MHz"),
        ("TAP-Windows Adapter V9", 24, "Realtek PCIe GbE Family Controller"),
    ],
)
def test_a_vpns_or_dockers_address_comes_last(start, settings, other, prefix, schools):
    start("0.0.0.0", (other, "172.17.0.1", prefix), (schools, "10.0.0.5", 24))

    assert settings.NETWORK_ORIGIN == "http://10.0.0.5:8000"
    assert list(origins.found_origins().items()) == [
        ("http://10.0.0.5:8000", schools),
        ("http://172.17.0.1:8000", other),
    ]
    assert addresses.origins("0.0.0.0", 8000) == ["http://127.0.0.1:8000", *origins.found_origins()]


@pytest.mark.parametrize(
    ("host", "offered"),
    [("127.0.0.1", []), ("::1", []), ("10.0.0.5", ["10.0.0.5"]), ("::", ["10.0.0.5", "10.1.0.5"])],
)
def test_only_addresses_that_pupils_could_reach_are_offered(start, host, offered):
    useless = [("lo", "127.0.0.1", 8), ("eth2", "169.254.3.4", 16)]

    start(host, *useless, ("eth0", "10.0.0.5", 24), ("eth1", "10.1.0.5", 24))

    assert list(origins.found_origins()) == [f"http://{each}:8000" for each in offered]


def test_the_operators_setting_stands(start, settings):
    settings.NETWORK_ORIGIN = "https://dice.example"

    start("0.0.0.0", ("eth0", "10.0.0.5", 24))

    assert settings.NETWORK_ORIGIN == "https://dice.example"
    assert list(origins.found_origins()) == ["http://10.0.0.5:8000"]
