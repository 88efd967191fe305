"""The teacher pages."""

from bot.web.visit import Route

ROUTES: list[Route] = []
