from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from heartkeep.affect import Event, appraise, decay, initial_state, load_character


def test_a_mood_fades_by_the_hours_that_passed_and_not_by_the_clock():
    character = load_character()
    around_the_change = [datetime(2026, 3, 29, hour, tzinfo=ZoneInfo("Europe/Berlin")) for hour in (1, 4)]

    def mood(before, after):
        return decay(
            appraise(initial_state(character), character, Event(name="grief", at=before)), character, after
        ).mood

    assert mood(*around_the_change) == mood(*(moment.astimezone(UTC) for moment in around_the_change))
