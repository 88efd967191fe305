import pytest

from agents.exercise.generators.catalogue import SKILLS
from agents.exercise.generators.levels import COUNTRIES
from tests.coverage_page import LANGUAGE_OF, entries

LAST_YEAR_OF_BOTH_OUTLINES = 11


@pytest.mark.parametrize("name", LANGUAGE_OF)
def test_each_item_has_a_skill_that_its_pupils_have_met_or_a_stated_gap(name):
    country = COUNTRIES[LANGUAGE_OF[name]]
    rows = entries(name)
    assert [item for item, skills, gap in rows if not (skills or gap)] == []
    named = {skill for _, skills, _ in rows for skill in skills}
    assert {skill for skill in named if SKILLS[skill].first_year(country) > LAST_YEAR_OF_BOTH_OUTLINES} == set()
