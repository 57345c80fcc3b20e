"""How other devices on the local network reach this machine."""

import socket
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

LOOPBACK = ("localhost", "127.0.0.1", "::1")
VIRTUAL_ADAPTERS = ("br-", "docker", "tailscale", "tun", "utun", "vboxnet", "veth", "virbr", "vmnet", "wg")


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, likeliest first: those of containers and VPNs, and self-assigned ones, go last."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local, not pair[1].is_private))
    return [str(address) for _, address in found if not address.is_loopback]


def link_for_others(request: HttpRequest, path: str) -> str:
    """Someone at the server's own laptop reaches it as localhost, which would lead a tablet nowhere."""
    host, port = split_domain_port(request.get_host())
    if host.strip("[]") in LOOPBACK:
        host = next((address for address in lan_addresses() if address in settings.ALLOWED_HOSTS), host)
    return f"{request.scheme}://{host}{f':{port}' if port else ''}{path}"


def is_local(link: str) -> bool:
    """Whether a link works on this machine only."""
    return urlsplit(link).hostname in LOOPBACK


def lan_names() -> list[str]:
    """This machine's name, plain and as mDNS gives it."""
    name = socket.gethostname()
    return [name, f"{name.partition('.')[0]}.local"]
