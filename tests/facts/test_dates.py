from datetime import UTC, date, datetime

import pytest

from heartkeep_memory.cards.facts import resolve_date

WEDNESDAY = datetime(2026, 12, 30, 12, tzinfo=UTC)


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
        ("3/4", None),
        ("February 31", None),
        ("some day", None),
    ],
)
def test_date_words(when, day):
    assert resolve_date(when, WEDNESDAY, "UTC") == (day and date.fromisoformat(day))


def test_the_day_is_the_users_own():
    assert resolve_date("tomorrow", WEDNESDAY, "Pacific/Auckland") == date(2027, 1, 1)
