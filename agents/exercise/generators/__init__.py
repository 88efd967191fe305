"""Questions of school mathematics, made instantly in plain Python and reproducible by seed.

- `request.read_request(text, default_locale) -> SheetRequest`, and `request.read_count(text) -> (fewest, most) | None`
- `catalogue.SKILLS: dict[str, Skill]`, in teaching order
- `catalogue.generate(skill, difficulty, locale, seed) -> GeneratedQuestion`
- `sheet.make_sheet(request, seed) -> list[GeneratedQuestion]`: progressive, with no repeat, at most `MOST_QUESTIONS`
- `sheet.another(question, seed, difficulty=None, avoid=()) -> GeneratedQuestion`: the same skill with other numbers,
  for a B variant or "make question 3 harder"; `avoid` holds texts that it must not repeat
"""
