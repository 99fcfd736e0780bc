"""Trusts X-Forwarded-For and X-Forwarded-Proto, from the configured proxies alone."""

from ipaddress import ip_address
from typing import Any

from django.conf import settings

_SECURE = {"http": "https", "websocket": "wss"}


def behind_proxies(application: Any) -> Any:
    async def forwarded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        scope = {**scope, "root_path": ""}  # Daphne would take this from any client's header
        if client := scope.get("client"):
            # A socket for both IPv4 and IPv6 names an IPv4 caller as ::ffff:192.0.2.1.
            scope["client"] = (client[0].removeprefix("::ffff:"), client[1])
        if client and _is_trusted(scope["client"][0]):
            # Each proxy appends its caller. Anything left of the last untrusted hop may be forged.
            hops = _values(scope, b"x-forwarded-for")
            if caller := next((hop for hop in reversed(hops) if not _is_trusted(hop)), None):
                scope["client"] = (caller, 0)
            if _values(scope, b"x-forwarded-proto")[-1:] == ["https"]:
                scope["scheme"] = _SECURE[scope["type"]]
        await application(scope, receive, send)

    return forwarded


def _values(scope: dict[str, Any], header: bytes) -> list[str]:
    lines = (value.decode("latin-1") for name, value in scope["headers"] if name == header)
    return [value.strip() for line in lines for value in line.split(",")]


def _is_trusted(address: str) -> bool:
    try:
        return any(ip_address(address) in network for network in settings.TRUSTED_PROXIES)
    except ValueError:
        return False
