"""The responder: decides who writes a reply, and hands it over a sentence at a time."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random

from heartkeep import crisis
from heartkeep.contracts.outreach import CheckInDecision, Opener, Threads
from heartkeep.contracts.requests import Reply, ReplyEvent, ReplyRequest
from heartkeep.llm import Llm
from heartkeep.services import Responder
from heartkeep.settings import Settings
from heartkeep_responder import answers, approval, composer, outreach
from heartkeep_responder.phrasebook import Voice, joined, phrasebook
from heartkeep_responder.policy import PolicyFile
from heartkeep_responder.text import sentences


class ResponderService:
    def __init__(self, settings: Settings, llm: Llm, random: Random) -> None:
        self._settings = settings
        self._llm = llm
        self._random = random
        self._policy = PolicyFile(settings.policy)
        self._lines = crisis.load_lines(settings.crisis_lines)
        phrasebook()

    async def ready(self) -> None:
        """Its files were checked when it started, and it works without the model."""

    async def reply(self, request: ReplyRequest) -> AsyncIterator[ReplyEvent]:
        policy = self._policy.current()
        voice = Voice(self._random, [exchange.response for exchange in request.working])
        reply = self._crisis(request, voice) or answers.answer(request, policy, voice)
        reply = reply or composer.compose(request, approval.for_support(request, policy), policy, voice)
        for sentence in sentences(reply.text):
            yield ReplyEvent(token=sentence)
        yield ReplyEvent(reply=reply)

    async def open(self, threads: Threads) -> Opener:
        return outreach.opener(threads, self._policy.current(), Voice(self._random))

    async def check_in(self, threads: Threads) -> CheckInDecision:
        # Seeded by the day, so that a preview shows the copy that will be sent.
        return outreach.check_in(threads, self._policy.current(), Voice(Random(threads.at.toordinal())))

    def _crisis(self, request: ReplyRequest, voice: Voice) -> Reply | None:
        if not request.plan.risk.leads_reply:
            return None
        country = request.settings.country or self._settings.country
        text = crisis.reply(request.plan.risk, self._lines, country, request.safety_plan)
        if request.forgetting and request.forgetting.outcome == "forgotten":
            text = joined(text, voice.say("memory.forgotten_aside"))
        return Reply(text=text, resources=self._lines.resources(country))


@asynccontextmanager
async def open_service(settings: Settings) -> AsyncIterator[Responder]:
    llm = Llm(settings)
    service = ResponderService(settings, llm, Random())
    await llm.warm()
    yield service
