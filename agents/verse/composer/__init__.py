"""Poems with no model, found by searching a word bank under the constraints of a form."""
