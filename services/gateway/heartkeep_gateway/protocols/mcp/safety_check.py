"""The crisis protocol for a message that an agent answers. Only the risk state is kept."""

import asyncio
import contextlib

from heartkeep import crisis
from heartkeep.contracts.base import MAX_MESSAGE_CHARACTERS, utc_now
from heartkeep.contracts.reading import Perceived
from heartkeep_gateway.access.callers import require_unended
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.protocols.mcp.schemas import SafetyCheck
from heartkeep_gateway.turn import screening
from heartkeep_gateway.turn.stages import CALL_SECONDS
from heartkeep_gateway.turn.utterance import Utterance


async def check(backend: Backend, said: Utterance) -> SafetyCheck:
    perceived, degraded = await _read(backend, said.message)
    await backend.interruptions.hear(said.user_id, said.message)
    async with backend.coordination.lock(said.user_id):
        at = utc_now()
        context, watch = await screening.load_watched(backend, said.user_id, at)
        require_unended(said.token_issued_at, context.tokens_ended_at)
        stepped = await screening.step_protocol(backend, said, perceived, context, watch)
    backend.detach(_note_activity(backend, said.user_id))
    # While the protocol only watches, the reply is the agent's.
    response = stepped.get("response") if crisis.step(watch.risk, perceived, at).leads_reply else None
    return SafetyCheck(**stepped.get("safety", {"resources": stepped["help"]}), response=response, degraded=degraded)


async def _note_activity(backend: Backend, user_id: str) -> None:
    """Someone who talks only through an agent is not silent."""
    with contextlib.suppress(Exception):
        await backend.memory.retention.note_activity(user_id)


async def _read(backend: Backend, text: str) -> tuple[Perceived, list[str]]:
    """No text is too long: the phrase screen takes all of it, and the models its end."""
    by_phrases = await screening.gravest(backend, [text], may_read=False)
    with contextlib.suppress(Exception):
        [read] = await asyncio.wait_for(backend.perception.read([text[-MAX_MESSAGE_CHARACTERS:]]), CALL_SECONDS)
        return (screening.with_risk_of(by_phrases, read) if len(text) > MAX_MESSAGE_CHARACTERS else read), []
    return by_phrases, ["perception"]
