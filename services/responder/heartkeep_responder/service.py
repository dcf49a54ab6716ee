"""The responder: decides who writes a reply, and hands it over a sentence at a time."""

import asyncio
import logging
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator
from contextlib import aclosing, asynccontextmanager, contextmanager
from datetime import datetime
from random import Random

from heartkeep import crisis
from heartkeep.contracts.briefing import Briefing, Known
from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.outreach import CheckInDecision, CheckInTerms, Opener, Threads
from heartkeep.contracts.requests import HandedOver, Reply, ReplyEvent, ReplyRequest, Reviewed, ReviewRequest
from heartkeep.contracts.risk import RiskState
from heartkeep.contracts.services import Responder
from heartkeep.contracts.users import SafetyPlan, UserSettings
from heartkeep.contracts.vocabulary import LANGUAGES
from heartkeep.runtime.llm import Llm, LlmFailure
from heartkeep.runtime.settings import Settings
from heartkeep.text.sentences import split_sentences
from heartkeep_responder.composer import answers
from heartkeep_responder.composer.safety_plan import with_plan
from heartkeep_responder.composer.scene import Scene
from heartkeep_responder.composer.supportive_reply import compose
from heartkeep_responder.llm import refused_wording
from heartkeep_responder.llm.first_words import FirstWords
from heartkeep_responder.llm.generation import Generation
from heartkeep_responder.llm.prompt import Cue, build
from heartkeep_responder.llm.relay import Relay, failed
from heartkeep_responder.outreach import check_in_schedule
from heartkeep_responder.outreach.check_in_decision import check_in
from heartkeep_responder.outreach.openers import opener
from heartkeep_responder.own_reply.handover import hand_over
from heartkeep_responder.own_reply.review import review
from heartkeep_responder.phrases.phrasebook import Voice, joined, phrasebook
from heartkeep_responder.policy import memory_use
from heartkeep_responder.policy.policy_file import Policy, PolicyFile

log = logging.getLogger(__name__)


class ResponderService:
    def __init__(self, settings: Settings, llm: Llm, random: Random) -> None:
        self._settings = settings
        self._llm = llm
        self._random = random
        self._policy = PolicyFile(settings.policy)
        self._lines = crisis.load_lines(settings.crisis_lines)
        for name in (*LANGUAGES, "prompt"):
            phrasebook(name)
        if settings.allowed_models:
            refused_wording.languages()

    async def ready(self) -> None:
        """Its files were checked when it started, and it works without the model."""

    async def reply(self, request: ReplyRequest) -> AsyncIterator[ReplyEvent]:
        async with aclosing(await self._events(request, self._policy.current())) as events:
            async for event in events:
                yield event

    async def hand_over(self, request: ReplyRequest) -> HandedOver:
        protocol = self._crisis(request, self._voice(request))
        return hand_over(request, protocol, self._policy.current(), self._settings.prompt_tokens)

    async def review(self, request: ReviewRequest) -> Reviewed:
        risk = request.terms.risk
        protocol = self._protocol(risk, request.settings, request.safety_plan).text if risk else ""
        return await asyncio.to_thread(review, request, protocol)

    async def brief(self, known: Known) -> Briefing:
        return build(known, Cue(known.at), self._policy.current(), self._settings.prompt_tokens).briefing

    async def open(
        self, threads: Threads, known: Known | None = None, llm: LlmConfig | None = None, persona: str | None = None
    ) -> Opener:
        policy = self._policy.current()
        chosen = opener(threads, policy, _first_voice(threads, self._random))
        if not (known and llm and llm.model):
            return chosen
        first_words = FirstWords(self._llm, llm, threads, known, policy, self._settings.prompt_tokens, persona)
        # Of a stranger not even the language is known, and after a crisis nothing is left to chance.
        if known.cards and not threads.last_session_sensitive:
            with _composer_as_fallback():
                chosen = await first_words.opener(chosen)
        first_words.warm(chosen.text)
        return chosen

    async def check_in(
        self, threads: Threads, known: Known | None = None, llm: LlmConfig | None = None
    ) -> CheckInDecision:
        policy = self._policy.current()
        # Seeded by the day, so that a preview shows the copy that will be sent.
        decision = check_in(threads, policy, _first_voice(threads, Random(threads.at.toordinal())))
        if decision.should_send and known and known.cards and llm and llm.model and not threads.last_session_sensitive:
            with _composer_as_fallback():
                first_words = FirstWords(self._llm, llm, threads, known, policy, self._settings.prompt_tokens)
                decision.wording = await first_words.check_in()
        return decision

    async def next_check_in(self, threads: Threads) -> datetime:
        return check_in_schedule.next_check_in(threads, self._policy.current())

    async def check_in_terms(self) -> CheckInTerms:
        return check_in_schedule.terms_of(self._policy.current())

    async def _events(self, request: ReplyRequest, policy: Policy) -> AsyncGenerator[ReplyEvent]:
        voice = self._voice(request)
        generation = Generation(self._llm, request, policy, self._settings.prompt_tokens) if request.llm.model else None
        if protocol := self._crisis(request, voice):
            if (asked := request.perceived.cues.request) and asked.action == "show_plan":
                protocol.text = with_plan(protocol.text, request.safety_plan, voice)
            return _in_sentences(await _after_listening(protocol, request, generation))
        by_code = answers.answer(request, policy, voice)

        def composed() -> Reply:
            return by_code or compose(request, memory_use.for_support(request, policy), policy, self._voice(request))

        if (passthrough := request.passthrough) and generation:
            relay = Relay(self._llm, request, policy, self._settings.prompt_tokens, passthrough)
            if by_code is None or relay.takes_over(by_code):
                return _or_else(relay.events(voice, by_code), composed)
        elif passthrough and passthrough.needs_the_model:
            return _in_sentences(failed("the model gave way to a later message"))
        if generation is None or (by_code and not answers.is_for_the_model(request, policy)):
            return _in_sentences(composed())
        return _or_else(generation.answer(voice) if by_code else generation.support(voice), composed)

    def _voice(self, request: ReplyRequest) -> Voice:
        reading, declined = request.perceived.reading, Scene(request).declined
        rule = self._policy.current().for_feeling(reading.emotion.feeling)
        if rule.ask_direct_question is False and request.plan.strategy != "clarify":
            declined |= {"questions"}
        return Voice(self._random, reading.language, [exchange.response for exchange in request.working], declined)

    def _crisis(self, request: ReplyRequest, voice: Voice) -> Reply | None:
        if not request.plan.risk.leads_reply:
            return None
        reply = self._protocol(request.plan.risk, request.settings, request.safety_plan)
        if request.forgetting and request.forgetting.outcome == "forgotten":
            reply.text = joined(reply.text, voice.say("memory.forgotten_aside"))
        return reply

    def _protocol(self, risk: RiskState, own: UserSettings, plan: SafetyPlan) -> Reply:
        country = risk.where(own.country or self._settings.country)
        return Reply(
            text=crisis.reply(risk, self._lines, country, plan, minor=own.minor),
            resources=self._lines.resources(country, risk, minor=own.minor),
        )


def _first_voice(threads: Threads, random: Random) -> Voice:
    return Voice(random, threads.language, declined=threads.boundaries.techniques)


async def _after_listening(step: Reply, request: ReplyRequest, generation: Generation | None) -> Reply:
    risk = request.plan.risk
    if generation is None or risk.is_emergency or request.forgetting or request.perceived.cues.asks_to_forget:
        return step
    with _composer_as_fallback():
        heard = await generation.listening()
        text = joined(heard.text, crisis.after_listening(risk, step.text))
        return heard.model_copy(update={"text": text, "resources": step.resources})
    return step.model_copy(update={"degraded": ["llm"]})


async def _or_else(events: AsyncGenerator[ReplyEvent], composed: Callable[[], Reply]) -> AsyncGenerator[ReplyEvent]:
    spoke = False
    with _composer_as_fallback():
        async with aclosing(events):
            async for event in events:
                spoke = True
                yield event
        return
    reply = composed().model_copy(update={"degraded": ["llm"]})
    # After half of the model's reply, a second beginning would read as nonsense; the whole reply replaces it.
    for sentence in [] if spoke else split_sentences(reply.text):
        yield ReplyEvent(token=sentence)
    yield ReplyEvent(reply=reply)


@contextmanager
def _composer_as_fallback() -> Iterator[None]:
    try:
        yield
    except LlmFailure as failure:
        log.warning("The built-in composer took over: %s", failure.detail)


async def _in_sentences(reply: Reply) -> AsyncGenerator[ReplyEvent]:
    for sentence in split_sentences(reply.text):
        yield ReplyEvent(token=sentence)
    yield ReplyEvent(reply=reply)


@asynccontextmanager
async def open_service(settings: Settings) -> AsyncIterator[Responder]:
    llm = Llm(settings)
    service = ResponderService(settings, llm, Random())
    await llm.warm()
    yield service
