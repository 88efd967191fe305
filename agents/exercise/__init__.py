"""Worksheets: the creator, reviewer and corrector, curriculum search, and the built-in generators."""
