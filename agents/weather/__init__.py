"""Places and their weather, from Open-Meteo."""
