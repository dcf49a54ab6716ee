"""The turn itself: read, plan, forget or recall, reply, commit. Any part may fail, and an answer still comes."""

import asyncio
import uuid
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.briefing import Known
from heartkeep.contracts.cards import Forgetting, Recalled
from heartkeep.contracts.characters import space_for, voice_of
from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.own_reply import Terms
from heartkeep.contracts.plan import Plan
from heartkeep.contracts.requests import (
    Committed,
    Compared,
    ForgetRequest,
    PlanRequest,
    RecallRequest,
    Reply,
    ReplyRequest,
    TurnRecord,
)
from heartkeep.contracts.risk import RiskState
from heartkeep.contracts.stats import Tally
from heartkeep.contracts.turn import Turn
from heartkeep.contracts.watch import RiskRecord, Watch
from heartkeep.problems import Unavailable
from heartkeep.runtime import metering
from heartkeep.runtime.pacing import live_turn
from heartkeep.text.sentences import split_sentences
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.private_talks import PrivateTurn
from heartkeep_gateway.risk import watch as watches
from heartkeep_gateway.turn import fallbacks, screening
from heartkeep_gateway.turn.draft import draft_turn
from heartkeep_gateway.turn.early_briefing import EarlyBriefing
from heartkeep_gateway.turn.fallback_words import words_in
from heartkeep_gateway.turn.llm_reading import record_shadow, wants_opinion, with_opinion
from heartkeep_gateway.turn.reception import Received, receive
from heartkeep_gateway.turn.stages import CALL_SECONDS, Stages
from heartkeep_gateway.turn.utterance import Utterance

OnToken = Callable[[str], None]

COMMIT_SECONDS = 30.0
CRISIS_BRIEFING_SECONDS = 2.0
CRISIS_IMPORT_SECONDS = 3.0
CRISIS_COMMIT_SECONDS = 1.0
"""How long a crisis reply waits to be sure that a restart cannot forget it."""


async def take_turn(
    backend: Backend,
    utterance: Utterance,
    on_token: OnToken = lambda _: None,
    on_accepted: Callable[[], None] = lambda: None,
) -> Turn:
    async with received_alone(backend, utterance) as (received, stages):
        on_accepted()
        return await Run(backend, received, stages, on_token).take()


@asynccontextmanager
async def received_alone(backend: Backend, utterance: Utterance) -> AsyncIterator[tuple[Received, Stages]]:
    """With the user's lock held."""
    await backend.interruptions.hear(utterance.user_id, utterance.message)
    async with backend.coordination.lock(utterance.user_id) as everywhere, live_turn():
        stages = Stages()
        stages.degrade([] if everywhere else ["redis"])
        at = utterance.at or utc_now()
        briefing = EarlyBriefing(backend, utterance, at)
        try:
            yield await receive(backend, utterance, at, stages, briefing), stages
        finally:
            briefing.drop()


class Run:
    def __init__(self, backend: Backend, received: Received, stages: Stages, on_token: OnToken) -> None:
        self.backend = backend
        self.stages = stages
        self.said, self.at, self.perceived = received.said, received.at, received.perceived
        self.context, self.loaded, self.watch = received.context, received.loaded, received.watch
        self.space = space_for(self.said.user_id, self.context.character)
        self.llm = backend.settings.llm_config(received.context.config)
        self.turn_id = uuid.uuid4().hex
        self.briefing = received.briefing
        self._talk = received.talk
        self._cues_to_forget = received.cues_to_forget
        self._language = received.perceived.reading.language
        self._on_token = on_token
        self._streamed = False
        self._compared: Compared | None = None
        self.replaced_id: str | None = None
        self.parent_key: str | None = None
        self.terms: Terms | None = None

    async def take(self) -> Turn:
        turn = await self._answer()
        self._speak(turn.response)
        return turn

    async def _answer(self) -> Turn:
        turn, terms = self.context.replay, self.context.replay_terms
        if turn is None:
            return await self._converse()
        if turn.response or terms is None:
            return turn
        # It was handed to an app, which has come back here for a reply.
        plan = await self._plan_again(turn, terms)
        reply = await self._reply(plan, await self._recall(plan, None), None)
        replacing = self.backend.memory.turns.replace_reply(self.space, turn.turn_id, reply)
        await self.stages.attempt("commit", "memory", COMMIT_SECONDS, replacing)
        written = {"response": reply.text, "generator": reply.generator, "memories_used": reply.memories_used}
        return self._finished(turn.model_copy(update=written))

    async def _plan_again(self, turn: Turn, terms: Terms) -> Plan:
        """For a stored turn, with the strategy and the risk that it had."""
        self.context.working = [exchange for exchange in self.context.working if exchange.turn_id != turn.turn_id]
        self.replaced_id = turn.turn_id
        first = {"strategy": turn.state.strategy, "risk": terms.risk or RiskState()}
        return (await self._plan()).model_copy(update=first)

    async def _converse(self) -> Turn:
        await self._consult()
        plan = await self._plan()
        forgetting = await self._forget(plan)
        recalled = await self._recall(plan, forgetting)
        if recalled.answer and not self.perceived.cues.request:
            self.perceived = self.perceived.as_recall()
            plan = await self._plan()
        comparing = self._compare_meanwhile(plan, forgetting)
        reply = await self._reply(plan, recalled, forgetting)
        self._compared = await comparing if comparing else None
        stores = self.loaded and not self.said.private
        watch, notice = watches.after_turn(
            self.watch, self.context, plan.risk, self.said.request, self.at, stores, self._language
        )
        draft = self._draft(self.turn_id, plan, reply, notice)
        draft.memories_forgotten = forgetting.count if forgetting and forgetting.outcome == "forgotten" else 0
        if committed := await self._keep(draft, plan, forgetting, watch):
            self._follow_up(committed)
        elif not (self.said.private or self.said.demo):
            metering.count(Tally(unstored_turns=1))
        turn = self._finished(committed.turn if committed else self._unstored(draft, plan, forgetting))
        return self._held_in_private(turn) if self.said.is_in_a_private_talk else turn

    def _held_in_private(self, turn: Turn) -> Turn:
        said = self.said
        if not self.perceived.cues.asks_to_forget:
            turns = [*self._talk, PrivateTurn.of(turn, said.message, self.at, self.perceived)]
            self.backend.private_talks.keep(said.user_id, said.character, turns, self.context if self.loaded else None)
        unstored = {one.exchange.turn_id for one in self._talk}
        memories = [card for card in turn.memories_used if unstored.isdisjoint(card.source.message_ids)]
        return turn.model_copy(update={"memories_used": memories})

    def _speak(self, response: str) -> None:
        for sentence in [] if self._streamed else split_sentences(response):
            self._on_token(sentence)
        self._streamed = True

    async def _consult(self) -> None:
        if wants_opinion(self.perceived, self.llm) and "perception" not in self.stages.degraded:
            consulting = self.backend.perception.consult(self.said.message, self.llm)
            seconds = self.backend.settings.llm_first_token_seconds
            if opinion := await self.stages.attempt("llm_perception", "llm_perception", seconds, consulting):
                self.perceived = with_opinion(self.perceived, opinion)

    async def _plan(self) -> Plan:
        risk = watches.risk_before(self.watch, self.said.request)
        request = PlanRequest(
            perceived=self.perceived,
            at=self.at,
            risk=risk,
            learning=self.context.learning,
            ablation=self.context.ablation,
            session_is_new=self.context.session_is_new,
            character=self.context.character,
        )
        plan = await self.stages.attempt("planner", "planner", CALL_SECONDS, self.backend.planner.plan(request))
        return plan or fallbacks.safe_plan(risk, self.perceived, self.at)

    async def _forget(self, plan: Plan) -> Forgetting | None:
        last = self.context.learning.last_turn
        # While the protocol has a question open, or has had no answer, a "yes" may answer that.
        risk = self.watch.risk
        is_open = risk.leads_reply or (risk.level == "concern" and not risk.cleared)
        may_confirm = last and last.asked_to_forget_everything and not is_open
        if not (self.loaded and (self.perceived.cues.asks_to_forget or may_confirm)):
            return None
        said, cues = self.said, self._cues_to_forget
        unstored = self.watch.last_was_unstored or screening.not_yet_heard(said, self.context)
        if cues.request and cues.request.action == "forget_last" and unstored:
            return Forgetting(outcome="nothing_found")
        asked = ForgetRequest(
            user_id=self.space,
            key=said.request if said.request_id and said.request else self.turn_id,
            turn_id=self.turn_id,
            session_id=self.context.session_id,
            at=self.at,
            cues=cues,
            language=self._language,
        )
        self.briefing.drop()
        forgetting = self.backend.once_imported(
            said.user_id,
            lambda: self.backend.memory.forgetting.forget(asked),
            call_seconds=COMMIT_SECONDS,
            patience=CRISIS_IMPORT_SECONDS if plan.risk.leads_reply else None,
        )
        return await self.stages.attempt("forget", "memory", None, forgetting)

    async def _recall(self, plan: Plan, forgetting: Forgetting | None) -> Recalled:
        if not (self.loaded and self.context.settings.memory_enabled) or forgetting or plan.risk.leads_reply:
            return Recalled()
        seconds = CALL_SECONDS + (self.backend.settings.llm_reply_seconds if self.llm.judge else 0)
        recalling = self.backend.memory.retrieval.recall(self._recall_request(plan))
        recalled = await self.stages.attempt("recall", "memory", seconds, recalling) or Recalled()
        self.stages.degrade(recalled.degraded)
        return recalled

    def _recall_request(self, plan: Plan) -> RecallRequest:
        return RecallRequest(
            user_id=self.space,
            message=self.said.message,
            perceived=self.perceived,
            at=self.at,
            session_id=self.context.session_id,
            goal=plan.goal,
            offer_advice=plan.offer_advice,
            companion_valence=plan.companion_valence,
            timezone=self.context.settings.timezone,
            mar=self.context.ablation.mar,
            has_subjects_to_leave=self.context.boundaries.has_subjects,
            private_talk=[turn.as_message() for turn in self._talk],
            llm=self.llm,
        )

    def _compare_meanwhile(self, plan: Plan, forgetting: Forgetting | None) -> asyncio.Task[Compared | None] | None:
        """Not for a crisis reply, which would wait for it."""
        cues, stores = self.perceived.cues, self.loaded and not self.said.private
        if not (self.llm.model and stores and cues.facts) or forgetting or cues.asks_to_forget or plan.risk.leads_reply:
            return None
        comparing = self.backend.memory.turns.compare(self.space, self.perceived, self.at)
        return self.backend.detach(self.stages.attempt("compare", "memory", CALL_SECONDS, comparing))

    async def _reply(self, plan: Plan, recalled: Recalled, forgetting: Forgetting | None) -> Reply:
        request, settings = await self._reply_request(plan, recalled, forgetting), self.backend.settings
        model_writes = self.llm.model and not plan.risk.is_emergency
        seconds = CALL_SECONDS + (settings.reply_seconds(self.llm.model) if model_writes else 0)
        if reply := await self.stages.attempt("responder", "responder", seconds, self._unless_interrupted(request)):
            self.stages.degrade(reply.degraded)
            return reply
        return self._plain_reply(plan, forgot=forgetting is not None and forgetting.outcome == "forgotten")

    async def _reply_request(self, plan: Plan, recalled: Recalled, forgetting: Forgetting | None) -> ReplyRequest:
        context = self.context
        return ReplyRequest(
            message=self.said.message,
            perceived=self.perceived,
            plan=plan,
            at=self.at,
            recalled=recalled,
            forgetting=forgetting,
            working=[*context.working, *(turn.exchange for turn in self._talk)],
            known=await self._known(plan, forgetting),
            boundaries=context.boundaries,
            settings=context.settings,
            safety_plan=context.safety_plan,
            remembers=self.loaded and context.settings.memory_enabled and not self.said.private,
            persona=voice_of(context.character, self.said.persona),
            llm=self.llm,
        )

    async def _known(self, plan: Plan, forgetting: Forgetting | None) -> Known | None:
        is_for_code = forgetting or (plan.risk.leads_reply and plan.risk.is_emergency)
        return await self._briefed(plan) if self.llm.model and self.loaded and not is_for_code else None

    async def _briefed(self, plan: Plan) -> Known | None:
        seconds = CRISIS_BRIEFING_SECONDS if plan.risk.leads_reply else CALL_SECONDS
        known = await self.stages.attempt("briefing", "memory", seconds, self.briefing.take(self.context))
        if known:
            known.timezone = self.context.settings.timezone
            known.session = [exchange for exchange in known.session if exchange.turn_id != self.replaced_id]
            known.session += (turn.exchange for turn in self._talk)
        return known

    def _plain_reply(self, plan: Plan, forgot: bool = False) -> Reply:
        own, lines = self.context.settings, self.backend.lines
        country = own.country or self.backend.settings.country
        return fallbacks.plain_reply(
            plan.risk, lines, country, self.context.safety_plan, forgot, own.minor, self._language
        )

    async def _unless_interrupted(self, request: ReplyRequest) -> Reply:
        if not request.llm.model:
            return await self._listen(request)
        async with self.backend.interruptions.allowed(self.said.user_id):
            return await self._listen(request)
        self.stages.degrade(["llm"])
        if self._streamed:  # After half of the model's reply, the whole of the other replaces it.
            self._on_token = lambda _: None
        return await self._listen(request.model_copy(update={"llm": LlmConfig()}))

    async def _listen(self, request: ReplyRequest) -> Reply:
        # "I'll remember" is held back until the commit has made it true, and a crisis reply until its risk is safe.
        held = self.perceived.cues.asks_to_forget or self._asks_to_remember() or request.plan.risk.leads_reply
        reply = None
        async for event in self.backend.responder.reply(request):
            reply = event.reply
            if event.token and not held:
                self._streamed = True
                self._on_token(event.token)
        if reply is None:
            raise Unavailable("the responder stopped before the end of its reply")
        return reply

    def _asks_to_remember(self) -> bool:
        request = self.perceived.cues.request
        return request is not None and request.action in ("remember", "leave_alone", "stop")

    def _draft(self, turn_id: str, plan: Plan, reply: Reply, notice: str | None) -> Turn:
        draft = draft_turn(turn_id, self.context, self.perceived.reading, plan, reply, notice)
        draft.degraded, draft.timings_ms = list(self.stages.degraded), dict(self.stages.timings_ms)
        return draft

    async def _keep(self, draft: Turn, plan: Plan, forgetting: Forgetting | None, watch: Watch) -> Committed | None:
        """Commit the turn with its risk. If that fails or is slow, the gateway holds the risk."""
        user_id, keeper, risk = self.said.user_id, self.backend.watches, self._risk_record(watch)
        watch = risk.watch if risk else watch
        committing = asyncio.ensure_future(self._commit(draft, plan, forgetting, risk))
        if risk and plan.risk.leads_reply and not (await asyncio.wait([committing], timeout=CRISIS_COMMIT_SECONDS))[0]:
            await keeper.hold(user_id, risk.model_copy())
            risk = None
            if not (self.perceived.cues.asks_to_forget or self._asks_to_remember()):
                self._speak(draft.response)
        committed = await committing
        if risk and not committed and not self._is_calm_stranger(watch):
            await keeper.hold(user_id, risk)
        else:
            await keeper.share(user_id, watch)
        return committed

    def _risk_record(self, watch: Watch) -> RiskRecord | None:
        """None if memory has no need of it."""
        unstored = self.said.private or not self.loaded
        if self.said.demo or watch == self.context.watch or (unstored and self._is_calm_stranger(watch)):
            return None
        return watches.record_of(self.said.user_id, self.watch, watch, self.at, self.turn_id, self.said.request_id)

    def _is_calm_stranger(self, watch: Watch) -> bool:
        """Someone with no stored turn, who talks only in private or has been erased, leaves no trace but risk."""
        return self.context.learning.last_turn is None and watch.risk == self.watch.risk == RiskState()

    async def _commit(
        self, draft: Turn, plan: Plan, forgetting: Forgetting | None, risk: RiskRecord | None
    ) -> Committed | None:
        # Without the user's settings there is no knowing whether they allow it, or whether this is a retry.
        if not self.loaded or (self.perceived.cues.asks_to_forget and forgetting is None):
            return None
        record = TurnRecord(
            user_id=self.space,
            message=self.said.message,
            at=self.at,
            perceived=self.perceived,
            plan=plan,
            turn=draft,
            request_id=self.said.request_id,
            thread_key=self.said.thread_key,
            parent_key=self.parent_key,
            forgetting=forgetting,
            risk=risk,
            terms=self.terms,
            compared=self._compared,
            private=self.said.private,
            demo=self.said.demo,
            llm=self.llm,
        )
        return await self.stages.attempt("commit", "memory", COMMIT_SECONDS, self.backend.memory.turns.commit(record))

    def _unstored(self, draft: Turn, plan: Plan, forgetting: Forgetting | None) -> Turn:
        if (forgetting and forgetting.outcome == "needs_confirmation") or (
            self.perceived.cues.asks_to_forget and not forgetting
        ):
            correction = words_in(self._language).not_forgotten
        elif self._asks_to_remember() and self.loaded:
            correction = words_in(self._language).not_remembered
        else:
            return draft
        if plan.risk.leads_reply:
            correction = f"{self._plain_reply(plan).text} {correction}"
        return draft.model_copy(update={"response": correction})

    def _follow_up(self, committed: Committed) -> None:
        self.stages.degrade(["redis"] if committed.events_delayed else [])
        if committed.turn.stored and self.llm.model and self.llm.shadow and not self.said.demo:
            self.backend.detach(record_shadow(self.backend, self.said, self.space, committed.turn, self.llm))

    def _finished(self, turn: Turn) -> Turn:
        self.stages.finish()
        return turn.model_copy(update={"degraded": self.stages.degraded, "timings_ms": self.stages.timings_ms})
