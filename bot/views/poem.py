"""A poem with its place, weather, check and author, and the replies that come instead of one."""

from agents.context import BUILT_IN
from agents.conversation.schema import Brief, Poem, Setting
from agents.model.errors import Cause
from agents.verse import wording
from agents.verse.composer.compose import composable_forms
from agents.weather.schema import SOURCE_URL, Place
from bot.locales import Words
from bot.messages import (
    Block,
    ButtonRow,
    Inline,
    Span,
    bullets,
    button,
    heading,
    italic,
    lines,
    link,
    paragraph,
    row,
    shorten,
)

_GEONAMES_URL = "https://www.geonames.org/"
_MOST_FAULTS = 4
_MOST_ADVICE = 2
_LONGEST_LABEL = 60


def poem_blocks(poem: Poem, model_failure: Cause | None, words: Words) -> list[Block]:
    title = [heading(poem.title)] if poem.title else []
    return [
        *title,
        lines(poem.lines),
        lines(_setting_rows(poem, words)),
        *_check_blocks(poem, words),
        paragraph(italic(_author(poem, model_failure, words))),
    ]


def sentences(parts: list[str], words: Words) -> str:
    return ("" if words.language in ("zh", "ja") else " ").join(parts)


def in_one_row(poem: Poem) -> str:
    """For the history, which shows no line breaks."""
    return " — ".join(filter(None, [poem.title, " / ".join(poem.lines)]))


def namesake_buttons(setting: Setting, words: Words) -> list[ButtonRow]:
    return [
        row(button(shorten(f"📍 {place_label(place, words)}", _LONGEST_LABEL), "poem_place", place_key(place)))
        for place in setting.namesakes
    ]


def place_key(place: Place) -> str:
    return f"{place.latitude or 0:.3f},{place.longitude or 0:.3f}"


def place_label(place: Place, words: Words) -> str:
    return words("conversation.comma").join(place.names) or words("conversation.shared_location")


def cannot_compose(brief: Brief, model_failure: Cause | None, words: Words) -> str:
    return words(
        "conversation.cannot_compose_now" if model_failure else "conversation.cannot_compose",
        form=wording.form_name(brief.form, words.language),
        language=wording.PHRASES.text(words.language, f"verse.language.{brief.language}"),
        forms=words("conversation.list_comma").join(
            wording.form_name(form, words.language) for form in composable_forms(brief.language)
        ),
    )


def form_buttons(brief: Brief, words: Words) -> list[ButtonRow]:
    forms = composable_forms(brief.language)
    return [row(button(wording.form_name(form, words.language), "poem_form", form)) for form in forms]


def _setting_rows(poem: Poem, words: Words) -> list[Inline]:
    setting = poem.setting
    when = [str(setting.day or ""), words(f"conversation.season.{setting.season}") if setting.season else ""]
    rows: list[Inline] = ["📍 " + " · ".join(filter(None, [place_label(setting.place, words), *when]))]
    if now := setting.conditions:
        measured = [
            words(f"conversation.sky.{now.description}") if now.description else "",
            "" if now.temperature is None else f"{words.number(now.temperature)} °C",
            "" if now.wind is None else words("conversation.wind", speed=words.number(now.wind, 0)),
            words("conversation.local_time", time=f"{now.local_time:%H:%M}") if now.local_time else "",
        ]
        rows.append("🌡 " + " · ".join(filter(None, measured)))
    else:
        cause = words(f"conversation.weather_failure.{setting.failure or 'down'}")
        rows.append(words("conversation.no_weather" if setting.season else "conversation.no_season", cause=cause))
    if poem.imagined_weather:
        rows.append(words("conversation.imagined", words=words("conversation.list_comma").join(poem.imagined_weather)))
    if setting.place.located:
        names: list[str | Span] = [" · ", link("GeoNames", _GEONAMES_URL)] if setting.place.name else []
        rows.append([words("conversation.sources"), link("Open-Meteo.com", SOURCE_URL), *names])
    return rows


def _check_blocks(poem: Poem, words: Words) -> list[Block]:
    check, language = poem.check, words.language
    verdict: str = "free" if poem.brief.form == "free" and poem.status == "passed" else poem.status
    if verdict == "failed" and poem.revisions:
        verdict = "failed_after"
    form = wording.form_name(poem.brief.form, language)
    summary = words(f"conversation.check.{verdict}", form=form[:1].upper() + form[1:], count=poem.revisions)
    if check is None:
        return [paragraph(summary)]
    notes = [summary, wording.word_rhyme_systems(check, language), wording.word_unread(check, language)]
    findings = wording.word_faults(check, language) or wording.word_advice(check, language)
    if findings and not check.faults:
        notes.append(words("conversation.check.advice"))
    shown = _MOST_FAULTS if check.faults else _MOST_ADVICE
    if (left_out := len(findings[shown:])) > 1:
        findings[shown:] = [words("conversation.check.more", count=left_out)]
    return [lines([*filter(None, notes), *([bullets(findings).spans] if findings else [])])]


def _author(poem: Poem, model_failure: Cause | None, words: Words) -> str:
    if poem.engine != BUILT_IN:
        return words("conversation.model_poem", model=poem.engine)
    keys = ["composed_instead" if model_failure else "composed", *(["no_wishes"] if poem.brief.has_wishes else [])]
    return sentences([words(f"conversation.{key}") for key in keys], words)
