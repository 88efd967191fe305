"""Questions of school mathematics, made instantly in plain Python and reproducible by seed.

A skill is a function in `skills/` that `registry.skill` registers. It takes a `draw.Draw` and words its question with
the table of its own name in `phrases/`. `catalogue` lists the skills and makes their questions, `request` reads what
a teacher asks for, and `sheet` puts questions together.
"""
