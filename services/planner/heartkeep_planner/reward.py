"""The verdict that a message passes on the turn before it."""

from datetime import timedelta

from heartkeep.contracts.plan import Reward
from heartkeep.contracts.requests import PlanRequest
from heartkeep_planner.state import PlannerState
from heartkeep_planner.strategy_guards import LISTENING

# After this long, a change of mood says more about their day than about the reply.
SAME_SITTING = timedelta(hours=2)
VALENCE_GAIN = 0.6


def reward_for(request: PlanRequest, state: PlannerState, felt: float | None) -> Reward | None:
    last = request.learning.last_turn
    if last is None or last.context is None or last.rated or last.turn_id == state.rewarded_turn_id:
        return None
    feedback = request.perceived.cues.feedback
    if feedback == "no_advice" and last.strategy in LISTENING and not state.offered_advice:
        return None  # They are asking for more of the same.
    if feedback:
        return Reward(turn_id=last.turn_id, value=float(feedback == "helped"), explicit=True)
    if not last.followed_guidance:
        return None
    if felt is None or request.session_is_new or not timedelta(0) <= request.at - last.at <= SAME_SITTING:
        return None
    if not state.showed_feeling and state.trajectory.at is not None:
        return None  # Opening up after small talk is not a fall in mood.
    value = min(1.0, max(0.0, 0.5 + VALENCE_GAIN * (felt - last.valence)))
    return Reward(turn_id=last.turn_id, value=value, explicit=False)
