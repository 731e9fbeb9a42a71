"""Client addresses, as the limits count them."""

import ipaddress

from django.utils.crypto import salted_hmac


def counted_as(host: str) -> str:
    try:
        ip = ipaddress.ip_address(host)
    except ValueError:
        return "unknown"
    if isinstance(ip, ipaddress.IPv6Address):
        # One subscriber holds a whole /64.
        return str(ip.ipv4_mapped or ipaddress.ip_network((ip.packed, 64), strict=False))
    return str(ip)


def tag(address: str) -> str:
    """Stands for an address in stored rows, without saying which."""
    return salted_hmac("address", address).hexdigest()[:32]
