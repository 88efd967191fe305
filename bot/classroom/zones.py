"""Time zones by the names that people know."""

import os
import unicodedata
from functools import cache
from pathlib import Path
from zoneinfo import available_timezones

_CHINA, _JAPAN = "Asia/Shanghai", "Asia/Tokyo"
_OTHER_NAMES = {
    "beijing": _CHINA,
    "pekin": _CHINA,
    "china": _CHINA,
    "北京": _CHINA,
    "上海": _CHINA,
    "中国": _CHINA,
    "香港": "Asia/Hong_Kong",
    "台北": "Asia/Taipei",
    "東京": _JAPAN,
    "东京": _JAPAN,
    "日本": _JAPAN,
    "france": "Europe/Paris",
    "londres": "Europe/London",
    "uk": "Europe/London",
    "bruxelles": "Europe/Brussels",
    "geneve": "Europe/Zurich",
    "quebec": "America/Toronto",
}


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.strip().casefold().replace("_", " "))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cache
def _zones() -> dict[str, str]:
    # Fixed offsets are left out: Etc/GMT+1 is an hour behind, and EST never changes to summer time.
    places = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    by_city = {_plain(zone.rpartition("/")[2]): zone for zone in places}
    return by_city | {_plain(zone): zone for zone in (*places, "UTC", "Japan")} | _OTHER_NAMES


def find_zone(name: str) -> str | None:
    """`Europe/Paris`, `paris` or `new york`."""
    return _zones().get(_plain(name))


def host_zone() -> str:
    linked = str(Path("/etc/localtime").resolve()).partition("zoneinfo/")[2]
    return find_zone(os.environ.get("TZ") or linked) or "UTC"
