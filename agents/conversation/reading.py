"""What code can read in a request for a poem, with no model."""

import re
from dataclasses import dataclass, replace

from agents.conversation import vocabulary
from agents.conversation.courtesy import without_courtesy
from agents.conversation.mentions import Certainty, Mention, find_mentions
from agents.conversation.schema import Brief
from agents.conversation.theme_words import take_themes
from agents.language import Language, detect
from agents.verse.forms import FORM_LANGUAGES, JAPANESE_SHAPES, find_form, without_any_form
from agents.verse.schema import Form, Length
from agents.verse.scripts import KANA
from agents.verse.themes import MOST_THEMES

LONGEST_REQUEST = 1000

_KEPT_FOLLOW_UPS = 3
_CHINESE_WORDS = re.compile("[的我你请請写寫诗样樣乡妈师译吗嗎呢吧这這么麼谢謝绝絕改换換再点]|[五七]言|一首|什|是")
_JAPANESE_FORMS = re.compile("俳句|短歌|和歌|川柳")
_FRENCH_WORDS = re.compile(r"\b(?:haïku|po[eè]me|alexandrin|vers libre)s?\b", re.IGNORECASE)
_RESIZED: dict[tuple[Form, Length], Form] = {
    ("qilu", "shorter"): "qijue",
    ("wulu", "shorter"): "wujue",
    ("qijue", "shorter"): "wujue",
    ("tanka", "shorter"): "haiku",
    ("sonnet", "shorter"): "free",
    ("limerick", "shorter"): "haiku",
    ("quatrain", "shorter"): "haiku",
    ("wujue", "longer"): "qijue",
    ("qijue", "longer"): "qilu",
    ("wulu", "longer"): "qilu",
    ("haiku", "longer"): "tanka",
}


@dataclass(frozen=True)
class RequestReading:
    text: str = ""
    form: Form | None = None
    language: Language | None = None
    """The one asked for by name."""
    length: Length | None = None
    again: bool = False
    mentions: tuple[Mention, ...] = ()
    subjects: tuple[str, ...] = ()
    """What is asked for besides a place, form, language, length and known theme."""
    themes: tuple[str, ...] = ()
    replaces_themes: bool = False
    """It names a new subject, and does not add one to the earlier."""
    translates: bool = False

    @property
    def has_wishes(self) -> bool:
        return bool(self.subjects)

    def names_a_place(self, certainty: Certainty) -> bool:
        return any(mention.certainty >= certainty for mention in self.mentions)


def read(message: str) -> RequestReading:
    text = vocabulary.tidy(message[:LONGEST_REQUEST])
    text = without_courtesy(text) or text
    language = next((code for code, name in vocabulary.LANGUAGE_NAMES.items() if name.search(text)), None)
    # "Too short" asks for more, so the match that starts first decides.
    lengths = [(found.start(), length) for length, cue in vocabulary.LENGTHS.items() if (found := cue.search(text))]
    rest = text
    for cue in vocabulary.LANGUAGE_NAMES.values():
        rest = cue.sub(" ; ", rest)
    rest = without_any_form(rest)
    for cue in (*reversed(vocabulary.LENGTHS.values()), vocabulary.AGAIN, vocabulary.TRANSLATE, vocabulary.RHYMED):
        rest = cue.sub(" ; ", rest)
    themes, rest = take_themes(vocabulary.OF_THE_ASKER.sub("", rest))
    mentions, others = find_mentions(" ".join(rest.split()))
    names_a_subject = bool(themes or (others and vocabulary.NAMES_A_SUBJECT.search(text)))
    return RequestReading(
        text=message[:LONGEST_REQUEST].strip(),
        form=find_form(text) or ("quatrain" if vocabulary.RHYMED.search(text) else None),
        language=language,
        length=min(lengths)[1] if lengths else None,
        again=bool(vocabulary.AGAIN.search(text)),
        mentions=tuple(mentions),
        subjects=tuple(others),
        themes=tuple(themes),
        replaces_themes=names_a_subject and not vocabulary.ADDS.search(text),
        translates=bool(vocabulary.TRANSLATE.search(text)),
    )


def read_answer(message: str) -> RequestReading:
    """After "where are you?", Limerick and Nice are towns."""
    word = message.strip(" .!")
    return read(f"in {word.title()}" if word.lower() in ("limerick", "nice") else message)


def read_weather_question(message: str) -> RequestReading:
    """Whatever is left without the words of weather and time may be the place."""
    reading = read(vocabulary.WEATHER_TALK.sub(" ", vocabulary.tidy(message[:LONGEST_REQUEST])))
    mentions = (replace(mention, certainty=max(mention.certainty, Certainty.LIKELY)) for mention in reading.mentions)
    return replace(reading, text=message[:LONGEST_REQUEST].strip(), mentions=tuple(mentions))


def spoken_language(text: str, usual: Language) -> Language:
    """Like `detect`, except that kanji alone, as in 京都 俳句, need not be Chinese."""
    found = detect(text)
    if not found and usual == "en" and _FRENCH_WORDS.search(text):
        return "fr"
    if found != "zh" or _CHINESE_WORDS.search(text) or re.search(f"[{KANA}]", text):
        return found or usual
    return "ja" if usual == "ja" or (_JAPANESE_FORMS.search(text) and usual != "zh") else "zh"


def _implied_language(reading: RequestReading, usual: Language) -> Language:
    language = spoken_language(reading.text, usual)
    # A haiku in Chinese is a rarity, written only for a request that is itself in Chinese.
    if language == "zh" and reading.form in JAPANESE_SHAPES and not _CHINESE_WORDS.search(reading.text):
        return "ja" if _JAPANESE_FORMS.search(reading.text) else "en"
    return language


def new_brief(reading: RequestReading, usual: Language) -> Brief:
    language = reading.language or _implied_language(reading, usual)
    return Brief(
        form=_in_language(reading.form or "free", language),
        wanted_language=language,
        language_named=reading.language is not None,
        length=reading.length or "usual",
        requests=[reading.text] if reading.text else [],
        has_wishes=reading.has_wishes,
        subjects=list(reading.subjects),
        themes=list(reading.themes),
    )


def _in_language(form: Form, language: Language) -> Form:
    """In Chinese, a quatrain is a 绝句."""
    return "qijue" if (form, language) == ("quatrain", "zh") else form


def amended(brief: Brief, reading: RequestReading) -> Brief:
    """The brief after a follow-up: whatever the follow-up does not mention stays."""
    form = reading.form or _RESIZED.get((brief.form, reading.length or "usual"), brief.form)
    language = reading.language or brief.wanted_language
    if reading.form and not (reading.language or brief.language_named):
        language = _implied_language(reading, language) if reading.text else language
    if reading.language and not reading.form and (reading.translates or language not in FORM_LANGUAGES[form]):
        form = "free"
    kept = [] if reading.replaces_themes else brief.themes
    later = [*brief.requests[1:], *filter(None, [reading.text])]
    return Brief(
        form=_in_language(form, language),
        wanted_language=language,
        language_named=brief.language_named or reading.language is not None,
        length=reading.length or brief.length,
        requests=brief.requests[:1] + later[-_KEPT_FOLLOW_UPS:],
        has_wishes=reading.has_wishes,
        subjects=list(reading.subjects),
        themes=[*(theme for theme in kept[-MOST_THEMES:] if theme not in reading.themes), *reading.themes],
        translates=reading.translates and reading.language is not None,
    )


def as_whereabouts(reading: RequestReading) -> RequestReading:
    """The reading of an answer to "where are you?", in which any name is where the person is."""
    mentions = (Mention(m.name, max(m.certainty, Certainty.LIKELY), here=True) for m in reading.mentions)
    return replace(reading, mentions=tuple(mentions), subjects=())
