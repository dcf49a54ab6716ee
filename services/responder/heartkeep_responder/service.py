"""The responder: decides who writes a reply, and hands it over a sentence at a time."""

import logging
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager
from random import Random

from heartkeep import crisis
from heartkeep.contracts.outreach import CheckInDecision, Opener, Threads
from heartkeep.contracts.requests import Reply, ReplyEvent, ReplyRequest
from heartkeep.contracts.services import Responder
from heartkeep.contracts.vocabulary import LANGUAGES
from heartkeep.runtime.llm import Llm, LlmFailure
from heartkeep.runtime.settings import Settings
from heartkeep.text.sentences import split_sentences
from heartkeep_responder.composer import answers
from heartkeep_responder.composer.safety_plan import with_plan
from heartkeep_responder.composer.scene import Scene
from heartkeep_responder.composer.supportive_reply import compose
from heartkeep_responder.llm.generation import generate, said_by_code
from heartkeep_responder.outreach.check_in_decision import check_in
from heartkeep_responder.outreach.openers import opener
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

    async def ready(self) -> None:
        """Its files were checked when it started, and it works without the model."""

    async def reply(self, request: ReplyRequest) -> AsyncIterator[ReplyEvent]:
        policy, voice = self._policy.current(), self._voice(request)
        if protocol := self._crisis(request, voice):
            events = _in_sentences(with_plan(protocol, request, voice))
        elif by_code := answers.answer(request, policy, voice):
            events = _in_sentences(by_code)
        elif request.llm.model:
            events = self._from_model(request, request.llm.model, policy)
        else:
            events = _in_sentences(compose(request, memory_use.for_support(request, policy), policy, voice))
        async with aclosing(events):
            async for event in events:
                yield event

    async def open(self, threads: Threads) -> Opener:
        return opener(threads, self._policy.current(), _first_voice(threads, self._random))

    async def check_in(self, threads: Threads) -> CheckInDecision:
        # Seeded by the day, so that a preview shows the copy that will be sent.
        return check_in(threads, self._policy.current(), _first_voice(threads, Random(threads.at.toordinal())))

    async def _from_model(self, request: ReplyRequest, model: str, policy: Policy) -> AsyncGenerator[ReplyEvent]:
        mentions = memory_use.for_support(request, policy)
        rule = policy.for_feeling(request.perceived.reading.emotion.feeling)
        stream = generate(self._llm, request, mentions, rule, self._voice(request), self._settings.prompt_tokens)
        spoken = ""
        try:
            async with aclosing(stream):
                async for sentence in stream:
                    spoken += sentence
                    yield ReplyEvent(token=sentence)
            reply = Reply(text=spoken, generator=model, memories_used=[mention.card for mention in mentions])
        except LlmFailure as failure:
            log.warning("The built-in composer took over: %s", failure.detail)
            built = compose(request, mentions, policy, self._voice(request))
            used = [one.card for one in mentions if one.card in built.memories_used or not said_by_code(one, request)]
            reply = Reply(text=built.text, memories_used=used, degraded=["llm"])
            # After half of the model's reply, a second beginning would read as nonsense; the whole reply replaces it.
            for sentence in [] if spoken else split_sentences(reply.text):
                yield ReplyEvent(token=sentence)
        yield ReplyEvent(reply=reply)

    def _voice(self, request: ReplyRequest) -> Voice:
        reading, declined = request.perceived.reading, Scene(request).declined
        rule = self._policy.current().for_feeling(reading.emotion.feeling)
        if rule.ask_direct_question is False and request.plan.strategy != "clarify":
            declined |= {"questions"}
        return Voice(self._random, reading.language, [exchange.response for exchange in request.working], declined)

    def _crisis(self, request: ReplyRequest, voice: Voice) -> Reply | None:
        if not request.plan.risk.leads_reply:
            return None
        country = request.plan.risk.where(request.settings.country or self._settings.country)
        text = crisis.reply(request.plan.risk, self._lines, country, request.safety_plan, minor=request.settings.minor)
        if request.forgetting and request.forgetting.outcome == "forgotten":
            text = joined(text, voice.say("memory.forgotten_aside"))
        return Reply(
            text=text, resources=self._lines.resources(country, request.plan.risk, minor=request.settings.minor)
        )


def _first_voice(threads: Threads, random: Random) -> Voice:
    return Voice(random, threads.language, declined=threads.boundaries.techniques)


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
