from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from heartkeep.text.dates import named_period, resolve_date

WEDNESDAY = datetime(2026, 12, 30, 12, tzinfo=UTC)
IN_JUNE = date(2026, 6, 17)


@pytest.mark.parametrize(
    ("when", "day"),
    [
        ("tonight", "2026-12-30"),
        ("the day after tomorrow", "2027-01-01"),
        ("last night", "2026-12-29"),
        ("Friday at 3pm", "2027-01-01"),
        ("past Friday", "2026-12-25"),
        ("Wednesday", "2027-01-06"),
        ("next Monday", "2027-01-04"),
        ("Thursday next week", "2027-01-07"),
        ("next week", "2027-01-08"),
        ("this weekend", "2027-01-02"),
        ("last weekend", "2026-12-26"),
        ("in a couple of days", "2027-01-01"),
        ("in two weeks", "2027-01-13"),
        ("three weeks ago", "2026-12-09"),
        ("a week from Friday", "2027-01-08"),
        ("in 2 months", "2027-02-28"),
        ("March 3rd", "2027-03-03"),
        ("past 3 March", "2026-03-03"),
        ("the 5th", "2027-01-05"),
        ("25/1", "2027-01-25"),
        ("2027-02-11", "2027-02-11"),
        ("11.2.2027", "2027-02-11"),
        ("3/4", None),
        ("February 31", None),
        ("some day", None),
    ],
)
def test_date_words(when, day):
    assert resolve_date(when, WEDNESDAY, "UTC") == (day and date.fromisoformat(day))


def test_the_day_is_the_users_own():
    assert resolve_date("tomorrow", WEDNESDAY, "Pacific/Auckland") == date(2027, 1, 1)


@pytest.mark.parametrize(
    ("text", "first_day", "last_day"),
    [
        ("on 3rd of May", "2026-05-03", "2026-05-03"),
        ("on Dec 24", "2025-12-24", "2025-12-24"),
        ("on October 9, 2023", "2023-10-09", "2023-10-09"),
        ("on 2024-02-29", "2024-02-29", "2024-02-29"),
        ("on 12/25/2023", "2023-12-25", "2023-12-25"),
        ("in feb 2024", "2024-02-01", "2024-02-29"),
        ("in 2021", "2021-01-01", "2021-12-31"),
        ("last week", "2026-06-08", "2026-06-14"),
        ("last month", "2026-05-01", "2026-05-31"),
        ("last Wednesday", "2026-06-10", "2026-06-10"),
        ("3 days ago", "2026-06-14", "2026-06-14"),
        ("eight days ago", "2026-06-09", "2026-06-09"),
        ("a few days ago", "2026-06-13", "2026-06-15"),
        ("a fortnight ago", "2026-05-30", "2026-06-07"),
        ("two hours ago", "2026-06-17", "2026-06-17"),
        ("我昨天说了什么", "2026-06-16", "2026-06-16"),
    ],
)
def test_named_periods(text, first_day, last_day):
    period = named_period(text, IN_JUNE)
    assert (period.first.isoformat(), period.last.isoformat()) == (first_day, last_day)


@pytest.mark.parametrize(
    "text", ["I may go", "we march on", "on 31 June", "I ran 2000 metres", "when I last sat down", "24/7"]
)
def test_words_that_only_look_like_dates(text):
    assert named_period(text, IN_JUNE) is None


@given(st.lists(st.sampled_from(["in", "may", "31", "0", "2100", "99", "years ago", "last", "00/00/2020", "feb"])))
def test_a_period_never_ends_before_it_starts(pieces):
    period = named_period(" ".join(pieces), date(1970, 1, 1))
    assert period is None or period.first <= period.last


@pytest.mark.parametrize(
    ("english", "others"),
    [
        ("today", ["esta mañana", "heute Morgen", "aujourd’hui", "今天"]),
        ("tomorrow", ["mañana por la mañana", "morgen um 9", "demain à 9h", "明晚"]),
        ("day after tomorrow", ["pasado mañana", "übermorgen", "après-demain", "后天"]),
        ("yesterday", ["ayer", "gestern", "hier", "昨天"]),
        ("Friday", ["el viernes por la mañana", "am Freitag", "vendredi", "星期五", "周五下午三点"]),
        ("last Friday", ["el viernes pasado", "letzten Freitag", "vendredi dernier"]),
        ("next week", ["la semana que viene", "nächste Woche", "la semaine prochaine", "下个星期"]),
        ("Friday next week", ["nächste Woche Freitag", "下周五"]),
        ("the weekend", ["el fin de semana", "am Wochenende", "ce week-end", "周末"]),
        ("21 May", ["el 21 de mayo", "am 21. Mai", "le 21 mai", "5月21日", "五月二十一号"]),
        ("the 20th", ["el 20", "am 20.", "le 20", "20号", "二十号"]),
        ("in two weeks", ["en dos semanas", "in zwei Wochen", "dans quinze jours", "两周后"]),
        ("3 days ago", ["hace tres días", "vor drei Tagen", "il y a 3 jours", "三天前"]),
    ],
)
def test_the_other_languages_mean_the_same_days(english, others):
    said_at = datetime(2026, 3, 11, 12, tzinfo=UTC)
    expected = resolve_date(english, said_at, "UTC")
    assert expected
    assert {when: resolve_date(when, said_at, "UTC") for when in others} == dict.fromkeys(others, expected)
