"""What is true of a scene, in the words that the banks use as conditions."""

from random import Random

from agents.verse.schema import Scene
from agents.verse.themes import themes

_SNOW_UP_TO = 6
_EVERGREEN_LATITUDE = 26
_WARMTH = {
    "bitter": (-273, -10),
    "freezing": (-273, 0),
    "cold": (-273, 8),
    "cool": (8, 16),
    "mild": (16, 24),
    "warm": (24, 99),
    "hot": (30, 99),
}
_WIND = {"calm": (0, 6), "breeze": (6, 28), "windy": (28, 999)}
# What grows in each season, and the temperatures at which it is believable.
_NATURE = {
    "spring": ("bloom", 6, 32),
    "summer": ("lush", 12, 99),
    "autumn": ("fall", 0, 28),
    "winter": ("bare", -273, 18),
    "tropical": ("palms", 12, 99),
}


def conditions(scene: Scene) -> frozenset[str]:
    """An unknown gives no condition, so no phrase that depends on it can be chosen."""
    degrees = scene.temperature
    sky = None if scene.sky == "snow" and degrees is not None and degrees > _SNOW_UP_TO else scene.sky
    true: set[str] = {name for name in (scene.season, sky, scene.time) if name}
    for value, bands in ((degrees, _WARMTH), (scene.wind, _WIND)):
        true |= {name for name, (low, high) in bands.items() if value is not None and low <= value < high}
    true |= set(scene.landscape)
    if scene.season and "desert" not in true:
        evergreen = scene.season in ("autumn", "winter") and abs(scene.latitude or 90) < _EVERGREEN_LATITUDE
        nature, low, high = _NATURE["tropical" if evergreen else scene.season]
        if (degrees is None or low <= degrees < high) and (sky != "snow" or nature == "bare"):
            true.add(nature)
    fair = sky in ("clear", "partly_cloudy")
    derived = {
        "sky": sky is not None,
        "wet": sky in ("drizzle", "rain", "storm"),
        "dry": fair or sky == "overcast",
        "sun": fair and scene.time in ("morning", "day", "evening"),
        "stars": fair and scene.time == "night",
        "dusk": scene.time in ("evening", "night"),
        "harsh": "hot" in true or "freezing" in true,
        "rough": sky in ("rain", "storm", "snow") or "windy" in true,
    }
    return frozenset(true | {name for name, holds in derived.items() if holds})


def theme_conditions(theme: str, chance: Random) -> frozenset[str]:
    """`#dog` brings `#pet` with it, and `#pet` settles on one animal."""
    theme = chance.choice(themes()[theme].one_of or (theme,))
    return frozenset(f"#{name}" for name in (theme, themes()[theme].within) if name)
