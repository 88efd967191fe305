"""The addresses that sign in. A secret sits in the fragment, which reaches no log and no link preview."""

from urllib.parse import urlencode


def sign_in_link(site_url: str, secret: str, then: str = "") -> str:
    return f"{site_url}/sign-in#{urlencode({'link': secret, 'then': then} if then else {'link': secret})}"


def slip_link(site_url: str, code: str) -> str:
    return f"{site_url}/sign-in#code={code}"
