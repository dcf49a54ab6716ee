"""A turn whose reply an app writes. It is the same turn, with no model called on the way."""

import hashlib
from dataclasses import replace

from heartkeep.contracts.base import Contract
from heartkeep.contracts.briefing import Known
from heartkeep.contracts.cards import Forgetting, Recalled
from heartkeep.contracts.characters import character_of
from heartkeep.contracts.own_reply import Handover, PreparedTurn, Terms
from heartkeep.contracts.plan import Plan
from heartkeep.contracts.requests import RecallRequest, Reply
from heartkeep.contracts.turn import Turn
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.turn.reception import Received
from heartkeep_gateway.turn.run import Run, received_alone
from heartkeep_gateway.turn.stages import CALL_SECONDS, Stages
from heartkeep_gateway.turn.utterance import Utterance

NOTE_SECONDS = 900


class Note(Contract):
    """What stands in for a turn that was not stored, until its reply comes. It names no user."""

    terms: Terms
    space_character: str | None = None
    session_id: str
    fixed_words: str = ""
    """Empty where the protocol leads, since its words can quote the safety plan."""


def note_key(user_id: str, turn_id: str) -> str:
    return f"reply:{hashlib.sha256(f'{user_id} {turn_id}'.encode()).hexdigest()}"


async def prepare_turn(backend: Backend, utterance: Utterance) -> PreparedTurn:
    async with received_alone(backend, replace(utterance, is_handed_over=True)) as (received, stages):
        return await _HandedOver(backend, received, stages).prepare()


class _HandedOver(Run):
    def __init__(self, backend: Backend, received: Received, stages: Stages) -> None:
        super().__init__(backend, received, stages, lambda _: None)
        self.llm = self.llm.model_copy(update={"judge": False, "shadow": False})
        self._handover = Handover()

    async def prepare(self) -> PreparedTurn:
        turn = await (self._again(self.context.replay) if self.context.replay else self._converse())
        terms = self.terms or Terms()
        # Its own words are the gateway's correction, or the reply that a repeated request already has.
        is_fixed = bool(turn.response) and (terms.is_fixed or not self.context.replay)
        if not turn.stored:
            note = Note(
                terms=terms.model_copy(update={"is_fixed": is_fixed}),
                space_character=character_of(self.space),
                session_id=turn.session_id,
                fixed_words="" if terms.risk else turn.response,
            )
            key = note_key(self.said.user_id, turn.turn_id)
            await self.backend.coordination.set(key, note.model_dump_json(), NOTE_SECONDS)
        handover = self._handover.model_copy(update={"required_reply": turn.response if is_fixed else None})
        return PreparedTurn(**dict(turn), **dict(handover))

    async def _again(self, turn: Turn) -> Turn:
        """The prompt is not stored, so it is put together once more, under the first try's plan."""
        first = self.context.replay_terms or Terms(is_fixed=True)
        plan = await self._plan_again(turn, first)
        reply = await self._reply(plan, Recalled() if first.is_fixed else await self._recall(plan, None), None)
        if "responder" in self.stages.degraded:
            return self._finished(turn.model_copy(update={"response": turn.response or reply.text}))
        self.terms = first
        return self._finished(turn)

    async def _consult(self) -> None:
        """No model is asked."""

    def _recall_request(self, plan: Plan) -> RecallRequest:
        return super()._recall_request(plan).model_copy(update={"wants_evidence": True})

    async def _known(self, plan: Plan, forgetting: Forgetting | None) -> Known | None:
        if forgetting or self.perceived.cues.asks_to_forget:
            return Known(at=self.at, timezone=self.context.settings.timezone)
        return await self._briefed(plan) if self.loaded else None

    async def _reply(self, plan: Plan, recalled: Recalled, forgetting: Forgetting | None) -> Reply:
        handing = self.backend.responder.hand_over(await self._reply_request(plan, recalled, forgetting))
        if handed := await self.stages.attempt("responder", "responder", CALL_SECONDS, handing):
            self.stages.degrade(handed.reply.degraded)
            self._handover, self.terms = handed.handover, handed.terms
            return handed.reply
        risk = plan.risk if plan.risk.leads_reply else None
        self.terms = Terms(language=self.perceived.reading.language, risk=risk, is_fixed=True)
        return self._plain_reply(plan, forgot=forgetting is not None and forgetting.outcome == "forgotten")
