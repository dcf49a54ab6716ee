"""Refuse a message that is too long or too soon, but never without screening it."""

import math

from heartkeep.contracts.base import MAX_MESSAGE_CHARACTERS
from heartkeep.problems import Problem, RateLimited, TooLarge
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.turn.screening import RATE_WINDOW_SECONDS, screen_refused
from heartkeep_gateway.turn.utterance import Utterance


async def admit(backend: Backend, said: Utterance, refusal: Problem | None = None) -> None:
    """A refusal carries `help`, and, if the message shows a crisis, `response` and `safety` as a turn would."""
    if refusal := refusal or await _refusal(backend, said):
        screened = await screen_refused(backend, said)
        refusal.extra |= screened if "response" in screened or refusal.status in (413, 429) else {}
        raise refusal


async def _refusal(backend: Backend, said: Utterance) -> Problem | None:
    if len(said.message) > MAX_MESSAGE_CHARACTERS:
        return TooLarge(f"message: has {len(said.message):,} characters, and the limit is {MAX_MESSAGE_CHARACTERS:,}")
    limit = backend.settings.rate_limit
    if limit and (wait := math.ceil(await backend.coordination.admit(said.user_id, limit, RATE_WINDOW_SECONDS))):
        return RateLimited(f"more than {limit} turns in a minute; try again in {wait} s", retry_after=wait)
    return None
