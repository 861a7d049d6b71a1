"""This machine's addresses, the likeliest to be reachable first. Nothing is sent to find them."""

import re
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Interface, IPv6Interface, ip_interface, ip_network
from pathlib import Path
from typing import NamedTuple

_VIRTUAL_NAMES = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|lx[cd]|cni|podman|flannel|bridge\d|awdl|llw|anpi"
    r"|u?tun|tap|wg|zt|ppp|ipsec|nordlynx|proton)"
    r"|vpn|virtual|vmware|hyper-v|tailscale|wireguard|wintun|zerotier|tunnel",
    re.IGNORECASE,
)
_HOTSPOT_NAMES = re.compile(r"wi-?fi direct|hosted network", re.IGNORECASE)
_PHYSICAL_NAMES = re.compile(r"^(wl|en|eth)|wi-?fi|wireless|ethernet", re.IGNORECASE)
_OVERLAY_NETWORKS = ip_network("100.64.0.0/10")


class Interface(NamedTuple):
    name: str
    index_number: int
    address: IPv4Interface | IPv6Interface

    def rank(self) -> tuple[bool, ...]:
        """Lower is better."""
        ip = self.address.ip
        return (
            ip.is_loopback,
            self._is_down(),
            self._is_virtual(),
            ip.version == 6,
            ip.is_link_local,
            not _PHYSICAL_NAMES.search(self.name),
        )

    def _is_down(self) -> bool:
        if sys.platform == "win32":  # it lists the addresses of idle adapters, but binds none
            ip = self.address.ip
            return ip.version == 4 and not is_own_address(str(ip))
        return self._linux_says("operstate") in ("down", "lowerlayerdown")

    def _is_virtual(self) -> bool:
        if _HOTSPOT_NAMES.search(self.name):  # Windows calls the laptop's own hotspot virtual
            return self.address.ip.is_link_local  # as it is while switched off
        return (
            bool(_VIRTUAL_NAMES.search(self.name))
            or self.address.ip in _OVERLAY_NETWORKS
            or self._linux_says("tun_flags") is not None
        )

    def _linux_says(self, fact: str) -> str | None:
        try:
            return Path("/sys/class/net", self.name, fact).read_text().strip()
        except (OSError, ValueError):
            return None


def interfaces() -> list[Interface]:
    import ifaddr  # here, since joining by address has no use for it

    found = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            host, bits = (ip.ip, 32) if isinstance(ip.ip, str) else (ip.ip[0], 128)
            prefix = min(ip.network_prefix, bits)  # Windows says 255 when it does not know
            address = ip_interface(f"{host}/{prefix}")
            found.append(Interface(adapter.nice_name, adapter.index or 0, address))
    return sorted(found, key=Interface.rank)


def reachable_hosts(*, ipv4: bool = True, ipv6: bool = True) -> list[str]:
    """Addresses that others could type; loopback alone if this machine is on no network."""
    hosts = [
        str(ip)
        for ip in (interface.address.ip for interface in interfaces())
        # A link-local IPv6 address needs the name of the guest's own interface, which we lack.
        if not ip.is_loopback and (ipv4 if ip.version == 4 else ipv6 and not ip.is_link_local)
    ]
    return hosts or ["127.0.0.1" if ipv4 else "::1"]


def is_own_address(host: str) -> bool:
    with suppress(OSError, UnicodeError):
        for family, *_, address in socket.getaddrinfo(host, 0, type=socket.SOCK_STREAM):
            with suppress(OSError), socket.socket(family) as probe:
                probe.bind(address)
                return True
    return False
