"""The weather agent: finds the place, its conditions, and its own date and season. It calls no model."""

import time
from dataclasses import replace

from agents.context import RunContext
from agents.conversation import intents
from agents.conversation.mentions import Certainty, Mention
from agents.conversation.reading import as_whereabouts, read_answer
from agents.conversation.schema import ConversationRequest, Setting, Unwritten
from agents.conversation.state import Commission, Handoff, Move, continued_commission
from agents.language import Language
from agents.weather import seasons
from agents.weather.gazetteer import UNSPACED, folded, split_region, unlocated
from agents.weather.places import TOWN, find_places, renown
from agents.weather.schema import FRESH_SECONDS, WeatherError

_MOST_NAMES_TRIED = 3


async def weather(request: ConversationRequest, commission: Commission | None, context: RunContext) -> Move:
    if commission is None:
        reading = read_answer(request.text)
        if not (request.place or intents.answers_where(reading)):
            return Handoff("triage")
        commission = continued_commission(request, as_whereabouts(reading))
    context.stage("conversation.stage.weather")
    setting, is_home = await _settle_place(request, commission, context)
    if setting is None:
        missing = next((m.name for m in commission.mentions if m.certainty > Certainty.GUESS), "")
        waiting = commission.remembering(
            unwritten=Unwritten(brief=commission.brief, only_weather=commission.only_weather)
        )
        return waiting.result(outcome="unknown_place" if missing else "ask_place", text=missing, agent="weather")
    if any(mention.only_wish and _names(setting, mention) for mention in commission.mentions):
        commission = replace(
            commission, brief=commission.brief.model_copy(update={"has_wishes": False, "subjects": []})
        )
    if is_home:
        commission = commission.remembering(home=setting.place)
    setting = await _observe(setting, context)
    if commission.only_weather:
        return commission.result(outcome="weather", setting=setting)
    return Handoff("poet", replace(commission, setting=setting))


def _names(setting: Setting, mention: Mention) -> bool:
    return folded(setting.place.name) == folded(split_region(mention.name)[0])


def is_fresh(setting: Setting | None) -> bool:
    return bool(setting and setting.conditions and time.time() - setting.conditions.fetched_at < FRESH_SECONDS)


async def _settle_place(
    request: ConversationRequest, commission: Commission, context: RunContext
) -> tuple[Setting | None, bool]:
    """The place, and whether it is where the person is."""
    memory, earlier, language = commission.memory, commission.setting, commission.brief.language
    if request.place:
        if not (earlier and request.place in earlier.namesakes):
            return Setting(place=request.place), True
        others = [place for place in (earlier.place, *earlier.namesakes) if place != request.place]
        return Setting(place=request.place, namesakes=others), memory.home == earlier.place

    known = earlier or (Setting(place=memory.home) if memory.home else memory.last.setting if memory.last else None)
    for mention in commission.mentions[:_MOST_NAMES_TRIED]:
        try:
            if found := await _look_up(mention, language, context):
                return found, mention.here
        except WeatherError as error:
            if named := _name_to_trust(commission.mentions, known):
                return Setting(place=unlocated(named.name), failure=error.cause), named.here
            if known and not known.place.located:
                return Setting(place=known.place, failure=error.cause), False
            break
    else:
        if any(mention.certainty > Certainty.GUESS for mention in commission.mentions):
            return None, False
    if known is None or known.place.located:
        return known, False
    try:
        again = Mention(", ".join(known.place.names[:2]), Certainty.LIKELY)
        return await _look_up(again, language, context), memory.home == known.place
    except WeatherError as error:
        return Setting(place=known.place, failure=error.cause), False


def _name_to_trust(mentions: tuple[Mention, ...], known: Setting | None) -> Mention | None:
    """With no geocoder to ask. Chinese and Japanese have no capital letters to raise a guess to a likelihood."""
    trusted = [m for m in mentions if m.certainty > Certainty.GUESS or (UNSPACED.match(m.name) and not known)]
    # Of "Le Japon" and "Japon", only the second was written.
    written = (m for m in trusted if m.certainty == Certainty.PLAIN or not _adds_article(m, trusted))
    return next(written, None)


def _adds_article(mention: Mention, others: list[Mention]) -> bool:
    return any(mention.name == f"Le {other.name}" for other in others)


async def _look_up(mention: Mention, language: Language, context: RunContext) -> Setting | None:
    with context.trace.step("tool", "geocoder") as step:
        try:
            places = await find_places(context.tools.weather, mention.name, language)
        except WeatherError as error:
            step.detail = error.cause
            raise
        step.detail = f"{len(places)} found"
    if not places:
        return None
    best = places[0]
    setting = Setting(place=best, namesakes=places[1:])
    # A geocoder that gives neither size nor kind has not said that this is a hamlet.
    unsized = not (best.population or best.feature_code) and _names(setting, mention)
    return setting if mention.certainty > Certainty.GUESS or unsized or renown(best, mention.name) >= TOWN else None


async def _observe(setting: Setting, context: RunContext) -> Setting:
    if is_fresh(setting):
        return setting
    place = setting.place
    conditions, failure = None, setting.failure
    if place.located:
        with context.trace.step("tool", "forecast") as step:
            try:
                conditions, failure = await context.tools.weather.conditions(place), None
            except WeatherError as error:
                step.outcome, step.detail, failure = "error", error.cause, error.cause
    day = seasons.local_date(place, conditions, time.time())
    observed = {"conditions": conditions, "failure": failure, "day": day, "season": seasons.season(place.latitude, day)}
    return setting.model_copy(update=observed)
