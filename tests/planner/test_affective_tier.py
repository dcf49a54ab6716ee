from datetime import timedelta

import pytest

from heartkeep.contracts.affective import Affective, Baseline, RecoveryCurve, Trigger
from heartkeep.contracts.users import Ablation
from tests.planner.conversation import DAY, GLAD, SAD, START, Conversation, message

CHEERFUL = Affective(baseline=Baseline(valence=0.5, valence_variance=0.04, confidence=0.9, turns=80))
WORK = Affective(triggers={"work": Trigger(emotion="fear", valence=-0.6, intensity=0.7, count=9, confidence=0.9)})
BOUNCES_BACK = Affective(recovery_curve=RecoveryCurve(low_periods=3, timed_periods=3, typical_hours=48))
ABOUT_WORK = message(-0.3, "vent", topic="work")


def test_being_unlike_oneself_raises_attention_but_never_a_concern():
    planned = Conversation(affective=CHEERFUL).say(message(-1.0, "vent"))
    assert (planned.insight.kind, planned.risk.level) == ("unusual", "none")
    assert 0.4 < planned.urgency < 0.5
    assert planned.context.split("/")[1] == "severe"


def test_the_same_words_are_not_unusual_from_someone_often_low():
    often_low = Affective(baseline=Baseline(valence=-0.5, confidence=0.9, turns=80))
    planned = Conversation(affective=often_low).say(SAD)
    assert (planned.insight, planned.urgency) == (None, 0)


def test_a_low_message_at_an_hour_when_they_are_never_here_is_unusual():
    evenings = [0.25 if 18 <= hour < 22 else 0 for hour in range(24)]
    known = Affective(baseline=Baseline(valence=-0.5, confidence=0.9, turns=80, hours=evenings))
    assert Conversation(affective=known).say(SAD).urgency == 0
    assert Conversation(affective=known).say(SAD, timedelta(hours=8)).insight.kind == "unusual"


def test_a_known_trigger_is_taken_more_seriously_and_named():
    plain, known = Conversation().say(ABOUT_WORK), Conversation(affective=WORK).say(ABOUT_WORK)
    assert (plain.context, known.context) == ("stable/mild/support", "stable/moderate/support")
    assert (known.insight.kind, known.insight.topic) == ("trigger", "work")
    assert Conversation(affective=WORK).say(message(0.7, "share_joy", topic="work")).insight is None


def test_an_insight_is_occasional():
    plans = Conversation(affective=WORK).repeat(ABOUT_WORK, 14, DAY)
    assert sum(planned.insight is not None for planned in plans) == 2


def test_having_come_through_before_changes_the_goal():
    assert Conversation().repeat(SAD, 3)[-1].goal == "validation"
    plans = Conversation(affective=BOUNCES_BACK).repeat(SAD, 6)
    assert plans[-1].goal == "recovery"
    assert [planned.insight.typical_hours for planned in plans if planned.insight] == [48]


@pytest.mark.parametrize(("ended", "timed"), [(1, 1), (2, 2), (5, 2), (5, 0)])
def test_the_usual_length_of_a_low_is_not_quoted_before_several_were_timed(ended, timed):
    curve = RecoveryCurve(low_periods=ended, timed_periods=timed, typical_hours=72)
    assert not any(plan.insight for plan in Conversation(affective=Affective(recovery_curve=curve)).repeat(SAD, 6))


def test_the_usual_length_of_a_low_is_not_quoted_once_this_one_is_longer():
    curve = RecoveryCurve(low_periods=3, timed_periods=3, typical_hours=48, low_since=START - 5 * DAY)
    assert not any(
        planned.insight for planned in Conversation(affective=Affective(recovery_curve=curve)).repeat(SAD, 6)
    )


@pytest.mark.parametrize("affective", [CHEERFUL, WORK, BOUNCES_BACK])
def test_switched_off_the_tier_changes_nothing(affective):
    def plans(conversation):
        return [conversation.say(said) for said in [GLAD, ABOUT_WORK, SAD, SAD, SAD, SAD]]

    unknown = plans(Conversation())
    assert plans(Conversation(ablation=Ablation(affective_memory=False), affective=affective)) == unknown
    assert plans(Conversation(affective=affective)) != unknown
