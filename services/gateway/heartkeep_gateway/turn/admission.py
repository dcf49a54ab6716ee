"""Refuse a message that is too long or too soon, but never without screening it for a crisis."""

import asyncio
import math

from heartkeep.contracts.base import MAX_MESSAGE_CHARACTERS, JsonObject, utc_now
from heartkeep.contracts.risk import Safety
from heartkeep.contracts.users import SafetyPlan
from heartkeep.problems import Problem, RateLimited, TooLarge
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.risk.watch import Watch, load_watch, save_watch
from heartkeep_gateway.turn import fallbacks
from heartkeep_gateway.turn.aftermath import note_risk
from heartkeep_gateway.turn.utterance import Utterance

WINDOW_SECONDS = 60
SETTINGS_SECONDS = 1


async def admit(backend: Backend, said: Utterance) -> None:
    """A refusal carries `help`, and, if the message shows a crisis, `response` and `safety` as a turn would."""
    if refusal := await _refusal(backend, said):
        refusal.extra |= await _screen(backend, said)
        raise refusal


async def _refusal(backend: Backend, said: Utterance) -> Problem | None:
    if len(said.message) > MAX_MESSAGE_CHARACTERS:
        return TooLarge(f"message: has {len(said.message):,} characters, and the limit is {MAX_MESSAGE_CHARACTERS:,}")
    limit = backend.settings.rate_limit
    if limit and (wait := math.ceil(await backend.coordination.admit(said.user_id, limit, WINDOW_SECONDS))):
        return RateLimited(f"more than {limit} turns in a minute; try again in {wait} s", retry_after=wait)
    return None


async def _screen(backend: Backend, said: Utterance) -> JsonObject:
    at = said.at or utc_now()
    perceived = await asyncio.to_thread(fallbacks.screened, said.message)
    watch = await load_watch(backend.coordination, said.user_id)
    country = await _country(backend, said.user_id, watch) or backend.settings.country
    resources = backend.lines.resources(country)
    extra: JsonObject = {"help": [resource.model_dump() for resource in resources]}
    if perceived.risk.kind == "none" and watch.risk.level == "none":
        return extra
    risk = fallbacks.safe_plan(watch.risk, perceived, at).risk
    if risk.level == "none":
        return extra
    await save_watch(backend.coordination, said.user_id, watch.model_copy(update={"risk": risk}))
    await note_risk(backend, said.user_id, at, watch.risk, risk, None)
    return extra | {
        "response": fallbacks.plain_reply(risk, backend.lines, country, SafetyPlan(), forgot=False).text,
        "safety": Safety(level=risk.level, about=risk.about, resources=resources).model_dump(),
    }


async def _country(backend: Backend, user_id: str, watch: Watch) -> str | None:
    try:
        settings = await asyncio.wait_for(backend.memory.users.settings(user_id), SETTINGS_SECONDS)
    except (Problem, TimeoutError):
        return watch.country
    return settings.country if settings else None
