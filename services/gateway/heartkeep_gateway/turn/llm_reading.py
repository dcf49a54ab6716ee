"""How an LLM's reading is used beside the local one."""

import logging

from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.reading import Opinion, Perceived
from heartkeep.contracts.risk import RiskSignal
from heartkeep.contracts.turn import Assessment, Shadow, Turn
from heartkeep.contracts.vocabulary import CONCERN_URGENCY, CRISIS_URGENCY, HIGH_SENSITIVITY, LANGUAGES
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.turn.utterance import Utterance

READ_LOCALLY = (*LANGUAGES, "und")

log = logging.getLogger(__name__)


def wants_opinion(perceived: Perceived, llm: LlmConfig) -> bool:
    """Never when the crisis reply is already certain: that must not wait for a model."""
    unread = perceived.reading.language not in READ_LOCALLY
    return llm.model is not None and (llm.perception or unread) and perceived.reading.urgency < CRISIS_URGENCY


def with_opinion(perceived: Perceived, opinion: Opinion) -> Perceived:
    """The opinion can raise urgency and never lower it. It gives the emotion only where the local models cannot."""
    merged = perceived.model_copy(deep=True)
    if perceived.reading.language not in READ_LOCALLY:
        merged.reading.emotion = opinion.emotion
    if opinion.urgency > perceived.reading.urgency:
        merged.reading.urgency = opinion.urgency
        merged.risk = _raised(perceived.risk, opinion)
        if opinion.urgency >= CONCERN_URGENCY:
            merged.sensitivity = max(perceived.sensitivity, HIGH_SENSITIVITY)
    return merged


def _raised(local: RiskSignal, opinion: Opinion) -> RiskSignal:
    """The local signal keeps what the opinion does not read, such as a "yes" to the protocol's question."""
    raised = local.model_copy(update={"urgency": opinion.urgency})
    if opinion.urgency < CONCERN_URGENCY:
        return raised
    raised.mentioned = True
    raised.denial = local.denial and opinion.urgency < CRISIS_URGENCY
    raised.language = local.language if local.phrased else opinion.risk.language
    # Moving the risk to someone else would lower the user's own.
    if local.about != "self" or opinion.risk.about == "self":
        raised.kind, raised.about = opinion.risk.kind, opinion.risk.about
    return raised


def shadow_of(turn: Turn, opinion: Opinion) -> Shadow:
    state = turn.state
    return Shadow(
        turn_id=turn.turn_id,
        model=opinion.model,
        llm=Assessment(
            emotion=opinion.emotion.dominant, urgency=opinion.urgency, phase=opinion.phase, goal=opinion.goal
        ),
        local=Assessment(
            emotion=state.emotion.dominant, urgency=state.urgency, phase=state.recovery.phase, goal=state.goal
        ),
    )


async def record_shadow(backend: Backend, said: Utterance, space: str, turn: Turn, llm: LlmConfig) -> None:
    try:
        opinion = await backend.perception.consult(said.message, llm)
        async with backend.coordination.lock(said.user_id):
            await backend.memory.users.save_shadow(space, shadow_of(turn, opinion))
    except Exception as error:
        log.warning("A shadow reading failed: %s", type(error).__name__)
