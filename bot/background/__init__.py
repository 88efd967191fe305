"""Durable jobs that need no chat message, and what every door does once a unit is on disk."""
