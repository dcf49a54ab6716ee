"""Readings as perception would give them, and a conversation that stands in for memory between turns."""

from datetime import UTC, datetime, timedelta
from random import Random

from heartkeep.affect import load_character
from heartkeep.contracts.affective import Outcome
from heartkeep.contracts.context import LastTurn, Learning
from heartkeep.contracts.reading import Emotion, Intent, Perceived, Reading, Topic
from heartkeep.contracts.requests import PlanRequest
from heartkeep.contracts.risk import RiskState
from heartkeep.contracts.users import Ablation
from heartkeep_planner.planning import plan

COMPANION = load_character()
START = datetime(2026, 3, 1, 19, tzinfo=UTC)
MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)


def message(valence=0.0, intent="chat", confidence=0.8, topic="everyday", urgency=0.0, feeling=None, **rest):
    emotion = Emotion.unknown().model_copy(
        update={
            "dominant": "sadness" if valence < 0 else "joy",
            "feeling": feeling or ("sadness" if valence < -0.2 else "neutral"),
            "valence": valence,
            "intensity": abs(valence),
            "confidence": confidence,
        }
    )
    reading = Reading(
        emotion=emotion,
        intent=Intent(top=intent, probabilities={intent: 1.0}),
        topic=Topic(category=topic),
        urgency=urgency,
        language="en",
    )
    return Perceived(reading=reading, **rest)


SAD, GLAD, NEUTRAL = message(-0.7, "vent"), message(0.7, "share_joy"), message()


class Conversation:
    def __init__(self, seed=0, ablation=None, character=COMPANION, **learning):
        self.character = character
        self.learning = Learning(**learning)
        self.ablation = ablation or Ablation()
        self.random = Random(seed)
        self.risk = RiskState()
        self.at = START

    def say(self, perceived, after=MINUTE):
        self.at += after
        learning = self.learning
        request = PlanRequest(
            perceived=perceived,
            at=self.at,
            risk=self.risk,
            learning=learning,
            ablation=self.ablation,
            session_is_new=learning.turns == 0 or after >= DAY,
        )
        planned = plan(request, self.character, self.random)
        if planned.reward:
            self._record(planned.reward.value, planned.reward.explicit)
        self.risk = planned.risk
        learning.turns += 1
        learning.planner_state = planned.state
        learning.last_turn = LastTurn(
            turn_id=f"t{learning.turns}",
            session_id="s",
            at=self.at,
            strategy=planned.strategy,
            context=planned.context,
            valence=perceived.reading.emotion.valence,
            confidence=perceived.reading.emotion.confidence,
        )
        return planned

    def repeat(self, perceived, times, after=MINUTE):
        return [self.say(perceived, after) for _ in range(times)]

    def rate(self, helpful):
        self.learning.last_turn.rated = True
        self._record(float(helpful), explicit=True)

    def _record(self, reward, explicit):
        last = self.learning.last_turn
        outcome = Outcome(strategy=last.strategy, context=last.context, reward=reward, explicit=explicit, at=last.at)
        self.learning.outcomes.append(outcome)
