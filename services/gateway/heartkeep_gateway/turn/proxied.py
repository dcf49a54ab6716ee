"""A chat client's request. It can be a new turn, an edit, another try at the last reply, or no turn at all."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from http import HTTPStatus

from heartkeep import crisis
from heartkeep.contracts.briefing import Known
from heartkeep.contracts.cards import Forgetting, Recalled
from heartkeep.contracts.context import LastTurn
from heartkeep.contracts.cues import Cues
from heartkeep.contracts.passthrough import Aside, Failure, Outcome, Passthrough
from heartkeep.contracts.plan import Plan
from heartkeep.contracts.reading import Emotion
from heartkeep.contracts.requests import Reply, ReplyRequest
from heartkeep.contracts.turn import Turn
from heartkeep.contracts.users import Exchange
from heartkeep.contracts.vocabulary import BUILTIN, LOCAL
from heartkeep.problems import Problem
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.masking import without_secrets
from heartkeep_gateway.turn import screening
from heartkeep_gateway.turn.fallback_words import words_in
from heartkeep_gateway.turn.reception import Received
from heartkeep_gateway.turn.run import COMMIT_SECONDS, OnToken, Run, received_alone
from heartkeep_gateway.turn.stages import Stages
from heartkeep_gateway.turn.threads import Shown, Thread
from heartkeep_gateway.turn.utterance import Utterance

NO_TOOL_CHOSEN = '{"tool_calls": []}'
SHOWN_EXCHANGES = 100


@dataclass(frozen=True)
class Proxied:
    turn: Turn
    outcome: Outcome


async def take_proxied(
    backend: Backend, utterance: Utterance, on_token: OnToken, on_accepted: Callable[[], None]
) -> Proxied:
    """Where only the model could answer and it fails, this raises, with the user's message stored."""
    async with received_alone(backend, utterance) as (received, stages):
        on_accepted()
        run = _ProxiedRun(backend, received, stages, on_token)
        turn = await run.take()
    if failure := run.reply.failure:
        raise Problem.from_body(failure.model_dump())
    return Proxied(turn, run.reply.outcome)


class _ProxiedRun(Run):
    def __init__(self, backend: Backend, received: Received, stages: Stages, on_token: OnToken) -> None:
        super().__init__(backend, received, stages, on_token)
        self.reply = Reply(text="")
        self._thread = self.said.thread
        self._passthrough = self.said.passthrough or Passthrough()

    async def _answer(self) -> Turn:
        if not (thread := self._thread):
            return await self._converse()
        if not self._passthrough.aside and thread.continues(self.context, self.said.message):
            self._passthrough = Passthrough(sampling=self._passthrough.sampling, aside=Aside(kind="continuation"))
        passthrough = self._passthrough
        if not passthrough.aside and (last := thread.repeats(self.context) or self._awaiting_results()):
            return await self._again(last)
        if passthrough.aside or passthrough.attachments.rounds:
            return await self._between_turns()
        self.parent_key = thread.anchor(self.context)
        await self._take_back_if_edited(thread)
        return await self._converse()

    def _awaiting_results(self) -> LastTurn | None:
        """A client may rewrite its history between a call and its result."""
        is_last = [exchange.message for exchange in self.context.working[-1:]] == [self.said.message]
        return self.context.learning.last_turn if is_last and self._passthrough.attachments.rounds else None

    async def _take_back_if_edited(self, thread: Thread) -> None:
        """Not if a crisis reply would wait for it, or if "forget that" means the very message."""
        if screening.is_alarming(self.perceived) or self.perceived.cues.asks_to_forget:
            return
        if not (edited := thread.edits(self.context, self.said.message)):
            return
        self.briefing.drop()
        taking = self.backend.memory.forgetting.take_back(self.space, edited.turn_id)
        await self.stages.attempt("forget", "memory", COMMIT_SECONDS, taking)
        # Its wishes, its reading and the companion's thought of it have gone too.
        loading = self.backend.memory.turns.load(self.said.user_id, self.at, character=self.said.character)
        self.context = await self.stages.attempt("load", "memory", COMMIT_SECONDS, loading) or self.context
        if last := self.context.learning.last_turn:
            last.context = None  # An edit is no verdict on the reply.

    async def _again(self, last: LastTurn) -> Turn:
        """Another reply to the last message, or the rest of one. Nothing is learned, saved or forgotten twice."""
        replaced = self.context.working.pop() if self.context.working else None
        self.replaced_id = last.turn_id
        plan = await self._plan()
        if plan.risk.leads_reply and self.watch.risk.leads_reply:
            plan.risk = self.watch.risk
        if self.perceived.cues.asks_to_forget or not (replaced and replaced.message):
            reply = Reply(text=(replaced and replaced.response) or words_in(self._language).forgotten)
            return self._finished(self._draft(last.turn_id, plan, reply, None))
        reply = await self._reply(plan, await self._recall(plan, None), None)
        # A tool's result can hold what was forgotten while the tool ran.
        keeps = not (reply.failure or (self._passthrough.attachments.rounds and self._since_forgetting() == -1))
        if keeps:
            replacing = self.backend.memory.turns.replace_reply(self.space, last.turn_id, reply)
            await self.stages.attempt("commit", "memory", COMMIT_SECONDS, replacing)
        turn = self._draft(last.turn_id, plan, reply, self._notice_again(last))
        turn.stored, turn.state.turn = keeps and "memory" not in turn.degraded, self.context.learning.turns
        return self._finished(turn)

    def _notice_again(self, last: LastTurn) -> str | None:
        """The reply that is replaced may be the one that said that this is an AI, or a tool call, which could not."""
        if self.context.working and self.watch.noticed_at != last.at:
            return None
        return crisis.notice(None, self.at, minor=self.context.settings.minor, language=self._language)

    async def _between_turns(self) -> Turn:
        """Nothing is stored, but for risk in words that have had no turn."""
        plan, aside = await self._plan(), self._passthrough.aside
        is_heard = any(exchange.message == self.said.message for exchange in self.context.working)
        is_news = not is_heard or screening.not_yet_heard(self.said, self.context)
        if not (is_news and screening.is_alarming(self.perceived)):
            plan.risk = self.watch.risk if plan.risk.leads_reply else plan.risk
        elif not (aside and aside.kind == "json"):  # That one comes just before its message's own turn.
            await screening.step_protocol(self.backend, self.said, self.perceived, self.context, self.watch)
        # What the message asked for was done in its turn.
        self.perceived = self.perceived.model_copy(update={"cues": Cues(), "acts": []})
        if aside and aside.kind == "json" and not (self.llm.model or plan.risk.leads_reply):
            reply = Reply(text=NO_TOOL_CHOSEN)
        else:
            reply = await self._reply(plan, Recalled() if aside else await self._recall(plan, None), None)
        return self._finished(self._draft(self.turn_id, plan, reply, None))

    async def _reply(self, plan: Plan, recalled: Recalled, forgetting: Forgetting | None) -> Reply:
        self.reply = await super()._reply(plan, recalled, forgetting)
        return self.reply

    async def _reply_request(self, plan: Plan, recalled: Recalled, forgetting: Forgetting | None) -> ReplyRequest:
        request = await super()._reply_request(plan, recalled, forgetting)
        request.passthrough = passthrough = self._passthrough
        if not (self._thread and request.known):
            return request
        never_forgot = self.context.turns_since_forgetting is None and self.context.erased_at is None
        if passthrough.aside and passthrough.aside.kind != "json" and never_forgot:
            request.known = await asyncio.to_thread(_as_shown, request.known, self._thread.shown)
        elif self.llm.model != LOCAL:
            passthrough.earlier = self._thread.attachments_of(request.known.session, self._since_forgetting())
        return request

    def _since_forgetting(self) -> int | None:
        """How many of the turns before this one came after the last forgetting; -1 if that came after this one."""
        since = self.context.turns_since_forgetting
        return None if since is None else since - bool(self.replaced_id)

    def _plain_reply(self, plan: Plan, forgot: bool = False) -> Reply:
        if plan.risk.leads_reply or not self._passthrough.needs_the_model:
            return super()._plain_reply(plan, forgot)
        failure = Failure(status=HTTPStatus.SERVICE_UNAVAILABLE, detail="the responder did not answer")
        return Reply(text="", failure=failure)


def _as_shown(known: Known, shown: Sequence[Shown]) -> Known:
    """With the client's own chat as the session, since that is the one to continue or sum up."""
    session = [
        Exchange(
            turn_id=str(place),
            session_id="",
            at=known.at,
            message=without_secrets(one.message, None),
            response=without_secrets(one.reply, None),
            generator=BUILTIN,
            strategy="active_listening",
            emotion=Emotion.unknown(),
        )
        for place, one in enumerate(shown[-SHOWN_EXCHANGES:])
    ]
    opener = None if session[0].message else session[0].response
    return known.model_copy(update={"session": session, "opener": opener, "told_in_session": []})
