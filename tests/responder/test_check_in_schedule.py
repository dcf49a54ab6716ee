"""The schedule must agree with the decision: asking at every step finds no earlier moment."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st

from heartkeep.contracts.outreach import Threads
from heartkeep.contracts.users import UserSettings
from heartkeep_responder.outreach.check_in_decision import is_due
from heartkeep_responder.outreach.check_in_schedule import LONGEST, next_check_in
from heartkeep_responder.policy.policy_file import PolicyFile
from tests.responder.builders import card, recalled

POLICY = PolicyFile().current()
STEP = timedelta(minutes=30)
ZONES = ("UTC", "Europe/Berlin", "Asia/Kolkata")
steps_ago = st.integers(0, 500).map(lambda steps: steps * STEP)


@given(
    # Just before Berlin's clocks go forward, and back.
    at=st.sampled_from([datetime(2026, 3, 27, 9, tzinfo=UTC), datetime(2026, 10, 23, 23, tzinfo=UTC)]),
    away=steps_ago,
    sent=st.lists(steps_ago, max_size=3),
    zone=st.sampled_from(ZONES),
    quiet=st.sampled_from([("22:00", "08:00"), ("03:00", "02:30"), ("00:00", "00:00")]),
    has_goal=st.booleans(),
    days_between=st.sampled_from([0, 2]),
)
def test_the_next_check_in_is_the_first_moment_that_one_is_due(at, away, sent, zone, quiet, has_goal, days_between):
    rules = POLICY.reengagement.model_copy(update={"min_days_between_notifications": days_between})
    policy = POLICY.model_copy(update={"reengagement": rules})
    goal = card(type="user_goal").model_copy(update={"said_at": at - away})
    threads = Threads(
        at=at,
        settings=UserSettings(check_ins=True, timezone=zone, quiet_hours={"start": quiet[0], "end": quiet[1]}),
        candidates=recalled(goal).candidates if has_goal else [],
        last_seen_at=at - away,
        check_ins_sent_at=[at - ago for ago in sent],
    )
    days = {moment.astimezone(ZoneInfo(zone)).date() for moment in threads.check_ins_sent_at}
    moments = (at + steps * STEP for steps in range(LONGEST // STEP))
    free = (moment for moment in moments if moment.astimezone(ZoneInfo(zone)).date() not in days)
    due = (moment for moment in free if is_due(threads.model_copy(update={"at": moment}), policy))
    assert next_check_in(threads, policy) == next(due, at + LONGEST)
