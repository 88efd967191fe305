"""The marking pages."""

from bot.web.visit import Route

ROUTES: list[Route] = []
