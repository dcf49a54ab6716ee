"""The start of a turn: mask the message, read it, load its user, and refuse it if it may not have a turn."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from heartkeep.contracts.characters import DEFAULT_CHARACTER, UNKNOWN_CHARACTER
from heartkeep.contracts.context import Context
from heartkeep.contracts.cues import Cues, Earlier
from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.watch import Watch
from heartkeep.problems import Conflict, NotFound, Problem
from heartkeep.text.secrets import find_secrets
from heartkeep_gateway.access.callers import require_unended
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.masking import without_secrets
from heartkeep_gateway.private_talks import PrivateTurn
from heartkeep_gateway.risk import watch as watches
from heartkeep_gateway.turn import fallbacks, screening
from heartkeep_gateway.turn.early_briefing import EarlyBriefing
from heartkeep_gateway.turn.model_needs import unmet, without_idle_tools
from heartkeep_gateway.turn.stages import CALL_SECONDS, Stages
from heartkeep_gateway.turn.utterance import Utterance

REUSED = "request_id: was already used for another message; send a new one"
WAIT_SECONDS = 2.0
EARLIER_TURNS = 2
EARLIER_CHARACTERS = 400
UNTELLING_CHARACTERS = 4


@dataclass(frozen=True)
class Received:
    said: Utterance
    """Without its secrets."""
    at: datetime
    perceived: Perceived
    cues_to_forget: Cues
    """A request to forget may name a secret."""
    context: Context
    loaded: bool
    """False if memory is down, and `context` is a stand-in."""
    watch: Watch
    briefing: EarlyBriefing
    talk: Sequence[PrivateTurn]
    """The private turns just before a private one."""


async def receive(backend: Backend, said: Utterance, at: datetime, stages: Stages, briefing: EarlyBriefing) -> Received:
    """The caller holds the user's lock."""

    async def read(stage: str, message: str, before: list[Earlier]) -> Perceived | None:
        found = await stages.attempt(stage, "perception", CALL_SECONDS, backend.perception.read([message], [before]))
        return found[0] if found else None

    unmasked = None
    if find_secrets(said.message):
        unmasked = await read("masking", said.message, [])
        said = replace(said, message=without_secrets(said.message, unmasked))
    to_match = said.message if said.request_id else ""
    loading = backend.memory.turns.load(said.user_id, at, said.request_id, to_match, said.character)
    attempt = asyncio.ensure_future(stages.attempt("load", "memory", CALL_SECONDS, loading))
    # A message is read after those before it, but not at the price of waiting out a memory that is down.
    shared, _ = await asyncio.gather(
        backend.watches.shared(said.user_id), asyncio.wait([attempt], timeout=WAIT_SECONDS)
    )
    early = attempt.result() if attempt.done() else None
    talks, is_private = backend.private_talks, said.is_in_a_private_talk
    talk = talks.before(said.user_id, said.character, said.message, at, early) if is_private else []
    before = _before(said, early, shared)
    if talk and not said.unanswered:
        before = [Earlier(text=turn.exchange.message[-EARLIER_CHARACTERS:]) for turn in talk[-EARLIER_TURNS:]]
    if early:
        briefing.start(early)
    reading, loaded = await asyncio.gather(read("perception", said.message, before), attempt)
    perceived = reading or fallbacks.screened(said.message)
    if not said.private or perceived.cues.asks_to_forget:
        talks.end(said.user_id)
        talk = []
    watch = await backend.watches.catch_up(said.user_id, shared, loaded)
    context = loaded or fallbacks.context_from(watch)
    perceived = perceived if before else _in_usual_language(perceived, said.message, context)
    require_unended(said.token_issued_at, context.tokens_ended_at)
    if earlier := screening.not_yet_heard(said, context):
        perceived = screening.with_risk_of(await screening.gravest(backend, [*earlier, said.message]), perceived)
    model = backend.settings.llm_config(context.config).model
    said = replace(said, passthrough=without_idle_tools(said.passthrough, model)) if said.passthrough else said
    if refusal := _refusal(said, loaded, model):
        refusal.extra |= await screening.step_protocol(backend, said, perceived, context, watch)
        raise refusal
    cues = unmasked.cues if unmasked and unmasked.cues.asks_to_forget else perceived.cues
    return Received(said, at, perceived, cues, context, loaded is not None, watch, briefing, talk)


def _refusal(said: Utterance, context: Context | None, model: str | None) -> Problem | None:
    if context and not context.character and said.character not in (None, DEFAULT_CHARACTER):
        return NotFound(UNKNOWN_CHARACTER)
    if context and context.request_reused:
        return Conflict(REUSED)
    return unmet(said.passthrough, model) if said.passthrough else None


def _in_usual_language(perceived: Perceived, message: str, context: Context) -> Perceived:
    """An "ok" that opens a session passes for English, and shows no language."""
    last = context.learning.last_turn
    if not last or perceived.reading.language not in ("en", "und") or len(message.strip()) > UNTELLING_CHARACTERS:
        return perceived
    return perceived.model_copy(update={"reading": perceived.reading.model_copy(update={"language": last.language})})


def _before(said: Utterance, context: Context | None, shared: Watch | None) -> list[Earlier]:
    """The session's last messages, and the reply that this one follows."""
    watch = watches.newest(shared, context)
    # If a spell ended in messages that were not stored, those that were would start it again.
    are_stale = watch.last_was_unstored and watch.spells and watch.risk.level == "none"
    turns = context.working if context and not are_stale else []
    if context and said.thread and (said.thread.repeats(context) or said.thread.edits(context, said.message)):
        turns = turns[:-1]  # It is that message again.
    before = [Earlier(text=turn.message[-EARLIER_CHARACTERS:]) for turn in turns[-EARLIER_TURNS:]]
    if context and (unheard := screening.not_yet_heard(said, context)):
        return [*before, *(Earlier(text=without_secrets(text[-EARLIER_CHARACTERS:], None)) for text in unheard[-2:])]
    replies = (turn.response[-EARLIER_CHARACTERS:] for turn in turns[-1:] if turn.response)
    return [*before, *(Earlier(text=text, from_companion=True) for text in replies)]
