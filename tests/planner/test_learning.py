from random import Random
from statistics import fmean

import pytest

from benchmarks.learning import heartkeep, regret_by_turn, simulated_people, through_a_trough
from heartkeep.contracts.affective import Outcome
from heartkeep.contracts.cues import Cues
from heartkeep.contracts.population import EVERY_CONTEXT, TRIALS_PER_PERSON, pool
from heartkeep_planner.bandit import beliefs
from tests.planner.conversation import DAY, GLAD, MINUTE, NEUTRAL, SAD, START, Conversation, message

ARM = "empathic_reflection"
HELPED = message(0.5, cues=Cues(feedback="helped"))


def reward_after(first, second, after=MINUTE):
    conversation = Conversation()
    conversation.say(first)
    return conversation.say(second, after).reward


def belief(outcomes, context="here", population=None, at=START):
    return beliefs([ARM], context, outcomes, population or {}, at)[ARM].mean


def outcome(reward, strategy=ARM, explicit=True):
    return Outcome(strategy=strategy, context="here", reward=reward, explicit=explicit, at=START)


def test_words_outrank_the_change_in_valence():
    assert reward_after(GLAD, message(-0.7, "vent", cues=Cues(feedback="helped"))).value == 1
    reward = reward_after(SAD, message(0.7, cues=Cues(feedback="did_not_help")))
    assert (reward.turn_id, reward.value, reward.explicit) == ("t1", 0, True)


@pytest.mark.parametrize(("valence", "value"), [(-0.7, 0.5), (-0.2, 0.8), (-0.95, 0.35), (0.9, 1.0)])
def test_otherwise_the_change_in_valence_is_the_reward(valence, value):
    reward = reward_after(SAD, message(valence))
    assert (reward.value, reward.explicit) == (pytest.approx(value), False)


def test_some_changes_say_nothing_about_the_reply():
    assert reward_after(SAD, GLAD, after=DAY) is None
    assert reward_after(SAD, message(0.8, acts=["thanks"])) is None
    assert reward_after(SAD, NEUTRAL) is None
    assert reward_after(NEUTRAL, SAD) is None


def test_refusing_advice_counts_against_advice_and_not_against_listening():
    refusal = message(cues=Cues(feedback="no_advice"))
    assert reward_after(message(-0.3, "advice"), refusal).value == 0
    conversation = Conversation()
    conversation.repeat(SAD, 3)
    assert conversation.say(refusal).reward is None


def test_a_rated_turn_is_not_rewarded_again():
    conversation = Conversation()
    conversation.say(SAD)
    conversation.rate(False)
    assert conversation.say(HELPED).reward is None


def test_a_turn_is_rewarded_once_even_if_it_becomes_the_last_turn_again():
    conversation = Conversation()
    conversation.say(SAD)
    first = conversation.learning.last_turn
    assert conversation.say(HELPED).reward.turn_id == first.turn_id
    conversation.learning.last_turn = first
    assert conversation.say(HELPED).reward is None


def test_evidence_counts_most_when_explicit_recent_and_from_this_context():
    full = belief([outcome(1)])
    assert 0.5 < belief([outcome(1)], context="elsewhere") < full
    assert 0.5 < belief([outcome(1, explicit=False)]) < full
    assert 0.5 < belief([outcome(1)], at=START + 60 * DAY) < full
    assert 0.5 < belief([outcome(1)] + [outcome(1, "problem_solving")] * 50) < full
    assert belief([outcome(0), outcome(1)]) > 0.5 > belief([outcome(1), outcome(0)])


def test_a_crowd_sets_the_prior_and_a_person_overrules_it():
    crowd = pool((f"user{number}", "here", ARM, 2, 2) for number in range(100))
    assert belief([], population=crowd) > 0.8
    assert belief([outcome(0)] * 6, population=crowd) < 0.4


def test_no_one_person_dominates_the_population():
    flood = [("loud", f"context{number}", ARM, 10_000, 10_000) for number in range(36)]
    quiet = [(f"user{number}", "context0", ARM, 0, 1) for number in range(10)]
    wins, trials = pool(flood + quiet)[EVERY_CONTEXT][ARM]
    assert (wins, trials) == pytest.approx((TRIALS_PER_PERSON, TRIALS_PER_PERSON + 10))
    assert belief([], population=pool(flood)) < 0.56


def test_pool_skips_what_is_not_learned():
    assert pool([("a", "here", "crisis_protocol", 1, 1), ("a", "here", ARM, 0, 0)]) == {}


def test_a_person_in_a_trough_gets_what_they_like_and_may_change_their_mind():
    random = Random(1)
    shares, waits = zip(*(through_a_trough(random) for _ in range(25)), strict=True)
    assert fmean(shares) >= 0.85
    assert fmean(wait is not None and wait <= 40 for wait in waits) >= 0.9


def test_learning_beats_chance_by_far():
    regret, by_chance = regret_by_turn(heartkeep, simulated_people(25, Random(1)), Random(2))
    assert sum(regret[:100]) / sum(by_chance[:100]) < 0.6


def test_the_reason_names_the_strategy_and_the_evidence():
    conversation = Conversation(outcomes=[outcome(1)] * 20)
    planned = conversation.repeat(SAD, 2)[-1]
    assert planned.strategy == ARM
    assert "empathic reflection is likeliest to help them" in planned.reason
