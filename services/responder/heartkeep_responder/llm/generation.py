"""A reply written by the model: streamed, checked a sentence at a time, and completed by code."""

import logging
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing

from heartkeep.contracts.briefing import Known
from heartkeep.contracts.cards import Candidate, Card
from heartkeep.contracts.passthrough import Outcome
from heartkeep.contracts.requests import Reply, ReplyEvent, ReplyRequest
from heartkeep.contracts.vocabulary import LOCAL
from heartkeep.runtime.llm import Llm
from heartkeep.text.sentences import split_sentences
from heartkeep_responder.composer import answers, passages
from heartkeep_responder.composer.recollection import may_quote
from heartkeep_responder.composer.scene import Scene
from heartkeep_responder.llm import echoes, guidance, lookup
from heartkeep_responder.llm.bounds import Bounds, terms_of
from heartkeep_responder.llm.invention import is_invented
from heartkeep_responder.llm.prompt import Cue, Prompt, build
from heartkeep_responder.llm.reply_checks import Checker
from heartkeep_responder.llm.sentences import RejectedReply, checked
from heartkeep_responder.phrases.phrasebook import Voice, asks, joined
from heartkeep_responder.policy import memory_use
from heartkeep_responder.policy.memory_use import Mention, has_helped, wants_advice
from heartkeep_responder.policy.policy_file import Policy

LISTENING_SECONDS, LOCAL_LISTENING_SECONDS = 8, 30
"""How long a crisis line may be kept waiting for the model's words."""
LISTENING_SENTENCES, LISTENING_TOKENS = 2, 90
ANSWERING_TEMPERATURE = 0.2

log = logging.getLogger(__name__)


class Generation:
    """One turn's call. An `LlmFailure` at any point means that none of the model's words stand."""

    def __init__(self, llm: Llm, request: ReplyRequest, policy: Policy, budget: int) -> None:
        self._llm, self._request, self._policy, self._budget = llm, request, policy, budget
        self._scene = Scene(request)
        self._rule = policy.for_feeling(request.perceived.reading.emotion.feeling)
        self._known = request.known or Known(at=request.at, timezone=request.settings.timezone, session=request.working)
        self._bounds = Bounds(terms_of(request), self._known, request.message)
        self._outcome = Outcome()

    async def support(self, voice: Voice) -> AsyncGenerator[ReplyEvent]:
        request = self._request
        mentions = memory_use.for_support(request, self._policy)
        by_code = [mention for mention in mentions if self._is_said_by_code(mention)]
        offered = [mention for mention in mentions if mention not in by_code]
        evidence = [one for one in memory_use.as_evidence(request, self._policy) if one not in mentions]
        prompt = self._prompt(guidance.for_support(request, self._rule, bool(offered)), [*offered, *evidence])
        values = [passages.memory_words(request, mention, voice) for mention in by_code if mention.exact_value]
        lead = joined(*(passages.memory_words(request, one, voice) for one in by_code if not one.exact_value))
        said = ""
        async with aclosing(self._sentences(prompt, request.plan.controls.temperature)) as sentences:
            async for sentence in sentences:
                for part in split_sentences(joined(lead, sentence)) if lead and not said else [sentence]:
                    said += part
                    yield ReplyEvent(token=part)
        ending = [] if self._outcome.tool_calls else [*values, *self._ending(voice, said)]
        for part in split_sentences(joined(said, *ending)[len(said) :]):
            said += part
            yield ReplyEvent(token=part)
        used = [*(one.card for one in by_code), *self._echoed(said, prompt, evidence), *(one.card for one in offered)]
        used = used if evidence else used[: self._policy.global_safety.max_memories_in_response]
        yield ReplyEvent(reply=self._reply(said, prompt, used))

    def answer(self, voice: Voice) -> AsyncGenerator[ReplyEvent]:
        """It is short, and is held back until all of it is known to rest on their words."""
        is_recap = self._scene.cues.question in ("about_me", "last_talk")
        return self._looked_up(voice) if self._request.llm.model == LOCAL and not is_recap else self._in_its_words()

    async def _looked_up(self, voice: Voice) -> AsyncGenerator[ReplyEvent]:
        request, evidence = self._request, memory_use.as_evidence(self._request, self._policy)
        cue = Cue(request.at, guidance.for_lookup(request), evidence, request.message, likeliest_last=True)
        # Shown the session, it repeats its last verdict.
        notes = self._known.model_copy(update={"session": [], "opener": None})
        prompt = build(notes, cue, self._policy, self._budget)
        written = await self._llm.ask(
            prompt.messages, request.llm, lookup.Lookup, max_tokens=lookup.MOST_TOKENS, outcome=self._outcome
        )
        given = {one.card.id for one in evidence}
        shown = [one for one in request.recalled.evidence if one.card.id in given]
        shown += (Candidate(card=card) for card in self._briefed(prompt))
        finding = lookup.weighed(written, request.message, request.perceived.reading.language, request.recalled, shown)
        if finding.wording and self._may_be_said(finding.wording, prompt):
            reply = self._reply(finding.wording, prompt, [one.card for one in finding.cards])
        else:
            reply = answers.looked_up(request, finding.cards, self._policy, voice, doubts=finding.is_doubted)
        for sentence in split_sentences(reply.text):
            yield ReplyEvent(token=sentence)
        yield ReplyEvent(reply=reply)

    async def _in_its_words(self) -> AsyncGenerator[ReplyEvent]:
        request, evidence = self._request, memory_use.as_evidence(self._request, self._policy)
        prompt = self._prompt(guidance.for_answer(request), evidence)
        sentences = [sentence async for sentence in self._sentences(prompt, ANSWERING_TEMPERATURE)]
        said, language = "".join(sentences), request.perceived.reading.language
        shown = [prompt.briefing.text, self._bounds.their_words]
        shown += (f"{one.card.speaker or ''} {one.card.text}" for one in evidence)
        was_found = request.recalled.answer == "found"
        if self._outcome.tool_calls:
            said, sentences = "", []
        elif is_invented(said, request.message, "\n".join(shown), language, was_found=was_found):
            raise RejectedReply("the model's answer rests on nothing that it was shown")
        for sentence in sentences:
            yield ReplyEvent(token=sentence)
        yield ReplyEvent(reply=self._reply(said, prompt, self._echoed(said, prompt, evidence)))

    async def listening(self) -> Reply:
        """The words that go before the protocol's step. It asks the questions and gives the advice."""
        request = self._request
        prompt = self._prompt(guidance.for_listening(request), [])
        seconds = LOCAL_LISTENING_SECONDS if request.llm.model == LOCAL else LISTENING_SECONDS
        pieces = self._llm.stream(
            prompt.messages,
            request.llm,
            max_tokens=LISTENING_TOKENS,
            temperature=0.5,
            seconds=seconds,
            cached=True,
            outcome=self._outcome,
        )
        checker = Checker(request.message, remembers=request.remembers, known=prompt.data, at_risk=True)
        stream = checked(pieces, checker, lambda sentence: bool(self._bounds.crossed_by(sentence)))
        text = "".join([sentence async for sentence in stream][:LISTENING_SENTENCES])
        self._outcome.finish_reason = "stop"  # The protocol's step ends the reply.
        return self._reply(text, prompt, self._echoed(text, prompt, []))

    def _prompt(self, task: str, mentions: Sequence[Mention]) -> Prompt:
        request = self._request
        cue = Cue(request.at, task, mentions, request.message, request.boundaries.wishes)
        prompt = build(self._known, cue, self._policy, self._budget, request.persona)
        if prompt.persona_was_cut:
            log.warning("A persona lost its middle to fit the prompt; raise HEARTKEEP_PROMPT_TOKENS to keep it whole")
        return prompt

    def _sentences(self, prompt: Prompt, temperature: float) -> AsyncGenerator[str]:
        request, most = self._request, guidance.REPLY_TOKENS[guidance.length_of(self._request)]
        pieces = self._llm.stream(prompt.messages, request.llm, max_tokens=most, temperature=temperature, cached=True)
        checker = Checker(request.message, request.plan.strategy == "farewell", request.remembers, prompt.data)
        return checked(pieces, checker, self._is_unwanted)

    def _may_be_said(self, text: str, prompt: Prompt) -> bool:
        checker = Checker(self._request.message, remembers=self._request.remembers, known=prompt.data)
        return not any(self._is_unwanted(sentence) or checker.fault(sentence) for sentence in split_sentences(text))

    def _is_unwanted(self, sentence: str) -> bool:
        """Small models advise whatever they are told."""
        bounds = self._bounds
        return bool(bounds.crossed_by(sentence)) or bounds.strays(sentence) or self._recalls_against_the_rule(sentence)

    def _recalls_against_the_rule(self, sentence: str) -> bool:
        """The briefing is the same whatever they feel, and the policy's rule for a feeling still holds."""
        types = self._rule.allowed_memory_types if self._rule.mention_related_memory else []
        if types is None or self._request.recalled.answer:
            return False
        barred = [card for card in echoes.briefed(self._known) if card.type not in types]
        return bool(echoes.echoed(sentence, barred, self._bounds.their_words))

    def _is_said_by_code(self, mention: Mention) -> bool:
        """An exact value must be exact, and advice must begin with what helped before."""
        card = mention.card
        return bool(mention.exact_value) or (wants_advice(self._request) and has_helped(card) and may_quote(card))

    def _ending(self, voice: Voice, said: str) -> list[str]:
        """What the plan or the policy calls for and the model cannot be relied on to say."""
        request, scene = self._request, self._scene
        if request.plan.strategy == "farewell" or request.perceived.reading.language not in (voice.language, "und"):
            return []
        question = "" if asks(said) else passages.required_question(scene, self._rule, voice)
        return [passages.insight_words(scene, voice), question]

    def _echoed(self, said: str, prompt: Prompt, evidence: Sequence[Mention]) -> list[Card]:
        message = self._request.message
        asked_for = echoes.echoed(said, (one.card for one in evidence if one.shows_words), message, asked=True)
        return [*asked_for, *echoes.echoed(said, self._briefed(prompt), self._bounds.their_words)]

    def _briefed(self, prompt: Prompt) -> list[Card]:
        ids = {one for section in prompt.briefing.sections for line in section.lines for one in line.memory_ids}
        return [card for card in echoes.briefed(self._known) if card.id in ids]

    def _reply(self, text: str, prompt: Prompt, used: Sequence[Card]) -> Reply:
        return Reply(
            text=text,
            generator=str(self._request.llm.model),
            memories_used=list({card.id: card for card in used}.values()),
            degraded=["persona"] * prompt.persona_was_cut + ["sampling"] * self._outcome.lost_sampling,
            outcome=self._outcome,
        )
