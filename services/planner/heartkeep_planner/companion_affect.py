"""How a message lands on the companion: the event of its character file that the message amounts to."""

from heartkeep import affect
from heartkeep.affect import AffectState, Character, Event
from heartkeep.contracts.reading import Perceived, SocialAct
from heartkeep.contracts.requests import PlanRequest
from heartkeep.contracts.risk import RiskState
from heartkeep_planner.message_kind import Occasion, sorrowful

_FOR_ACT: dict[SocialAct, str] = {"apology": "apology", "thanks": "thanks"}
_FOR_OCCASION: dict[Occasion, str] = {"good_news": "good_news", "goodbye": "goodbye", "advice": "reflection"}


def react(
    before: AffectState | None,
    character: Character,
    request: PlanRequest,
    occasion: Occasion,
    felt: float | None,
    risk: RiskState,
) -> AffectState:
    perceived, last = request.perceived, request.learning.last_turn
    name = "crisis" if risk.leads_reply else _event_name(perceived, occasion, felt)
    event = Event(
        name=name if name in character.events else None,
        at=request.at,
        intensity=1.0 if risk.leads_reply else min(1.0, 0.6 + 0.4 * max(0.0, perceived.reading.emotion.intensity)),
        new_session=request.session_is_new or (request.character is not None and before is None),
        memory_id=last.memory_id if last else None,
    )
    after = affect.appraise(before or affect.initial_state(character), character, event)
    return after.model_copy(update={"thought": None}) if _asks_to_forget(perceived) else after


def _event_name(perceived: Perceived, occasion: Occasion, felt: float | None) -> str:
    if "insults_companion" in perceived.acts:
        return "insult"
    if occasion == "distress" or (felt is not None and felt < 0):
        return "grief" if sorrowful(perceived) else "distress"
    if occasion in _FOR_OCCASION:
        return _FOR_OCCASION[occasion]
    if perceived.cues.feedback == "helped":
        return "thanks"
    otherwise = "reflection" if perceived.reading.intent.top == "reflect" else "small_talk"
    return next((_FOR_ACT[act] for act in perceived.acts if act in _FOR_ACT), otherwise)


def _asks_to_forget(perceived: Perceived) -> bool:
    request = perceived.cues.request
    return request.action.startswith("forget") if request else perceived.reading.intent.top == "forget"
