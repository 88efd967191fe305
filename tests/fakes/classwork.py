"""Made-up pupils and essays, and a scripted marker for them."""

import io
import random
import zipfile

TOPIC = "Should phones be allowed in school?"
_GIVEN = ["Ada", "Bruno", "Chloé", "Dev", "Elif", "Femi", "Greta"]
_FAMILY = ["Okafor", "Lefèvre", "Novak", "Tanaka", "Quinn"]
NAMES = [f"{given} {family}" for family in _FAMILY for given in _GIVEN]

_SENTENCES = [
    "Phones pull our attention away from the lesson in front of us.",
    "A single message can spoil ten minutes of careful work.",
    "Teachers then lose time asking people to put them away.",
    "However, a phone is also a dictionary, a camera and a calculator.",
    "For example, our science class used them to film a falling ball.",
    "Parents like to know that they can reach their children after school.",
    "Not every family can afford the newest model, which leads to teasing.",
    "At lunch, many pupils stare at screens instead of talking to their friends.",
    "A locker for phones would be a fair answer to both sides.",
    "Rules work best when pupils have helped to write them.",
    "Some schools have found that results rose after a ban.",
    "Therefore I believe that phones should stay in bags during lessons.",
]


def essay(seed):
    """A different short essay on TOPIC for each seed."""
    chance = random.Random(seed)
    chosen = chance.sample(_SENTENCES, chance.randint(8, 12))
    return "\n\n".join(" ".join(chosen[start : start + 3]) for start in range(0, len(chosen), 3))


def marker(level=2):
    """For `FakeModel.respond`: every criterion gets this level, and plain conversation an answer."""

    def respond(asked):
        if asked.shape == "Judgement":
            return {"level": level, "comment": "The machine's remark."}
        return {"route": "answer", "text": "An answer."}

    return respond


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return buffer.getvalue()
