"""What a scripted model says as creator, reviewer and corrector."""


def question(text, answer, kind="equivalent", **more):
    return {"text": text, "answer": answer, "kind": kind, "solution": "Work it out.", "hint": "Start here."} | more


def sums(count=3, start=10):
    return [question(f"Calculate ${start + n} \\times 7$.", str((start + n) * 7)) for n in range(count)]


def draft(*questions, **more):
    return {"language": "en", "title": "Practice", "questions": list(questions) or sums()} | more


def review(note=9, comment="Clear and progressive.", changes=(), **more):
    return {"note": note, "comment": comment, "changes": list(changes)} | more


def scanned_pdf():
    """One page that is a picture, with no text."""
    import typst

    picture = typst.compile(b"#set page(width: 5cm, height: 5cm)\nProgramme de seconde", format="png")
    return typst.compile(f"#image(bytes({tuple(picture)}), width: 100%)".encode())
