"""Made-up essays and a curriculum of realistic length, and what the scripted model says about them."""

import itertools
import random
import re

from agents.exercise.curriculum.shipped import shipped_curriculum
from tests.fakes.classwork import TOPIC
from tests.fakes.drafts import draft, review, sums

ANSWER = "Sunlight is scattered by the air, and blue light is scattered most, so it reaches us from all over the sky."
QUATRAIN = ["黄浦江畔日光暖", "外滩钟声百年传", "东方明珠映蓝天", "晴日漫步心悠然"]
REMARK = "The argument is clear, but it needs more evidence."

_OPENINGS = "However,|For example,|In my view,|Moreover,|Last year,|Therefore|Sadly,|Of course,|Even so,|By contrast,"
_PEOPLE = "pupils|teachers|parents|classmates|librarians|neighbours|coaches|governors|friends|researchers|tutors"
_KINDS = "younger|older|busy|careful|anxious|curious|tired|patient|strict|cheerful|thoughtful|quiet"
_VERBS = "allow|ban|borrow|hide|check|collect|discuss|praise|blame|ignore|share|forget|carry"
_THINGS = "phones|messages|games|cameras|screens|videos|calculators|chargers|photographs|dictionaries"
_TIMES = "lessons|lunch|exams|assembly|homework|rehearsals|school trips|experiments|debates|breaks"
_LINKS = "because|although|while|whenever|since|unless|so|and"
_AIMS = "attention|safety|friendship|fairness|confidence|sleep|memory|trust|freedom|progress|honesty"
_ENDS = "matters more|suffers badly|grows slowly|comes first|needs practice|takes time|seems fragile|improves"


def essay(seed):
    """About 400 words on TOPIC, different for each seed."""
    chance = random.Random(seed)

    def sentence():
        lists = (_OPENINGS, _KINDS, _PEOPLE, _VERBS, _THINGS, _TIMES, _LINKS, _AIMS, _ENDS)
        return "{} {} {} {} {} during {} {} {} {}.".format(*(chance.choice(each.split("|")) for each in lists))

    return "\n\n".join(" ".join(sentence() for _ in range(7)) for _ in range(5))


def grade_command(seed):
    return f"/grade Topic: {TOPIC}\n\n{essay(seed)}"


def curriculum(characters):
    """The shipped English outline, with teaching notes under each item until it is this long."""
    sections = shipped_curriculum("england-ks4").sections
    notes = {passage.text: [] for section in sections for passage in section.passages}
    for number, item in enumerate(itertools.cycle(notes)):
        if characters <= 0:
            break
        notes[item].append(f"Teaching note {number}: pupils meet this in context, then explain their method. {item}")
        characters -= len(notes[item][-1])
    blocks = []
    for section in sections:
        blocks += [f"{'#' * len(section.path)} {section.path[-1]}"] if section.path else []
        blocks += [block for passage in section.passages for block in (f"- {passage.text}", *notes[passage.text])]
    return "\n\n".join(blocks)


def respond(asked):
    match asked.shape:
        case None:
            return ANSWER
        case "Triage":
            poem = "上海" in asked.texts[-1]
            return {"route": "poem", "place": "上海"} if poem else {"route": "answer", "text": ANSWER}
        case "Judgement":
            quotes = re.findall(r"(?m)^[^.<\n]+ during [^.]+\.", asked.text)[:2]
            return {"level": 3, "comment": REMARK, "quotes": quotes, "strength": REMARK, "next_step": REMARK}
        case "DraftReview":
            return review()
    return draft(*sums(5)) if "<curriculum-" in asked.text else {"title": "上海", "lines": QUATRAIN}
