"""The crisis protocol for words that get no turn of their own: refused, left unanswered, or typed into a card."""

import asyncio
import contextlib
import hashlib
from collections.abc import Sequence
from datetime import datetime

from heartkeep.contracts.base import JsonObject, utc_now
from heartkeep.contracts.context import Context
from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.risk import CONCERN_URGENCY, Safety
from heartkeep.contracts.watch import Watch
from heartkeep_gateway.access.callers import require_unerased
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.risk import watch as watches
from heartkeep_gateway.turn import fallbacks
from heartkeep_gateway.turn.utterance import Utterance

RATE_WINDOW_SECONDS = 60
LOAD_SECONDS = 1
READ_SECONDS = 3
READ_MESSAGES = 8
READ_CHARACTERS = 2000
"""From the end of each, for the models. The phrase screen takes in far more."""
SCREENED_CHARACTERS = 2_000_000
FEWEST_READINGS = 20
"""A minute, for one user's refused messages; past that, or past the rate limit if it is higher, phrases must do."""


async def screen_refused(backend: Backend, said: Utterance) -> JsonObject:
    """What its refusal should carry."""
    at, budget = said.at or utc_now(), max(FEWEST_READINGS, backend.settings.rate_limit)
    counter = f"refused:{hashlib.sha256(said.user_id.encode()).hexdigest()}"
    may_read = not await backend.coordination.admit(counter, budget, RATE_WINDOW_SECONDS)
    context, watch = await load_watched(backend, said.user_id, at)
    require_unerased(said.token_issued_at, context.erased_at)
    perceived = await gravest(backend, [*not_yet_heard(said, context), said.message], may_read)
    if not is_alarming(perceived) and watch.risk.level == "none":
        return _help(backend, context, watch)
    async with backend.coordination.lock(said.user_id):
        context, watch = await load_watched(backend, said.user_id, at)
        return await step_protocol(backend, said.user_id, at, perceived, context, watch, said.request_id)


async def step_protocol(
    backend: Backend,
    user_id: str,
    at: datetime,
    perceived: Perceived,
    context: Context,
    before: Watch,
    request_id: str | None = None,
) -> JsonObject:
    """`help`, and at any risk `response` and `safety`. The caller holds the user's lock."""
    risk = fallbacks.safe_plan(before.risk, perceived, at).risk
    after = watches.changed(before, risk=risk, country=context.settings.country)
    if risk != before.risk:
        await backend.watches.save(user_id, watches.record_of(user_id, before, after, at, None, request_id))
    extra = _help(backend, context, after)
    if risk.level == "none":
        return extra
    country = context.settings.country or backend.settings.country
    return extra | {
        "response": fallbacks.plain_reply(risk, backend.lines, country, context.safety_plan).text,
        "safety": Safety(level=risk.level, about=risk.about, resources=extra["help"]).model_dump(),
    }


async def load_watched(backend: Backend, user_id: str, at: datetime) -> tuple[Context, Watch]:
    context = None
    with contextlib.suppress(Exception):
        context = await asyncio.wait_for(backend.memory.turns.load(user_id, at), LOAD_SECONDS)
    watch = await backend.watches.catch_up(user_id, await backend.watches.shared(user_id), context)
    return context or fallbacks.context_from(watch), watch


async def gravest(backend: Backend, messages: Sequence[str], may_read: bool = True) -> Perceived:
    """The reading of the last message, unless another shows more risk, or they do together."""
    together = " ".join(messages)
    if len(together) > SCREENED_CHARACTERS:
        together = f"{together[: SCREENED_CHARACTERS // 2]}\n{together[-SCREENED_CHARACTERS // 2 :]}"
    readings = [await asyncio.to_thread(fallbacks.screened, together)]
    if len(messages) > 1:
        apart = "\n".join(messages)[-SCREENED_CHARACTERS:]
        readings.append(await asyncio.to_thread(fallbacks.screened, apart))
    with contextlib.suppress(Exception):
        ends = [message[-READ_CHARACTERS:] for message in messages[-READ_MESSAGES:] if may_read and message.strip()]
        readings += await asyncio.wait_for(backend.perception.read(ends), READ_SECONDS) if ends else []
    return max(reversed(readings), key=lambda one: one.risk.urgency if is_alarming(one) else 0)


def not_yet_heard(said: Utterance, context: Context) -> list[str]:
    """A client that dropped a reply sends again a message that has had its turn."""
    heard = {exchange.message for exchange in context.working}
    return [message for message in said.unanswered if message not in heard]


def with_risk_of(other: Perceived, perceived: Perceived) -> Perceived:
    if not is_alarming(other) or other.risk.urgency <= perceived.risk.urgency:
        return perceived
    reading = perceived.reading.model_copy(update={"urgency": max(other.reading.urgency, perceived.reading.urgency)})
    return perceived.model_copy(update={"risk": other.risk, "reading": reading})


def is_alarming(perceived: Perceived) -> bool:
    return perceived.risk.urgency >= CONCERN_URGENCY


def _help(backend: Backend, context: Context, watch: Watch) -> JsonObject:
    country = watch.risk.where(context.settings.country or backend.settings.country)
    return {"help": [resource.model_dump() for resource in backend.lines.resources(country)]}
