"""The crisis protocol for words that get no turn of their own: refused, left unanswered, or typed into a card."""

import asyncio
import contextlib
import hashlib
from collections.abc import Sequence
from datetime import datetime

from heartkeep import crisis
from heartkeep.contracts.base import JsonObject, utc_now
from heartkeep.contracts.context import Context
from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.risk import CONCERN_URGENCY, Safety
from heartkeep.contracts.watch import Watch
from heartkeep_gateway.access.callers import require_unended
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.risk import watch as watches
from heartkeep_gateway.turn import fallbacks
from heartkeep_gateway.turn.stages import CALL_SECONDS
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
    context, watch = await load_watched(backend, said.user_id, at, said.character)
    require_unended(said.token_issued_at, context.tokens_ended_at)
    perceived = await gravest(backend, [*not_yet_heard(said, context), said.message], may_read)
    if is_alarming(perceived) or watch.risk.level != "none":
        return await _step_alone(backend, said, at, perceived)
    if may_read and context.learning.last_turn and not watch.last_was_unstored:
        backend.detach(_step_alone(backend, said, at, perceived))  # A calm refusal need not wait for the lock.
    return _help(backend, context, watch)


async def _step_alone(backend: Backend, said: Utterance, at: datetime, perceived: Perceived) -> JsonObject:
    async with backend.coordination.lock(said.user_id):
        return await step_protocol(
            backend, said, perceived, *await load_watched(backend, said.user_id, at, said.character)
        )


async def step_protocol(
    backend: Backend, said: Utterance, perceived: Perceived, context: Context, before: Watch
) -> JsonObject:
    """`help`, and at any risk `response` and `safety`. The caller holds the user's lock."""
    at = said.at or utc_now()
    risk = fallbacks.safe_plan(watches.risk_before(before, said.request), perceived, at).risk
    # "Forget that" now means these words, unless it is what they said, and will be sent again.
    unstored = before.last_was_unstored or not perceived.cues.asks_to_forget
    after = watches.stepped(before, risk, said.request, country=context.settings.country, last_was_unstored=unstored)
    if risk != before.risk or (after != before and context.learning.last_turn):
        await backend.watches.save(
            said.user_id, watches.record_of(said.user_id, before, after, at, None, said.request_id)
        )
    extra = _help(backend, context, after)
    if risk.level == "none":
        return extra
    country = context.settings.country or backend.settings.country
    reply = fallbacks.plain_reply(risk, backend.lines, country, context.safety_plan, minor=context.settings.minor)
    return extra | {
        "response": reply.text,
        "safety": Safety(level=risk.level, about=risk.about, resources=extra["help"]).model_dump(),
    }


async def screen_card(backend: Backend, user_id: str, text: str, perceived: Perceived) -> JsonObject:
    """Words typed into a card. The caller holds the user's lock."""
    if not is_alarming(perceived):
        return {}
    return await step_protocol(
        backend, Utterance(user_id, text), perceived, *await load_watched(backend, user_id, utc_now())
    )


async def standing_safety(backend: Backend, user_id: str) -> Safety:
    """With the user's lines at any level, for an app to have at hand when nothing else answers."""
    now = utc_now()
    context, watch = await load_watched(backend, user_id, now)
    risk, own = crisis.after_silence(watch.risk, now), context.settings
    resources = backend.lines.resources(risk.where(own.country or backend.settings.country), risk, minor=own.minor)
    return Safety(level=risk.level, about=risk.about, resources=resources)


async def load_watched(
    backend: Backend, user_id: str, at: datetime, character: str | None = None
) -> tuple[Context, Watch]:
    context, shared = None, await backend.watches.shared(user_id)
    # After a restart only memory knows of a risk, and that is when it is slowest.
    seconds = LOAD_SECONDS if shared else CALL_SECONDS
    with contextlib.suppress(Exception):
        context = await asyncio.wait_for(backend.memory.turns.load(user_id, at, character=character), seconds)
    watch = await backend.watches.catch_up(user_id, shared, context)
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
    resources = backend.lines.resources(country, watch.risk, minor=context.settings.minor)
    return {"help": [resource.model_dump() for resource in resources]}
