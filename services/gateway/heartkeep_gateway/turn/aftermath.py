"""Bookkeeping after a reply, none of which may cost the person that reply."""

import asyncio
import logging
from datetime import datetime

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.risk import RiskState
from heartkeep.contracts.turn import Turn
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.turn.announcements import continues, crisis_events
from heartkeep_gateway.turn.opinions import shadow_of
from heartkeep_gateway.turn.utterance import Utterance

REFERRAL_SECONDS = 1

log = logging.getLogger(__name__)


async def note_risk(
    backend: Backend, user_id: str, at: datetime, before: RiskState, after: RiskState, turn_id: str | None
) -> None:
    """Announce a crisis, and count one referral for each run of the protocol."""
    if events := crisis_events(user_id, at, before, after, turn_id):
        await backend.publish(events)
    if after.level != "none" and not continues(before, after):
        await asyncio.wait([backend.detach(_count_referral(backend))], timeout=REFERRAL_SECONDS)


async def record_shadow(backend: Backend, said: Utterance, turn: Turn, llm: LlmConfig) -> None:
    try:
        opinion = await backend.perception.consult(said.message, llm)
        async with backend.coordination.lock(said.user_id):
            await backend.memory.users.save_shadow(said.user_id, shadow_of(turn, opinion))
    except Exception as error:
        log.warning("A shadow reading failed: %s", type(error).__name__)


async def _count_referral(backend: Backend) -> None:
    try:
        await backend.memory.installation.count_referral(utc_now().year)
    except Exception as error:
        log.warning("A crisis referral went uncounted: %s", type(error).__name__)
