"""The proxy that the environment names for a platform."""

import re
import urllib.request
from urllib.parse import urlsplit

from bot.errors import Refusal

_LOOPBACK = re.compile(r"localhost|127(\.\d+){3}|::1")


def proxy_for(url: str) -> str | None:
    """Call this once, since aiohttp's `trust_env` would go to a thread for the answer on every request."""
    address, proxies = urlsplit(url), urllib.request.getproxies()
    proxy = proxies.get(address.scheme) or proxies.get("all")
    if not proxy or _LOOPBACK.fullmatch(address.hostname or "") or urllib.request.proxy_bypass(address.netloc):
        return None
    if proxy.lower().startswith("socks"):
        raise Refusal(
            f"{address.hostname} cannot be reached through a SOCKS proxy. Set HTTPS_PROXY to an http:// proxy."
        )
    return proxy if "://" in proxy else f"http://{proxy}"
