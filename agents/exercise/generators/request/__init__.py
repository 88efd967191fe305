"""Reads a plain request, such as "contrôle de 4e sur Pythagore, 45 minutes, sur 20, avec un problème".

`mentions` finds the skills' own keywords and those of `vocabulary.toml`, so a new skill needs no change here.
A word that nothing accounts for is never dropped: it must turn up on the sheet, or it is named as left out.
"""

from agents.exercise.generators.request.reading import read_request

__all__ = ["read_request"]
