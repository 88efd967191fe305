"""Verse forms: `check.check_verse` holds a poem to its form, and `composer.compose.compose` writes one with no model.

Both load dictionaries, so they run in the isolation pool. Importing them loads none.
"""
