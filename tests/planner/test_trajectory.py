from datetime import timedelta

import pytest

from heartkeep.contracts.affective import Affective, Baseline
from heartkeep_planner.trajectory import Trajectory
from tests.planner.conversation import DAY, GLAD, NEUTRAL, SAD, Conversation, message


def phases(plans):
    return [planned.recovery.phase for planned in plans]


def in_a_trough(**learning):
    conversation = Conversation(**learning)
    assert phases(conversation.repeat(SAD, 6, DAY))[-1] == "trough"
    return conversation


def test_one_sad_message_is_not_a_trough_but_two_are():
    assert phases(Conversation().repeat(message(-1.0, "vent"), 2)) == ["stable", "trough"]


def test_a_quiet_low_that_goes_on_is_a_trough_too():
    assert phases(Conversation().repeat(message(-0.35, "vent"), 6, DAY))[::5] == ["stable", "trough"]


def test_a_long_low_stretch_never_becomes_normal():
    sunk = Affective(baseline=Baseline(valence=-0.7, confidence=1, turns=500))
    assert set(phases(in_a_trough(affective=sunk).repeat(SAD, 100, DAY))) == {"trough"}


@pytest.mark.parametrize(
    "small_talk",
    [
        NEUTRAL,
        message(0.8, acts=["thanks"]),
        message(0.6, acts=["greeting"]),
        message(0.5, "farewell"),
        message(0.5, "recall"),
        message(0.5, confidence=0.1),
    ],
)
def test_small_talk_does_not_lift_a_trough(small_talk):
    assert set(phases(in_a_trough().repeat(small_talk, 30))) == {"trough"}


def test_one_good_moment_does_not_end_a_trough():
    conversation = in_a_trough()
    assert set(phases(conversation.say(said) for said in [GLAD, SAD, GLAD, SAD])) == {"trough"}


def test_better_days_lead_through_every_phase_in_order():
    plans = in_a_trough().repeat(message(0.5, "share_joy"), 10, DAY)
    assert phases(plans) == ["trough"] + ["recovery"] * 3 + ["consolidation"] * 3 + ["stable"] * 3
    assert plans[2].recovery.direction == "improving"


def test_recovery_survives_one_bad_day_but_not_a_run_of_them():
    conversation = in_a_trough()
    conversation.repeat(GLAD, 2, DAY)
    assert phases(conversation.repeat(SAD, 3, DAY))[::2] == ["recovery", "trough"]


def test_a_trough_is_not_assumed_after_months_away():
    assert in_a_trough().say(NEUTRAL, 120 * DAY).recovery.phase == "recovery"
    assert in_a_trough().say(SAD, 120 * DAY).recovery.phase == "trough"


@pytest.mark.parametrize(
    ("valences", "direction"),
    [
        ([0.7, 0.3, -0.3, -0.6], "declining"),
        ([-0.8, -0.5, -0.3, 0.4], "improving"),
        ([0.7, -0.7, 0.7, -0.7], "volatile"),
        ([-0.6, -0.65, -0.6, -0.62], "stable"),
    ],
)
def test_direction(valences, direction):
    conversation = Conversation()
    assert [conversation.say(message(valence)) for valence in valences][-1].recovery.direction == direction


def test_a_message_from_the_past_does_not_turn_the_clock_back():
    conversation = in_a_trough()
    latest = conversation.learning.planner_state["trajectory"]["at"]
    planned = conversation.say(SAD, -timedelta(days=3650))
    assert (planned.recovery.phase, planned.state["trajectory"]["at"]) == ("trough", latest)


def test_a_sharp_fall_is_never_called_improving():
    assert Trajectory(phase="recovery", recent=[-0.9, -0.8, 0.4, 0.3, -0.4]).direction == "declining"
