import contextlib
import json
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.classroom.deadlines import DeadlineError, is_deadline, is_late, understand_deadline
from bot.classroom.instructions import read_instructions
from bot.classroom.zones import find_zone, find_zones, zone_label
from tests.fakes.documents import SAMPLES

MONDAY = datetime(2027, 1, 11, 9, 30, tzinfo=ZoneInfo("Europe/Paris"))


WEDNESDAY = MONDAY.replace(day=13, hour=10, minute=0)
TYPED = [json.loads(line) for line in (SAMPLES / "deadlines.jsonl").read_text(encoding="utf-8").splitlines()]


def read(typed, language="en", now=MONDAY, **options):
    return " or ".join(f"{each:%m-%d %H:%M}" for each in understand_deadline(typed, now, language, **options))


@pytest.mark.parametrize("row", TYPED, ids=lambda row: row["typed"])
def test_the_sample_deadlines(row):
    (due,) = understand_deadline(row["typed"], WEDNESDAY.replace(tzinfo=ZoneInfo(row["zone"])), row["language"])
    time = {"morning": "09:00", "afternoon": "16:00"}.get(row["time"], row["time"])
    assert f"{due:%Y-%m-%d %H:%M}" == f"{row['day']} {time}"


@pytest.mark.parametrize(
    ("typed", "language", "meant"),
    [
        ("Friday at half past five", "en", "01-15 17:30"),
        ("Friday at five thirty pm", "en", "01-15 17:30"),
        ("quarter to four on Friday", "en", "01-15 15:45"),
        ("the twenty-first of January", "en", "01-21 23:59"),
        ("a week on Monday", "en", "01-25 23:59"),
        ("Friday 1700", "en", "01-15 17:00"),
        ("Friday 5.30", "en", "01-15 17:30"),
        ("Friday 15.01", "en", "01-15 23:59"),
        ("8 in the morning on Monday", "en", "01-18 08:00"),
        ("Friday 12 noon", "en", "01-15 12:00"),
        ("midnight tonight", "en", "01-13 23:59"),
        ("this afternoon", "en", "01-13 16:00"),
        ("today at 8", "en", "01-13 20:00"),
        ("Wednesday 8am", "en", "01-20 08:00"),
        ("next Wednesday 5pm", "en", "01-20 17:00"),
        ("in a month", "en", "02-13 23:59"),
        ("in three days' time", "en", "01-16 23:59"),
        ("end of February", "en", "02-28 23:59"),
        ("this weekend", "en", "01-17 23:59"),
        ("Friday 5pm EST", "en", "01-15 23:00"),
        ("Friday 5pm UK time", "en", "01-15 18:00"),
        ("Friday 17:00 (UTC+2)", "en", "01-15 16:00"),
        ("2027-01-15T17:00:00Z", "en", "01-15 18:00"),
        ("vendredi 17h heure de Montréal", "fr", "01-15 23:00"),
        ("vendredi à dix-sept heures trente", "fr", "01-15 17:30"),
        ("lundi à huit heures et demie", "fr", "01-18 08:30"),
        ("vendredi midi et demi", "fr", "01-15 12:30"),
        ("vendredi en huit", "fr", "01-22 23:59"),
        ("dans sept jours à 8h", "fr", "01-20 08:00"),
        ("le 7 sept", "fr", "09-07 23:59"),
        ("le vingt et un janvier", "fr", "01-21 23:59"),
        ("dans 2h", "fr", "01-13 12:00"),
        ("周五北京时间晚上8点", "zh", "01-15 13:00"),
        ("周六凌晨1点", "zh", "01-16 01:00"),
        ("周五中午1点", "zh", "01-15 13:00"),
        ("周五下午三点一刻", "zh", "01-15 15:15"),
        ("周五 17点30分", "zh", "01-15 17:30"),
        ("三天后下午5点30分", "zh", "01-16 17:30"),
        ("下个月5号", "zh", "02-05 23:59"),
        ("下周末", "zh", "01-24 23:59"),
        ("二〇二七年一月二十二日", "zh", "01-22 23:59"),
        ("金曜25時", "ja", "01-16 01:00"),
        ("金曜24時", "ja", "01-15 23:59"),
        ("今夜0時", "ja", "01-13 23:59"),
        ("明日の午前中", "ja", "01-14 09:00"),
        ("令和9年1月22日 日本時間17時", "ja", "01-22 09:00"),
        ("1月20号中午前", "zh", "01-20 12:00"),
        ("周五放学前", "zh", "01-15 16:00"),
        ("tomorrow a.m.", "en", "01-14 09:00"),
        ("two weeks today", "en", "01-27 23:59"),
        ("lundi en début d'après-midi", "fr", "01-18 14:00"),
        ("今度の月曜", "ja", "01-18 23:59"),
        ("3時間後", "ja", "01-13 13:00"),
        ("Friday at 8", "en", "01-15 08:00 or 01-15 20:00"),
        ("Friday at nine o'clock", "en", "01-15 09:00 or 01-15 21:00"),
        ("Friday 12am", "en", "01-15 00:00 or 01-15 23:59"),
        ("end of the week", "en", "01-15 23:59 or 01-17 23:59"),
        ("周五8点", "zh", "01-15 08:00 or 01-15 20:00"),
    ],
)
def test_words_zones_and_the_small_hours(typed, language, meant):
    assert read(typed, language, WEDNESDAY) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "01-25 09:00") for typed in ("+7 days", "+1w", "a week", "another week", "by one week", "Monday")),
        *((typed, "01-25 09:00") for typed in ("une semaine de plus", "+7 jours", "延长一周", "1週間延長", "25 Jan")),
        *((typed, "01-20 09:00") for typed in ("2 more days", "2 days later", "推迟两天", "2日延長", "in 7 days")),
        ("+2 hours", "01-18 11:00"),
        ("Friday", "01-22 09:00"),
        ("5pm", "01-18 17:00"),
        ("Tuesday 5pm", "01-19 17:00"),
    ],
)
def test_an_extension_counts_from_the_deadline_and_keeps_its_hour(typed, meant):
    assert read(typed, now=WEDNESDAY, current=WEDNESDAY.replace(day=18, hour=9), extending=True) == meant


@pytest.mark.parametrize("typed", ["Friday", "-3 days", "three days earlier", "提前3天"])
def test_a_deadline_can_be_brought_forward(typed):
    assert read(typed, now=WEDNESDAY, current=WEDNESDAY.replace(day=18, hour=9)) == "01-15 09:00"


@pytest.mark.parametrize(
    ("typed", "deadline"),
    [
        ("Describe your plans for tomorrow", ""),
        ("Describe your plans for Saturday", ""),
        ("Yesterday, today, tomorrow", ""),
        ("Life without a phone for a week", ""),
        ("Quelle école pour demain", ""),
        ("Illness due to smog in 1952", ""),
        ("Is respect due after a defeat?", ""),
        ("My town due tomorrow", "tomorrow"),
        ("My town for tomorrow 5pm", "tomorrow 5pm"),
        ("My town due Friday morning", "Friday morning"),
        ("My town due after half term", "after half term"),
        ("Ma ville à rendre après les vacances", "après les vacances"),
        ("我的家乡，截止放假前", "放假前"),
        ("我的家乡 下周一交", "下周一交"),
        ("我的家乡 元旦前交", "元旦前交"),
        ("我的家乡 提交时间：周五", "周五"),
        ("私の町 提出期限：来週月曜の朝", "来週月曜の朝"),
        ("私の町\u3000今週中", "今週中"),
        ("私の町、金曜まで", "金曜まで"),
        ("私の町 冬休み明けまでに提出", "冬休み明けまでに提出"),
        ("昨日、今日、明日", ""),
        ("昨天 今天 明天", ""),
        ("駅から 学校まで", ""),
    ],
)
def test_a_topic_stays_whole_and_a_stated_deadline_leaves_it(typed, deadline):
    read = read_instructions(typed, lambda text: is_deadline(text, WEDNESDAY, "en"))
    assert read.deadline == deadline
    assert read.topic in ("My town", "Ma ville", "我的家乡", "私の町") if deadline else read.topic == typed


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
    assert understand_deadline("8 Jan", MONDAY.replace(month=12), "en")[0].year == 2028
    assert understand_deadline("1 April 9am", MONDAY, "en")[0].utcoffset().seconds == 7200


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
            assert min(understand_deadline(gap.join(words), MONDAY, "en")) >= MONDAY


def test_the_last_minute_counts():
    assert (is_late(1059, 1000), is_late(1060, 1000)) == (False, True)


@pytest.mark.parametrize(
    ("zone", "names"),
    [
        ("Europe/Paris", ["paris", "France", "Lyon", "法国", "heure de Paris", "CET"]),
        ("America/New_York", ["New York", "america/new_york", "Boston", "EST", "Boston, MA", "ニューヨーク"]),
        ("America/Chicago", ["Paris, Texas", "Central Time"]),
        ("Asia/Shanghai", ["北京", "深圳", "深圳市", "北京时间", "Chine", "中国"]),
        ("Asia/Kolkata", ["India", "Inde", "UTC+5:30", "Mumbai"]),
        ("Etc/GMT-2", ["UTC+2", "gmt +02:00", "+2", "Etc/GMT-2"]),
        ("UTC", ["GMT", "utc", "UTC+0"]),
        (None, ["", "../../etc/passwd", "UTC+15", "Narnia", "USA"]),
    ],
)
def test_zones_are_found_as_typed(zone, names):
    assert [find_zone(name) for name in names] == [zone] * len(names)


def test_a_wide_country_gives_a_choice_and_an_offset_is_shown_as_typed():
    assert "Los Angeles" in map(zone_label, find_zones("États-Unis"))
    assert zone_label(find_zone("UTC-5")) == "UTC-5"


@pytest.mark.parametrize(
    "fields", ["words: 300\naverage 12/20", "300 mots | moyenne : 12/20", "300字左右\n平均分：12/20"]
)
def test_a_length_and_an_average_are_fields(fields):
    read = read_instructions(f"My town\n{fields}", lambda text: False)
    assert (read.topic, read.words, read.average) == ("My town", 300, "12/20")


@pytest.mark.parametrize("typed", ["worksheet own numbers due Friday", "fiche\nproblème individuel\nFriday"])
def test_a_worksheet_can_ask_for_each_pupils_own_numbers(typed):
    read = read_instructions(typed, lambda text: text == "Friday")
    assert (read.worksheet, read.own_numbers, read.deadline) == (True, True, "Friday")
