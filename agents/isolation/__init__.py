"""Killable processes for algebra, document reading and typesetting."""
