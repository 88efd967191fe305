"""Writes the tables of docs/coverage.md, from the catalogue and from the map of each outline's items to skills."""

import re
import tomllib
from pathlib import Path

from agents.exercise.curriculum import shipped
from agents.exercise.generators.catalogue import SKILLS
from agents.exercise.generators.levels import COUNTRIES, LAST_YEAR, SchoolLevel
from agents.exercise.generators.schema import TOPIC_NAMES

MAP = tomllib.loads(Path(__file__).with_name("coverage.toml").read_text(encoding="utf-8"))
LANGUAGE_OF = {"england-ks4": "en", "fr-seconde-2026": "fr"}
# These lines of an outline say what is not taught.
EXCLUSION = re.compile(r"[^.;]*(?:hors programme|pas exigées)\.")


def outline(name):
    """Returns an outline's title and its items."""
    text = (Path(shipped.__file__).with_name("outlines") / f"{name}.md").read_text(encoding="utf-8")
    lines = text.replace("\n  ", " ").splitlines()
    items = [line[2:] for line in lines if line.startswith("- ")]
    return lines[0].lstrip("# "), [item for item in items if not EXCLUSION.fullmatch(item)]


def entries(name):
    """Pairs each item with its one entry in the map. Raises if either side has one that the other lacks."""
    pairs = list(zip(outline(name)[1], MAP[name].items(), strict=True))
    assert [item for item, (opening, _) in pairs if not item.startswith(opening)] == []
    return [(item, entry.get("skills", "").split(), entry.get("gap", "")) for item, (_, entry) in pairs]


def _curriculum(name):
    rows = entries(name)
    with_skills, with_gaps = sum(bool(skills) for _, skills, _ in rows), sum(bool(gap) for *_, gap in rows)
    lines = [
        f"## {outline(name)[0]}\n",
        f"Of the {len(rows)} items of `{name}`, {with_skills} have a skill.",
        f"In {with_gaps}, some part is not set.\n",
        "|Item|Skills|Not set|\n|---|---|---|",
    ]
    for item, skills, gap in rows:
        titles = "; ".join(SKILLS[skill].names[LANGUAGE_OF[name]] for skill in skills)
        lines.append("|" + "|".join([item.replace("|", r"\|"), titles, gap]) + "|")
    return "\n".join(lines)


def _first_year(skill, country):
    year = skill.first_year(country)
    return SchoolLevel(country=country, year=year).name if year <= LAST_YEAR else "–"


def _catalogue():
    problems = sum(skill.is_problem for skill in SKILLS.values())
    figures = sum(skill.has_figure for skill in SKILLS.values())
    lines = [
        "## Every skill\n",
        f"There are {len(SKILLS)}, of which {problems} are problems in linked parts and {figures} have a figure.",
        "The columns give the first year in which each is set. With a dash, it is set only when no level is asked for.",
    ]
    for topic, names in TOPIC_NAMES.items():
        lines += [f"\n### {names['en']}\n", "|Skill|England|France|China|Japan|\n|---|---|---|---|---|"]
        for skill in SKILLS.values():
            if skill.topic == topic:
                note = " (problem)" if skill.is_problem else " (figure)" if skill.has_figure else ""
                years = [_first_year(skill, country) for country in COUNTRIES.values()]
                lines.append("|" + "|".join([skill.names["en"] + note, *years]) + "|")
    return "\n".join(lines)


def coverage():
    return "\n\n".join([*map(_curriculum, LANGUAGE_OF), _catalogue()])
