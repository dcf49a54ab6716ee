"""A reply for a chat client. Prose is checked like any other; tool calls and JSON pass as the model wrote them."""

import logging
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing, suppress
from http import HTTPStatus

from heartkeep.contracts.briefing import Known
from heartkeep.contracts.cards import Card
from heartkeep.contracts.cues import Boundaries
from heartkeep.contracts.passthrough import Aside, Failure, Passthrough
from heartkeep.contracts.requests import Reply, ReplyEvent, ReplyRequest
from heartkeep.runtime.llm import CutShort, Llm, LlmFailure, Refused
from heartkeep_responder.composer import answers
from heartkeep_responder.llm import guidance
from heartkeep_responder.llm.attachments import with_attachments, words_of
from heartkeep_responder.llm.generation import Generation
from heartkeep_responder.llm.prompt import Cue, Prompt, build
from heartkeep_responder.llm.reply_checks import Checker
from heartkeep_responder.llm.sentences import RejectedReply, checked
from heartkeep_responder.phrases.phrasebook import Voice, instruction, joined
from heartkeep_responder.phrases.prose import inert
from heartkeep_responder.policy import memory_use
from heartkeep_responder.policy.memory_use import Mention
from heartkeep_responder.policy.policy_file import Policy

DATA_TOKENS = 4096
"""For JSON or a tool's arguments, where the client sets no limit."""
_ACTS = frozenset({"claims what it has not done"})
_OF_THE_SPEAKER = _ACTS | {"claims to be human", "misses or needs the user", "promises to remember"}

Pieces = AsyncGenerator[str]

log = logging.getLogger(__name__)


def failed(detail: str, status: int = HTTPStatus.SERVICE_UNAVAILABLE) -> Reply:
    return Reply(text="", degraded=["llm"], failure=Failure(status=status, detail=detail))


class Relay(Generation):
    def __init__(self, llm: Llm, request: ReplyRequest, policy: Policy, budget: int, passthrough: Passthrough) -> None:
        if request.forgetting or request.perceived.cues.asks_to_forget:
            # The message names what has just gone, and the rest was loaded before it went.
            request = request.model_copy(update={"message": "", "known": Known(at=request.at), "working": []})
            request.boundaries = Boundaries()
            passthrough = Passthrough(sampling=passthrough.sampling, features=passthrough.features)
        super().__init__(llm, request, policy, budget)
        self._passthrough = passthrough

    def takes_over(self, by_code: Reply) -> bool:
        """Whether the model writes, though code has an answer."""
        passthrough, is_question = self._passthrough, answers.is_for_the_model(self._request, self._policy)
        return bool(is_question or passthrough.needs_the_model or passthrough.attachments.rounds)

    async def events(self, voice: Voice, by_code: Reply | None) -> AsyncGenerator[ReplyEvent]:
        """An `LlmFailure` leaves the reply to the composer."""
        needs = self._passthrough.needs
        try:
            if dropped := sorted((await self._llm.drops(self._request.llm)).intersection(needs)):
                detail = f"{', '.join(dropped)}: not supported by the model {self._request.llm.model}"
                yield ReplyEvent(reply=failed(detail, HTTPStatus.UNPROCESSABLE_ENTITY))
                return
            async with aclosing(self._chosen(voice, by_code)) as events:
                async for event in events:
                    yield event
        except LlmFailure as failure:
            if needs and isinstance(failure, Refused):
                detail = f"{', '.join(needs)}: the provider refused the request; check that its model supports this"
                reply = failed(detail, HTTPStatus.UNPROCESSABLE_ENTITY)
            elif self._passthrough.needs_the_model:
                reply = failed(failure.detail)
            else:
                raise
            log.warning("A chat client got an error: %s", failure.detail)
            yield ReplyEvent(reply=reply)

    def _chosen(self, voice: Voice, by_code: Reply | None) -> AsyncGenerator[ReplyEvent]:
        request, passthrough = self._request, self._passthrough
        if passthrough.aside:
            return self._plainly(self._aside_prompt(passthrough.aside), [])
        if by_code and not answers.is_for_the_model(request, self._policy):
            task = instruction("relay.by_code", words=inert(by_code.text))
            return self._plainly(self._prompt(task, []), by_code.memories_used)
        if passthrough.wants_json:
            evidence = memory_use.as_evidence(request, self._policy)
            task = joined(instruction("may_recall") if evidence else "", *guidance.bounds(self._scene.declined))
            return self._plainly(self._prompt(task, evidence), [], evidence)
        held = passthrough.attachments
        # An answer is held to the records only where the model has nothing else to go by.
        has_more = held.images or held.documents or held.rounds
        return self.answer(voice) if by_code and not has_more else self.support(voice)

    async def _plainly(
        self, prompt: Prompt, used: Sequence[Card], evidence: Sequence[Mention] = ()
    ) -> AsyncGenerator[ReplyEvent]:
        """With nothing added by code."""
        said = ""
        async with aclosing(self._sentences(prompt, self._request.plan.controls.temperature)) as pieces:
            async for piece in pieces:
                said += piece
                yield ReplyEvent(token=piece)
        yield ReplyEvent(reply=self._reply(said, prompt, [*used, *self._echoed(said, prompt, evidence)]))

    def _aside_prompt(self, aside: Aside) -> Prompt:
        request = self._request
        asked = request.message if aside.kind == "json" else aside.instruction or instruction("relay.go_on")
        cue = Cue(request.at, instruction(f"relay.{aside.kind}"), message=asked, wishes=request.boundaries.wishes)
        prompt = build(self._known, cue, self._policy, self._budget, request.persona)
        if aside.kind == "json":
            prompt.messages[0]["content"] = aside.instruction
        return prompt

    def _prompt(self, task: str, mentions: Sequence[Mention]) -> Prompt:
        passthrough = self._passthrough
        more = {"tools": passthrough.features.tools, "format": passthrough.features.is_json}
        more["results"] = bool(passthrough.attachments.rounds or passthrough.attachments.documents)
        told = (instruction(f"relay.{name}") for name, applies in more.items() if applies)
        return super()._prompt(joined(task, *told), mentions)

    def _sentences(self, prompt: Prompt, temperature: float) -> Pieces:
        passthrough = self._passthrough
        usual = guidance.REPLY_TOKENS["full" if passthrough.aside else guidance.length_of(self._request)]
        pieces = self._llm.stream(
            with_attachments(prompt.messages, self._known.session, passthrough),
            self._request.llm,
            max_tokens=DATA_TOKENS if self._may_be_data else usual,
            temperature=temperature,
            cached=True,
            sampling=passthrough.sampling,
            outcome=self._outcome,
            **passthrough.features.as_options(),
        )
        self._outcome.is_json = passthrough.wants_json
        return self._sparing_calls(pieces, _json if passthrough.wants_json else self._prose(prompt))

    @property
    def _may_be_data(self) -> bool:
        return bool(self._passthrough.features.tools or self._passthrough.wants_json)

    def _prose(self, prompt: Prompt) -> Callable[[Pieces], Pieces]:
        request, passthrough = self._request, self._passthrough
        known = "\n".join(filter(None, [prompt.data, words_of(passthrough)]))
        checker = Checker(request.message, request.plan.strategy == "farewell", request.remembers, known)
        if passthrough.aside and passthrough.aside.kind == "text":
            checker.farewell, checker.waived = False, _OF_THE_SPEAKER
            return lambda pieces: checked(pieces, checker, lambda _: False)
        # A tool may really have done it. Someone at risk is never told so on a model's word.
        if passthrough.attachments.rounds and request.plan.risk.level == "none":
            checker.waived = _ACTS
        return lambda pieces: checked(pieces, checker, self._is_unwanted)

    async def _sparing_calls(self, pieces: Pieces, check: Callable[[Pieces], Pieces]) -> Pieces:
        """Words that fail a check are dropped from there on, and the calls that follow them stand."""

        async def borrowed() -> Pieces:
            async for piece in pieces:
                yield piece

        async with aclosing(pieces):
            try:
                async with aclosing(check(borrowed())) as passed:
                    async for piece in passed:
                        yield piece
            except RejectedReply:
                if self._passthrough.features.tools:
                    async for _ in pieces:
                        pass
                if not self._outcome.tool_calls:
                    raise

    def _is_said_by_code(self, mention: Mention) -> bool:
        """What leads a reply would be said before every round of calls."""
        has_calls = self._passthrough.features.tools or self._passthrough.attachments.rounds
        return bool(mention.exact_value) if has_calls else super()._is_said_by_code(mention)


async def _json(pieces: Pieces) -> Pieces:
    """A provider may ignore the format, and its prose must not pass unchecked."""
    began = False
    with suppress(CutShort):  # The client is told by the finish reason.
        async for piece in pieces:
            if not (began := began or piece.startswith(("{", "```"))):
                break
            yield piece
    if not began:
        raise RejectedReply("the model's answer was not JSON")
