import contextlib
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.classroom.deadlines import DeadlineError, is_late, read_deadline
from bot.classroom.zones import find_zone

MONDAY = datetime(2027, 1, 11, 9, 30, tzinfo=ZoneInfo("Europe/Paris"))


def read(typed, language="en", now=MONDAY):
    return f"{read_deadline(typed, now, language):%m-%d %H:%M}"


@pytest.mark.parametrize(
    "typed",
    [
        *("Friday 5pm", "fri at 5", "next Friday, 17:00", "5 p.m. on Friday", "15 Jan 17:00", "in 4 days at 5pm"),
        *("January 15th, 2027 at 5:00 PM", "Friday the 15th at 5pm", "2027-01-15 17:00", "2027-01-15T17:00:00"),
        *("15/01 17:00", "15/1/27 5pm", "1/15 5pm", "15.01.2027 17:00", "15.01 17h", "Fri 15 Jan 5.00pm"),
        *("vendredi 17h", "vendredi prochain à 17 h 00", "le 15 janvier à 17h", "ven. 15 janv. 2027 17h"),
        *(
            "vendredi 15 à 17h",
            "周五下午5点",
            "本周五17:00前",
            "星期五下午五点",
            "1月15日 17点",
            "2027年1月15号下午5点",
        ),
        *("金曜日の17時まで", "1月15日(金) 午後5時", "今週の金曜 17:00", "４日後 １７：００"),
    ],
)
def test_many_ways_to_say_friday_at_five(typed):
    assert read(typed) == "01-15 17:00"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("friday", "01-15 23:59"),
        ("Friday midnight", "01-15 23:59"),
        ("Monday", "01-18 23:59"),
        ("this Monday 5pm", "01-11 17:00"),
        ("tonight at 12", "01-11 23:59"),
        ("周日晚上12点前交", "01-17 23:59"),
        ("tomorrow noon", "01-12 12:00"),
        ("tonight at 8", "01-11 20:00"),
        ("8am", "01-12 08:00"),
        ("demain 8h30", "01-12 08:30"),
        ("ce soir", "01-11 23:59"),
        ("après-demain midi", "01-13 12:00"),
        ("1er février", "02-01 23:59"),
        ("dans deux semaines", "01-25 23:59"),
        ("in 2 hours", "01-11 11:30"),
        ("in 36 hours", "01-12 21:30"),
        ("next week", "01-18 23:59"),
        ("Friday next week", "01-22 23:59"),
        ("下周五", "01-22 23:59"),
        ("下周日晚上8点半", "01-24 20:30"),
        ("明晚十点", "01-12 22:00"),
        ("两周后", "01-25 23:59"),
        ("来週の水曜日", "01-20 23:59"),
        ("明日の朝9時", "01-12 09:00"),
    ],
)
def test_other_deadlines(typed, meant):
    assert read(typed) == meant


def test_the_order_of_day_and_month_follows_the_place_and_language():
    assert read("02/03") == read("02/03", "fr") == "03-02 23:59"
    assert read("02/03", "ja") == read("02/03", now=MONDAY.replace(tzinfo=ZoneInfo("America/Chicago"))) == "02-03 23:59"


def test_the_year_rolls_over_and_summer_time_is_kept():
    assert read_deadline("8 Jan", MONDAY.replace(month=12), "en").year == 2028
    assert read_deadline("1 April 9am", MONDAY, "en").utcoffset().seconds == 7200


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *[(typed, "unreadable") for typed in ("", "soon", "31 Feb", "25:00", "Friday 5", "Friday or Monday", "13/13")],
        ("10 Jan", "past"),
        ("today 8am", "past"),
        ("Thursday 15 Jan", "weekday"),
        ("2031-01-01", "far"),
    ],
)
def test_what_cannot_be_meant_is_refused_with_its_cause(typed, cause):
    with pytest.raises(DeadlineError, match=cause):
        read(typed)


@given(
    st.lists(
        st.sampled_from(
            [
                "in",
                "0",
                "5",
                "31",
                "99",
                "2027",
                "/",
                ":",
                ".",
                "h",
                "pm",
                "jan",
                "fri",
                "next",
                "days",
                "十",
                "两",
                "月",
                "日",
                "点",
                "后",
                "周",
            ]
        ),
        max_size=7,
    )
)
def test_anything_gives_a_future_moment_or_a_refusal(words):
    for gap in ("", " "):
        with contextlib.suppress(DeadlineError):
            assert read_deadline(gap.join(words), MONDAY, "en") >= MONDAY


def test_the_last_minute_counts():
    assert (is_late(1059, 1000), is_late(1060, 1000)) == (False, True)


def test_zones_are_found_by_city():
    found = [find_zone(name) for name in ("paris", "New York", "europe/london", "北京", "EST", "../../etc/passwd")]
    assert found == ["Europe/Paris", "America/New_York", "Europe/London", "Asia/Shanghai", None, None]
