"""Curricula: split into sections, searched, and quoted within a budget of tokens."""
