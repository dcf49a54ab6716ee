"""The turn itself: read, plan, recall, reply, commit. Each part may fail, and the person still gets an answer."""

import asyncio
import uuid
from collections.abc import Callable

from heartkeep import crisis
from heartkeep.contracts.base import utc_now
from heartkeep.contracts.cards import Forgetting, Recalled
from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.context import Context, LastTurn
from heartkeep.contracts.plan import Plan
from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.requests import Committed, PlanRequest, RecallRequest, Reply, ReplyRequest, TurnRecord
from heartkeep.contracts.risk import Safety
from heartkeep.contracts.turn import State, Turn
from heartkeep.problems import Unavailable
from heartkeep.text.sentences import split_sentences
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.risk.watch import Watch, advance, load_watch, save_watch
from heartkeep_gateway.turn import fallbacks
from heartkeep_gateway.turn.aftermath import note_risk, record_shadow
from heartkeep_gateway.turn.announcements import stored_events
from heartkeep_gateway.turn.opinions import wants_opinion, with_opinion
from heartkeep_gateway.turn.stages import Stages
from heartkeep_gateway.turn.utterance import Utterance

OnToken = Callable[[str], None]

CALL_SECONDS = 8.0
COMMIT_SECONDS = 30.0


async def take_turn(backend: Backend, utterance: Utterance, on_token: OnToken = lambda _: None) -> Turn:
    async with backend.coordination.lock(utterance.user_id) as everywhere:
        return await _Run(backend, utterance, on_token, everywhere).take()


class _Run:
    # Known once the message has been read and the user loaded.
    watch: Watch
    context: Context
    perceived: Perceived
    llm: LlmConfig

    def __init__(self, backend: Backend, utterance: Utterance, on_token: OnToken, locked_everywhere: bool) -> None:
        self.backend = backend
        self.said = utterance
        self.at = utterance.at or utc_now()
        self.stages = Stages()
        self.stages.degrade([] if locked_everywhere else ["redis"])
        self.loaded = False
        self._on_token = on_token
        self._streamed = False

    async def take(self) -> Turn:
        await self._read_and_load()
        if self.context.replay:
            turn = self.context.replay
        elif last := self._regenerated():
            turn = await self._regenerate(last)
        else:
            turn = await self._converse()
        if not self._streamed:
            for sentence in split_sentences(turn.response):
                self._on_token(sentence)
        return turn

    async def _converse(self) -> Turn:
        await self._consult()
        plan = await self._plan()
        watch, notice = advance(self.watch, self.context, plan.risk, self.at, self.loaded and not self.said.private)
        await save_watch(self.backend.coordination, self.said.user_id, watch)
        forgetting = await self._find_to_forget(plan)
        recalled = await self._recall(plan, forgetting)
        if recalled.answer and not self.perceived.cues.request:
            self.perceived = self.perceived.as_recall()
            plan = await self._plan()
        reply = await self._reply(plan, recalled, forgetting)
        draft = self._draft(uuid.uuid4().hex, plan, reply, notice)
        committed = await self._commit(draft, plan, forgetting)
        turn = committed.turn if committed else self._unstored(draft, plan, forgetting)
        if not self.said.demo:
            await note_risk(self.backend, self.said.user_id, self.at, self.watch.risk, plan.risk, turn.turn_id)
        if committed:
            await self._follow_up(committed)
        return self._finished(turn)

    async def _regenerate(self, last: LastTurn) -> Turn:
        """Another reply to the last message. Nothing is learned, saved or forgotten a second time."""
        replaced = self.context.working.pop() if self.context.working else None
        plan = await self._plan()
        if plan.risk.leads_reply and self.watch.risk.leads_reply:
            plan.risk = self.watch.risk
        if self._asks_to_forget() or not (replaced and replaced.message):
            reply = Reply(text=(replaced and replaced.response) or fallbacks.FORGOTTEN)
            return self._finished(self._draft(last.turn_id, plan, reply, None))
        reply = await self._reply(plan, await self._recall(plan, None), None)
        replacing = self.backend.memory.turns.replace_reply(self.said.user_id, last.turn_id, reply)
        await self.stages.attempt("commit", "memory", COMMIT_SECONDS, replacing)
        # The reply that is replaced may be the one that said, at the start of the session, that this is an AI.
        notice = None if self.context.working else crisis.notice(None, self.at, minor=self.context.settings.minor)
        turn = self._draft(last.turn_id, plan, reply, notice)
        turn.stored, turn.state.turn = "memory" not in turn.degraded, self.context.learning.turns
        return self._finished(turn)

    async def _read_and_load(self) -> None:
        backend, said = self.backend, self.said
        read, context, self.watch = await asyncio.gather(
            self.stages.attempt("perception", "perception", CALL_SECONDS, backend.perception.read([said.message])),
            self.stages.attempt(
                "load", "memory", CALL_SECONDS, backend.memory.turns.load(said.user_id, self.at, said.request_id)
            ),
            load_watch(backend.coordination, said.user_id),
        )
        self.perceived = read[0] if read else fallbacks.screened(said.message)
        self.loaded = context is not None
        self.context = context or fallbacks.context_from(self.watch)
        self.llm = backend.settings.llm_config(self.context.config)

    def _regenerated(self) -> LastTurn | None:
        last, key = self.context.learning.last_turn, self.said.thread_key
        same = last and key and last.thread_key == key and last.session_id == self.context.session_id
        return last if same else None

    async def _consult(self) -> None:
        if wants_opinion(self.perceived, self.llm) and "perception" not in self.stages.degraded:
            consulting = self.backend.perception.consult(self.said.message, self.llm)
            seconds = self.backend.settings.llm_first_token_seconds
            if opinion := await self.stages.attempt("llm_perception", "llm_perception", seconds, consulting):
                self.perceived = with_opinion(self.perceived, opinion)

    async def _plan(self) -> Plan:
        request = PlanRequest(
            perceived=self.perceived,
            at=self.at,
            risk=self.watch.risk,
            learning=self.context.learning,
            ablation=self.context.ablation,
            session_is_new=self.context.session_is_new,
        )
        plan = await self.stages.attempt("planner", "planner", CALL_SECONDS, self.backend.planner.plan(request))
        return plan or fallbacks.safe_plan(self.watch.risk, self.perceived, self.at)

    def _asks_to_forget(self) -> bool:
        request = self.perceived.cues.request
        return request is not None and request.action.startswith("forget")

    async def _find_to_forget(self, plan: Plan) -> Forgetting | None:
        last = self.context.learning.last_turn
        if not (self.loaded and (self._asks_to_forget() or (last and last.asked_to_forget_everything))):
            return None
        request = self.perceived.cues.request
        if request and request.action == "forget_last" and self.watch.last_was_unstored:
            return Forgetting(outcome="nothing_found")
        finding = self.backend.memory.forgetting.find(self._recall_request(plan))
        return await self.stages.attempt("forget", "memory", COMMIT_SECONDS, finding)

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
            user_id=self.said.user_id,
            message=self.said.message,
            perceived=self.perceived,
            at=self.at,
            session_id=self.context.session_id,
            goal=plan.goal,
            offer_advice=plan.offer_advice,
            companion_valence=plan.companion_valence,
            timezone=self.context.settings.timezone,
            mar=self.context.ablation.mar,
            llm=self.llm,
        )

    async def _reply(self, plan: Plan, recalled: Recalled, forgetting: Forgetting | None) -> Reply:
        context, settings = self.context, self.backend.settings
        request = ReplyRequest(
            message=self.said.message,
            perceived=self.perceived,
            plan=plan,
            at=self.at,
            recalled=recalled,
            forgetting=forgetting,
            working=context.working,
            settings=context.settings,
            safety_plan=context.safety_plan,
            remembers=self.loaded and context.settings.memory_enabled and not self.said.private,
            persona=self.said.persona,
            llm=self.llm,
        )
        seconds = CALL_SECONDS + (settings.llm_reply_seconds if self.llm.model and not plan.risk.leads_reply else 0)
        if reply := await self.stages.attempt("responder", "responder", seconds, self._listen(request)):
            self.stages.degrade(reply.degraded)
            return reply
        country = context.settings.country or settings.country
        forgot = forgetting is not None and forgetting.outcome == "forgotten"
        return fallbacks.plain_reply(plan.risk, self.backend.lines, country, context.safety_plan, forgot)

    async def _listen(self, request: ReplyRequest) -> Reply:
        # "I've forgotten it" and "I'll remember" are held back until the commit has made them true.
        held = request.forgetting is not None or self._asks_to_forget() or self._asks_to_remember()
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
        return request is not None and request.action == "remember"

    def _draft(self, turn_id: str, plan: Plan, reply: Reply, notice: str | None) -> Turn:
        reading = self.perceived.reading
        about = plan.risk.about if plan.risk.level != "none" else None
        return Turn(
            turn_id=turn_id,
            session_id=self.context.session_id,
            response=reply.text,
            generator=reply.generator,
            degraded=list(self.stages.degraded),
            notice=notice,
            safety=Safety(level=plan.risk.level, about=about, resources=reply.resources),
            memories_used=reply.memories_used,
            timings_ms=dict(self.stages.timings_ms),
            state=State(
                turn=self.context.learning.turns,
                emotion=reading.emotion,
                intent=reading.intent,
                topic=reading.topic,
                urgency=plan.urgency,
                recovery=plan.recovery,
                goal=plan.goal,
                strategy=plan.strategy,
                strategy_reason=plan.reason,
                relationship_depth=plan.relationship_depth,
                presence=plan.presence,
                ablation=self.context.ablation,
            ),
        )

    async def _commit(self, draft: Turn, plan: Plan, forgetting: Forgetting | None) -> Committed | None:
        # Without the user's settings there is no knowing whether they allow it, or whether this is a retry.
        if not self.loaded or (self._asks_to_forget() and forgetting is None):
            return None
        record = TurnRecord(
            user_id=self.said.user_id,
            message=self.said.message,
            at=self.at,
            perceived=self.perceived,
            plan=plan,
            turn=draft,
            request_id=self.said.request_id,
            thread_key=self.said.thread_key,
            forgetting=forgetting,
            private=self.said.private,
            demo=self.said.demo,
            llm=self.llm,
        )
        return await self.stages.attempt("commit", "memory", COMMIT_SECONDS, self.backend.memory.turns.commit(record))

    def _unstored(self, draft: Turn, plan: Plan, forgetting: Forgetting | None) -> Turn:
        if forgetting or self._asks_to_forget():
            correction = fallbacks.NOT_FORGOTTEN
        elif self._asks_to_remember() and self.loaded:
            correction = fallbacks.NOT_REMEMBERED
        else:
            return draft
        if plan.risk.leads_reply:
            country = self.context.settings.country or self.backend.settings.country
            protocol = fallbacks.plain_reply(plan.risk, self.backend.lines, country, self.context.safety_plan, False)
            correction = f"{protocol.text} {correction}"
        return draft.model_copy(update={"response": correction})

    async def _follow_up(self, committed: Committed) -> None:
        if self.said.demo:
            return
        events = stored_events(self.said.user_id, self.at, committed)
        if events and ("redis" in self.stages.degraded or not await self.backend.publish(events)):
            self.stages.degrade(["redis"])
        if committed.turn.stored and self.llm.model and self.llm.shadow:
            self.backend.detach(record_shadow(self.backend, self.said, committed.turn, self.llm))

    def _finished(self, turn: Turn) -> Turn:
        self.stages.finish()
        return turn.model_copy(update={"degraded": self.stages.degraded, "timings_ms": self.stages.timings_ms})
