"""Agent jobs on Temporal workers. Nothing here but the settings is imported without it."""
